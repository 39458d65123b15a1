use std::{fs, io::Cursor};

use wayfield::{Cell, Grid, Layer};
use wayfield_gen::{Blocks, World};
use wayfield_io::{Overlay, Recording, Route, Terminal, save};

/// A wall, a low building and a high one above a corridor.
fn street() -> (World, Overlay) {
    let mut world = World::from("#.#.# ..... .....".parse::<Grid>().unwrap());
    let storeys = world.storeys.insert(Layer::filled(5, 3, 0));
    storeys.values_mut()[..5].copy_from_slice(&[0, 0, 4, 0, 50]);
    let (start, goal) = (Cell::new(0, 2), Cell::new(4, 2));
    (world, Route { start, goal, waypoints: vec![start, goal] }.into())
}

fn saved(name: &str, world: &World, overlay: &Overlay) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path().join(name), world, overlay).unwrap();
    fs::read(folder.path().join(name)).unwrap()
}

/// The width, the height and the pixels.
fn png_of(world: &World, overlay: &Overlay) -> (usize, usize, Vec<[u8; 3]>) {
    let file = Cursor::new(saved("a.png", world, overlay));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width as usize, frame.height as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn a_png_shows_heights_the_path_and_its_ends() {
    let (world, overlay) = street();
    let (width, _, pixels) = png_of(&world, &overlay);
    let side = width / 5;
    let at = |x: usize, y: usize| pixels[(y * side + side / 2) * width + x * side + side * 3 / 4];
    let light = |x, y| at(x, y).map(u32::from).iter().sum::<u32>();
    assert!(light(4, 0) < light(2, 0) && light(2, 0) < light(1, 0) && light(0, 0) < light(1, 0));
    assert!(matches!(at(0, 2), [..60, 140..=255, _]), "the start is green");
    assert!(matches!(at(2, 2), [220..=255, 70..130, ..40]), "the path is orange");
    assert!(matches!(at(4, 2), [200..=255, ..60, _]), "the goal is red");
}

#[test]
fn pictures_of_any_shape_have_a_bounded_size() {
    for (size, expected) in [((1, 1), (40, 40)), ((65_535, 1), (2048, 1)), ((5, 4097), (2, 1366))] {
        let world = Blocks { width: size.0, height: size.1, ..Blocks::default() }.generate(1);
        let (width, height, _) = png_of(&world.unwrap(), &Overlay::default());
        assert_eq!((width, height), expected);
    }
}

#[test]
fn an_svg_is_paths_until_they_would_be_too_many() {
    let (world, overlay) = street();
    let small = String::from_utf8(saved("a.svg", &world, &overlay)).unwrap();
    assert!(small.contains(r#"viewBox="0 0 5 3""#) && small.contains(r#"d="M0.5 2.5L4.5 2.5""#));
    assert!(!small.contains("<image"));
    let world = Blocks { width: 500, height: 500, ..Blocks::default() }.generate(1).unwrap();
    let large = String::from_utf8(saved("a.svg", &world, &overlay)).unwrap();
    assert!(large.contains("<image") && large.len() < 200_000);
}

#[test]
fn the_terminal_draws_small_maps_only() {
    let (world, overlay) = street();
    assert_eq!(Terminal::Plain.draw(&world, &overlay).unwrap(), "#.B.B\n.....\nS***G\n");
    assert_eq!(Terminal::Color.draw(&world, &overlay).unwrap().matches('▀').count(), 10);
    assert_eq!(Terminal::Plain.draw(&Grid::new(81, 2).unwrap().into(), &overlay), None);
}

#[test]
fn a_gif_has_a_frame_a_tick_until_the_run_is_long() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    for (bots, ticks, expected) in
        [(1, 0, 1), (1, 20, 21), (1, 1000, 251), (500, 1000, 101), (3000, 101, 52)]
    {
        let mut animation = Recording::new(0, ticks);
        animation.add_animation(&path, &Grid::new(3, 1).unwrap().into()).unwrap();
        for tick in 0..=ticks {
            let positions = vec![Cell::new(tick as u16 % 3, 0); bots];
            animation.record(&positions, &vec![None; bots]).unwrap();
        }
        animation.finish().unwrap();
        let frames = gif::Decoder::new(fs::File::open(&path).unwrap()).unwrap().into_iter();
        let moves =
            |frame: &gif::Frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent);
        assert_eq!(frames.map(Result::unwrap).filter(moves).count(), expected);
    }
}

#[test]
fn many_routes_are_drawn_as_traffic() {
    let world = World::from(Grid::new(5, 3).unwrap());
    let along = |y| {
        let (start, goal) = (Cell::new(0, y), Cell::new(4, y));
        Route { start, goal, waypoints: vec![start, goal] }
    };
    let overlay = Overlay { routes: [vec![along(0); 5000], vec![along(1); 50]].concat() };
    let (width, _, pixels) = png_of(&world, &overlay);
    let light = |y: usize| pixels[(y * 40 + 20) * width + 100].map(u32::from).iter().sum::<u32>();
    assert!(light(0) < light(1) && light(1) < light(2));
    assert!(saved("a.svg", &world, &overlay).len() < 10_000);
}

#[test]
fn the_terminal_follows_a_line_at_any_angle() {
    let (start, goal) = (Cell::new(0, 0), Cell::new(5, 1));
    let overlay = Route { start, goal, waypoints: vec![start, goal] }.into();
    let drawn = Terminal::Plain.draw(&Grid::new(6, 2).unwrap().into(), &overlay);
    assert_eq!(drawn.unwrap(), "S**...\n...**G\n");
}
