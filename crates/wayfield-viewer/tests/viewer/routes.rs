use std::f64::consts::SQRT_2;

use wayfield::{Cell, Finder, Moves, Query, Strategy};
use wayfield_viewer::{Overlay, Readiness, Tool, Viewer, scene::Shape};

use crate::{FLOOR, TOWN, click, cost, floor_with_route, open, paint, point};

#[test]
fn the_route_follows_the_pointer_until_the_second_click() {
    let mut viewer = open(FLOOR);
    click(&mut viewer, (5, 20));
    point(&mut viewer, (15, 20));
    assert_eq!(cost(&viewer), Some(10.0));
    click(&mut viewer, (25, 20));
    point(&mut viewer, (1, 1));
    assert_eq!(cost(&viewer), Some(20.0));
    assert!(!viewer.route().unwrap().time.is_zero());
    let shapes: Vec<Shape> = viewer.frames()[0].markers.iter().map(|marker| marker.0).collect();
    assert_eq!(shapes, [Shape::Pin, Shape::Flag]);

    click(&mut viewer, (1, 1));
    assert_eq!(viewer.ends(), [Some(Cell::new(1, 1)), None]);
    viewer.clear_selection();
    viewer.settle();
    assert!(viewer.route().is_none());
}

#[test]
fn a_click_beside_the_floor_takes_the_nearest_floor() {
    let mut viewer = open(FLOOR);
    paint(&mut viewer, Tool::Wall, (20, 0), (20, 39));
    click(&mut viewer, (19, 7));
    assert_eq!(viewer.ends()[0], Some(Cell::new(18, 7)));
}

#[test]
fn each_switch_changes_the_route() {
    let mut viewer = open(FLOOR);
    click(&mut viewer, (5, 5));
    click(&mut viewer, (17, 10));
    let cost_with = |viewer: &mut Viewer, moves, any_angle| {
        (viewer.rules.moves, viewer.rules.any_angle) = (moves, any_angle);
        viewer.settle();
        cost(viewer).unwrap()
    };
    assert!((cost_with(&mut viewer, Moves::Eight, false) - (7.0 + 5.0 * SQRT_2)).abs() < 1e-6);
    assert!((cost_with(&mut viewer, Moves::Eight, true) - 13.0).abs() < 1e-6);
    assert_eq!(cost_with(&mut viewer, Moves::Four, false), 17.0);
}

#[test]
fn a_large_unit_does_not_fit_through_a_narrow_gap() {
    let mut viewer = floor_with_route();
    paint(&mut viewer, Tool::Wall, (20, 0), (20, 39));
    viewer.brush_width = 1;
    paint(&mut viewer, Tool::Erase, (18, 20), (22, 20));
    assert_eq!(cost(&viewer), Some(30.0));
    viewer.rules.unit_size = 2;
    viewer.settle();
    assert_eq!(viewer.route().unwrap().path, Ok(None));
}

#[test]
fn a_prepared_map_gives_the_same_cost_until_it_is_edited() {
    let mut viewer = open(&format!("{TOWN}&route"));
    let live = cost(&viewer).unwrap();
    viewer.prepare();
    assert!(matches!(viewer.readiness(), Readiness::Preparing(_)));
    viewer.settle();
    assert!(matches!(viewer.readiness(), Readiness::Prepared(_)));
    assert!((cost(&viewer).unwrap() - live).abs() < 1e-6);

    let start = viewer.ends()[0].unwrap();
    paint(&mut viewer, Tool::Wall, start, start);
    assert_eq!(viewer.readiness(), Readiness::Live);
    assert!(viewer.route().unwrap().path.is_err(), "the start is a wall now");
}

#[test]
fn the_race_plays_back_the_engines_own_searches() {
    let mut viewer = open(&format!("{TOWN}&race"));
    let [Some(start), Some(goal)] = viewer.ends() else { panic!("the race chose no ends") };
    let mut expansions = 0;
    let query = Query::new(start, goal).strategy(Strategy::AStar);
    Finder::new(viewer.world().grid.clone()).watch(&query, &mut |_| expansions += 1).unwrap();
    let [plain, fast] = viewer.searches().unwrap().as_ref().unwrap();
    assert_eq!(plain.steps(), expansions);
    let totals = [plain, fast].map(|search| search.touched(usize::MAX));
    assert!(0 < totals[1] && totals[1] < totals[0] / 2, "{totals:?}");

    let shown = |viewer: &Viewer| -> Vec<u32> {
        viewer.frames().iter().map(|frame| frame.search.unwrap().1).collect()
    };
    assert_eq!(shown(&viewer), [0, 0]);
    viewer.race.as_mut().unwrap().step();
    viewer.update(5.0);
    assert!((2..=9).contains(&shown(&viewer)[0]), "one step touches a cell and its neighbours");
    viewer.race.as_mut().unwrap().is_playing = true;
    (0..100).for_each(|_| viewer.update(0.25));
    assert_eq!(shown(&viewer), totals);
    assert!(!viewer.is_animated());
}

#[test]
fn the_overlays_follow_the_goal_and_the_walls() {
    let mut viewer = floor_with_route();
    let colors = |viewer: &mut Viewer, overlay| {
        viewer.overlay = overlay;
        viewer.settle();
        let layer = viewer.frames()[0].overlay.unwrap();
        [(35, 10), (35, 30), (5, 20)].map(|cell| layer[Cell::from(cell)])
    };
    let [above, below, far] = colors(&mut viewer, Overlay::Distance);
    assert!(above == below && above != far);
    let [right, _, left] = colors(&mut viewer, Overlay::Areas);
    assert_eq!(left, right);

    paint(&mut viewer, Tool::Wall, (20, 0), (20, 39));
    let [right, _, left] = colors(&mut viewer, Overlay::Areas);
    assert_ne!(left, right);
    assert!(viewer.painting().unwrap().as_ref().unwrap().caption.starts_with("2 areas"));
    assert_eq!(colors(&mut viewer, Overlay::Distance)[2], [0; 4], "no way leads from the left");
}
