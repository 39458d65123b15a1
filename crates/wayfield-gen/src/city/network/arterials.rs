//! The main roads: spaced centres, joined to their neighbours by curves that flow through them.

use rand::Rng;

use super::{
    mesh::{Mesh, Vertex},
    ring::keeps_clear,
};
use crate::{
    Point, RoadClass,
    city::{curve, site::Site},
    geometry::{self, Bounds},
    random::Stream,
};

/// A place that main roads may run to.
struct Node {
    point: Point,
    place: Place,
    links: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inland,
    Border,
    Bridgehead(Vertex),
}

/// A main road between two nodes.
struct Link {
    ends: [usize; 2],
    /// The way it leaves each end.
    headings: [Point; 2],
    /// The link that it carries on as, past each end.
    onward: [Option<usize>; 2],
    is_bridge: bool,
}

/// The main roads as a graph, before they are laid.
pub struct Arterials<'a> {
    site: &'a Site<'a>,
    spacing: f64,
    nodes: Vec<Node>,
    links: Vec<Link>,
}

impl<'a> Arterials<'a> {
    /// Plans roads about `spacing` apart. `banks` are the vertices of the two river roads.
    pub fn plan(
        site: &'a Site,
        mesh: &Mesh,
        banks: &[Vec<Vertex>; 2],
        spacing: f64,
        random: &mut Stream,
    ) -> Self {
        let mut plan = Self { site, spacing, nodes: Vec::new(), links: Vec::new() };
        plan.place_bridges(mesh, banks, random);
        plan.place_centres(random);
        plan.place_exits(random);
        plan.join_neighbours();
        plan.drop_loose_ends();
        (0..plan.nodes.len()).for_each(|node| plan.pair_links_at(node));
        plan
    }

    fn add_node(&mut self, point: Point, place: Place) -> usize {
        self.nodes.push(Node { point, place, links: Vec::new() });
        self.nodes.len() - 1
    }

    fn add_link(&mut self, ends: [usize; 2], is_bridge: bool) {
        ends.iter().for_each(|&end| self.nodes[end].links.push(self.links.len()));
        let heading = (self.nodes[ends[1]].point - self.nodes[ends[0]].point).unit();
        self.links.push(Link { ends, headings: [heading, -heading], onward: [None; 2], is_bridge });
    }

    fn has_room(&self, point: Point, room: f64) -> bool {
        self.nodes.iter().all(|node| (node.point - point).dot(node.point - point) > room * room)
    }

    fn place_bridges(&mut self, mesh: &Mesh, [near, far]: &[Vec<Vertex>; 2], random: &mut Stream) {
        let count = (near.len() as f64 * curve::PIECE / (1.25 * self.spacing)).ceil();
        for bridge in 0..count as u32 {
            let share = (f64::from(bridge) + random.random_range(0.3..0.7)) / count;
            let from = near[(share * near.len() as f64) as usize];
            let span = |&to: &Vertex| mesh.point(from).distance(mesh.point(to));
            let inner = far[2..far.len() - 2].iter().copied();
            let Some(to) = inner.min_by(|a, b| span(a).total_cmp(&span(b))) else { continue };
            let ends = [from, to].map(|end| self.add_node(mesh.point(end), Place::Bridgehead(end)));
            self.add_link(ends, true);
        }
    }

    fn place_centres(&mut self, random: &mut Stream) {
        let (site, spacing) = (self.site, self.spacing);
        let darts = (12.0 * site.size.x * site.size.y / (spacing * spacing)) as u32 + 30;
        let dart = |_| {
            Point::new(random.random::<f64>() * site.size.x, random.random::<f64>() * site.size.y)
        };
        let hubs = site.hubs.iter().map(|hub| (hub.centre, 0.45));
        for (point, room) in hubs.chain((0..darts).map(dart).map(|point| (point, 0.82))) {
            let is_open = site.border_gap(point).min(site.river_gap(point)) > 0.33 * spacing;
            if is_open && self.has_room(point, room * spacing) {
                self.add_node(point, Place::Inland);
            }
        }
    }

    fn place_exits(&mut self, random: &mut Stream) {
        let Point { x, y } = self.site.size;
        let corners = [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(Point::from);
        for (from, to) in geometry::sides(&corners) {
            let count = (from.distance(to) / self.spacing).round().max(1.0);
            for exit in 0..count as u32 {
                let point =
                    from.towards(to, (f64::from(exit) + random.random_range(0.25..0.75)) / count);
                if self.site.river_gap(point) > 0.3 * self.spacing {
                    self.add_node(point, Place::Border);
                }
            }
        }
    }

    /// Joins two nodes if no third lies between them (the Gabriel graph), the nearest first.
    fn join_neighbours(&mut self) {
        let mut pairs = Vec::new();
        for (a, node) in self.nodes.iter().enumerate() {
            let is_near = |&b: &usize| {
                b != a && node.point.distance(self.nodes[b].point) < 2.2 * self.spacing
            };
            let near: Vec<usize> = (0..self.nodes.len()).filter(is_near).collect();
            for &b in near.iter().filter(|&&b| b > a) {
                let (from, to) = (node.point, self.nodes[b].point);
                let is_between = |&c: &usize| {
                    let third = self.nodes[c].point;
                    c != b && (from - third).unit().dot((to - third).unit()) < -0.1
                };
                if !near.iter().any(is_between) {
                    pairs.push((from.distance(to), [a, b]));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, [a, b]) in pairs {
            let has_centre = [a, b].iter().any(|&end| self.nodes[end].place == Place::Inland);
            let is_way_out =
                (self.nodes[a].place == Place::Border) != (self.nodes[b].place == Place::Border);
            if (has_centre || is_way_out) && self.can_leave(a, b) && self.can_leave(b, a) {
                self.add_link([a, b], false);
            }
        }
    }

    /// Whether a road from node `from` towards `to` leaves at a fair angle and keeps off the river.
    fn can_leave(&self, from: usize, to: usize) -> bool {
        let (node, goal) = (&self.nodes[from], self.nodes[to].point);
        let heading = (goal - node.point).unit();
        let is_apart = |&link: &usize| self.heading(link, from).dot(heading) < 0.62;
        let is_dry = |step: u32| {
            let point = node.point.towards(goal, f64::from(step) / 8.0);
            self.site.river_gap(point) > (0.5 * point.distance(node.point)).min(self.site.block)
        };
        (node.place != Place::Border || node.links.is_empty())
            && node.links.iter().all(is_apart)
            && (1..=4).all(is_dry)
    }

    /// Removes the roads that would stop in the middle of nowhere.
    fn drop_loose_ends(&mut self) {
        let is_loose = |node: &Node| node.place == Place::Inland && node.links.len() == 1;
        while self.nodes.iter().any(is_loose) {
            let mut links = std::mem::take(&mut self.links);
            links.retain(|link| !link.ends.iter().any(|&end| is_loose(&self.nodes[end])));
            self.nodes.iter_mut().for_each(|node| node.links.clear());
            links.iter().for_each(|link| self.add_link(link.ends, link.is_bridge));
        }
    }

    fn end_at(&self, link: usize, node: usize) -> usize {
        usize::from(self.links[link].ends[1] == node)
    }

    fn heading(&self, link: usize, node: usize) -> Point {
        self.links[link].headings[self.end_at(link, node)]
    }

    /// Lets the links that nearly face each other across `node` become one flowing road.
    fn pair_links_at(&mut self, node: usize) {
        let mut free = self.nodes[node].links.clone();
        loop {
            let bend = |&(a, b): &(usize, usize)| self.heading(a, node).dot(self.heading(b, node));
            let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b)));
            let straightest = pairs.min_by(|a, b| bend(a).total_cmp(&bend(b)));
            let limit = if self.nodes[node].links.len() == 2 { 0.3 } else { -0.55 };
            let Some((a, b)) = straightest.filter(|pair| bend(pair) < limit) else { return };
            let pull = |link: usize| if self.links[link].is_bridge { 1e3 } else { 1.0 };
            let through =
                (self.heading(a, node) * pull(a) - self.heading(b, node) * pull(b)).unit();
            for (link, other, heading) in [(a, b, through), (b, a, -through)] {
                let end = self.end_at(link, node);
                self.links[link].headings[end] = heading;
                self.links[link].onward[end] = Some(other);
            }
            free.retain(|&link| link != a && link != b);
        }
    }

    /// The longest flowing roads are primary, up to a share of all links.
    fn classes(&self) -> Vec<RoadClass> {
        let mut seen = vec![false; self.links.len()];
        let mut roads: Vec<Vec<usize>> = Vec::new();
        for first in 0..self.links.len() {
            let (mut road, mut open) = (Vec::new(), vec![first]);
            while let Some(link) = open.pop() {
                if !std::mem::replace(&mut seen[link], true) {
                    road.push(link);
                    open.extend(self.links[link].onward.iter().flatten());
                }
            }
            roads.push(road);
        }
        roads.sort_by_key(|road| std::cmp::Reverse(road.len()));
        let mut classes = vec![RoadClass::Secondary; self.links.len()];
        let mut wanted = self.links.len() * 3 / 10 + 1;
        for road in roads {
            if wanted > 0 {
                road.iter().for_each(|&link| classes[link] = RoadClass::Primary);
            }
            wanted = wanted.saturating_sub(road.len());
        }
        classes
    }

    /// Lays each road as a curve that winds by `slope`, or straight where a curve has no room.
    pub fn lay(&self, mesh: &mut Mesh, slope: f64, random: &mut Stream) {
        let bounded = |line: Vec<Point>| (Bounds::of(&line), line);
        let banks = self.site.river.iter().flat_map(|river| river.bank_roads());
        let mut laid: Vec<_> = banks.map(bounded).collect();
        let mut vertices = vec![None; self.nodes.len()];
        for (link, class) in self.links.iter().zip(self.classes()) {
            let [from, to] = link.ends.map(|end| self.nodes[end].point);
            let mut winding = curve::smooth(from, link.headings[0], to, -link.headings[1]);
            curve::meander(&mut winding, self.spacing, slope, random);
            let shapes = [winding, vec![from, to]].into_iter().skip(usize::from(link.is_bridge));
            let Some(line) = shapes.into_iter().find(|line| self.fits(line, &laid)) else {
                continue;
            };
            let [from, to] = link.ends.map(|end| {
                *vertices[end].get_or_insert_with(|| match self.nodes[end].place {
                    Place::Inland => mesh.add_vertex(self.nodes[end].point),
                    Place::Border => mesh.split_border(self.nodes[end].point),
                    Place::Bridgehead(vertex) => vertex,
                })
            });
            mesh.add_street(from, &line, to, class);
            laid.push(bounded(line));
        }
    }

    fn fits(&self, line: &[Point], laid: &[(Bounds, Vec<Point>)]) -> bool {
        let (bounds, gap) = (Bounds::of(line), 0.6 * self.site.block);
        let near = laid.iter().filter(|(other, _)| bounds.is_near(other, gap));
        let pieces = near.flat_map(|(_, other)| other.windows(2));
        line[1..line.len() - 1].iter().all(|&point| self.site.border_gap(point) > 1.0)
            && keeps_clear(
                line,
                pieces.map(|piece| (piece[0], piece[1], Some(RoadClass::Secondary))),
                gap,
            )
    }
}
