//! The workspace's own tasks, and the plain solvers that its tests compare with.

pub mod bench;
pub mod new;
pub mod pictures;
pub mod problems;
pub mod reference;
pub mod regular;
pub mod rivals;
pub mod task;
pub mod verify;
pub mod workspace;
