//! Random combinations of options, between random edits, against the plain rules.

use std::collections::BTreeMap;

use proptest::prelude::{Strategy as _, any, proptest};
use rand::{Rng, seq::IndexedRandom};
use wayfield::{Cell, Finder, Grid, Path, Query, QueryError, Search, Strategy};

use crate::{
    maps::{cases, rect, rng, scattered},
    rules::{Rules, is_close, paint, random_cost},
};

pub fn small_grids() -> impl proptest::strategy::Strategy<Value = Grid> {
    let walls = proptest::sample::select(vec![0.0, 0.03, 0.1, 0.25, 0.5]);
    (1..22usize, 1..22usize, walls, 1..5u16, any::<u64>()).prop_map(
        |(width, height, walls, block, seed)| scattered(width, height, walls, block, seed),
    )
}

fn edit(finder: &mut Finder, style: u8, rng: &mut impl Rng) {
    let mut strokes = |map: &mut wayfield::Editor| {
        let cells = rect(map.grid(), 3, rng);
        match rng.random_range(0..4) {
            0 => map.set_cost(cells, random_cost(style + u8::from(style == 1), rng)),
            1 => map.set_class(cells, rng.random_range(0..4)),
            _ => map.set_walkable(cells, rng.random()),
        }
    };
    finder.edit(|map| strokes(map).and(strokes(map))).unwrap();
}

/// Calls `check` with a unit and the cells on which it can stand, between edits.
pub fn between_edits<R: Rng>(
    mut grid: Grid,
    mut rng: R,
    check: impl Fn(&Finder, &Rules, &[Cell], &mut R),
) {
    let style = paint(&mut grid, &mut rng);
    let (mut finder, rules) = (Finder::new(grid), Rules::random(&mut rng));
    for _ in 0..4 {
        if rng.random_ratio(1, 3) {
            crate::prepare_for(&mut finder, &rules.query(Cell::default(), Cell::default()));
        }
        let places = rules.places(finder.grid());
        if !places.is_empty() {
            check(&finder, &rules, &places, &mut rng);
        }
        edit(&mut finder, style, &mut rng);
    }
}

#[derive(Debug)]
pub struct Errand {
    pub start: Cell,
    pub stops: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub partial: bool,
    pub limit: f64,
}

impl Errand {
    fn random(grid: &Grid, places: &[Cell], rng: &mut impl Rng) -> Self {
        let (partial, all): (bool, Vec<Cell>) =
            (rng.random_ratio(1, 3), grid.bounds().cells().collect());
        let counts =
            [*[0, 0, 0, 1, 2].choose(rng).unwrap(), *[1, 1, 1, 3, 40].choose(rng).unwrap()];
        let ends = if partial { &all } else { places };
        let [stops, goals] =
            counts.map(|count| (0..count).map(|_| *ends.choose(rng).unwrap()).collect());
        let limit =
            if rng.random_ratio(1, 4) { rng.random_range(0.0..30.0) } else { f64::INFINITY };
        Self { start: *places.choose(rng).unwrap(), stops, goals, partial, limit }
    }

    fn query(&self, rules: &Rules) -> Query {
        let query = rules.query(self.start, self.goals[0]).or_goals(self.goals[1..].to_vec());
        let query = query.via(self.stops.clone()).max_cost(self.limit);
        if self.partial { query.partial() } else { query }
    }

    /// The cost, and the square of the distance that is left.
    fn expected(&self, grid: &Grid, rules: &Rules) -> Option<(f64, i32)> {
        let (mut at, mut spent) = (self.start, 0.0);
        for goals in self.stops.chunks(1).chain([&self.goals[..]]) {
            let costs: BTreeMap<Cell, f64> = rules.distances(grid, at);
            let within = costs.into_iter().filter(|(_, cost)| spent + cost <= self.limit);
            let ranked = within.map(|(cell, cost)| (gap(cell, goals), cost, cell));
            let (left, cost, end) = ranked.min_by(|a, b| a.partial_cmp(b).unwrap())?;
            (at, spent) = (end, spent + cost);
            if left > 0 {
                return self.partial.then_some((spent, left));
            }
        }
        Some((spent, 0))
    }

    fn check(&self, grid: &Grid, rules: &Rules, path: Option<&Path>) {
        let (expected, story) =
            (self.expected(grid, rules), format!("{self:?} {rules:?} {path:?} {grid:?}"));
        assert_eq!(path.is_some(), expected.is_some(), "{story}");
        let Some((path, (cost, left))) = path.zip(expected) else { return };
        assert!(is_close(path.cost(), cost), "not {cost}: {story}");
        assert_eq!((path.cells()[0], path.is_partial()), (self.start, left > 0), "{story}");
        let (walked, end) =
            (rules.cost_along(grid, path.cells()), path.cells()[path.cells().len() - 1]);
        if self.stops.is_empty() {
            assert_eq!(gap(end, &self.goals), left, "{story}");
            assert!(is_close(walked + rules.turn_penalty * turns(path) as f64, cost), "{story}");
        } else if left == 0 {
            let mut cells = path.cells().iter().peekable();
            for stop in &self.stops {
                while cells.next_if(|&cell| cell != stop).is_some() {}
            }
            assert!(cells.next().is_some() && self.goals.contains(&end), "{story}");
        }
    }
}

fn gap(cell: Cell, goals: &[Cell]) -> i32 {
    goals.iter().map(|&goal| cell.delta_to(goal)).map(|(dx, dy)| dx * dx + dy * dy).min().unwrap()
}

fn turns(path: &Path) -> usize {
    path.cells().windows(3).filter(|c| c[0].delta_to(c[1]) != c[1].delta_to(c[2])).count()
}

fn in_slices(finder: &Finder, query: Query, steps: usize) -> Option<Path> {
    let mut search = Search::new(query);
    while search.advance(finder, steps).unwrap().is_none() {}
    search.path().cloned()
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn combined_options_give_the_cheapest_path(grid in small_grids(), seed: u64) {
        between_edits(grid, rng(seed), |finder, rules, places, rng| {
            let errand = Errand::random(finder.grid(), places, rng);
            let query = errand.query(rules);
            let query = if rng.random_ratio(1, 5) { query.fewest_turns() } else { query };
            let strategy = *[Strategy::AStar, Strategy::Canonical, Strategy::Jumps].choose(rng).unwrap();
            let path = match rng.random_range(0..4) {
                0 => in_slices(finder, query, rng.random_range(1..40)),
                1 => match finder.query(&query.strategy(strategy)) {
                    Err(QueryError::Conflict(..)) if strategy != Strategy::AStar => return,
                    answer => answer.unwrap(),
                },
                _ => finder.query(&query).unwrap(),
            };
            errand.check(finder.grid(), rules, path.as_ref());
        });
    }

    #[test]
    fn no_shortest_path_has_fewer_turns(grid in small_grids(), seed: u64) {
        between_edits(grid, rng(seed), |finder, rules, places, rng| {
            let (grid, [start, goal]) = (finder.grid(), [(); 2].map(|()| *places.choose(rng).unwrap()));
            let rules = Rules { turn_penalty: 0.0, ..rules.clone() };
            let path = finder.query(&rules.query(start, goal).fewest_turns()).unwrap();
            let is_moderate = places.iter().all(|&cell| (1e-4..1e3).contains(&grid.cost(cell)));
            if let Some(path) = path.filter(|_| is_moderate) {
                let with_turns = Rules { turn_penalty: 1e-8, ..rules }.distances(grid, start)[&goal];
                assert_eq!(turns(&path) as f64, ((with_turns - path.cost()) / 1e-8).round(), "{path:?} {grid:?}");
            }
        });
    }

    #[test]
    fn fields_hold_the_cheapest_costs(grid in small_grids(), seed: u64) {
        between_edits(grid, rng(seed), |finder, rules, places, rng| {
            let (grid, rules) = (finder.grid(), Rules { turn_penalty: 0.0, ..rules.clone() });
            let [first, second, probe] = [(); 3].map(|()| *places.choose(rng).unwrap());
            let limit = if rng.random() { rng.random_range(0.0..12.0) } else { f64::INFINITY };
            let query = rules.query(first, first).or_goals([second]).max_cost(limit);
            let least = |costs: [Option<&f64>; 2]| costs.into_iter().flatten().copied().reduce(f64::min).filter(|&cost| cost <= limit);
            let agree = |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(a == b, |(a, b)| is_close(a, b));

            let (reach, from) = (finder.reach(&query).unwrap(), [first, second].map(|origin| rules.distances(grid, origin)));
            for cell in grid.bounds().cells() {
                assert!(agree(reach.cost(cell), least(from.each_ref().map(|costs| costs.get(&cell)))), "{cell} {query:?} {grid:?}");
            }
            let (field, from_probe) = (finder.field(&query).unwrap(), rules.distances(grid, probe));
            assert!(agree(field.cost(probe), least([first, second].map(|goal| from_probe.get(&goal)))));
            if let Some(cost) = field.cost(probe) {
                let flow: Vec<Cell> = std::iter::successors(Some(probe), |&cell| field.next(cell)).take(999).collect();
                assert!(is_close(rules.cost_along(grid, &flow), cost) && [first, second].contains(&flow[flow.len() - 1]));
            }
        });
    }
}
