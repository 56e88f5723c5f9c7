//! `validate`: the problem setter's strict reading.
//!
//! There is no second parser. The forgiving one reads the cases, each is printed again in the
//! judge's format, and every line that differs from that is a violation.

use std::{io::Read, path::PathBuf};

use clap::Args;
use itertools::Itertools;

use super::Failure;
use crate::{
    ErrorKind, Input, InputError, Problem, Span,
    cases::{Cases, violations},
    input,
    terminal::{counted, say},
};

/// No judge's file comes near this.
const MAX_BYTES: u64 = 16 << 20;
/// Past this many, the rest are only counted.
const MAX_SHOWN: usize = 200;

#[derive(Args)]
#[command(after_help = "Exit status: 0 valid, 3 not valid.")]
pub struct Validate {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Validate {
    pub(super) fn run<P: Problem>(&self) -> Result<u8, Failure> {
        let (name, source) = input::open(&self.file)?;
        let mut bytes = Vec::new();
        source
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| InputError::io(&name, &error))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Failure::Usage(format!(
                "{name} is past the limit of 16 MiB for a judge's file"
            )));
        }
        let mut audit = Audit::new(&name, &bytes);
        audit.check_bytes(&bytes);
        let cases = audit.check_cases::<P>(&bytes);
        if audit.count == 0 {
            say(format_args!("valid: {}", counted(cases, "case")));
            return Ok(0);
        }
        audit.found.sort_by_key(InputError::position);
        audit.found.iter().for_each(|violation| say(violation.styled() + "\n"));
        let shown = if audit.count > MAX_SHOWN {
            format!(", of which {MAX_SHOWN} are shown")
        } else {
            String::new()
        };
        say(format_args!("not valid: {}{shown}", counted(audit.count, "violation")));
        Ok(3)
    }
}

struct Audit<'a> {
    name: &'a str,
    /// The lines as the reader sees them.
    lines: Vec<Box<[u8]>>,
    found: Vec<InputError>,
    count: usize,
}

impl<'a> Audit<'a> {
    fn new(name: &'a str, bytes: &[u8]) -> Self {
        let mut input = Input::new(name, bytes);
        let lines =
            std::iter::from_fn(|| input.next_line().unwrap_or(false).then(|| input.line().into()))
                .collect();
        Self { name, lines, found: Vec::new(), count: 0 }
    }

    fn add(&mut self, violation: impl FnOnce(&Self) -> InputError) {
        self.count += 1;
        if self.count <= MAX_SHOWN {
            self.found.push(violation(self));
        }
    }

    /// Adds a violation in the line at `index`, counted from 0.
    fn add_at(&mut self, index: usize, span: Span, cause: impl Into<String>) {
        self.add(|audit| {
            let text = audit.lines.get(index).map_or(&[][..], |line| line);
            InputError::at(ErrorKind::Malformed, audit.name, index + 1, text, span, cause.into())
        });
    }

    /// Finds what decoding would hide.
    fn check_bytes(&mut self, bytes: &[u8]) {
        if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
            return self.add_at(0, 0..0, "the file is UTF-16; the judge's are plain ASCII");
        }
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if let Some(at) = line.iter().position(|&byte| !byte.is_ascii() || byte == 0x1a) {
                let is_mark = line[at..].starts_with("\u{feff}".as_bytes());
                self.add_at(
                    index,
                    at..at,
                    if is_mark {
                        "a byte-order mark"
                    } else {
                        "a character that is not plain ASCII"
                    },
                );
            }
            if let Some(at) = line.iter().position(|&byte| byte == b'\r') {
                self.add_at(index, at..at, "a carriage return; the judge's lines end in LF alone");
            }
            if !line.ends_with(b"\n") {
                self.add_at(index, line.len()..line.len(), "the last line has no line end");
            }
        }
    }

    /// Checks every case, and returns their number.
    fn check_cases<P: Problem>(&mut self, bytes: &[u8]) -> usize {
        let problem = P::default();
        let mut cases = Cases::new(Input::new(self.name, bytes), problem.reader());
        cases.input.take_tolerated();
        let mut checked = 0;
        loop {
            let read = cases.read();
            let damage = cases.input.take_tolerated();
            let is_whole = damage.is_empty();
            for error in damage {
                self.add(|_| error);
            }
            let maze = match read {
                Ok(Some(maze)) => maze,
                Ok(None) => break,
                Err(error) => {
                    self.add(|_| error);
                    return cases.count();
                }
            };
            let (start, end) = (cases.input.case_line() - 1, cases.input.line_number());
            self.expect_nothing(checked..start);
            if cases.count() == 2 && !P::JUDGE.many_cases {
                self.add_at(start, 0..0, "a second case; the judge has one a file");
            }
            if is_whole {
                self.expect(start.max(checked)..end, &maze.to_string());
                for violation in violations::<P>(&maze) {
                    let (line, column) =
                        violation.cell.map_or((0, 0), |cell| P::locate(&maze, cell));
                    self.add_at((start + line).min(end - 1), column..column + 1, violation.message);
                }
            }
            checked = end;
        }
        self.expect_ending(checked, P::JUDGE.terminator);
        cases.count()
    }

    fn expect_ending(&mut self, from: usize, terminator: &str) {
        let end = self.lines.len();
        if terminator.is_empty() {
            return self.expect_nothing(from..end);
        }
        let is_terminator = |&index: &usize| {
            Input::split(&self.lines[index]).eq(Input::split(terminator.as_bytes()))
        };
        if let Some(index) = (from..end).find(is_terminator) {
            self.expect_nothing(from..index);
            self.expect(index..index + 1, terminator);
            self.expect_nothing(index + 1..end);
        } else {
            self.add_at(end, 0..0, format!("the final line `{terminator}` is missing"));
        }
    }

    fn expect_nothing(&mut self, lines: Span) {
        for index in lines {
            let text = &self.lines[index];
            let what = if text.trim_ascii().is_empty() { "a blank line" } else { "text" };
            self.add_at(index, 0..text.len(), format!("{what} that the format does not have"));
        }
    }

    /// Holds `lines` to the exact text `due`.
    fn expect(&mut self, lines: Span, due: &str) {
        let (start, due_count) = (lines.start, due.lines().count());
        let mut lines = lines.collect_vec();
        if lines.len() > due_count {
            for index in lines
                .extract_if(.., |index| self.lines[*index].trim_ascii().is_empty())
                .collect_vec()
            {
                self.expect_nothing(index..index + 1);
            }
        }
        if lines.len() != due_count {
            let first = due.lines().next().unwrap_or_default();
            let cause =
                format!("the case is due on {due_count} lines of its own, starting with `{first}`");
            return self.add_at(start.min(self.lines.len() - 1), 0..0, cause);
        }
        for (index, due) in lines.into_iter().zip(due.lines()) {
            let text = &self.lines[index];
            let same = text.iter().zip(due.bytes()).take_while(|&(&a, b)| a == b).count();
            let cause = match (&text[same..], &due[same..]) {
                ([], "") => continue,
                (extra, "") if extra.trim_ascii().is_empty() => "trailing white space".to_owned(),
                ([], lost) if lost.trim().is_empty() => {
                    "the row has lost its trailing spaces".to_owned()
                }
                _ => format!("not the judge's exact format, in which this line is `{due:.80}`"),
            };
            self.add_at(index, same..text.len(), cause);
        }
    }
}
