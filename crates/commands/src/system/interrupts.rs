//! Ctrl-C and requests to terminate.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::system::Exit;

const TICK: Duration = Duration::from_millis(50);
/// How long a run that is told to terminate has for printing what it found.
const GRACE: Duration = Duration::from_secs(2);

/// Returns a flag that Ctrl-C or SIGTERM now sets, so that the run can stop in good order. The run may be stuck, say on
/// a full pipe. So a second Ctrl-C ends the process at once, and SIGTERM does so after a moment.
pub fn catch() -> Arc<AtomicBool> {
    let (interrupted, terminated) = (Arc::default(), Arc::default());
    let watched = (Arc::clone(&interrupted), Arc::clone(&terminated));
    let watcher = thread::Builder::new().spawn(move || end_if_stuck(watched.0, &watched.1));
    if watcher.is_ok() {
        // If a handler cannot be installed, the signal keeps its usual effect, which also stops the run.
        let _ = flag::register(SIGINT, Arc::clone(&interrupted));
        let _ = flag::register(SIGTERM, Arc::clone(&interrupted));
        let _ = flag::register(SIGTERM, terminated);
    }
    interrupted
}

fn end_if_stuck(interrupted: Arc<AtomicBool>, terminated: &AtomicBool) {
    wait_for(&interrupted);
    // Some programs, such as `timeout`, send one signal twice.
    thread::sleep(TICK);
    let _ = flag::register_conditional_default(SIGINT, interrupted);
    wait_for(terminated);
    thread::sleep(GRACE);
    Exit::Terminated.now();
}

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::sleep(TICK);
    }
}
