//! One-off plans.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::seq::SliceRandom;
use wayfield::{Cell, End, Finder, Grid, Layer, Moves};
use wayfield_gen::random::stream;
use wayfield_sim::{NoPlan, Plan, PlanError, Planner};

use crate::{
    edits::config,
    rules::{BOTH, blocks, check_tick, maze},
};

type Trips = Vec<(Cell, Cell)>;

fn rounds(count: u32) -> impl FnMut() -> bool {
    let mut left = 0..count;
    move || left.next().is_some()
}

/// Random trips within the area of the last floor cell that has many others in it.
fn random_trips(finder: &Finder, bots: usize, seed: u64) -> Trips {
    let cells = || finder.grid().bounds().cells();
    let area = |of: Cell| Vec::from_iter(cells().filter(|&cell| finder.connected(cell, of)));
    let mut starts = cells()
        .step_by(finder.grid().cell_count() / 50 + 1)
        .map(area)
        .max_by_key(Vec::len)
        .unwrap();
    let mut goals = starts.clone();
    starts.shuffle(&mut stream(seed, "starts", 0));
    goals.shuffle(&mut stream(seed, "goals", 0));
    starts.into_iter().zip(goals).take(bots).collect()
}

fn check_plan(grid: &Grid, moves: Moves, trips: &Trips, plan: &Plan) {
    let ticks = Vec::from_iter(plan.ticks());
    let (starts, goals): (Vec<Cell>, Vec<Cell>) = trips.iter().copied().unzip();
    assert_eq!((&ticks[0], &ticks[plan.makespan()]), (&starts, &goals));
    ticks.windows(2).for_each(|pair| check_tick(grid, moves, &pair[0], &pair[1]));
    let cost = |(bot, goal): (usize, &Cell)| {
        let arrival =
            ticks.iter().rposition(|cells| cells[bot] != *goal).map_or(0, |tick| tick + 1);
        assert!(plan.path(bot).eq(ticks[..=arrival].iter().map(|cells| cells[bot])));
        ticks[1..=arrival].iter().map(|cells| grid.cost(cells[bot])).sum::<f64>()
    };
    assert!((plan.sum_of_costs() - goals.iter().enumerate().map(cost).sum::<f64>()).abs() < 1e-6);
}

/// Whether four-way bots can get to their goals, by trying every move of every bot.
fn is_solvable(grid: &Grid, trips: &Trips) -> bool {
    let (starts, goals): (Vec<Cell>, Vec<Cell>) = trips.iter().copied().unzip();
    let (mut seen, mut open) = (BTreeSet::from([starts.clone()]), vec![starts]);
    while let Some(before) = open.pop() {
        let mut afters = vec![Vec::new()];
        for &from in &before {
            let cells = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| from.offset(x, y));
            let extend = |after: Vec<Cell>| {
                let meets = |to: Cell| {
                    before.iter().zip(&after).any(|(&a, &b)| b == to || (a, b) == (to, from))
                };
                let free = cells.into_iter().filter(|&to| grid.is_walkable(to) && !meets(to));
                Vec::from_iter(free.map(|to| [&after[..], &[to]].concat()))
            };
            afters = afters.into_iter().flat_map(extend).collect();
        }
        open.extend(afters.into_iter().filter(|after| seen.insert(after.clone())));
    }
    seen.contains(&goals)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_puzzle_is_solved_exactly_when_it_can_be(
        floor in prop::array::uniform12(prop::bool::weighted(0.65)), bots in 2..5usize, seed in 0..99u64,
    ) {
        let grid = Grid::from_fn(4, 3, |cell| floor[usize::from(4 * cell.y + cell.x)]).unwrap();
        let finder = Finder::new(grid.clone());
        let trips = random_trips(&finder, bots, seed);
        match Planner::new(&finder).moves(Moves::Four).solve(&trips, || true).unwrap() {
            Ok(plan) => check_plan(&grid, Moves::Four, &trips, &plan),
            Err(reason) => prop_assert!(reason == NoPlan::Deadlock(0) && !is_solvable(&grid, &trips)),
        }
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn crowded_plans_keep_the_rules_and_improve(
        seed in 0..1000u64, bots in 60..200usize, four_way in 0..2usize, is_weighted: bool,
    ) {
        let (mut grid, moves) = (blocks(36, 20, 0.15, seed), BOTH[four_way]);
        for cell in grid.bounds().cells().filter(|cell| is_weighted && cell.x % 7 < 3) {
            grid.set_cost(cell, 0.5 + f64::from(cell.y % 4)).unwrap();
        }
        let finder = Finder::new(grid.clone());
        let (planner, trips) = (Planner::new(&finder).moves(moves), random_trips(&finder, bots, seed));
        let mut plan = planner.solve(&trips, rounds(20_000)).unwrap().unwrap();
        check_plan(&grid, moves, &trips, &plan);
        let first = plan.sum_of_costs();
        planner.improve(&mut plan, rounds(60));
        check_plan(&grid, moves, &trips, &plan);
        prop_assert!((planner.lower_bound(&plan)..first).contains(&plan.sum_of_costs()));
    }
}

#[test]
fn bots_sort_themselves_out_in_a_maze() {
    for seed in 0..8 {
        let finder = Finder::new(maze(21, seed));
        let trips = random_trips(&finder, 12, seed);
        let plan = Planner::new(&finder).solve(&trips, rounds(50_000)).unwrap();
        check_plan(finder.grid(), Moves::Eight, &trips, &plan.unwrap());
    }
}

#[test]
fn improving_stops_at_the_lower_bound() {
    let mut costs = Layer::filled(9, 3, 1.0);
    (1..8).for_each(|x| costs[Cell::new(x, 1)] = 5.0);
    let finder = Finder::new(Grid::from_costs(costs).unwrap());
    let (planner, trips) = (Planner::new(&finder), [(Cell::new(0, 1), Cell::new(8, 1))]);
    let mut plan = planner.solve(&trips, || true).unwrap().unwrap();
    planner.improve(&mut plan, || true);
    assert_eq!((plan.sum_of_costs(), planner.lower_bound(&plan)), (8.0, 8.0));
}

#[test]
fn each_kind_of_failure_is_named() {
    let solve = |drawing: &str, trips: &[(u16, u16)], limit: u32| {
        let trips =
            Trips::from_iter(trips.iter().map(|&(a, b)| (Cell::new(a, 0), Cell::new(b, 0))));
        let finder = Finder::new(drawing.parse().unwrap());
        Planner::new(&finder)
            .solve(&trips, rounds(limit))
            .map(|plan| plan.map(|plan| plan.makespan()))
    };
    let cell = Cell::new(1, 0);
    let shared = |end| Err(PlanError::Shared { bots: [0, 1], end, cell });
    assert_eq!(solve("...", &[(1, 0), (1, 2)], 9), shared(End::Start));
    assert_eq!(solve("...", &[(0, 1), (2, 1)], 9), shared(End::Goal));
    assert_eq!(
        solve(".#", &[(0, 1)], 9),
        Err(PlanError::NotFloor { bot: 0, end: End::Goal, cell })
    );
    assert_eq!(solve(".", &[(0, 0); 2], 9), Err(PlanError::TooManyBots { bots: 2, cells: 1 }));
    assert_eq!(solve(".#.", &[(0, 2)], 9), Ok(Err(NoPlan::Unreachable(0))));
    assert_eq!(solve(&".".repeat(900), &[(0, 899), (9, 8)], 9), Ok(Err(NoPlan::Deadlock(0))));
    assert_eq!(solve("......", &[(0, 5)], 2), Ok(Err(NoPlan::OutOfTime)));
    assert_eq!(solve("...#..", &[(0, 2), (5, 4)], 9), Ok(Ok(2)));
    assert_eq!(solve("..", &[(0, 0)], 0), Ok(Ok(0)));
    assert_eq!(solve("..", &[], 0), Ok(Ok(0)));
}
