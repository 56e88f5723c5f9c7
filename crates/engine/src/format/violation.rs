//! A constraint that a maze breaks.

use wayout_core::Cell;

/// A constraint of the judge that a maze breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The cell that is at fault, if one is.
    pub cell: Option<Cell>,
    /// What is wrong, for `validate` to print.
    pub message: String,
}

impl Violation {
    /// A violation at `cell`, or of the maze as a whole.
    pub fn new(cell: Option<Cell>, message: impl Into<String>) -> Self {
        Self { cell, message: message.into() }
    }
}
