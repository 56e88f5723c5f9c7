//! The reasons that an output cannot be read.

use wayout_input::InputError;

use super::verdict::{Judgement, Verdict};
use crate::{problem::Error, wording::counted};

/// Why an output is not one answer a case.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("{}", .0.cause())]
    NotText(#[from] InputError),
    #[error("line {line} has {name} (U+{code:04X}), which a judge refuses")]
    OddCharacter { line: usize, name: &'static str, code: u32 },
    #[error("the output is past the limit of {} for this input", bytesize::ByteSize(*.0 as u64))]
    Runaway(usize),
    #[error("{} for {}{hint}", counted(*.found, "answer"), counted(*.due, "case"))]
    TooFew { found: usize, due: usize, hint: &'static str },
    #[error("the output goes on after {}, with `{line}`{hint}", counted(*.due, "answer"))]
    TooMany { due: usize, line: String, hint: &'static str },
    #[error("case {case}: {cause}")]
    Garbled { case: usize, cause: String },
    /// The problem's own code is at fault, and not the output.
    #[error(transparent)]
    Problem(#[from] Error),
}

impl Unreadable {
    /// The judgement of an output that is unreadable for this reason, unless the problem is at fault.
    pub fn into_judgement(self) -> Result<Judgement, Error> {
        match self {
            Self::Problem(error) => Err(error),
            cause => Ok(Verdict::UnreadableOutput.because(cause.to_string())),
        }
    }
}
