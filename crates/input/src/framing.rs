//! Finding the start of each case, among titles, a count and a terminator.

use crate::{
    error::InputError,
    lines::Input,
    note::Framing,
    titles::{Part, is_title, part_named_by},
};

/// More text than this before a case means that the file is something else.
const MAX_TITLE_LINES: usize = 200;
const MAX_CASES: usize = 1_000_000_000;

impl Framing {
    /// Whether `line` is the terminator.
    #[inline]
    pub fn ends_at(self, line: &[u8]) -> bool {
        match self {
            Self::Until(terminator) => {
                // This is asked of every case's first line, and the line's first byte nearly always settles it.
                let starts_otherwise = matches!(
                    (line.first(), terminator.as_bytes().first()),
                    (Some(a @ b'0'..=b'9'), Some(b @ b'0'..=b'9')) if a != b
                );
                !starts_otherwise && Input::split(line).eq(Input::split(terminator.as_bytes()))
            }
            Self::UntilEnd | Self::OneCase | Self::CountFirst => false,
        }
    }
}

#[doc(hidden)]
impl Input<'_> {
    /// This input with its cases framed by `framing`.
    pub fn framed(mut self, framing: Framing) -> Self {
        self.cases.framing = framing;
        self
    }

    /// Moves to the first word of the next case, and returns `false` if there is none.
    /// [`each_case`](crate::each_case) calls this for you.
    ///
    /// Titles are skipped, with a note. A line for which `is_maze` holds is never one, so that a
    /// damaged case is refused and not passed over.
    #[inline]
    pub fn start_case(&mut self, is_maze: impl Fn(&[u8]) -> bool) -> Result<bool, InputError> {
        self.start_case_by(|input| is_maze(input.line()))
    }

    /// Moves to the next case as [`Input::start_case`] does, for a reader that has to see the lines below to tell a
    /// maze from a title.
    #[inline]
    pub fn start_case_by(
        &mut self,
        is_maze: impl Fn(&mut Self) -> bool,
    ) -> Result<bool, InputError> {
        let mut has_more = self.skip_titles(&is_maze)?;
        if has_more && self.cases.framing == Framing::CountFirst && self.cases.announced.is_none() {
            self.take_lone_count()?;
            has_more = self.skip_titles(&is_maze)?;
        }
        if !has_more {
            let started = self.cases.started;
            if let Some(announced) = self.cases.announced
                && started < announced
            {
                return Err(self.cut_off(format_args!("after {started} of {announced} cases")));
            }
            return Ok(false);
        }
        self.cases.case_line = self.line_number();
        if self.is_terminator(self.rest()) {
            self.finish_line();
            self.pass_terminator();
            return Ok(false);
        }
        if self.cases.announced == Some(self.cases.started) {
            let cause = format!("more cases than the {} announced", self.cases.started);
            let error = self.malformed(0..self.line().len(), cause);
            return Err(error.help("correct the number of cases in the first line"));
        }
        self.cases.started += 1;
        Ok(true)
    }

    /// The line on which [`Input::start_case`] last found a case.
    pub fn case_line(&self) -> usize {
        self.cases.case_line
    }

    /// Takes the next word as the number of cases, and moves on to the first. The input must have
    /// that number from then on.
    pub fn take_case_count(&mut self) -> Result<(), InputError> {
        self.cases.announced = Some(self.size("the number of cases", 0..=MAX_CASES)?);
        self.seek_row()?;
        self.cases.case_line = self.line_number();
        Ok(())
    }

    /// Takes the next word as the number of cases, where the judge has no count and the reader has recognised one. The
    /// note says so in [`Note::framing`](crate::Note::framing).
    pub fn take_guessed_count(&mut self, message: &str) -> Result<(), InputError> {
        self.note("count", self.line_number(), || message.to_owned());
        if let Some(note) = self.notes.last_mut() {
            note.framing = Some(Framing::CountFirst);
        }
        self.take_case_count()
    }

    /// Takes the count, which must be alone on its line. Otherwise a case that is pasted without the count would have
    /// its header taken for one.
    fn take_lone_count(&mut self) -> Result<(), InputError> {
        self.cases.case_line = self.line_number();
        let is_alone = Self::split(self.rest()).count() == 1;
        if !is_alone && self.peek_line(|line, _| !is_title(line))? == Some(true) {
            let cause = "the number of cases is expected first, on a line of its own";
            let error = self.malformed(0..self.line().len(), cause);
            return Err(error.help("for a single case, put a line `1` above it"));
        }
        self.take_case_count()
    }

    /// How the cases are framed.
    pub fn framing(&self) -> Framing {
        self.cases.framing
    }

    fn is_terminator(&self, line: &[u8]) -> bool {
        self.cases.framing.ends_at(line)
    }

    /// Says that the terminator ends at the cursor, for a reader that can find it amid a line.
    pub fn pass_terminator(&mut self) {
        self.cases.is_terminated = true;
        if let Framing::Until(terminator) = self.cases.framing
            && self.goes_on()
        {
            let message = || format!("ignored all that follows this `{terminator}`");
            self.note("after", self.line_number(), message);
        }
    }

    /// Whether the cases have ended with the terminator.
    pub fn is_terminated(&self) -> bool {
        self.cases.is_terminated
    }

    pub(crate) fn note_missing_terminator(&mut self) {
        if let Framing::Until(terminator) = self.cases.framing
            && !self.cases.is_terminated
        {
            let message = || format!("the final `{terminator}` is missing; read to the end");
            self.note("unterminated", self.line_number(), message);
        }
    }

    /// Says that a space is a cell, and that no header comes before the rows.
    pub fn allow_blank_rows(&mut self, row_length: Option<usize>) {
        self.cases.row_length = row_length;
        self.cases.has_blank_rows = true;
    }

    /// Moves on as [`Input::seek_word`] does, but also stops at an allowed row of spaces: a row of the known length, or
    /// else as long as the next line.
    #[inline]
    pub fn seek_row(&mut self) -> Result<bool, InputError> {
        while self.at_line_end() {
            let length = self.line().len();
            if self.cases.has_blank_rows && self.cursor == 0 && length > 0 {
                let below = self.next_line_length()?;
                if length == self.cases.row_length.unwrap_or(below) {
                    return Ok(true);
                }
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves to the next word that is not in a title, and returns `false` if there is none.
    #[inline]
    fn skip_titles(&mut self, is_maze: impl Fn(&mut Self) -> bool) -> Result<bool, InputError> {
        let mut titles = 0;
        while self.seek_row()? {
            let line = self.line();
            if self.cursor > 0 || !is_title(line) || self.is_terminator(line) || is_maze(self) {
                return Ok(true);
            }
            if self.cases.started > 0 && part_named_by(self.line()) == Some(Part::Output) {
                self.skip_output()?;
                continue;
            }
            let line = self.line();
            titles += 1;
            if titles > MAX_TITLE_LINES {
                let cause = format!("{MAX_TITLE_LINES} lines of text, and still no maze");
                let error = self.malformed(0..line.len(), cause);
                return Err(error.help("check that this is the right file"));
            }
            let title = self.quote(0..line.len());
            self.note("title", self.line_number(), || format!("skipped {title} as a title"));
            self.finish_line();
        }
        Ok(false)
    }

    /// Passes over the output of a pasted sample, up to the title of a further input.
    #[cold]
    fn skip_output(&mut self) -> Result<(), InputError> {
        let title = self.quote(0..self.line().len());
        let message = || format!("what follows {title} is taken for an output, and is not read");
        self.note("output", self.line_number(), message);
        while self.next_line()? && part_named_by(self.line()) != Some(Part::Input) {}
        Ok(())
    }
}
