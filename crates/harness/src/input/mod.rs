//! The forgiving reader: lines, words and numbers with their positions.

mod error;
mod grid;
mod text;
mod titles;
mod words;

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    ops::Range,
    path::Path,
};

pub(crate) use error::printable;
pub use error::{ErrorKind, InputError};
use text::{Flow, Text};

/// The most text that is held at once: one line, or the lines that a reader looks ahead over.
const MAX_HELD: usize = 64 << 20;

/// A range of bytes in the current line.
pub type Span = Range<usize>;

/// Text that streams in a line at a time, with a cursor in the current line.
///
/// Encodings, line ends and odd spaces are dealt with before a reader sees anything.
pub struct Input<'a> {
    name: String,
    text: Text<'a>,
    flow: Flow,

    /// The current line and the start of the next, in the text in hand.
    line: Range<usize>,
    next: usize,
    line_number: usize,
    cursor: usize,
    case_line: usize,
    noted: Vec<&'static str>,
    notes: Vec<String>,
    /// The errors passed over so far, when reading for `validate`.
    tolerated: Option<Vec<InputError>>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(name: &str, source: impl Read + Send + 'a) -> Self {
        Self {
            name: name.to_owned(),
            text: Text::new(Box::new(source)),
            flow: Flow::More,

            line: 0..0,
            next: 0,
            line_number: 0,
            cursor: 0,
            case_line: 0,
            noted: Vec::new(),
            notes: Vec::new(),
            tolerated: None,
        }
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self, InputError> {
        open(path).map(|(name, source)| Self::new(&name, source))
    }

    /// The current line, without its line end.
    #[inline]
    pub fn line(&self) -> &[u8] {
        &self.text.in_hand()[self.line.clone()]
    }

    /// The number of the current line, counted from 1.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    /// Moves to the start of the next line. At the end of the input, stays and returns `false`.
    #[inline]
    pub fn next_line(&mut self) -> Result<bool, InputError> {
        let Some(end) = self.find_line_end(0)? else {
            self.finish_line();
            return Ok(false);
        };
        self.line = self.next..self.next + end;
        self.next = self.text.in_hand().len().min(self.line.end + 1);
        self.line_number += 1;
        self.cursor = 0;
        Ok(true)
    }

    /// Moves the cursor to the end of the current line.
    #[inline]
    pub fn finish_line(&mut self) {
        self.cursor = self.line.len();
    }

    /// Looks at the lines still to come, without moving, for as long as `look` returns `true`.
    /// Blank lines are left out; `look` is told how many came right before its line.
    #[inline]
    pub fn peek_lines(
        &mut self,
        mut look: impl FnMut(&[u8], usize) -> bool,
    ) -> Result<(), InputError> {
        let (mut start, mut blanks) = (0, 0);
        while let Some(end) = self.find_line_end(start)? {
            let line = &self.text.in_hand()[self.next + start..self.next + end];
            if line.trim_ascii_end().is_empty() {
                blanks += 1;
            } else if !look(line, std::mem::take(&mut blanks)) {
                break;
            }
            start = end + 1;
        }
        Ok(())
    }

    /// What `look` makes of the next line that [`Input::peek_lines`] would give it, if there is one.
    #[inline]
    pub fn peek_line<T>(
        &mut self,
        look: impl Fn(&[u8], usize) -> T,
    ) -> Result<Option<T>, InputError> {
        let mut seen = None;
        self.peek_lines(|line, blanks| {
            seen = Some(look(line, blanks));
            false
        })?;
        Ok(seen)
    }

    /// The length of the line after this one, or 0 if there is none.
    pub fn next_line_length(&mut self) -> Result<usize, InputError> {
        Ok(self.find_line_end(0)?.unwrap_or(0))
    }

    /// Whether more than white space has arrived past the cursor. If not, reading on may have to
    /// wait, and whoever types the input may be waiting for an answer.
    #[inline]
    pub fn has_more_at_hand(&self) -> bool {
        !self.text.in_hand()[self.line.start + self.cursor..].trim_ascii_start().is_empty()
    }

    /// Where the line that begins `start` bytes past `self.next` ends, also counted from there.
    #[inline]
    fn find_line_end(&mut self, start: usize) -> Result<Option<usize>, InputError> {
        let mut searched = start;
        loop {
            let held = &self.text.in_hand()[self.next..];
            if let Some(found) = held.get(searched..).and_then(|rest| memchr::memchr(b'\n', rest)) {
                return Ok(Some(searched + found));
            }
            searched = searched.max(held.len());
            if self.flow == Flow::End {
                return Ok((held.len() > start).then_some(held.len()));
            }
            self.read_more(start)?;
        }
    }

    /// Reads on, for the unfinished line that begins `start` bytes past `self.next`.
    #[cold]
    fn read_more(&mut self, start: usize) -> Result<(), InputError> {
        let (before, unfinished) = self.text.in_hand()[self.next..].split_at(start);
        let error = |kind, at, cause: &str| {
            let line = self.line_number + 1 + memchr::memchr_iter(b'\n', before).count();
            InputError::at(kind, &self.name, line, unfinished, at..at, cause.into())
        };
        if self.flow == Flow::Binary {
            return Err(error(
                ErrorKind::Binary,
                unfinished.len(),
                "a NUL byte: this is binary data, not text",
            )
            .help("check that this is the right file, and save it as plain text in UTF-8"));
        }
        if before.len() + unfinished.len() > MAX_HELD {
            return Err(error(
                ErrorKind::TooLarge,
                0,
                "a line or a run of blank lines is past the limit of 64 MiB",
            )
            .help("put each row on a line of its own"));
        }
        let done = self.line.start;
        self.text.discard(done);
        self.line = 0..self.line.len();
        self.next -= done;
        self.flow = self.text.read_more().map_err(|error| InputError::io(&self.name, &error))?;
        Ok(())
    }

    /// An error at `span` of the current line.
    pub fn error(&self, kind: ErrorKind, span: Span, cause: impl Into<String>) -> InputError {
        InputError::at(kind, &self.name, self.line_number, self.line(), span, cause.into())
    }

    /// An [`ErrorKind::Malformed`] error at `span` of the current line.
    pub fn malformed(&self, span: Span, cause: impl Into<String>) -> InputError {
        self.error(ErrorKind::Malformed, span, cause)
    }

    /// The error for an input that ends too soon: "the input ends `when`".
    pub fn cut_off(&self, when: impl std::fmt::Display) -> InputError {
        self.error(ErrorKind::CutOff, self.line_end(), format!("the input ends {when}"))
            .help("the file looks cut off; copy it again, whole")
    }

    /// The empty span at the end of the current line.
    pub fn line_end(&self) -> Span {
        self.line.len()..self.line.len()
    }

    /// Fails with `error`, except under `validate`, which lists it and reads on to find the rest.
    /// Use it where the reader can carry on with a stand-in value.
    pub fn refuse(&mut self, error: InputError) -> Result<(), InputError> {
        match &mut self.tolerated {
            Some(errors) if errors.len() < 1000 => {
                errors.push(error);
                Ok(())
            }
            _ => Err(error),
        }
    }

    /// Tells the user of something guessed or skipped, once for each `kind`.
    pub fn note(&mut self, kind: &'static str, line: usize, message: impl FnOnce() -> String) {
        if !self.noted.contains(&kind) {
            self.noted.push(kind);
            self.notes.push(format!("note: {}:{line}: {}", self.name, message()));
        }
    }

    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Makes [`Input::refuse`] collect its errors, and takes those collected so far.
    pub(crate) fn take_tolerated(&mut self) -> Vec<InputError> {
        self.tolerated.replace(Vec::new()).unwrap_or_default()
    }
}

/// The name to use in messages, and the bytes, of a file or of standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>), InputError> {
    if path == "-" {
        if io::stdin().is_terminal() {
            crate::terminal::say(
                "Waiting for input: type or paste it, then press Ctrl-D. --help shows the format.",
            );
        }
        return Ok(("<stdin>".into(), Box::new(io::stdin())));
    }
    let name = printable(path.as_os_str().as_encoded_bytes());
    match File::open(path) {
        Ok(_) if path.is_dir() => {
            Err(InputError::io(&name, &io::Error::other("it is a folder, not a file")))
        }
        Ok(file) => Ok((name, Box::new(file))),
        Err(error) => Err(InputError::io(&name, &error)),
    }
}
