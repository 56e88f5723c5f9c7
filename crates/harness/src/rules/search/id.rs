//! The numbers by which the search knows its states, and the batches in which it takes them.

/// A state's place in the order in which the states were reached.
pub type Id = u32;

/// How many states are expanded together.
pub const BATCH: usize = 64;
