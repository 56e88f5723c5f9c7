//! Making mazes, searching for good ones and shrinking failing ones, for `gen`, `pack` and `stress`.
//!
//! Effort is counted in cells and states, and never in time, so that a seed gives the same mazes on any
//! machine.

mod extremes;
pub mod frozen;
mod mend;
pub mod rounds;
pub mod set;
mod survey;
pub mod verify;
mod witnesses;
mod workshop;

pub use self::{
    survey::Survey,
    witnesses::{Witness, small_and_compact},
    workshop::{Case, Workshop},
};
