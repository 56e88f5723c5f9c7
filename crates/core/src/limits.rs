//! The time, memory and threads that searches may use.
//!
//! Nothing interrupts a search. It asks now and then whether its time is up, and reserves memory before it takes it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// What a search may spend, how to stop it, and where it reports.
///
/// The default is no deadline, one thread and 2 GiB. Searches that run at the same time under one
/// value, or its clones, share its memory and its threads.
///
/// ```
/// use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
/// use std::time::Duration;
/// use wayout_core::Limits;
///
/// let cancel = Arc::new(AtomicBool::new(false));
/// let limits = Limits::default()
///     .with_time(Duration::from_secs(60))
///     .with_cancel(Arc::clone(&cancel))
///     .with_progress(|progress| eprintln!("at least {}", progress.lower_bound));
/// assert!(!limits.expired());
/// cancel.store(true, Ordering::Relaxed);
/// assert!(limits.expired());
/// ```
#[derive(Clone)]
pub struct Limits {
    deadline: Option<Instant>,
    cancel: Arc<AtomicBool>,
    free_memory: Arc<AtomicUsize>,
    threads: usize,
    searches: Arc<AtomicUsize>,
    progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// What a running search has established so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The answer is at least this long.
    pub lower_bound: usize,
    /// The length of the best answer found.
    pub best: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            deadline: None,
            cancel: Arc::default(),
            free_memory: Arc::new(AtomicUsize::new(2 << 30)),
            threads: 1,
            searches: Arc::default(),
            progress: Arc::new(|_| ()),
        }
    }
}

impl Limits {
    /// Stops searches once `time` has passed from now.
    pub fn with_time(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Stops searches once `cancel` is set.
    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..self }
    }

    /// Bounds the tables that searches keep.
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { free_memory: Arc::new(AtomicUsize::new(bytes)), ..self }
    }

    /// Lets searches use this many threads. The answer never depends on it.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Calls `progress` as the bounds of a search move.
    pub fn with_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Whether a search should now give up. This reads the clock, so poll it now and then.
    pub fn expired(&self) -> bool {
        self.cancel.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// What has ended a search that stopped, as in "the time limit".
    pub fn cause_of_stop(&self) -> &'static str {
        if self.cancel.load(Relaxed) {
            "an interrupt"
        } else if self.expired() {
            "the time limit"
        } else {
            "the memory limit"
        }
    }

    /// Whether a time limit is set.
    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// Tells the observer the bounds reached.
    pub fn report(&self, lower_bound: usize, best: Option<usize>) {
        (self.progress)(Progress { lower_bound, best });
    }

    /// An empty claim on the memory, for a table to grow.
    pub fn reservation(&self) -> Reservation<'_> {
        Reservation { free: &self.free_memory, bytes: 0, allowance: 0 }
    }

    /// Joins the searches that divide the threads among them.
    pub fn thread_share(&self) -> ThreadShare<'_> {
        self.searches.fetch_add(1, Relaxed);
        ThreadShare(self)
    }
}

/// Memory taken from [`Limits`], and given back on drop.
#[derive(Debug)]
pub struct Reservation<'a> {
    free: &'a AtomicUsize,
    /// The bytes that the reservation holds.
    bytes: usize,
    /// How many bytes do not count against the limit.
    allowance: usize,
}

impl Reservation<'_> {
    /// Lets the reservation hold `bytes` whatever the limit, and whatever other searches hold.
    pub fn with_allowance(mut self, bytes: usize) -> Self {
        self.release();
        self.allowance = bytes;
        self
    }

    /// Takes `bytes` more, if they are free.
    #[must_use]
    pub fn grow(&mut self, bytes: usize) -> bool {
        let charged = bytes.saturating_sub(self.allowance_left());
        let granted =
            self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(charged)).is_ok();
        self.bytes += if granted { bytes } else { 0 };
        granted
    }

    fn allowance_left(&self) -> usize {
        self.allowance.saturating_sub(self.bytes)
    }

    /// How much more could be taken at this moment.
    pub fn available(&self) -> usize {
        self.free.load(Relaxed).saturating_add(self.allowance_left())
    }

    /// Gives everything back.
    pub fn release(&mut self) {
        let charged = std::mem::take(&mut self.bytes).saturating_sub(self.allowance);
        self.free.fetch_add(charged, Relaxed);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.release();
    }
}

/// One search's part of the threads of [`Limits`]. The part grows as other searches finish.
pub struct ThreadShare<'a>(&'a Limits);

impl ThreadShare<'_> {
    /// How many threads the search may run now, its own included.
    pub fn threads(&self) -> usize {
        (self.0.threads / self.0.searches.load(Relaxed)).max(1)
    }
}

impl Drop for ThreadShare<'_> {
    fn drop(&mut self) {
        self.0.searches.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_shared_and_comes_back() {
        let limits = Limits::default().with_memory(10);
        let (mut first, mut second) = (limits.reservation(), limits.reservation());
        assert!(first.grow(7));
        assert!(!second.grow(4));
        drop(first);
        assert!(second.grow(10));
    }

    #[test]
    fn an_allowance_comes_on_top_and_is_not_given_away() {
        let limits = Limits::default().with_memory(10);
        let mut first = limits.reservation().with_allowance(5);
        assert!(first.grow(3) && first.grow(12) && !first.grow(1));
        drop(first);
        assert_eq!(limits.reservation().available(), 10);
    }

    #[test]
    fn threads_pass_to_the_search_that_is_left() {
        let limits = Limits::default().with_threads(8);
        let (first, second) = (limits.thread_share(), limits.thread_share());
        assert_eq!(first.threads(), 4);
        drop(second);
        assert_eq!(first.threads(), 8);
    }
}
