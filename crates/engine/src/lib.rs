//! All that Wayout does with a problem, short of files, processes and the terminal: reading a
//! declared format, judging, and generating tests.
//!
//! This crate is internal, and may change in any release. `wayout-harness` is the API.
//!
//! Start with [`problem`]. It has the one form of a problem that everything else works with.

#![allow(missing_docs, clippy::missing_panics_doc, reason = "this crate is internal")]

pub mod computed;
pub mod format;
pub mod generation;
pub mod judging;
pub mod parallel;
pub mod problem;
pub mod rules;
pub mod solving;
pub mod wording;
