//! When a search has to pause, and the progress it reports meanwhile.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use wayout_core::{Direction, Limits};

use super::set::{Set, Words};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// The time is read after this much work, which takes well under a millisecond.
const LOOK_EVERY: Work = Work(2048);

/// A rough amount of work, in words of 64 bits handled.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Work(usize);

impl Work {
    pub const NONE: Self = Self(0);
    /// The work of one node of a probe.
    pub const NODE: Self = Self(4);

    /// The work of some `passes` over a set as large as `set`.
    #[inline]
    pub fn on<W: Words>(set: &Set<W>, passes: usize) -> Self {
        Self(passes * set.capacity() / 64)
    }

    pub fn on_nodes(nodes: usize) -> Self {
        Self(nodes * Self::NODE.0)
    }

    /// The work of moving this many walkers one by one.
    pub fn on_walkers(walkers: usize) -> Self {
        Self(walkers)
    }
}

/// One stretch of work, shared by the threads that do it.
pub struct Turn<'a> {
    limits: &'a Limits,
    end: Option<Instant>,
    lower_bound: usize,
    best: Option<usize>,
    is_over: AtomicBool,
}

impl<'a> Turn<'a> {
    /// A turn that lasts until `end`, if that comes before the limits expire. The bounds are for reports.
    pub fn new(
        limits: &'a Limits,
        end: Option<Instant>,
        lower_bound: usize,
        best: Option<usize>,
    ) -> Self {
        Self { limits, end, lower_bound, best, is_over: AtomicBool::new(false) }
    }

    /// Tells the other threads to stop.
    pub fn finish(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn clock(&self) -> Clock<'_> {
        Clock { turn: self, work: Work::NONE, last_report: Instant::now() }
    }
}

/// One thread's view of a [`Turn`].
pub struct Clock<'a> {
    turn: &'a Turn<'a>,
    work: Work,
    last_report: Instant,
}

impl Clock<'_> {
    /// Counts some work, and says whether the turn is over. The time is read only every so often, which
    /// also lets a small board finish under any limit.
    #[inline]
    pub fn is_up(&mut self, work: Work) -> bool {
        self.work.0 += work.0;
        if self.work > LOOK_EVERY {
            self.look();
        }
        self.turn.is_over.load(Relaxed)
    }

    #[cold]
    fn look(&mut self) {
        let (turn, now) = (self.turn, Instant::now());
        self.work = Work::NONE;
        if turn.limits.expired() || turn.end.is_some_and(|end| now >= end) {
            turn.finish();
        }
        if now - self.last_report > REPORT_EVERY {
            self.last_report = now;
            turn.limits.report(turn.lower_bound, turn.best);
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
    /// This halt as the caller sees it, who has played `command` first. A word that was found gets that command.
    pub fn after(mut self, command: Direction) -> Self {
        if let Self::Found(commands) = &mut self {
            commands.push(command);
        }
        self
    }
}
