//! Answers many queries on all cores, and streams their text in the order asked.

use std::{io::Write, sync::Mutex};

use rayon::prelude::*;
use wayfield::{Finder, Outcome, Path, Query, QueryError, Scratch};

/// Queries that one thread takes at a time.
const PER_TASK: usize = 8;
/// Tasks a thread between two writes: enough to even out, few enough to bound the text in memory.
const TASKS_PER_ROUND: usize = 16;

/// Writes what `describe` appends for each answer. One round is written while the next is found.
pub fn answer_in_order(
    finder: &Finder,
    queries: &[Query],
    out: &mut (dyn Write + Send),
    describe: impl Fn(&mut Vec<u8>, &Query, Outcome, &Path) + Sync,
) -> anyhow::Result<()> {
    // Scratch is as large as the map, so it passes from task to task.
    let spare = Mutex::<Vec<(Scratch, Path)>>::default();
    let spare = || spare.lock().expect("no task panics while it holds the lock");
    let task = |queries: &[Query]| {
        let (mut scratch, mut path) = spare().pop().unwrap_or_default();
        let mut text = Vec::new();
        for query in queries {
            let outcome = finder.find_with(&mut scratch, query, &mut path)?;
            describe(&mut text, query, outcome, &path);
        }
        spare().push((scratch, path));
        Ok::<_, QueryError>(text)
    };
    let mut write = |texts: &[Vec<u8>]| texts.iter().try_for_each(|text| out.write_all(text));
    let mut texts = Vec::new();
    for round in queries.chunks(PER_TASK * TASKS_PER_ROUND * rayon::current_num_threads()) {
        let (written, next) = rayon::join(
            || write(&texts),
            || round.par_chunks(PER_TASK).with_max_len(1).map(task).collect::<Result<_, _>>(),
        );
        written?;
        texts = next?;
    }
    Ok(write(&texts)?)
}
