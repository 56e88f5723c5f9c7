//! The solvers that the tests and the benchmarks compare with. They share no code with the real ones.
//!
//! The tests spend their time here, so this crate is optimised. The tests themselves are not, and so build quickly.

pub mod contestant;
pub mod reference;
pub mod regular;
pub mod rivals;
