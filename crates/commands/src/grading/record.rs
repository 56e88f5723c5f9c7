//! What the runs that passed had to show.

use bytesize::ByteSize;
use wayout_engine::{problem::Judge, wording::counted};

use crate::system::meter::{Peak, Usage};

#[derive(Default)]
pub struct Record {
    pub passed: usize,
    slowest: Usage,
    peak: Peak,
    pub saw_other_tie: bool,
    pub saw_loose_spacing: bool,
    pub passing_time_outs: usize,
}

impl Record {
    pub fn add_pass(&mut self, usage: Usage) {
        self.passed += 1;
        self.peak = self.peak.greater(usage.peak);
        if usage.processor > self.slowest.processor {
            self.slowest = usage;
        }
    }

    pub fn extremes(&self) -> String {
        let slowest = format!("Slowest run: {}.", self.slowest.in_words());
        let Peak { least, most } = self.peak;
        if least == most { format!("{slowest} Peak memory: {}.", ByteSize(most)) } else { slowest }
    }

    pub fn notes(&self, judge: &Judge) -> Vec<String> {
        let mut notes = Vec::new();
        if self.saw_other_tie {
            notes.push("note: some accepted answers are shortest but not first in order; --ties first would reject them".into());
        }
        if self.saw_loose_spacing {
            let who =
                if judge.usaco_task.is_some() { "USACO refuses" } else { "some judges refuse" };
            notes.push(format!("note: the output is right only because white space at the end of a line or of the output is ignored; {who} that"));
        }
        if self.passing_time_outs > 0 {
            let count = counted(self.passing_time_outs, "time-out");
            notes.push(format!("note: {count} did not repeat when run alone, and did not count"));
        }
        notes
    }
}
