//! How a command can end, and the exit status of each ending.

use std::process::{self, ExitCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success,
    /// A case has no way out, though the constraints require one.
    Impossible,
    WrongAnswer,
    FailureFound,
    /// Bad input or usage.
    Refused,
    UnreadableOutput,
    /// A limit or Ctrl-C ended a search.
    Stopped,
    /// testlib's "fail": whatever went wrong, it is not the contestant's doing.
    JuryFault,
    Interrupted,
    Terminated,
}

impl Exit {
    fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Impossible | Self::WrongAnswer | Self::FailureFound => 1,
            Self::Refused | Self::UnreadableOutput => 2,
            Self::Stopped | Self::JuryFault => 3,
            // Shells give these statuses to a program that Ctrl-C or SIGTERM has ended.
            Self::Interrupted => 130,
            Self::Terminated => 143,
        }
    }

    /// Ends the process at once, whatever its other threads are doing.
    pub fn now(self) -> ! {
        process::exit(self.code().into())
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
