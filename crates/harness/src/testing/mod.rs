//! Making mazes, searching for good ones and shrinking failing ones, for `gen`, `pack` and `stress`.

pub mod make;
pub mod rounds;
mod search;
pub mod set;
