//! What a reader guessed, and the framing that it was given or found.

use std::fmt;

/// How a file says where its cases end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// The cases go on to the end of the file.
    #[default]
    UntilEnd,
    /// The cases go on to the end of the file, but the judge has only one. A reader may refuse more.
    OneCase,
    /// The number of cases comes first.
    CountFirst,
    /// This line follows the last case.
    Until(&'static str),
}

/// Something that the reader guessed or skipped. Each kind is noted once for an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// One word for the kind of guess, such as `title`.
    pub kind: &'static str,
    /// The name of the input.
    pub file: String,
    /// The line where the guess was first made, counted from 1.
    pub line: usize,
    /// What the reader did.
    pub message: String,
    /// How the cases were taken to be framed, if that was the guess.
    pub framing: Option<Framing>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "note: {}:{}: {}", self.file, self.line, self.message)
    }
}
