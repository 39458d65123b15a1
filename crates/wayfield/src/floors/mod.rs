//! Several maps, joined by stairs, lifts and portals.

mod hops;
mod link;

use crate::{
    End, Finder, Grid, Path, Query, QueryError,
    options::{Options, refuse, require},
};
use hops::Hops;
pub use link::{Link, Spot};

/// Maps of any sizes, numbered from 0, and the links between them. One floor will do for portals.
///
/// ```
/// use wayfield::{Floors, Grid, Link, Query};
///
/// let mut house = Floors::new(Grid::new(9, 9)?);
/// let attic = house.add_floor(Grid::new(4, 4)?);
/// house.add_link(Link::two_way((8, 0), (0, 0, attic), 5.0))?;
/// let route = house.query(&Query::new((0, 0), (3, 0)).floors(0, attic))?.expect("by the stairs");
/// assert_eq!((route.cost(), route.stretches().len()), (8.0 + 5.0 + 3.0, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Floors {
    finders: Vec<Finder>,
    links: Vec<Link>,
}

/// A route over [`Floors`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Itinerary {
    stretches: Vec<Stretch>,
    is_partial: bool,
}

/// The part of an [`Itinerary`] up to the next link, stop or goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// The floor that it is on.
    pub floor: u16,
    /// The walk over that floor, which may be a single cell.
    pub path: Path,
    /// The link that is taken at its end, as a one-way link in the direction of travel.
    pub link: Option<Link>,
}

impl Itinerary {
    /// The cost of all its walks and links.
    pub fn cost(&self) -> f64 {
        let cost =
            |stretch: &Stretch| stretch.path.cost() + stretch.link.map_or(0.0, |link| link.cost);
        self.stretches.iter().map(cost).sum()
    }

    /// Its parts, from the start on. There is at least one.
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// Whether it stops short of the goal.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }
}

impl Floors {
    /// A world whose floor 0 is `ground`.
    pub fn new(ground: Grid) -> Self {
        Self { finders: vec![Finder::new(ground)], links: Vec::new() }
    }

    /// Adds a floor on top, and returns its number.
    ///
    /// # Panics
    /// If there are 65,536 floors already.
    pub fn add_floor(&mut self, grid: Grid) -> u16 {
        let floor = u16::try_from(self.finders.len()).expect("a floor's number fits in 16 bits");
        self.finders.push(Finder::new(grid));
        floor
    }

    /// The finder of each floor.
    pub fn floors(&self) -> &[Finder] {
        &self.finders
    }

    /// The finder of each floor, to edit or to prepare.
    pub fn floors_mut(&mut self) -> &mut [Finder] {
        &mut self.finders
    }

    /// Adds a link. It is out of use while an end is a wall, and to units that an end is closed to.
    pub fn add_link(&mut self, link: Link) -> Result<(), QueryError> {
        require(
            link.cost >= 0.0 && link.cost.is_finite(),
            "cost of a link",
            link.cost,
            "finite, and 0 or more",
        )?;
        for end in [link.from, link.to] {
            let finder = self.finder_at(End::Link, end)?;
            finder.check_spot(finder, End::Link, end.cell.into(), true)?;
        }
        self.links.push(link);
        Ok(())
    }

    /// The links, in the order in which they were added.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Removes the links for which `keep` is false.
    pub fn retain_links(&mut self, keep: impl FnMut(&Link) -> bool) {
        self.links.retain(keep);
    }

    /// The cheapest route that `query` asks for, or `None` if there is none.
    ///
    /// Options on turns and angles hold for each stretch. A partial route ends on a goal's floor.
    pub fn query(&self, query: &Query) -> Result<Option<Itinerary>, QueryError> {
        let Options { ref stops, partial, limit, .. } = *query.options();
        query.check_options()?;
        refuse(
            (partial && limit.is_finite(), "a partial path within a cost limit"),
            &[(true, "floors and links")],
        )?;
        let (hops, goals) = (Hops::new(self, query), query.goal_spots().collect::<Vec<_>>());
        hops.check(End::Start, query.start_spot(), false)?;
        stops.iter().try_for_each(|&stop| hops.check(End::Stop, stop, partial))?;
        goals.iter().try_for_each(|&goal| hops.check(End::Goal, goal, partial))?;

        let (mut route, mut at, mut left) = (Itinerary::default(), query.start_spot(), limit);
        for (place, wanted) in stops.chunks(1).chain([&goals[..]]).enumerate() {
            let ends = if partial { hops.closest(at, wanted) } else { wanted.to_vec() };
            let Some((cost, stretches)) = hops.cheapest(at, &ends, left)? else {
                route.is_partial = true;
                return Ok(Some(route).filter(|_| partial && place > 0));
            };
            for stretch in stretches {
                at = Spot::new(
                    stretch.path.waypoints[stretch.path.waypoints.len() - 1],
                    stretch.floor,
                );
                let stays = stretch.link.is_none() && stretch.path.waypoints.len() == 1;
                if !stays || route.stretches.last().is_none_or(|last| last.link.is_some()) {
                    route.stretches.push(stretch);
                }
            }
            (left, route.is_partial) = ((left - cost).max(0.0), !wanted.contains(&at));
            if route.is_partial {
                break;
            }
        }
        if route.cost().is_finite() { Ok(Some(route)) } else { Err(QueryError::Overflow) }
    }

    fn finder_at(&self, end: End, Spot { floor, .. }: Spot) -> Result<&Finder, QueryError> {
        let top = (self.finders.len() - 1) as u16;
        self.finders.get(usize::from(floor)).ok_or(QueryError::NoFloor { end, floor, top })
    }
}
