//! Random starts and goals that a path joins.

use std::collections::BTreeMap;

use rand::{Rng, seq::index};
use thiserror::Error;
use wayfield::{Area, Cell, Finder, Grid, Query, QueryError};

use crate::random::Stream;

/// Draws starts and goals that a path joins, with no trial and error however the map is cut up.
///
/// It describes the map as it was: make a new one after an edit.
///
/// ```
/// use wayfield_gen::{Places, random::stream};
///
/// let finder = wayfield::Finder::new(".#.#..".parse()?);
/// let (start, goal) = Places::new(&finder).pair(&mut stream(7, "example", 0))?;
/// assert_eq!(start.x + goal.x, 4 + 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Places {
    /// In reading order. A floor cell with no neighbour is in none.
    runs: Vec<Run>,
    /// The indexes of the runs, area after area. In this order the cells are numbered.
    by_area: Vec<u32>,
    /// The number of the first cell of each area, and then the number of cells.
    area_starts: Vec<u32>,
}

/// Floor cells side by side in a row.
#[derive(Clone, Copy, Debug)]
struct Run {
    first: Cell,
    length: u16,
    area: Area,
    /// The number of its first cell.
    number: u32,
}

/// The map has no two floor cells that a path joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the map has no two floor cells that are connected")]
pub struct NoPair;

impl Places {
    /// Surveys the map of `finder`.
    pub fn new(finder: &Finder) -> Self {
        Self::of_runs(find_runs(finder.grid(), |cell| finder.area(cell)))
    }

    /// Surveys the map as the unit of `query` finds it, under that query's diagonal rule.
    pub fn for_query(finder: &Finder, query: &Query) -> Result<Self, QueryError> {
        Ok(Self::of_runs(find_runs(&finder.grid_for(query)?, finder.areas_for_query(query))))
    }

    fn of_runs(mut runs: Vec<Run>) -> Self {
        let mut by_area: Vec<u32> = (0..runs.len() as u32).collect();
        // Areas go by their first runs, since their own order depends on the finder's edits.
        let mut first_runs = BTreeMap::new();
        by_area
            .sort_by_cached_key(|&run| *first_runs.entry(runs[run as usize].area).or_insert(run));
        let (mut area_starts, mut count, mut area) = (Vec::new(), 0, None);
        for &run in &by_area {
            let run = &mut runs[run as usize];
            if area.replace(run.area) != Some(run.area) {
                area_starts.push(count);
            }
            run.number = count;
            count += u32::from(run.length);
        }
        area_starts.push(count);
        Self { runs, by_area, area_starts }
    }

    /// A floor cell from which some other can be reached, each as likely.
    pub fn start(&self, random: &mut Stream) -> Result<Cell, NoPair> {
        match self.area_starts[..] {
            [_, .., count] => Ok(self.cell(random.random_range(0..count))),
            _ => Err(NoPair),
        }
    }

    /// Another cell that can be reached from `start`, each as likely, if there is one.
    pub fn goal(&self, start: Cell, random: &mut Stream) -> Option<Cell> {
        let own = self.number(start)?;
        let [first, end] = self.area_around(own);
        let other = random.random_range(first..end - 1);
        Some(self.cell(other + u32::from(other >= own)))
    }

    /// A [`start`](Self::start) and its [`goal`](Self::goal).
    pub fn pair(&self, random: &mut Stream) -> Result<(Cell, Cell), NoPair> {
        let start = self.start(random)?;
        Ok((start, self.goal(start, random).ok_or(NoPair)?))
    }

    /// Pairs of which no two have one start or one goal, as bots that make a plan need. There are
    /// fewer than `count` if the map has no more cells.
    pub fn distinct_pairs(&self, count: usize, random: &mut Stream) -> Vec<(Cell, Cell)> {
        let mut sample = |[first, end]: [u32; 2], count: usize| -> Vec<u32> {
            let cells = (end - first) as usize;
            index::sample(random, cells, count.min(cells))
                .iter()
                .map(|n| first + n as u32)
                .collect()
        };
        let starts = sample([0, self.area_starts[self.area_starts.len() - 1]], count);
        let mut by_area = BTreeMap::<_, Vec<usize>>::new();
        for (pair, &start) in starts.iter().enumerate() {
            by_area.entry(self.area_around(start)).or_default().push(pair);
        }
        let mut goals = vec![0; starts.len()];
        for (area, pairs) in by_area {
            // One to spare, so that a goal that falls on its start has another to trade with.
            let mut drawn = sample(area, pairs.len() + 1);
            for (place, &pair) in pairs.iter().enumerate() {
                if drawn[place] == starts[pair] {
                    let next = (place + 1) % drawn.len();
                    drawn.swap(place, next);
                }
            }
            pairs.iter().zip(drawn).for_each(|(&pair, goal)| goals[pair] = goal);
        }
        starts.iter().zip(goals).map(|(&start, goal)| (self.cell(start), self.cell(goal))).collect()
    }

    /// The first number of the area that holds `number`, and that of the next.
    fn area_around(&self, number: u32) -> [u32; 2] {
        let next = self.area_starts.partition_point(|&first| first <= number);
        [self.area_starts[next - 1], self.area_starts[next]]
    }

    fn cell(&self, number: u32) -> Cell {
        let after = self.by_area.partition_point(|&run| self.runs[run as usize].number <= number);
        let run = self.runs[self.by_area[after - 1] as usize];
        run.first.offset((number - run.number) as i32, 0)
    }

    fn number(&self, cell: Cell) -> Option<u32> {
        let after = self.runs.partition_point(|run| (run.first.y, run.first.x) <= (cell.y, cell.x));
        let run = self.runs[..after].last()?;
        let (dx, dy) = run.first.delta_to(cell);
        (dy == 0 && dx < run.length.into()).then(|| run.number + dx as u32)
    }
}

fn find_runs(grid: &Grid, area_of: impl Fn(Cell) -> Option<Area>) -> Vec<Run> {
    let mut runs = Vec::new();
    for y in 0..grid.height() {
        let mut x = 0;
        while x < grid.width() {
            let first = Cell::new(x, y);
            let length = (x..grid.width()).take_while(|&x| grid.is_walkable((x, y))).count() as u16;
            let has_neighbour = |area: &Area| {
                let mut around = [0, -1, 1].iter().flat_map(|&dx| [(dx, -1), (dx, 1)]);
                length > 1 || around.any(|(dx, dy)| area_of(first.offset(dx, dy)) == Some(*area))
            };
            if let Some(area) = area_of(first).filter(has_neighbour) {
                runs.push(Run { first, length, area, number: 0 });
            }
            x += length.max(1);
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::stream;

    #[test]
    fn draws_every_connected_pair_and_no_other() {
        let finder = Finder::new(".#..#. .##.## #.#..# ##.##.".parse().unwrap());
        let cells = || finder.grid().bounds().cells();
        let pairs = cells().flat_map(|start| cells().map(move |goal| (start, goal)));
        let expected: BTreeSet<_> =
            pairs.filter(|&(a, b)| a != b && finder.connected(a, b)).collect();
        let (places, mut random) = (Places::new(&finder), stream(1, "test", 0));
        let drawn: BTreeSet<_> = (0..2000).map(|_| places.pair(&mut random).unwrap()).collect();
        assert_eq!(drawn, expected);
    }

    #[test]
    fn cells_that_touch_at_a_corner_are_a_pair_where_diagonals_always_pass() {
        let finder = Finder::new(".### #.#.".parse().unwrap());
        let query = Query::at((0, 0)).diagonals(wayfield::Diagonals::Always);
        let places = Places::for_query(&finder, &query).unwrap();
        let mut random = stream(1, "test", 0);
        assert_eq!(places.goal(Cell::new(0, 0), &mut random), Some(Cell::new(1, 1)));
        assert_eq!(places.goal(Cell::new(3, 1), &mut random), None);
    }

    #[test]
    fn distinct_pairs_share_no_start_and_no_goal() {
        let finder = Finder::new("..#...#. ###...##".parse().unwrap());
        for (seed, count) in (0..200).zip((0..10).cycle()) {
            let pairs = Places::new(&finder).distinct_pairs(count, &mut stream(seed, "test", 0));
            assert!(pairs.iter().all(|&(a, b)| a != b && finder.connected(a, b)));
            let (starts, goals): (BTreeSet<_>, BTreeSet<_>) = pairs.into_iter().unzip();
            assert_eq!([starts.len(), goals.len()], [count.min(8); 2]);
        }
    }

    #[test]
    fn a_map_with_no_pair_says_so() {
        for drawing in ["##", ".", ".#. #.# .#."] {
            let places = Places::new(&Finder::new(drawing.parse().unwrap()));
            let mut random = stream(1, "test", 0);
            assert_eq!(places.pair(&mut random), Err(NoPair));
            assert_eq!(places.goal(Cell::new(0, 0), &mut random), None);
        }
    }
}
