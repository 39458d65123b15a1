//! Runs Rust work beside Python: without the GIL, under locks, and open to Ctrl-C.
//!
//! Nothing waits for a lock while it holds the GIL, nor for the GIL while it holds a lock.

use std::{
    panic::resume_unwind,
    sync::{
        Arc, Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{prelude::*, types::IntoPyDict};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a long call looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(25);

static IS_FORK: AtomicBool = AtomicBool::new(false);

#[pyfunction]
fn note_fork() {
    IS_FORK.store(true, Ordering::Relaxed);
}

pub fn watch_for_forks(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    if let Ok(register) = py.import("os")?.getattr("register_at_fork") {
        let hook = [("after_in_child", wrap_pyfunction!(note_fork, module)?)];
        register.call((), Some(&hook.into_py_dict(py)?))?;
    }
    Ok(())
}

/// Runs `work`, which may use rayon. A forked process inherits the global pool without its
/// threads and would wait on it for ever, so it gets a pool of its own.
pub fn pooled<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if IS_FORK.load(Ordering::Relaxed) { pool_of_fork().install(work) } else { work() }
}

fn pool_of_fork() -> &'static ThreadPool {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut pool, process) =
        (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    pool.take_if(|pool| pool.0 != process);
    let new = || ThreadPoolBuilder::new().build().expect("the system can start threads");
    pool.get_or_insert_with(|| (process, Box::leak(Box::new(new())))).1
}

/// Tells background work that its caller has gone.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Runs `work` on another thread. On Ctrl-C this returns at once, and the work ends on its own.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) -> PyResult<T> {
    watched(py, work, || Ok(()))
}

/// As [`interruptible`], calling `meanwhile` with the GIL now and then. Its error stops the work.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
    mut meanwhile: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (stop, (sender, mut receiver)) = (Stop::default(), mpsc::channel());
    let seen = stop.clone();
    let worker = thread::Builder::new().spawn(move || drop(sender.send(work(&seen))))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => {
                resume_unwind(worker.join().expect_err("only a panic sends no result"))
            }
            Err(RecvTimeoutError::Timeout) => py
                .check_signals()
                .and_then(|()| meanwhile())
                .inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?,
        }
    }
}

/// A value that many Python threads may read, or one may change.
pub struct Shared<T>(RwLock<T>);

impl<T: Send + Sync> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    /// For work of microseconds, which is not worth giving up the GIL for.
    #[inline]
    pub fn peek<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&T) -> R + Send) -> R {
        match self.0.try_read() {
            Ok(value) => work(&value),
            Err(_) => self.read(py, work),
        }
    }

    pub fn read<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&T) -> R + Send) -> R {
        py.detach(|| self.read_detached(work))
    }

    /// For a thread that does not hold the GIL.
    pub fn read_detached<R: Send>(&self, work: impl FnOnce(&T) -> R + Send) -> R {
        let value = &*self.0.read().unwrap_or_else(PoisonError::into_inner);
        pooled(|| work(value))
    }

    pub fn write<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        py.detach(|| {
            let value = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
            pooled(|| work(value))
        })
    }

    /// The value, unless a writer has it.
    pub fn try_peek<R>(&self, work: impl FnOnce(&T) -> R) -> Option<R> {
        self.0.try_read().ok().map(|value| work(&value))
    }
}
