//! The limits and habits of the judge that programs are run for.

use std::time::Duration;

use wayout_engine::problem::Ties;

use crate::system::program::Files;

/// Without a limit, an endless queue would take the whole machine, once for each core.
const USUAL_MEMORY: u64 = 1 << 30;
/// The address sanitizer makes a program hold up to about so many times as much.
const SANITIZER_FACTOR: u64 = 4;
const USUAL_STACK: u64 = 256 << 20;
/// Our own threads need this much.
const LEAST_STACK: u64 = 8 << 20;

#[derive(Default)]
pub struct Conditions {
    pub files: Files,
    pub ties: Option<Ties>,
    /// Whether an output is right just when it has the expected words, however they are spaced.
    pub compares_words: bool,
    pub time_limit: Duration,
    pub memory_limit: Option<usize>,
    pub sanitize: bool,
    pub threads: usize,
}

impl Conditions {
    pub fn memory(&self) -> u64 {
        let limit = self.memory_limit.map_or(USUAL_MEMORY, |bytes| bytes as u64);
        if self.sanitize { limit.saturating_mul(SANITIZER_FACTOR) } else { limit }
    }

    /// Judges make the stack as large as the memory limit.
    pub fn stack(&self) -> u64 {
        self.memory_limit.map_or(USUAL_STACK, |bytes| bytes as u64).max(LEAST_STACK)
    }
}
