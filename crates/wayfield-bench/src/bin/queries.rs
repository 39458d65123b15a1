//! Costs, fields and the other options of a query, beside the `pathfinding` crate and plain queries.

use std::f64::consts::SQRT_2;

use anyhow::{Result, ensure};
use pathfinding::prelude::astar;
use rand::Rng;
use wayfield::{Cell, Finder, Grid, Layer, Moves, Query, Size};
use wayfield_bench::{Case, Selection, mean_us, query_us};
use wayfield_gen::{Blocks, City, Places, Traveller, random::stream};

const SIDE: u16 = 512;
/// The baseline takes tens of milliseconds for each.
const WEIGHTED_TRIPS: usize = 40;
const TRIPS: usize = 400;

type Maker = fn() -> Result<Grid>;

fn main() -> Result<()> {
    let selection = Selection::from_args();
    println!(
        "| Costs | `pathfinding` µs | Wayfield µs | Lead | Target | Prepared µs | Further (5×) | First query µs |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let maps: [(&str, Maker, u32); 4] = [
        ("patchy", patchy, 10),
        ("walker", || city(Traveller::Walker), 10),
        ("car", || city(Traveller::Car), 10),
        ("noise", noise, 5),
    ];
    for (name, grid, target) in maps.into_iter().filter(|map| selection.wants(map.0)) {
        print_weighted(name, grid()?, target)?;
    }
    println!(
        "\n| Map | Plain µs | 2×2 unit | Radius 1.5 | Ten goals | Partial | Any-angle | Fewest turns ms | Field ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let is_city = |case: &&Case| {
        ["Berlin", "Boston", "Denver", "NewYork", "Paris", "city"]
            .iter()
            .any(|city| case.name.starts_with(city))
    };
    selection.cases()?.iter().filter(is_city).for_each(print_options);
    Ok(())
}

fn with_costs(cost: impl FnMut(Cell) -> f64) -> Result<Grid> {
    let blocks = Blocks { width: SIDE.into(), height: SIDE.into(), ..Blocks::default() };
    let mut grid = blocks.generate(1)?.grid;
    grid.set_costs(Layer::from_fn(SIDE, SIDE, cost))?;
    Ok(grid)
}

/// Patches about 30 cells across, which cost 1, 2, 3, 5 or 8.
fn patchy() -> Result<Grid> {
    let mut random = stream(1, "patches", 0);
    let mut patch = |_| {
        let centre = Cell::new(random.random_range(0..SIDE), random.random_range(0..SIDE));
        (centre, [1.0, 2.0, 3.0, 5.0, 8.0][random.random_range(0..5u8) as usize])
    };
    let patches: Vec<(Cell, f64)> = (0..300).map(&mut patch).collect();
    with_costs(|cell| {
        let distance = |patch: &&(Cell, f64)| {
            let (dx, dy) = cell.delta_to(patch.0);
            dx * dx + dy * dy
        };
        patches.iter().min_by_key(distance).map_or(1.0, |patch| patch.1)
    })
}

/// Every cell has its own cost, from 1 to 10.
fn noise() -> Result<Grid> {
    let mut random = stream(1, "noise", 0);
    with_costs(|_| random.random_range(1.0..10.0))
}

fn city(traveller: Traveller) -> Result<Grid> {
    let world = City { width: 1024, height: 1024, ..City::default() }.generate(1)?;
    Ok(world.grid_with_classes().priced_by(&traveller.costs()))
}

fn print_weighted(name: &str, grid: Grid, target: u32) -> Result<()> {
    let queries = Case::generated(name, grid.clone().into(), WEIGHTED_TRIPS)?.queries(Moves::Eight);
    let (mut finder, baseline) = (Finder::new(grid.clone()), Baseline::new(&grid));
    for query in &queries[..5] {
        let ours = finder.query(query)?.map_or(0.0, |path| path.cost());
        ensure!(
            (ours - baseline.cost(query)).abs() < 1e-4 * ours,
            "{name}: {query:?} costs {ours}"
        );
    }
    let (theirs, live) =
        (mean_us(&queries, |query| baseline.cost(query)), query_us(&finder, &queries));
    let first = mean_us(&queries[..10], |query| Finder::new(grid.clone()).query(query));
    finder.prepare();
    let prepared = query_us(&finder, &queries);
    println!(
        "| {name} | {theirs:.0} | {live:.0} | {:.1}× | {target}× | {prepared:.0} | {:.1}× | {first:.0} |",
        theirs / live,
        live / prepared
    );
    Ok(())
}

/// The `pathfinding` crate's A*, on whole-number steps that are worked out beforehand.
struct Baseline {
    /// The straight and the diagonal step into each cell; 0 for a wall.
    steps: Layer<[u32; 2]>,
    least: [u32; 2],
}

impl Baseline {
    const UNITS: f64 = 80_782.0;

    fn new(grid: &Grid) -> Self {
        let (mut steps, mut least) =
            (Layer::filled(grid.width(), grid.height(), [0; 2]), [u32::MAX; 2]);
        for cell in grid.bounds().cells().filter(|&cell| grid.is_walkable(cell)) {
            steps[cell] =
                [1.0, SQRT_2].map(|length| (length * grid.cost(cell) * Self::UNITS).round() as u32);
            least = least.min(steps[cell]);
        }
        Self { steps, least }
    }

    fn cost(&self, query: &Query) -> f64 {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let is_free = |cell: Cell| self.steps.bounds().contains(cell) && self.steps[cell][0] > 0;
        let successors = |&cell: &Cell| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let next = cell.offset(dx, dy);
                let is_legal =
                    is_free(next) && is_free(cell.offset(dx, 0)) && is_free(cell.offset(0, dy));
                is_legal.then(|| (next, self.steps[next][usize::from(dx * dy != 0)]))
            })
        };
        let goal = query.goal();
        let estimate = |cell: &Cell| {
            let (dx, dy) = (u32::from(cell.x.abs_diff(goal.x)), u32::from(cell.y.abs_diff(goal.y)));
            dx.abs_diff(dy) * self.least[0] + dx.min(dy) * self.least[1]
        };
        let found = astar(&query.start(), successors, estimate, |&cell| cell == goal);
        found.map_or(f64::INFINITY, |(_, cost)| f64::from(cost) / Self::UNITS)
    }
}

fn print_options(case: &Case) {
    let (finder, all) = (Finder::new(case.grid.clone()), case.queries(Moves::Eight));
    let plain = &all[..TRIPS.min(all.len())];
    let plain_us = query_us(&finder, plain);
    // Only queries that have a path count, since the others end at once.
    let ratio = |option: &mut dyn FnMut(Query) -> Query| {
        let has_path = |query: &Query| matches!(finder.query(query), Ok(Some(_)));
        let queries: Vec<Query> =
            all.iter().cloned().map(option).filter(has_path).take(TRIPS).collect();
        format!("{:.1}×", query_us(&finder, &queries) / plain_us)
    };
    let (places, mut random) = (Places::new(&finder), stream(1, "goals", 0));
    let walls: Vec<Cell> =
        case.grid.bounds().cells().filter(|&cell| !case.grid.is_walkable(cell)).collect();
    let ratios = [
        ratio(&mut |query| query.size(Size::Square(2))),
        ratio(&mut |query| query.size(Size::Radius(1.5))),
        ratio(&mut |query| {
            let goals: Vec<Cell> =
                (0..9).filter_map(|_| places.goal(query.start(), &mut random)).collect();
            query.or_goals(goals)
        }),
        ratio(&mut |query| {
            Query::new(query.start(), walls[random.random_range(0..walls.len())]).partial()
        }),
        ratio(&mut Query::any_angle),
    ];
    let straightest: Vec<Query> = plain[..10].iter().cloned().map(Query::fewest_turns).collect();
    println!(
        "| {} | {plain_us:.1} | {} | {:.2} | {:.2} |",
        case.name,
        ratios.join(" | "),
        query_us(&finder, &straightest) / 1e3,
        mean_us(&plain[..5], |query| finder.field(&Query::at(query.goal()))) / 1e3
    );
}
