//! Work that must not hold up a frame. A browser page has one thread, so there it runs at once.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// A result that may not be there yet.
pub struct Pending<T>(Receiver<T>);

impl<T: Send + 'static> Pending<T> {
    /// Runs `job` on a thread of its own.
    pub fn spawn(job: impl FnOnce() -> T + Send + 'static) -> Self {
        Worker::new(|| ()).ask(|()| job())
    }

    /// A result, and the function that delivers it.
    pub fn promise() -> (impl FnOnce(T) + Send, Self) {
        let (sender, receiver) = channel();
        // Nobody listens when the result is no longer wanted.
        (move |result| drop(sender.send(result)), Self(receiver))
    }

    /// The result in `slot` if it has come, which empties the slot.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.0.try_recv();
        // The slot of a job that died is emptied too, so that nothing waits for ever.
        slot.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}

#[cfg(not(target_arch = "wasm32"))]
type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Owns a state and runs jobs on it, in the order in which they were given.
pub struct Worker<S> {
    #[cfg(not(target_arch = "wasm32"))]
    jobs: std::sync::mpsc::Sender<Job<S>>,
    #[cfg(target_arch = "wasm32")]
    state: S,
}

#[cfg(not(target_arch = "wasm32"))]
impl<S: Send + 'static> Worker<S> {
    /// Making the state is its first job.
    pub fn new(make: impl FnOnce() -> S + Send + 'static) -> Self {
        let (jobs, queue) = channel::<Job<S>>();
        std::thread::spawn(move || {
            let mut state = make();
            queue.into_iter().for_each(|job| job(&mut state));
        });
        Self { jobs }
    }

    pub fn tell(&mut self, job: impl FnOnce(&mut S) + Send + 'static) {
        drop(self.jobs.send(Box::new(job)));
    }
}

#[cfg(target_arch = "wasm32")]
impl<S: Send + 'static> Worker<S> {
    pub fn new(make: impl FnOnce() -> S + Send + 'static) -> Self {
        Self { state: make() }
    }

    pub fn tell(&mut self, job: impl FnOnce(&mut S) + Send + 'static) {
        job(&mut self.state);
    }
}

impl<S: Send + 'static> Worker<S> {
    pub fn ask<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> Pending<T> {
        let (deliver, pending) = Pending::promise();
        self.tell(move |state| deliver(job(state)));
        pending
    }
}

/// A value worked out from a key. One job runs at a time, so keys that change faster than the
/// work is done are skipped, and the last value stays on show until the next one is there.
pub struct Derived<K, T> {
    asked: Option<K>,
    running: Option<Pending<T>>,
    value: Option<T>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { asked: None, running: None, value: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Derived<K, T> {
    /// Keeps up with `key`, and tells whether a new value came. With no key there is no value.
    pub fn follow(&mut self, key: Option<K>, start: impl FnOnce(&K) -> Pending<T>) -> bool {
        let Some(key) = key else {
            *self = Self::default();
            return false;
        };
        let arrived = self.collect();
        if self.running.is_none() && self.asked.as_ref() != Some(&key) {
            self.running = Some(start(&key));
            self.asked = Some(key);
        }
        arrived
    }

    fn collect(&mut self) -> bool {
        Pending::take(&mut self.running).map(|value| self.value = Some(value)).is_some()
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
