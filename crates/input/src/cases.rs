//! The cases of an input, one by one.

use std::{iter::FusedIterator, ops::Range};

use crate::{
    error::{ErrorKind, InputError},
    lines::Input,
    note::Note,
};

/// A function that returns the next case of an input, or `None` after the last. [`each_case`] makes
/// one.
pub trait Reader<M>: FnMut(&mut Input<'_>) -> Result<Option<M>, InputError> + Send {}

impl<M, F: FnMut(&mut Input<'_>) -> Result<Option<M>, InputError> + Send> Reader<M> for F {}

/// The reader that calls `read_case` at the first word of each case. Titles, the count, the
/// terminator and the end of the input are dealt with before that.
///
/// A line for which `is_maze` holds is never skipped as a title.
pub fn each_case<M>(
    is_maze: impl Fn(&[u8]) -> bool + Send,
    mut read_case: impl FnMut(&mut Input<'_>) -> Result<M, InputError> + Send,
) -> impl Reader<M> {
    move |input: &mut Input<'_>| {
        if input.start_case(&is_maze)? { read_case(input).map(Some) } else { Ok(None) }
    }
}

/// An iterator over the mazes of an input, which reads only as far as it is asked to. The iterator ends after the first
/// error. An input with neither a case nor a terminator is an error.
pub struct Cases<'a, M> {
    input: Input<'a>,
    reader: Box<dyn Reader<M> + 'a>,
    read: usize,
    has_ended: bool,
}

/// One case as [`Cases::next_with_faults`] read it.
#[non_exhaustive]
pub struct CaseWithFaults<M> {
    /// The maze, with stand-ins for its faults, or `None` after the last case.
    pub maze: Result<Option<M>, InputError>,
    /// The lines that the case stands on, counted from 0.
    pub lines: Range<usize>,
    /// What the reader refused and could carry on past.
    pub faults: Vec<InputError>,
}

impl<'a, M> Cases<'a, M> {
    /// The cases that `reader` finds in `input`.
    pub fn new(input: Input<'a>, reader: impl Reader<M> + 'a) -> Self {
        Self { input, reader: Box::new(reader), read: 0, has_ended: false }
    }

    /// What the reader has guessed or skipped since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.input.take_notes()
    }

    /// How many cases have been read.
    pub fn cases_read(&self) -> usize {
        self.read
    }

    /// Whether some of the next case has arrived. If not, reading it may have to wait.
    pub fn has_more_at_hand(&self) -> bool {
        self.input.has_more_at_hand()
    }

    /// Reads the next case, going on past its faults where that is possible, so as to list them all.
    pub fn next_with_faults(&mut self) -> CaseWithFaults<M> {
        let (read, faults) = self.input.collecting_faults(&mut self.reader);
        let first = self.input.case_line().saturating_sub(1);
        CaseWithFaults { maze: self.tally(read), lines: first..self.input.line_number(), faults }
    }

    fn tally(&mut self, read: Result<Option<M>, InputError>) -> Result<Option<M>, InputError> {
        self.has_ended = !matches!(read, Ok(Some(_)));
        let Some(maze) = read? else {
            if self.input.case_line() > 0 {
                self.input.note_missing_terminator();
                return Ok(None);
            }
            let cause = "the input holds no maze or board";
            let error = self.input.error(ErrorKind::Empty, self.input.line_end(), cause);
            return Err(error.help("check that this is the right file; --help shows the format"));
        };
        self.read += 1;
        Ok(Some(maze))
    }
}

impl<M> Iterator for Cases<'_, M> {
    type Item = Result<M, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let read = (self.reader)(&mut self.input);
        self.tally(read).transpose()
    }
}

impl<M> FusedIterator for Cases<'_, M> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Framing;

    fn widths(text: &str, framing: Framing) -> Result<Vec<usize>, InputError> {
        let reader = each_case(|_| false, |input| input.size("the width", 1..=9));
        Cases::new(Input::new("test", text.as_bytes()).framed(framing), reader).collect()
    }

    #[test]
    fn a_count_and_a_terminator_frame_any_reader() {
        assert_eq!(widths("Input:\n2\n\n7\n8\n", Framing::CountFirst).unwrap(), [7, 8]);
        assert_eq!(widths("2 7 8", Framing::CountFirst).unwrap(), [7, 8]);
        assert_eq!(widths("7\nEND\n8\n", Framing::Until("END")).unwrap(), [7]);
        assert_eq!(widths("7\n", Framing::Until("0 0")).unwrap(), [7]);
        for (text, cause) in [
            ("2\n7\n", "the input ends after 1 of 2 cases"),
            ("1\n7\n8\n", "more cases than the 1 announced"),
            ("2 7\n8\n", "the number of cases is expected first, on a line of its own"),
        ] {
            assert_eq!(widths(text, Framing::CountFirst).unwrap_err().cause(), cause);
        }
    }
}
