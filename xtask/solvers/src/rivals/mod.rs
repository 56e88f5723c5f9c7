//! Other people's solvers, as it were: plain right ones, and typical mistakes that `stress` and
//! `pack` have to catch.

mod arrays;
mod escape;
mod list;
mod overfence;
mod pushwall;

use std::io;

use anyhow::Result;

pub use self::list::Rival;

impl Rival {
    /// Answers standard input on standard output.
    pub fn run(self) -> Result<()> {
        // The baseline is timed on files that are too large to hold.
        if self == Self::OverfenceBaseline {
            println!(
                "{}",
                overfence::baseline(io::BufReader::with_capacity(1 << 16, io::stdin()))?
            );
        } else {
            print!("{}", self.answer(&io::read_to_string(io::stdin())?)?);
        }
        Ok(())
    }

    /// The rival's output for an input. An error stands for a crash.
    pub fn answer(self, text: &str) -> Result<String> {
        Ok(match self {
            Self::KeysBaseline => arrays::keys(text),
            Self::BoxesBaseline => arrays::boxes(text),
            Self::TollsBaseline => arrays::tolls(text),
            _ if self >= Self::OverfenceBaseline => format!("{}\n", overfence::answer(self, text)?),
            _ if self >= Self::PushwallOtherTies => pushwall::answer(self, text)?,
            _ => escape::answer(self, text),
        })
    }
}
