//! Doing the same work for many items on several threads.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

/// How many items to work on at once: enough that threads seldom wait for the slowest, and few enough to keep in
/// memory.
pub fn batch_size(threads: usize) -> usize {
    4 * threads
}

/// The result of `work` for each item, in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_items = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return done };
            done.push((index, work(item)));
        }
    };
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads.min(items.len())).map(|_| scope.spawn(take_items)).collect();
        for worker in workers {
            for (index, result) in worker.join().expect("the work does not panic") {
                results[index] = Some(result);
            }
        }
    });
    results.into_iter().flatten().collect()
}
