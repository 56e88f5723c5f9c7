//! All that Wayout does with a single maze: reading, making and changing one of a declared format, solving
//! it, and judging an answer. Nothing here touches a file, a process or the terminal.
//!
//! This crate is internal, and may change in any release. `wayout-harness` is the API.
//!
//! Start with [`problem`]. It has the one form of a problem that everything else works with.

#![allow(missing_docs, clippy::missing_panics_doc, reason = "this crate is internal")]

pub mod format;
pub mod judging;
pub mod problem;
pub mod solving;
pub mod wording;
