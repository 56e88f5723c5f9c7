//! The faults of a problem itself, as opposed to those of an input or an output.

/// Why a problem could not be solved or tested, whatever its input.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error(
        "the costs add up to more than `{cost_type}` holds; widen `type Cost` in the problem's rules"
    )]
    Overflow { cost_type: &'static str },
    #[error("the problem's rules give a move a schedule with a period of 0")]
    ZeroPeriod,
    #[error(
        "the problem's rules give the letter `{0}` to two moves that lead from one state to different \
         states, so a list of moves cannot be played"
    )]
    SharedLetter(char),
    #[error(
        "no maze could be made that meets the constraints; this one fails: {0}\n  = help: check \
         that it can be met at the sizes asked for. Then declare it in the format, give a violation for \
         each cell that breaks it, or write a family that meets it"
    )]
    NoValidMaze(String),
    #[error("the families gave only {0} different valid tests; ask for fewer with --count")]
    TooFewTests(usize),
    #[error("the problem's own code is at fault: {cause}\n\nThis input shows it:\n{}", input.trim_end())]
    FailedProperty { cause: String, input: String },
}
