//! What the threads of a proof share: the board's transitions, and the hard sets that are known so far.

use std::sync::atomic::AtomicUsize;

use super::{cores::Cores, table::Table};
use crate::solve::{moves::Transitions, tuning::Tuning};

/// What the threads of a search share.
pub struct Knowledge<'a, W> {
    pub moves: &'a Transitions<'a, W>,
    pub table: Table<'a, W>,
    pub cores: Cores<'a, W>,
    pub tuning: Tuning<'a>,
    /// Sets are probed after this many commands.
    pub probe_depth: AtomicUsize,
}
