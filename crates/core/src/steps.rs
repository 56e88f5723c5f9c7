//! An answer that is a bare number, and its form as text.

use std::{fmt, str::FromStr};

/// An answer that is only a number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(pub usize);

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Steps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A judge compares text, so `+9` and `09` are not 9.
        let steps = text.parse().ok().map(Self).filter(|steps| steps.to_string() == text);
        steps.ok_or_else(|| format!("{:?} is not a number of steps", format!("{text:.40}")))
    }
}
