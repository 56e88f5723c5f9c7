//! Files, the terminal, signals and other programs. Nothing here knows of mazes.

mod exit;
mod failure;
pub mod files;
pub mod interrupts;
pub mod java;
mod launch;
pub mod meter;
pub mod orphans;
pub mod program;
pub mod source;
pub mod terminal;

pub use self::{exit::Exit, failure::Failure};
