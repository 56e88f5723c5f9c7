//! The one verdict that `check`, `stress`, grading and `pack` all give.

use std::fmt;

use crate::problem::GivenAnswer;

/// How an answer, an output, a run or a whole program has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// Accepted, though another answer comes first in the problem's order.
    OtherTie,
    WrongAnswer,
    /// The output is not one answer for each case.
    UnreadableOutput,
    EndlessOutput,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    RunTimeError,
    /// A run-time error that a sanitizer has reported.
    SanitizerError,
    CompileError,
    /// The answer works and beats the expected one, which is therefore at fault.
    BeatsExpected,
    /// Nothing speaks against the answer, but our search stopped before it could be proven right.
    Unproven,
    /// The program could not be started, or the user interrupted it.
    NotRun,
}

impl Verdict {
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Accepted | Self::OtherTie)
    }

    /// Whether the output or its program is to blame.
    pub fn is_failure(self) -> bool {
        !self.is_accepted() && !matches!(self, Self::BeatsExpected | Self::Unproven | Self::NotRun)
    }

    /// The verdict that a judge's table would show for this one. Judges do not tell all failures apart.
    pub fn at_a_judge(self) -> Self {
        match self {
            Self::OtherTie => Self::Accepted,
            Self::UnreadableOutput | Self::EndlessOutput => Self::WrongAnswer,
            Self::SanitizerError => Self::RunTimeError,
            other => other,
        }
    }

    /// What happened in one run, in a word or two that go before the reason.
    fn symptom(self) -> &'static str {
        match self {
            Self::EndlessOutput => "endless output",
            Self::TimeLimitExceeded => "time-out",
            Self::MemoryLimitExceeded => "memory limit",
            Self::RunTimeError => "crash",
            Self::SanitizerError => "sanitizer",
            other => other.name(),
        }
    }

    /// The verdict as a table or JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted | Self::OtherTie => "accepted",
            Self::WrongAnswer | Self::UnreadableOutput | Self::EndlessOutput => "wrong answer",
            Self::TimeLimitExceeded => "time limit exceeded",
            Self::MemoryLimitExceeded => "memory limit exceeded",
            Self::RunTimeError | Self::SanitizerError => "run-time error",
            Self::CompileError => "compile error",
            Self::BeatsExpected => "better than expected",
            Self::Unproven => "unproven",
            Self::NotRun => "not run",
        }
    }

    /// This verdict with its `reason`.
    pub fn because(self, reason: impl Into<String>) -> Judgement {
        Judgement { verdict: self, reason: reason.into(), blamed: None }
    }
}

/// A verdict, and why it is given.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reason: String,
    /// The case of an output that has decided the verdict.
    pub blamed: Option<BlamedCase>,
}

#[derive(Clone, Debug)]
pub struct BlamedCase {
    /// The case's place in the input, from 0.
    pub index: usize,
    pub given: GivenAnswer,
}

impl Judgement {
    pub const ACCEPTED: Self =
        Self { verdict: Verdict::Accepted, reason: String::new(), blamed: None };

    /// Turns this judgement of the answer `given` to the case at `index` into the judgement of the whole output.
    pub fn of_case(self, index: usize, given: &GivenAnswer) -> Self {
        Self {
            verdict: self.verdict,
            reason: format!("case {}: {}", index + 1, self.reason),
            blamed: Some(BlamedCase { index, given: given.clone() }),
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict.symptom(), self.reason)
    }
}
