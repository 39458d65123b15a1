//! A* over links. A *hop* is a link in one direction, and a route is a walk to each of its hops.
//!
//! The estimate is the cheapest route with every wall taken away, links included, so it holds even
//! where a link is cheaper than walking. A walk is searched for only once its beeline comes up.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
    sync::Arc,
};

use super::{Floors, Link, Spot, Stretch};
use crate::{
    Area, End, Finder, Path, Query, QueryError, Strategy, areas::Nearest, moves::STRAIGHT,
    options::Options,
};

/// After this many walks from one place, a field gives all the others.
const WALKS_PER_FIELD: usize = 32;

/// A part of a floor within which one can walk anywhere.
type Room = (u16, Area);

/// The links that one kind of unit can use.
pub(super) struct Hops<'a> {
    floors: &'a Floors,
    /// By floor: the unit's own finder, if it needs one.
    units: Vec<Option<Arc<Finder>>>,
    /// The query with only the options that hold for a single walk.
    walk: Query,
    hops: Vec<Link>,
    leaving: BTreeMap<Room, Vec<usize>>,
    entering: BTreeMap<Room, Vec<usize>>,
}

/// A hop, or the start or the goal, which come after the hops.
#[derive(Clone)]
struct Node {
    /// No route from here to a goal is cheaper.
    left: f64,
    cost: f64,
    parent: usize,
    is_settled: bool,
    walks: usize,
}

/// An estimate as the bits of a float, which sort as it does, and the node to go to. With it, the
/// node from which the walk there is still to be searched for.
type Waiting = Reverse<(u64, usize, Option<usize>)>;

impl<'a> Hops<'a> {
    pub fn new(floors: &'a Floors, query: &Query) -> Self {
        let unit = |finder: &Finder| finder.units.finder(finder.grid(), query.options());
        let Options { partial, goals, stops, limit, floors: ends, .. } = Options::default();
        let options =
            Options { partial, goals, stops, limit, floors: ends, ..query.options().clone() };
        let walk = Query { options: Some(Box::new(options)), ..query.clone() };
        let (units, (hops, leaving, entering)) =
            (floors.finders.iter().map(unit).collect(), Default::default());
        let mut new = Self { floors, units, walk, hops, leaving, entering };
        for link in &floors.links {
            let back = link.two_way.then_some((link.to, link.from));
            for (from, to) in [(link.from, link.to)].into_iter().chain(back) {
                let Some((left, entered)) = new.room(from).zip(new.room(to)) else { continue };
                new.leaving.entry(left).or_default().push(new.hops.len());
                new.entering.entry(entered).or_default().push(new.hops.len());
                new.hops.push(Link::one_way(from, to, link.cost));
            }
        }
        new
    }

    pub fn check(&self, end: End, spot: Spot, may_be_closed: bool) -> Result<(), QueryError> {
        self.floors.finder_at(end, spot)?.check_spot(
            self.unit(spot.floor),
            end,
            spot.cell.into(),
            may_be_closed,
        )
    }

    fn unit(&self, floor: u16) -> &Finder {
        self.units[usize::from(floor)]
            .as_deref()
            .unwrap_or(&self.floors.finders[usize::from(floor)])
    }

    fn room(&self, Spot { floor, cell }: Spot) -> Option<Room> {
        let unit = self.unit(floor);
        unit.grid().is_walkable(cell).then(|| (floor, unit.areas_for(self.walk.rule()).of(cell)))
    }

    fn listed<'b>(
        lists: &'b BTreeMap<Room, Vec<usize>>,
        room: Option<Room>,
    ) -> impl Iterator<Item = usize> + use<'b> {
        room.and_then(|room| lists.get(&room)).into_iter().flatten().copied()
    }

    /// No walk between two spots of one room is cheaper.
    fn beeline(&self, from: Spot, to: Spot) -> f64 {
        let (unit, span) = (self.unit(from.floor), self.walk.moves.span(from.cell, to.cell));
        span as f64 / STRAIGHT as f64 * unit.live.cheapest_cell(unit.grid()) * (1.0 - 2e-12)
    }

    /// The spots that `start` can reach and that lie nearest one of `goals` on their floor.
    pub fn closest(&self, start: Spot, goals: &[Spot]) -> Vec<Spot> {
        let (mut rooms, mut waiting) = (BTreeSet::new(), Vec::from_iter(self.room(start)));
        while let Some(room) = waiting.pop() {
            if rooms.insert(room) {
                waiting.extend(
                    Self::listed(&self.leaving, Some(room))
                        .filter_map(|hop| self.room(self.hops[hop].to)),
                );
            }
        }
        let (mut nearest, mut found) = (Nearest { cells: Vec::new(), gap: u64::MAX }, Vec::new());
        for (floor, area) in rooms {
            for goal in goals.iter().filter(|goal| goal.floor == floor) {
                self.unit(floor).areas_for(self.walk.rule()).find_nearest(
                    area,
                    goal.cell,
                    &mut nearest,
                );
                found.extend(
                    nearest.cells.drain(..).map(|cell| (nearest.gap, Spot::new(cell, floor))),
                );
            }
        }
        found.into_iter().filter(|&(gap, _)| gap == nearest.gap).map(|(_, spot)| spot).collect()
    }

    /// The cheapest route from `start` to one of `goals`, with its cost on the grid.
    pub fn cheapest(
        &self,
        start: Spot,
        goals: &[Spot],
        limit: f64,
    ) -> Result<Option<(f64, Vec<Stretch>)>, QueryError> {
        let node =
            |left| Node { left, cost: f64::INFINITY, parent: 0, is_settled: false, walks: 0 };
        let nodes = self.estimates(goals).into_iter().chain([0.0; 2]).map(node).collect();
        let limit = limit * (1.0 + 1e-9);
        Hunt { hops: self, start, goals, limit, nodes, queue: BinaryHeap::new() }.run()
    }

    fn beeline_to_goals(&self, from: Spot, goals: &[Spot]) -> f64 {
        self.goals_near(from, goals)
            .map(|goal| self.beeline(from, goal))
            .fold(f64::INFINITY, f64::min)
    }

    fn goals_near(&self, from: Spot, goals: &[Spot]) -> impl Iterator<Item = Spot> {
        let room = self.room(from);
        goals
            .iter()
            .copied()
            .filter(move |&goal| goal.floor == from.floor && self.room(goal) == room)
    }

    /// For each hop, the cost of the rest of the route by beelines: Dijkstra from the goals.
    fn estimates(&self, goals: &[Spot]) -> Vec<f64> {
        let mut left: Vec<f64> =
            self.hops.iter().map(|hop| self.beeline_to_goals(hop.to, goals)).collect();
        let mut queue: BinaryHeap<_> =
            left.iter().map(|left| left.to_bits()).zip(0..).map(Reverse).collect();
        while let Some(Reverse((bits, place))) = queue.pop() {
            let (hop, rest): (Link, f64) = (self.hops[place], f64::from_bits(bits));
            if rest > left[place] || rest == f64::INFINITY {
                continue;
            }
            for earlier in Self::listed(&self.entering, self.room(hop.from)) {
                if left[earlier] <= rest + hop.cost {
                    continue;
                }
                let through =
                    (self.beeline(self.hops[earlier].to, hop.from) + hop.cost + rest).min(f64::MAX);
                if through < left[earlier] {
                    left[earlier] = through;
                    queue.push(Reverse((through.to_bits(), earlier)));
                }
            }
        }
        left
    }
}

/// One search over the hops.
struct Hunt<'a> {
    hops: &'a Hops<'a>,
    start: Spot,
    goals: &'a [Spot],
    limit: f64,
    nodes: Vec<Node>,
    queue: BinaryHeap<Waiting>,
}

impl Hunt<'_> {
    fn run(mut self) -> Result<Option<(f64, Vec<Stretch>)>, QueryError> {
        let (start, goal) = (self.nodes.len() - 2, self.nodes.len() - 1);
        self.offer(start, start, 0.0);
        while let Some(Reverse((estimate, to, from))) = self.queue.pop() {
            let Node { left, cost, is_settled, .. } = self.nodes[to];
            match from {
                _ if is_settled => {}
                Some(from) if f64::from_bits(estimate) < cost + left => self.try_walk(from, to)?,
                Some(_) => {}
                None if to == goal => return Ok(Some((cost, self.retrace(start, goal)?))),
                None => self.expand(to, goal),
            }
        }
        Ok(None)
    }

    fn hop(&self, node: usize) -> Option<Link> {
        self.hops.hops.get(node).copied()
    }

    /// Where one stands after `node`.
    fn spot(&self, node: usize) -> Spot {
        self.hop(node).map_or(self.start, |hop| hop.to)
    }

    fn onward(&self, from: usize) -> Vec<usize> {
        let hops = Hops::listed(&self.hops.leaving, self.hops.room(self.spot(from)));
        hops.filter(|&hop| !self.nodes[hop].is_settled).collect()
    }

    fn expand(&mut self, from: usize, goal: usize) {
        self.nodes[from].is_settled = true;
        let at = self.spot(from);
        for to in self.onward(from).into_iter().chain([goal]) {
            let least = match self.hop(to) {
                Some(hop) => self.hops.beeline(at, hop.from) + hop.cost,
                None => self.hops.beeline_to_goals(at, self.goals),
            };
            let (cost, node) = (self.nodes[from].cost + least, &self.nodes[to]);
            if cost < node.cost && cost + node.left <= self.limit.min(f64::MAX) {
                self.queue.push(Reverse(((cost + node.left).to_bits(), to, Some(from))));
            }
        }
    }

    /// Notes that a `walk` from `from` leads to where `to` is taken.
    fn offer(&mut self, from: usize, to: usize, walk: f64) {
        let before = if from == to { 0.0 } else { self.nodes[from].cost };
        let (cost, node) =
            (before + walk + self.hop(to).map_or(0.0, |hop| hop.cost), &mut self.nodes[to]);
        if cost < node.cost && cost + node.left <= self.limit.min(f64::MAX) {
            (node.cost, node.parent) = (cost, from);
            self.queue.push(Reverse(((cost + node.left).to_bits(), to, None)));
        }
    }

    fn try_walk(&mut self, from: usize, to: usize) -> Result<(), QueryError> {
        let mut rough = self.hops.walk.clone().waypoints_only();
        let options = rough.options.get_or_insert_default();
        (options.fewest_turns, options.any_angle) = (false, false);
        self.nodes[from].walks += usize::from(self.hop(to).is_some());
        let walks = self.nodes[from].walks;
        if walks < WALKS_PER_FIELD || self.hop(to).is_none() || options.minds_turns() {
            self.offer(from, to, self.walk(rough, from, to)?.cost());
        } else if walks == WALKS_PER_FIELD {
            let Spot { floor, cell } = self.spot(from);
            let query = rough.between(cell, cell).strategy(Strategy::Auto);
            let field = self.hops.floors.finders[usize::from(floor)].reach(&query)?;
            for to in self.onward(from) {
                self.offer(
                    from,
                    to,
                    field.cost(self.hops.hops[to].from.cell).unwrap_or(f64::INFINITY),
                );
            }
        }
        Ok(())
    }

    fn walk(&self, query: Query, from: usize, to: usize) -> Result<Path, QueryError> {
        let at = self.spot(from);
        let ends: Vec<Spot> = match self.hop(to) {
            Some(hop) => vec![hop.from],
            None => self.hops.goals_near(at, self.goals).collect(),
        };
        let query =
            query.between(at.cell, ends[0].cell).or_goals(ends[1..].iter().map(|end| end.cell));
        Ok(self.hops.floors.finders[usize::from(at.floor)]
            .query(&query)?
            .expect("the ends are in one room"))
    }

    fn retrace(&self, start: usize, mut to: usize) -> Result<Vec<Stretch>, QueryError> {
        let mut stretches = Vec::new();
        while to != start {
            let from = self.nodes[to].parent;
            let path = self.walk(self.hops.walk.clone(), from, to)?;
            stretches.push(Stretch { floor: self.spot(from).floor, path, link: self.hop(to) });
            to = from;
        }
        stretches.reverse();
        Ok(stretches)
    }
}
