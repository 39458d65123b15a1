use std::fs;

use wayfield_viewer::{Notice, Options, Origin, Source, Viewer};

use crate::{failure, open};

/// The viewer on a file `name` that holds `text`, with the options of a command line.
fn open_file(name: &str, text: &str, options: &str) -> Viewer {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let args = ["viewer", path.to_str().unwrap(), "--paused"].into_iter().chain(options.split(' '));
    let mut viewer = Viewer::new(&Options::from_args(args).unwrap());
    viewer.settle();
    viewer
}

#[test]
fn an_address_may_carry_foreign_names() {
    let query = "?utm_source=100%&next=a%26seed%3D2&seed=%39&block_size=30&paused=&help&";
    let options = Options::from_query(query).unwrap();
    let design = options.design();
    assert_eq!((design.seed, design.city.block_size, options.show.paused), (9, 30, true));
}

#[test]
fn a_bad_or_idle_option_is_named() {
    for query in [
        "seed=x",
        "seed=18446744073709551616",
        "seed",
        "seed=1&seed=2",
        "hour=NaN",
        "size=4x",
        "bots=-1",
        "bots=1000001",
        "ticks=100001",
        "style=gothic",
        "route=%00",
        "window=800x600",
        "screenshot=a.png",
        "walls=0.3",
        "style=grid&world=blocks",
        "noise-deviation=3&world=paths",
    ] {
        let message = Options::from_query(query).unwrap_err().to_string();
        let name = format!("--{}", query.split('=').next().unwrap());
        assert!(message.lines().next().unwrap().contains(&name), "{message}");
    }
    for args in ["--window 0x0", "a.map --size 9x9", "--screenshot a.png --costs"] {
        assert!(Options::from_args(format!("viewer {args}").split(' ')).is_err(), "{args}");
    }
}

#[test]
fn any_world_with_any_show_settles_or_says_why_not() {
    let worlds = [
        ("world=blocks&size=9x9&walls=0&bots=1000000", true),
        ("world=blocks&size=8192x1&walls=0", true),
        ("world=blocks&size=1x2&walls=0", true),
        ("world=blocks&size=1x1&walls=0", false),
        ("world=blocks&size=9x9&walls=1", false),
        ("world=blocks&walls=NaN", false),
        ("world=blocks&size=1x60000", false),
        ("world=paths&count=4294967295", false),
        ("world=paths&noise=white&noise-deviation=inf", false),
        ("size=126x126&density=1&storeys=255&parks=0.5", true),
        ("size=126x126&block-size=0", false),
    ];
    let shows =
        ["route&overlay=distance&camera=follow", "race&overlay=areas", "route&overlay=congestion"];
    for ((world, has_route), show) in worlds.into_iter().flat_map(|w| shows.map(|show| (w, show))) {
        let viewer = open(&format!("{world}&{show}&ticks=9"));
        let is_found = viewer.route().is_some_and(|route| route.found().is_some());
        assert_eq!((is_found, viewer.notice.is_none()), (has_route, has_route), "{world} {show}");
        assert!(viewer.frames().iter().all(|frame| frame.pose.matrix(1.5).is_finite()));
    }
}

#[test]
fn reading_options_must_suit_the_argument_and_yield_to_later_files() {
    assert!(failure(&open_file("a.txt", "..#", "--invert")).contains("--invert"));
    let mut viewer = open_file("room.csv", "0,7,0\n0,0,0\n", "--wall-values 7");
    assert_eq!(viewer.origin(), &Origin::File("room.csv".into()));
    assert_eq!(viewer.world().grid.walkable_count(), 5);

    let map = b"type octile\nheight 1\nwidth 2\nmap\n..\n".to_vec();
    viewer.open(Source::Bytes(vec![("b.map".into(), map)]));
    viewer.settle();
    assert_eq!(viewer.origin(), &Origin::File("b.map".into()));
    assert!(matches!(viewer.notice, Some(Notice::Failed(why)) if why.contains("--wall-values")));
}

#[test]
fn the_seed_places_the_bots_of_a_file() {
    let bots = |seed| open_file("a.txt", &".".repeat(99), seed).crowd().glides().to_vec();
    assert_eq!(bots("--seed 2"), bots("--seed 2"));
    assert_ne!(bots("--seed 2"), bots("--seed 3"));
}
