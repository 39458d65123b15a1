//! Answers many queries on all cores, and hands the answers on in the order asked.

use std::sync::Mutex;

use rayon::prelude::*;
use wayfield::{Query, QueryError};
use wayfield_io::Answer;

use super::router::{Router, Workspace};

/// Queries that one thread takes at a time.
const PER_TASK: usize = 8;
/// Tasks a thread between two writes: enough to even out, few enough to bound the memory.
const TASKS_PER_ROUND: usize = 16;

/// Has `gather` add a few answers at a time to a bundle, and gives the bundles to `take` in order.
/// One round is taken while the next is found.
pub fn answer_in_order<'a, Bundle: Default + Send>(
    router: &Router,
    queries: &'a [Query],
    gather: impl Fn(&mut Bundle, &'a Query, Answer) + Sync,
    mut take: impl FnMut(Bundle) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    // Scratch is as large as the map, so it passes from task to task.
    let spare = Mutex::<Vec<Workspace>>::default();
    let spare = || spare.lock().expect("no task panics while it holds the lock");
    let task = |queries: &'a [Query]| {
        let mut workspace = spare().pop().unwrap_or_default();
        let mut bundle = Bundle::default();
        for query in queries {
            gather(&mut bundle, query, router.answer(query, &mut workspace)?);
        }
        spare().push(workspace);
        Ok::<_, QueryError>(bundle)
    };
    let mut bundles = Vec::new();
    for round in queries.chunks(PER_TASK * TASKS_PER_ROUND * rayon::current_num_threads()) {
        let (taken, next) = rayon::join(
            || bundles.into_iter().try_for_each(&mut take),
            || round.par_chunks(PER_TASK).with_max_len(1).map(task).collect::<Result<_, _>>(),
        );
        taken?;
        bundles = next?;
    }
    bundles.into_iter().try_for_each(take)
}
