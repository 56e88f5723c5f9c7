//! Writing the text that a judge has round its cases and its answers.

use wayout_input::Framing;

use super::{Judge, Spacing};

impl Judge {
    /// What comes before the first of `cases` cases.
    pub(crate) fn opening(&self, cases: u64) -> String {
        if self.framing == Framing::CountFirst { format!("{cases}\n") } else { String::new() }
    }

    /// What comes right before case number `case`, counted from 1.
    pub(crate) fn before_case(&self, case: u64) -> &'static str {
        match self.case_spacing {
            Spacing::BeforeEach => "\n",
            Spacing::Between if case > 1 => "\n",
            Spacing::Between | Spacing::AfterEach | Spacing::None => "",
        }
    }

    /// What follows the last case.
    pub(crate) fn ending(&self) -> String {
        self.terminator.lines().flat_map(|line| [line, "\n"]).collect()
    }

    pub(crate) fn label(&self, case: usize) -> String {
        self.label.replace("{case}", &case.to_string())
    }

    /// The text for a maze with no way out.
    pub(crate) fn impossible(&self) -> &'static str {
        self.no_way_out.unwrap_or("impossible")
    }

    /// Appends the answer to case number `case`, counted from 1; `None` is no way out.
    pub(crate) fn write_answer(&self, output: &mut String, case: usize, answer: Option<&str>) {
        match answer {
            Some(answer) => {
                self.write_entry(output, case, &[self.answers.lead, answer, self.answers.tail]);
            }
            None => self.write_entry(output, case, &[self.impossible()]),
        }
    }

    /// Appends `parts` in the place of the answer to case number `case`.
    pub(crate) fn write_entry(&self, output: &mut String, case: usize, parts: &[&str]) {
        if self.answer_spacing == Spacing::Between && case > 1 {
            output.push('\n');
        }
        let start = output.len();
        if !self.label.is_empty() {
            *output += &self.label(case);
        }
        for part in parts {
            *output += part;
        }
        // An empty block has no line at all.
        let is_whole = output.len() == start || output.ends_with('\n');
        if !(self.answers_are_blocks && is_whole) {
            output.push('\n');
        }
        if self.answer_spacing == Spacing::AfterEach {
            output.push('\n');
        }
    }
}
