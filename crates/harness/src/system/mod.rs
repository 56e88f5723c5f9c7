//! Files, the terminal, signals and other programs. Nothing here knows of mazes.

mod exit;
mod failure;
pub mod files;
pub mod interrupts;
pub mod meter;
pub mod orphans;
pub mod program;
mod shell;
pub mod source;
pub mod terminal;
mod wording;

pub use self::{
    exit::Exit,
    failure::{Failure, write_file},
    shell::Shell,
    wording::{brief, counted, quoted},
};
