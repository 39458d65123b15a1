//! Landmarks: the distances of every cell to a few far-flung ones. By the triangle inequality, a
//! way is at least as long as the difference between its ends' distances to any landmark.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use wide::{i16x8, u16x8};

use crate::{
    Cell, Finder, Grid, Moves, Scratch,
    live::Live,
    memory::{self, prefetch},
    moves::Length,
    parallel,
    prepared::{Cancelled, Progress},
    search::{Estimate, Flooded, Numbering, Task, Tiling},
};

pub(crate) const MOST_LANES: usize = 16;
/// Landmarks are chosen from about this many floor cells.
const CANDIDATES: usize = 1 << 15;
/// An area with less than one in this many floor cells gets no landmarks.
const SMALLEST_SHARE: usize = 32;
/// Each flood that runs at the same time needs 9 bytes a cell; this bounds their cells together.
const MOST_CELLS_IN_FLOODS: usize = 1 << 26;

/// Plain data, so that it can be saved. It is right only for the map that it was built on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmarks {
    /// The distances kept for each cell: 1 to 16.
    pub lanes: usize,
    /// The cost that a distance of 1 stands for.
    pub tick: f64,
    /// `lanes` for each node of a [`Numbering`], then 16 of padding. Each large area has landmarks of its
    /// own. On a map with costs a way back differs from the way there, so odd lanes hold 65,535
    /// less the distance *from* a landmark.
    pub distances: Vec<u16>,
}

impl Landmarks {
    /// The most lanes that fit in `bytes`. With 0 there is no room for landmarks.
    pub fn lanes_within(numbering: impl Numbering, bytes: usize) -> usize {
        (bytes.saturating_sub(2 * MOST_LANES) / 2 / numbering.nodes()).min(MOST_LANES)
    }

    pub fn bytes_for(numbering: impl Numbering, lanes: usize) -> usize {
        2 * (numbering.nodes() * lanes + MOST_LANES)
    }

    /// Builds `lanes` of landmarks on all cores.
    pub fn new(
        finder: &Finder,
        moves: Moves,
        numbering: impl Numbering,
        lanes: usize,
        progress: Progress,
    ) -> Result<Self, Cancelled> {
        // The tables of the floods are dropped with this, since queries need only some of them.
        let (grid, live) = (finder.grid(), Live::default());
        let (seeds, longest) = choose(finder, &live, moves, lanes);
        let (tick, distances) =
            (longest / 65_535.0, memory::zeros(Self::bytes_for(numbering, lanes) / 2));
        let state = Mutex::new((Self { lanes, tick, distances }, 0));
        let fill = |lanes_to_fill: &&[usize]| {
            let mut scratch = Scratch::default();
            lanes_to_fill.iter().try_for_each(|&lane| {
                let backward = grid.costs().is_some() && lane % 2 == 0;
                let task = Task::flood(&seeds[lane], moves.into(), backward);

                let flooded = live.flood(grid, &task, &mut scratch);
                let (landmarks, done) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
                landmarks.fill(
                    (grid, numbering),
                    lane,
                    &flooded,
                    grid.costs().is_some() && !backward,
                );
                *done += 1;
                progress.report(*done as f64 / lanes as f64)
            })
        };
        let all: Vec<usize> = (0..lanes).collect();
        let per_worker = lanes.div_ceil((MOST_CELLS_IN_FLOODS / grid.cell_count()).max(2));
        let shares = Vec::from_iter(all.chunks(per_worker.max(lanes / parallel::threads())));
        parallel::map(&shares, fill).into_iter().collect::<Result<(), _>>()?;
        Ok(state.into_inner().unwrap_or_else(PoisonError::into_inner).0)
    }

    fn fill(
        &mut self,
        (grid, numbering): (&Grid, impl Numbering),
        lane: usize,
        flooded: &Flooded,
        is_negated: bool,
    ) {
        for cell in numbering.floor(grid) {
            // Distances that do not fit are cut off, which keeps their differences lower bounds.
            let ticks = flooded.at(cell).map_or(u16::MAX, |(cost, _)| (cost / self.tick) as u16);
            self.distances[numbering.node(cell) * self.lanes + lane] =
                if is_negated { !ticks } else { ticks };
        }
    }

    /// The estimate for a search that ends at `target` and counts `units` in a cost of 1.
    #[inline]
    pub fn guide(
        &self,
        grid: &Grid,
        target: Cell,
        backward: bool,
        units: f64,
    ) -> Guide<'_, Tiling> {
        let own = self.of(Tiling::of(grid).node(target));
        let (mut ceiling, mut floor) = ([u16::MAX; MOST_LANES], [0; MOST_LANES]);
        let is_symmetric = grid.costs().is_none();
        if is_symmetric || !backward {
            ceiling[..self.lanes].copy_from_slice(own);
        }
        if is_symmetric || backward {
            floor[..self.lanes].copy_from_slice(own);
        }
        self.guide_within(Tiling::of(grid), [ceiling, floor], units)
    }

    /// The estimate for a forward search whose target lies some length beyond each of `exits`.
    pub fn guide_by_way_of<N: Numbering>(
        &self,
        numbering: N,
        exits: &[(Cell, Length)],
        units: f64,
    ) -> Guide<'_, N> {
        let mut ceiling = [u16::MAX; MOST_LANES];
        ceiling[..self.lanes].fill(0);
        for &(exit, beyond) in exits {
            let ticks = (beyond as f64 / units / self.tick) as u16;
            for (ceiling, distance) in ceiling.iter_mut().zip(self.of(numbering.node(exit))) {
                *ceiling = distance.saturating_sub(ticks).max(*ceiling);
            }
        }
        self.guide_within(numbering, [ceiling, [0; MOST_LANES]], units)
    }

    #[inline]
    fn guide_within<N>(
        &self,
        numbering: N,
        bounds: [[u16; MOST_LANES]; 2],
        units: f64,
    ) -> Guide<'_, N> {
        let ([ceiling, floor], tick) = (bounds.map(bytemuck::cast), (self.tick * units) as Length);
        Guide { distances: &self.distances, lanes: self.lanes, numbering, ceiling, floor, tick }
    }

    #[inline]
    fn of(&self, node: usize) -> &[u16] {
        &self.distances[node * self.lanes..][..self.lanes]
    }

    pub fn sections(&self) -> Vec<&[u8]> {
        vec![bytemuck::bytes_of(&self.tick), bytemuck::cast_slice(&self.distances)]
    }

    pub fn from_sections(numbering: impl Numbering, sections: &[&[u8]]) -> Option<Self> {
        let &[tick, distances] = sections else { return None };
        Some(Self {
            lanes: Self::lanes_within(numbering, distances.len()),
            tick: bytemuck::try_pod_read_unaligned(tick).ok()?,
            distances: memory::read(distances),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.distances.as_slice())
    }
}

/// The landmarks of each lane, one in each large area, and the longest distance worth storing.
fn choose(finder: &Finder, live: &Live, moves: Moves, lanes: usize) -> (Vec<Vec<Cell>>, f64) {
    let (grid, mut areas) = (finder.grid(), BTreeMap::<_, Vec<Cell>>::new());
    let stride = (grid.walkable_count() / CANDIDATES) | 1;
    for cell in grid.floor().ones().step_by(stride) {
        areas.entry(finder.area(cell)).or_default().push(cell);
    }
    areas.retain(|_, cells| cells.len() * SMALLEST_SHARE >= grid.walkable_count() / stride);
    let centres: Vec<Cell> = areas.values().map(|cells| centre(cells)).collect();
    let mut scratch = Scratch::default();
    let flooded = live.flood(grid, &Task::flood(&centres, moves.into(), false), &mut scratch);
    let distance = |cell| flooded.at(cell).map_or(0.0, |(cost, _)| cost);

    // A few cells behind very costly ones must not coarsen the distances of all the others.
    let mut all: Vec<f64> = areas.values().flatten().map(|&cell| distance(cell)).collect();
    all.sort_by(f64::total_cmp);
    let radius =
        all.get(all.len() * 49 / 50).map_or(0.0, |usual| (1.25 * usual).min(all[all.len() - 1]));

    let mut seeds = vec![Vec::new(); lanes];
    for (cells, &centre) in areas.values().zip(&centres) {
        let mut farthest = vec![(0.0, centre); lanes];
        let extent = |along: fn(&Cell) -> u16| {
            cells.iter().map(|cell| along(cell).abs_diff(along(&centre))).fold(1, u16::max)
        };
        let extent = [extent(|cell| cell.x), extent(|cell| cell.y)];
        for &cell in cells.iter().filter(|&&cell| cell != centre && distance(cell) <= radius) {
            let bearing = bearing(centre, cell, extent) * lanes as f64 + 0.5;
            // Favouring the middle of each sector keeps two landmarks from sharing a corner.
            let score = distance(cell) * (1.0 - (bearing.fract() - 0.5).abs() / 2.0);
            let best = &mut farthest[bearing as usize % lanes];
            *best = if score > best.0 { (score, cell) } else { *best };
        }
        seeds.iter_mut().zip(farthest).for_each(|(seeds, (_, cell))| seeds.push(cell));
    }
    (seeds, (2.0 * radius).clamp(1e-300, 1e300))
}

/// The one of `cells` that is nearest their mean.
fn centre(cells: &[Cell]) -> Cell {
    let mean = |along: fn(&Cell) -> u16| {
        (cells.iter().map(|cell| u64::from(along(cell))).sum::<u64>() / cells.len() as u64) as u16
    };
    let mean = Cell::new(mean(|cell| cell.x), mean(|cell| cell.y));
    cells.iter().copied().min_by_key(|&cell| Moves::Eight.span(cell, mean)).unwrap_or(mean)
}

/// How far round a rectangle about `centre`, from 0 to 1 and from a corner, `cell` lies.
fn bearing(centre: Cell, cell: Cell, [width, height]: [u16; 2]) -> f64 {
    let (dx, dy) = centre.delta_to(cell);
    let (x, y) = (f64::from(dx) / f64::from(width), f64::from(dy) / f64::from(height));
    let eighths = if x.abs() >= y.abs() {
        y / x + if x > 0.0 { 1.0 } else { 5.0 }
    } else {
        -x / y + if y > 0.0 { 3.0 } else { 7.0 }
    };
    eighths / 8.0
}

/// The landmarks' estimate: by how much any distance lies above its ceiling or below its floor.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a, N> {
    distances: &'a [u16],
    lanes: usize,
    numbering: N,
    ceiling: [u16x8; 2],
    floor: [u16x8; 2],
    tick: Length,
}

impl<N: Numbering> Estimate for Guide<'_, N> {
    const IS_TIGHT: bool = true;

    #[inline(always)]
    fn prefetch(&self, node: usize) {
        prefetch(self.distances, node * self.lanes);
    }

    #[inline(always)]
    fn left_from(&self, cell: Cell) -> Length {
        let distances = &self.distances[self.numbering.node(cell) * self.lanes..][..MOST_LANES];
        let distances: [u16x8; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(distances));
        // Flipping the top bit lets the signed maximum, which every processor has, do for unsigned.
        let gaps = |half: usize| {
            let gaps = distances[half].saturating_sub(self.ceiling[half])
                | self.floor[half].saturating_sub(distances[half]);
            bytemuck::cast::<_, i16x8>(gaps) ^ i16x8::splat(i16::MIN)
        };
        let widest = (gaps(0).max(gaps(1)).reduce_max() ^ i16::MIN) as u16;
        // Both distances were rounded down, so their difference may be one too great.
        Length::from(widest.saturating_sub(1)) * self.tick
    }
}
