//! Telling a file in some other format from a damaged one.

use crate::{
    error::{ErrorKind, InputError},
    lines::Input,
};

/// A file is taken for foreign only if it fails within so many lines of the start of its first case.
const OPENING_LINES: usize = 3;
/// So many lines from there on are looked at.
const SAMPLE_LINES: usize = 7;

/// What a problem's input looks like.
///
/// ```
/// use wayout_input::{Cases, Input, Likeness, each_case};
///
/// const WIDTHS: Likeness = Likeness {
///     name: "a list of widths",
///     opening: ["3", "1", "4"],
///     fits: |line| line.iter().all(u8::is_ascii_digit),
/// };
/// let reader = each_case(
///     |_| false,
///     |input| input.size("the width", 1..=9).map_err(|error| WIDTHS.diagnose(input, error)),
/// );
/// let mut cases = Cases::new(Input::new("maze.in", "+-+\n| |\n+-+\n".as_bytes()), reader);
/// let error = cases.next().unwrap().unwrap_err();
/// assert_eq!(error.cause(), "this is another format, and not a list of widths");
/// ```
pub struct Likeness {
    /// What one case is, as in "a board of 0 and 1".
    pub name: &'static str,
    /// The first three lines of one.
    pub opening: [&'static str; 3],
    /// Whether a line could be part of a case, if with a slip.
    pub fits: fn(&[u8]) -> bool,
}

impl Likeness {
    /// `error`, unless it came at the very start and most lines there do not fit. Then its advice
    /// would not apply, and the input is refused as another format.
    #[cold]
    pub fn diagnose(&self, input: &mut Input<'_>, error: InputError) -> InputError {
        input.diagnose(error, self.name, self.fits, || self.opening.join("\n"))
    }
}

impl Input<'_> {
    /// [`Likeness::diagnose`], for a likeness that is worked out from a declared format.
    #[doc(hidden)]
    #[cold]
    pub fn diagnose(
        &mut self,
        error: InputError,
        name: &str,
        line_fits: impl Fn(&[u8]) -> bool,
        example: impl FnOnce() -> String,
    ) -> InputError {
        let is_at_the_start =
            self.course.started == 1 && self.line_number() < self.case_line() + OPENING_LINES;
        if !is_at_the_start || !matches!(error.kind(), ErrorKind::Malformed | ErrorKind::TooLarge) {
            return error;
        }
        let mut fits = vec![line_fits(self.line())];
        self.peek_lines_past_case(SAMPLE_LINES - 1, |line| fits.push(line_fits(line)));
        if fits.len() == 1 || 2 * fits.iter().filter(|&&fits| fits).count() >= fits.len() {
            return error;
        }
        let mut help = "--help describes the format, which begins like this:".to_owned();
        for line in example().lines().take(OPENING_LINES) {
            help += "\n      ";
            help += line;
        }
        let cause = format!("this is another format, and not {name}");
        self.malformed(0..self.line().len(), cause).help(help)
    }
}
