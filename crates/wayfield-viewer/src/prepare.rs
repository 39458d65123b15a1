//! Preparing the map on a thread of its own, while routes and edits go on.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering},
    },
    time::Duration,
};

use wayfield::{Finder, Grid, Index, Preparation, Query};
use web_time::Instant;

use crate::{
    Rules,
    work::{Pending, Worker},
};

/// Whether an index serves the route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readiness {
    /// None does, so each route is searched for.
    Live,
    /// One is being built, and this many hundredths of it are done.
    Preparing(u8),
    /// One does, which took this long to build.
    Prepared(Duration),
}

/// An index for the map as it is. Dropping it cancels the work.
pub struct Preparer {
    rules: Rules,
    percent: Arc<AtomicU8>,
    building: Option<Pending<Option<(Index, Duration)>>>,
    took: Option<Duration>,
}

impl Preparer {
    pub fn start(grid: Grid, rules: Rules) -> Self {
        let percent = Arc::new(AtomicU8::new(0));
        let listener = Arc::downgrade(&percent);
        let progress = move |share: f64| {
            let Some(percent) = listener.upgrade() else { return ControlFlow::Break(()) };
            percent.store((share * 100.0) as u8, Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        let building = Some(Pending::spawn(move || {
            let (began, like) = (Instant::now(), rules.on_grid().apply(Query::at((0, 0))));
            let index = Finder::new(grid).build_index(&Preparation::like(&like), progress).ok()?;
            Some((index, began.elapsed()))
        }));
        Self { rules: rules.on_grid(), percent, building, took: None }
    }

    /// Hands the index to `router` once it is built.
    pub fn update(&mut self, router: &mut Worker<Finder>) {
        if let Some(Some((index, took))) = Pending::take(&mut self.building) {
            router.tell(move |finder| finder.install(&index).expect("the map has not changed"));
            self.took = Some(took);
        }
    }

    pub fn readiness(&self, rules: Rules) -> Readiness {
        match self.took {
            Some(took) if self.rules == rules.on_grid() => Readiness::Prepared(took),
            _ if self.building.is_some() => {
                Readiness::Preparing(self.percent.load(Ordering::Relaxed))
            }
            _ => Readiness::Live,
        }
    }
}
