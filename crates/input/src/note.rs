//! What a reader guessed.

use std::fmt;

/// Something that the reader guessed or skipped. Each kind is noted once for an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// One word for the kind of guess, such as `title`.
    pub kind: &'static str,
    /// The name of the input.
    pub file: String,
    /// Where it was first met, counted from 1.
    pub line: usize,
    /// What was done.
    pub message: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "note: {}:{}: {}", self.file, self.line, self.message)
    }
}
