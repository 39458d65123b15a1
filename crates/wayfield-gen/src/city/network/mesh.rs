//! The plane cut into faces by straight edges. Curves are chains of short edges.

use crate::{Point, RoadClass};

/// One direction of an edge, with its face on the right. The other direction is `half ^ 1`.
pub type Half = usize;
pub type Vertex = usize;

/// The street along an edge. The map's border and bare property lines have none.
pub type Road = Option<RoadClass>;

#[derive(Default)]
pub struct Mesh {
    points: Vec<Point>,
    /// The halves that leave each vertex, clockwise.
    around: Vec<Vec<Half>>,
    origins: Vec<Vertex>,
    roads: Vec<Road>,
    census: Census,
}

/// How many vertices have each number of streets, counting any more than five as five.
#[derive(Clone, Copy, Default)]
pub struct Census([i32; 6]);

impl Census {
    /// The share of junctions with `degree` streets.
    pub fn share(self, degree: usize) -> f64 {
        let junctions = self.0[1] + self.0[3] + self.0[4] + self.0[5];
        f64::from(self.0[degree]) / f64::from(junctions.max(1))
    }

    pub fn since(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|degree| self.0[degree] - earlier.0[degree]))
    }
}

impl Mesh {
    /// One face: a map whose far corner is `size`. Half 0 runs along its top.
    pub fn rectangle(size: Point) -> Self {
        let mut mesh = Self::default();
        for (x, y) in [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)] {
            mesh.add_vertex(Point::new(x, y));
        }
        for corner in 0..4 {
            mesh.add_edge(corner, (corner + 1) % 4, None);
        }
        mesh
    }

    pub fn vertex_count(&self) -> usize {
        self.points.len()
    }

    pub fn half_count(&self) -> usize {
        self.origins.len()
    }

    pub fn census(&self) -> Census {
        self.census
    }

    pub fn point(&self, vertex: Vertex) -> Point {
        self.points[vertex]
    }

    pub fn origin(&self, half: Half) -> Vertex {
        self.origins[half]
    }

    pub fn ends(&self, half: Half) -> (Point, Point) {
        (self.points[self.origins[half]], self.points[self.origins[half ^ 1]])
    }

    pub fn direction(&self, half: Half) -> Point {
        let (from, to) = self.ends(half);
        (to - from).unit()
    }

    pub fn road(&self, half: Half) -> Road {
        self.roads[half / 2]
    }

    /// The streets that leave `vertex`.
    pub fn streets_at(&self, vertex: Vertex) -> impl Iterator<Item = Half> + '_ {
        self.around[vertex].iter().copied().filter(|&half| self.road(half).is_some())
    }

    pub fn degree(&self, vertex: Vertex) -> usize {
        self.streets_at(vertex).count()
    }

    /// The halves of a street, from `first` to the next junction or dead end.
    pub fn street_from(&self, first: Half) -> impl Iterator<Item = Half> + '_ {
        std::iter::successors(Some(first), move |&half| {
            let vertex = self.origin(half ^ 1);
            let onward = self.streets_at(vertex).find(|&other| other != half ^ 1);
            onward.filter(|&next| self.degree(vertex) == 2 && next != first)
        })
    }

    /// The halves around the face of `first`, clockwise.
    pub fn face(&self, first: Half) -> impl Iterator<Item = Half> + '_ {
        std::iter::successors(Some(first), move |&half| {
            let around = &self.around[self.origin(half ^ 1)];
            let back = around.iter().position(|&other| other == half ^ 1)?;
            Some(around[(back + around.len() - 1) % around.len()]).filter(|&next| next != first)
        })
    }

    pub fn area(&self, face: Half) -> f64 {
        self.face(face).map(|half| self.ends(half)).map(|(from, to)| from.cross(to)).sum::<f64>()
            / 2.0
    }

    /// One half of each face, leaving out the one that surrounds the map.
    pub fn faces(&self) -> Vec<Half> {
        let mut seen = vec![false; self.half_count()];
        self.face(1).for_each(|half| seen[half] = true);
        let mut faces = Vec::new();
        for first in 0..self.half_count() {
            if !seen[first] {
                self.face(first).for_each(|half| seen[half] = true);
                faces.push(first);
            }
        }
        faces
    }

    pub fn add_vertex(&mut self, point: Point) -> Vertex {
        self.points.push(point);
        self.around.push(Vec::new());
        self.points.len() - 1
    }

    /// Adds a vertex at `point`, which lies on `half`. Both halves keep their faces.
    pub fn split(&mut self, half: Half, point: Point) -> Vertex {
        let (middle, end) = (self.add_vertex(point), self.origin(half ^ 1));
        self.count(end, -1);
        self.around[end].retain(|&other| other != half ^ 1);
        self.count(end, 1);
        self.origins[half ^ 1] = middle;
        self.attach(half ^ 1);
        self.add_edge(middle, end, self.road(half));
        middle
    }

    /// Adds a vertex at `point`, which lies on the map's border.
    pub fn split_border(&mut self, point: Point) -> Vertex {
        let gap = |&half: &Half| {
            let (a, b) = self.ends(half);
            point.distance(point.nearest_on(a, b))
        };
        let nearest = self.face(1).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(1);
        self.split(nearest, point)
    }

    /// Adds a street from `from`, through the inner points of `line`, to `to`. Returns its first half.
    pub fn add_street(
        &mut self,
        from: Vertex,
        line: &[Point],
        to: Vertex,
        class: RoadClass,
    ) -> Half {
        let first = self.half_count();
        let mut last = from;
        for &point in &line[1..line.len() - 1] {
            let next = self.add_vertex(point);
            self.add_edge(last, next, Some(class));
            last = next;
        }
        self.add_edge(last, to, Some(class));
        first
    }

    /// Turns the street on an edge into a bare property line.
    pub fn close(&mut self, half: Half) {
        let ends = [self.origin(half), self.origin(half ^ 1)];
        ends.iter().for_each(|&end| self.count(end, -1));
        self.roads[half / 2] = None;
        ends.iter().for_each(|&end| self.count(end, 1));
    }

    fn add_edge(&mut self, from: Vertex, to: Vertex, road: Road) {
        let half = self.half_count();
        self.origins.extend([from, to]);
        self.roads.push(road);
        self.attach(half);
        self.attach(half ^ 1);
    }

    fn attach(&mut self, half: Half) {
        let vertex = self.origin(half);
        let turn = |half| quarter_turns(self.direction(half));
        let place = self.around[vertex].partition_point(|&other| turn(other) < turn(half));
        self.count(vertex, -1);
        self.around[vertex].insert(place, half);
        self.count(vertex, 1);
    }

    fn count(&mut self, vertex: Vertex, change: i32) {
        self.census.0[self.degree(vertex).min(5)] += change;
    }
}

/// Orders directions as their angles do, with no trigonometry.
fn quarter_turns(direction: Point) -> f64 {
    let slope = direction.y / (direction.x.abs() + direction.y.abs());
    if direction.x < 0.0 { 2.0 - slope } else { slope }
}
