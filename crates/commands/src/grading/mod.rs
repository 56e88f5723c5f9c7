//! Running other people's programs on tests and judging them, for `stress` and `pack`.
//!
//! A [`Runner`] puts one input to one program. A [`Submission`] keeps its results over a set of tests.

mod conditions;
mod input;
mod record;
mod runner;
pub mod saved;
pub mod search;
mod submission;

pub use self::{
    conditions::Conditions,
    input::{LineEnds, TestInput},
    runner::{Attempt, Runner},
    submission::{Submission, Verdict},
};
