//! Errors that point at the line.

use std::{fmt, io, ops::Range};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// A range of bytes in the current line.
pub type Span = Range<usize>;

/// How much of a long line is shown on either side of the marker, in bytes.
const CONTEXT: usize = 40;

/// The broad cause of an [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read.
    Io,
    /// The bytes are not text.
    Binary,
    /// There is no case.
    Empty,
    /// The input ends inside a case.
    CutOff,
    /// Something is not what the format has in that place.
    Malformed,
    /// A stated limit is passed.
    TooLarge,
}

/// Why an input was refused. The error displays as a compiler's message does: the place, the line with a marker, the
/// cause and the likely fix.
#[derive(Clone, Debug)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    help: Vec<String>,
    place: Option<Place>,
}

#[derive(Clone, Debug)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    marker: Span,
}

impl InputError {
    /// An error that points at no place.
    pub fn new(kind: ErrorKind, cause: String) -> Self {
        Self(Box::new(Details { kind, cause, help: Vec::new(), place: None }))
    }

    /// The error for a `file` that could not be read.
    #[doc(hidden)]
    pub fn io(file: &str, error: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read {file}: {error}"))
    }

    /// An error at `span` of `text`, which is line number `line` of `file`.
    pub fn at(
        kind: ErrorKind,
        file: &str,
        line: usize,
        text: &[u8],
        span: Span,
        cause: String,
    ) -> Self {
        let start = span.start.min(text.len());
        let end = span.end.clamp(start, text.len()).min(start + CONTEXT);
        let (from, to) = (start.saturating_sub(CONTEXT), text.len().min(end + CONTEXT));
        let dots = |clipped| if clipped { "..." } else { "" };
        let mut excerpt = format!("{}{}", dots(from > 0), printable(&text[from..start]));
        let marker_start = excerpt.len();
        excerpt += &printable(&text[start..end]);
        let marker = marker_start..excerpt.len();
        excerpt += &printable(&text[end..to]);
        excerpt += dots(to < text.len());
        let column = String::from_utf8_lossy(&text[..start]).chars().count() + 1;
        let place =
            Some(Place { file: file.to_owned(), line: line.max(1), column, excerpt, marker });
        Self(Box::new(Details { kind, cause, help: Vec::new(), place }))
    }

    /// Adds the likely fix.
    pub fn help(mut self, fix: impl Into<String>) -> Self {
        self.0.help.push(fix.into());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, in one line.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line and column, counted from 1, unless the file could not be read.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// The message, with colour codes.
    #[doc(hidden)]
    pub fn styled(&self) -> String {
        self.render(AnsiColor::Red.on_default().bold())
    }

    fn render(&self, alarm: Style) -> String {
        let mut lines = vec![format!("{alarm}error{alarm:#}: {}", self.0.cause)];
        let gutter = " ".repeat(self.position().map_or(0, |(line, _)| line.to_string().len()));
        if let Some(Place { file, line, column, excerpt, marker }) = &self.0.place {
            let indent = " ".repeat(excerpt[..marker.start].width());
            let marker = "^".repeat(excerpt[marker.clone()].width().max(1));
            lines.push(format!("{gutter}--> {file}:{line}:{column}\n{gutter} |"));
            lines.push(format!("{line} | {excerpt}\n{gutter} | {indent}{alarm}{marker}{alarm:#}"));
        }
        lines.extend(self.0.help.iter().map(|help| format!("{gutter} = help: {help}")));
        lines.join("\n")
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::new()))
    }
}

impl std::error::Error for InputError {}

/// Users' bytes as text that cannot drive a terminal.
pub fn printable(bytes: &[u8]) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    String::from_utf8_lossy(bytes).replace('\t', "→").replace(is_unsafe, "\u{fffd}")
}
