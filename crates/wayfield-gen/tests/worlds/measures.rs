use wayfield_gen::{City, Location, Measures, Plan, Point, RoadClass, Street, Style};

/// A junction at the origin, with a street along each of `arms`.
fn star(arms: &[Vec<Point>]) -> Plan {
    let mut plan = Plan { junctions: vec![Point::default()], ..Plan::default() };
    for (to, arm) in (1..).zip(arms) {
        let points = [&[Point::default()], &arm[..]].concat();
        plan.junctions.extend(arm.last());
        plan.streets.push(Street {
            from: 0,
            to,
            class: RoadClass::Residential,
            width: 1.0,
            pavement: 0.0,
            bridge: false,
            points,
        });
    }
    plan
}

fn rays(degrees: impl IntoIterator<Item = i32>) -> Measures {
    let arm = |degrees| vec![Point::at_angle(f64::from(degrees).to_radians())];
    Measures::of(&star(&degrees.into_iter().map(arm).collect::<Vec<_>>()))
}

#[test]
fn a_crossroads_is_in_perfect_order() {
    // The bins are centred on the tens, so four degrees either way change nothing.
    let cross = rays([-4, 94, 184, 266]);
    assert!((cross.orientation_order - 1.0).abs() < 1e-12);
    assert_eq!((cross.mean_degree, cross.dead_ends, cross.four_way), (1.6, 0.8, 0.2));
}

#[test]
fn streets_every_way_have_no_order() {
    assert!(rays((0..18).map(|step| 10 * step)).orientation_order.abs() < 1e-12);
}

#[test]
fn circuity_is_length_over_distance() {
    let plan = star(&[vec![Point::new(3.0, 0.0), Point::new(3.0, 4.0)]]);
    assert_eq!(Measures::of(&plan).circuity, 1.4);
    assert_eq!(Measures::of(&Plan::default()), Measures::default());
}

#[test]
fn each_style_measures_like_its_real_cities_and_unlike_the_others() {
    let styles = [Style::Grid, Style::Organic, Style::Suburb];
    for (seed, style) in (0..12).zip(styles.into_iter().cycle()) {
        let measures =
            Measures::of(&City { style, ..City::default() }.generate(seed).unwrap().plan.unwrap());
        for other in styles {
            assert_eq!(
                measures.misfit(other) == 0.0,
                other == style,
                "{style:?} {seed}: {measures:?}"
            );
        }
    }
}

#[test]
fn a_degree_of_longitude_is_half_as_long_at_sixty_north() {
    let oslo = Location { longitude: 10.0, latitude: 60.0, metres_per_cell: 111.195 };
    let [east, south] =
        [Point::new(500.0, 0.0), Point::new(0.0, 1000.0)].map(|point| oslo.to_degrees(point));
    assert!((east[0] - 11.0).abs() < 1e-5 && (south[1] - 59.0).abs() < 1e-5);
    assert!(oslo.check(1000, 1000).is_ok());
    assert!(Location { longitude: 179.5, ..oslo }.check(1000, 1000).is_err());
    assert!(Location { latitude: f64::NAN, ..oslo }.check(1, 1).is_err());
}
