//! Generating tests, for `gen`, `stress` and `pack`.
//!
//! The [`Generator`] turns a family's random mazes into valid cases, and improves them by hill climbing.
//! A [`Suite`] is the ordered list of tests for one seed. `stress` runs it, and `pack` selects from it.
//!
//! Effort is counted in cells and states, and never in time, so that a seed gives the same tests on any
//! machine and any number of threads.

mod counterexamples;
mod extremes;
mod generator;
pub mod properties;
mod selection;
mod suite;

pub use self::{
    counterexamples::Counterexample,
    generator::{Case, Generator},
    suite::{Recipe, Suite, Test},
};
