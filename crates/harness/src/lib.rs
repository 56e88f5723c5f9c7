//! Everything that is written once for every maze problem.
//!
//! A problem implements [`Problem`] and hands itself to [`main`]. That gives it a forgiving reader
//! ([`Input`]), the commands `check`, `validate`, `gen`, `stress` and `show`, and three renderings of
//! its [`Picture`].

mod cases;
mod commands;
mod input;
mod judge;
mod picture;
mod problem;
mod terminal;
mod verdict;

pub use cases::parse;
pub use commands::main;
pub use input::{ErrorKind, Input, InputError, Span};
pub use judge::{Family, Judge, Ties, Violation};
pub use picture::{Floor, Picture, Piece, PieceId, Spot};
pub use problem::{Answer, Limit, Problem, Reader, cell_json};
pub use serde_json::{Value, json};
