//! When a search has to pause, and the progress it reports meanwhile.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use wayout_core::{Direction, Limits};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// One stretch of work, shared by the threads that do it.
pub struct Turn<'a> {
    limits: &'a Limits,
    end: Option<Instant>,
    bounds: (usize, Option<usize>),
    is_over: AtomicBool,
}

impl<'a> Turn<'a> {
    /// A turn that lasts until `end`, if that comes before the limits expire.
    pub fn new(
        limits: &'a Limits,
        end: Option<Instant>,
        lower_bound: usize,
        best: Option<usize>,
    ) -> Self {
        Self {
            limits,
            end,
            bounds: (lower_bound, best),
            is_over: AtomicBool::new(false),
        }
    }

    /// Tells the other threads to stop.
    pub fn finish(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn clock(&self) -> Clock<'_> {
        Clock {
            turn: self,
            work: 0,
            last_report: Instant::now(),
        }
    }
}

/// One thread's view of a [`Turn`].
pub struct Clock<'a> {
    turn: &'a Turn<'a>,
    work: usize,
    last_report: Instant,
}

impl Clock<'_> {
    /// Counts some work, in bits of sets handled, and says whether the turn is over. The time is
    /// read only every so often, which also lets a small board finish under any limit.
    #[inline]
    pub fn is_up(&mut self, bits: usize) -> bool {
        self.work += bits;
        if self.work > 1 << 17 {
            self.look();
        }
        self.turn.is_over.load(Relaxed)
    }

    #[cold]
    fn look(&mut self) {
        let (
            Turn {
                limits,
                end,
                bounds,
                ..
            },
            now,
        ) = (self.turn, Instant::now());
        self.work = 0;
        if limits.expired() || end.is_some_and(|end| now >= end) {
            self.turn.finish();
        }
        if now - self.last_report > REPORT_EVERY {
            self.last_report = now;
            limits.report(bounds.0, bounds.1);
        }
    }
}

/// Why a search gave no proof that its set is hard.
pub enum Halt {
    /// These commands, last one first, get the set out.
    Found(Vec<Direction>),
    Paused,
}

impl Halt {
    /// The same, seen from before `command`.
    pub fn after(mut self, command: Direction) -> Self {
        if let Self::Found(commands) = &mut self {
            commands.push(command);
        }
        self
    }
}
