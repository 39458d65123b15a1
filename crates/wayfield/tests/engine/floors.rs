//! Routes over floors and links, against Bellman-Ford on plain distances.

use std::collections::BTreeMap;

use proptest::prelude::proptest;
use rand::{Rng, seq::IndexedRandom};
use wayfield::{End, Floors, Grid, Itinerary, Link, Query, QueryError, Spot};

use crate::{
    maps::{cases, rect, rng, scattered},
    rules::{Rules, is_close, paint},
};

fn distances(floors: &Floors, rules: &Rules, start: Spot) -> BTreeMap<Spot, f64> {
    let grid = |spot: Spot| floors.floors()[usize::from(spot.floor)].grid();
    let (mut best, mut arrivals) = (BTreeMap::new(), vec![(start, 0.0)]);
    while let Some((at, spent)) = arrivals.pop() {
        for (cell, walk) in rules.distances(grid(at), at.cell) {
            let (spot, cost) = (Spot::new(cell, at.floor), spent + walk);
            if best.get(&spot).is_some_and(|&known| known <= cost) {
                continue;
            }
            best.insert(spot, cost);
            for link in floors.links() {
                let ends =
                    [(link.from == spot, link.to), (link.two_way && link.to == spot, link.from)];
                let open =
                    ends.into_iter().filter(|&(leads, to)| leads && rules.fits(grid(to), to.cell));
                arrivals.extend(open.map(|(_, to)| (to, cost + link.cost)));
            }
        }
        arrivals.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    best
}

/// Asserts that the route hangs together, and returns where it ends.
fn follow(floors: &Floors, rules: &Rules, route: &Itinerary, mut at: Spot) -> Spot {
    for stretch in route.stretches() {
        let cells = stretch.path.cells();
        assert_eq!(Spot::new(cells[0], stretch.floor), at);
        rules.cost_along(floors.floors()[usize::from(at.floor)].grid(), cells);
        at.cell = cells[cells.len() - 1];
        if let Some(link) = stretch.link {
            assert_eq!(link.from, at);
            at = link.to;
        }
    }
    at
}

fn random_floors(rng: &mut impl Rng) -> (Floors, Vec<Spot>) {
    let mut grid = || {
        let mut grid =
            scattered(rng.random_range(1..9), rng.random_range(1..9), 0.15, 2, rng.random());
        paint(&mut grid, rng);
        grid
    };
    let mut floors = Floors::new(grid());
    (0..2).for_each(|_| _ = floors.add_floor(grid()));
    let cells = |(finder, floor): (&wayfield::Finder, u16)| {
        finder.grid().bounds().cells().map(move |cell| Spot::new(cell, floor))
    };
    let spots: Vec<Spot> = floors.floors().iter().zip(0..).flat_map(cells).collect();
    for _ in 0..*[0, 3, 8, 8, 90].choose(rng).unwrap() {
        let [from, to] = [(); 2].map(|()| *spots.choose(rng).unwrap());
        let cost = *[0.0, 0.5, 3.0].choose(rng).unwrap();
        floors.add_link(Link { from, to, cost, two_way: rng.random() }).unwrap();
    }
    (floors, spots)
}

proptest! {
    #![proptest_config(cases(250))]

    #[test]
    fn routes_over_links_are_the_cheapest(seed: u64) {
        let rng = &mut rng(seed);
        let ((mut floors, mut spots), rules) = (random_floors(rng), Rules::random(rng));
        floors.floors_mut()[1].edit(|map| map.block(rect(map.grid(), 2, rng))).unwrap();
        spots.retain(|spot| rules.fits(floors.floors()[usize::from(spot.floor)].grid(), spot.cell));
        let Some(&start) = spots.choose(rng) else { return Ok(()) };
        let [stop, goal, other] = [(); 3].map(|()| *spots.choose(rng).unwrap());
        let query = rules.query(start.cell, goal.cell).floors(start.floor, goal.floor);
        let (from_start, from_stop) = (distances(&floors, &rules, start), distances(&floors, &rules, stop));

        let limit = if rng.random() { rng.random_range(0.0..40.0) } else { f64::INFINITY };
        let rest = [goal, other].iter().filter_map(|goal| from_stop.get(goal).copied()).reduce(f64::min);
        let cost = from_start.get(&stop).zip(rest).map(|(first, rest)| first + rest).filter(|&cost| cost <= limit);
        let route = floors.query(&query.clone().via([stop, stop]).or_goals([other]).max_cost(limit)).unwrap();
        assert_eq!(route.is_some(), cost.is_some());
        if let Some((route, cost)) = route.zip(cost) {
            assert!(is_close(route.cost(), cost), "{route:?} does not cost {cost}");
            assert!([goal, other].contains(&follow(&floors, &rules, &route, start)));
        }

        let gap = |spot: Spot| spot.cell.x.abs_diff(goal.cell.x).pow(2) + spot.cell.y.abs_diff(goal.cell.y).pow(2);
        let on_floor = from_start.into_iter().filter(|(spot, _)| spot.floor == goal.floor);
        let closest = on_floor.map(|(spot, cost)| (gap(spot), cost)).min_by(|a, b| a.partial_cmp(b).unwrap());
        let route = floors.query(&query.partial()).unwrap();
        assert_eq!(route.is_some(), closest.is_some());
        if let Some((route, (left, cost))) = route.zip(closest) {
            assert!(is_close(route.cost(), cost) && route.is_partial() == (left > 0));
            assert_eq!(gap(follow(&floors, &rules, &route, start)), left);
        }
    }
}

#[test]
fn a_free_link_is_worth_walking_away_from_the_goal() {
    let mut corridor = Floors::new(Grid::new(12, 1).unwrap());
    corridor.add_link(Link::one_way((0, 0), (11, 0), 0.0)).unwrap();
    let cost = |from, to| corridor.query(&Query::new((from, 0), (to, 0))).unwrap().unwrap().cost();
    assert_eq!((cost(1, 10), cost(10, 1)), (2.0, 9.0));
}

#[test]
fn many_links_behind_a_long_wall_take_a_field() {
    let mut grid = Grid::new(60, 3).unwrap();
    (0..59).for_each(|x| grid.set_walkable((x, 1), false));
    let mut floors = Floors::new(grid);
    floors.add_floor(Grid::new(1, 1).unwrap());
    (0..50).for_each(|x| floors.add_link(Link::one_way((x, 2), (0, 0, 1), 1.0)).unwrap());
    let route = floors.query(&Query::at((0, 0)).floors(0, 1)).unwrap().unwrap();
    assert!(is_close(route.cost(), 59.0 + 2.0 + 10.0 + 1.0));
}

#[test]
fn bad_links_and_floors_are_refused() {
    let mut floors = Floors::new(Grid::new(2, 2).unwrap());
    let no_floor = |end| QueryError::NoFloor { end, floor: 3, top: 0 };
    assert_eq!(floors.add_link(Link::two_way((0, 0), (0, 0, 3), 1.0)), Err(no_floor(End::Link)));
    assert!(matches!(
        floors.add_link(Link::two_way((0, 0), (2, 0), 1.0)),
        Err(QueryError::OffMap { .. })
    ));
    assert!(matches!(
        floors.add_link(Link::two_way((0, 0), (1, 0), -1.0)),
        Err(QueryError::Value { .. })
    ));
    let upstairs = Query::at((0, 0)).floors(0, 3);
    assert_eq!(floors.query(&upstairs), Err(no_floor(End::Goal)));
    assert_eq!(floors.floors()[0].query(&upstairs), Err(no_floor(End::Goal)));
}
