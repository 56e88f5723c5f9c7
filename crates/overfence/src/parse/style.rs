//! Drawings in other styles, turned row by row into the judge's.

use wayout_input::{Input, InputError};

pub fn is_post(byte: u8) -> bool {
    byte == b'+' || byte == b'o'
}

/// What a line of a drawing is, going by its first mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Posts,
    Cells,
}

impl Row {
    /// `None` for a line that does not look like part of a drawing.
    #[inline]
    pub fn of(line: &[u8]) -> Option<Self> {
        match line.trim_ascii_start() {
            [b'+', ..] | [b'o', b'-', ..] | [b'o', b' ', b' ' | b'o', ..] => Some(Self::Posts),
            [b'|', ..]
            | [b'G' | b'S']
            | [b'G' | b'S', b' ', b' ' | b'|' | b'G' | b'S', ..]
            | [b'G' | b'S', b'|', ..] => Some(Self::Cells),
            _ => None,
        }
    }
}

/// The shape of a drawing, as its top row gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub indent: usize,
    /// From one post to the next: 2 for the judge.
    pub pitch: usize,
    pub columns: usize,
}

impl Style {
    pub fn of(top: &[u8]) -> Self {
        let row = top.trim_ascii();
        let pitch = row
            .iter()
            .skip(1)
            .position(|&byte| is_post(byte))
            .map_or(2, |gap| (gap + 1).clamp(2, 4));
        let columns = row.len().saturating_sub(1).div_ceil(pitch).max(1);
        Self {
            indent: top.len() - top.trim_ascii_start().len(),
            pitch,
            columns,
        }
    }

    /// The length of a whole row, indentation included.
    pub fn end(self) -> usize {
        self.indent + self.columns * self.pitch + 1
    }

    /// The row in `line`, if it has the judge's pitch and length and only white space around it.
    #[inline]
    pub fn exact(self, line: &[u8]) -> Option<&[u8]> {
        let (head, tail) = line.split_at_checked(self.end())?;
        let (indent, row) = head.split_at(self.indent);
        (self.pitch == 2 && indent.trim_ascii().is_empty() && tail.trim_ascii().is_empty())
            .then_some(row)
    }

    /// The current line in the judge's form, padded with spaces. Calls `goal` with each `G`'s column.
    pub fn narrow(
        self,
        input: &mut Input<'_>,
        kind: Row,
        mut goal: impl FnMut(usize),
    ) -> Result<Vec<u8>, InputError> {
        let length = input.line().trim_ascii_end().len();
        let mut row = vec![b' '; 2 * self.columns + 1];
        let mut has_fault = false;
        for at in 0..length.max(self.end()) {
            let byte = if at < length { input.line()[at] } else { b' ' };
            let fault = if at < self.indent || at >= self.end() {
                (!byte.is_ascii_whitespace()).then_some(if at < self.indent {
                    Fault::Outdented
                } else {
                    Fault::TooLong
                })
            } else {
                let (column, offset) = (
                    (at - self.indent) / self.pitch,
                    (at - self.indent) % self.pitch,
                );
                let slot = &mut row[2 * column + offset.min(1)];
                if (kind, byte) == (Row::Cells, b'G') && offset > 0 {
                    goal(column);
                }
                place(slot, kind, offset, byte).err()
            };
            // One fault a row, since the rest mostly follow from it.
            if let Some(fault) = fault.filter(|_| !has_fault) {
                has_fault = true;
                input.refuse(fault.error(input, at, length, self))?;
            }
        }
        Ok(row)
    }
}

/// Puts `byte`, which stands `offset` past a post, into its slot of the narrow row.
fn place(slot: &mut u8, kind: Row, offset: usize, byte: u8) -> Result<(), Fault> {
    if (kind, offset) == (Row::Posts, 0) {
        *slot = b'+';
    }
    match (kind, offset, byte) {
        (_, _, b'\t') => return Err(Fault::Tab),
        (Row::Posts, 0, _) if !is_post(byte) => return Err(Fault::Expected("a post (`+`)")),
        (Row::Posts, 1, b'-' | b' ') | (Row::Cells, 0, b'|' | b' ') => *slot = byte,
        (Row::Posts, 2.., b'-' | b' ') if byte != *slot => {
            return Err(Fault::Expected("the rest of the fence or gap"));
        }
        (Row::Posts, 0, _)
        | (Row::Posts, _, b'-' | b' ')
        | (Row::Cells, 1.., b' ' | b'G' | b'S') => {}
        (Row::Posts, ..) => return Err(Fault::Expected("a fence (`-`) or a space")),
        (Row::Cells, 0, _) => return Err(Fault::Expected("a fence (`|`) or a space")),
        (Row::Cells, _, b'|') => return Err(Fault::FenceInCell),
        (Row::Cells, ..) => return Err(Fault::Expected("a cell (a space, `G` or `S`)")),
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Fault {
    Tab,
    FenceInCell,
    Expected(&'static str),
    Outdented,
    TooLong,
}

impl Fault {
    fn error(self, input: &Input<'_>, at: usize, length: usize, style: Style) -> InputError {
        let span = if at < length {
            input.character(at)
        } else {
            length..length
        };
        let found = if at < length {
            input.quote(span.clone())
        } else {
            "the row ends".to_owned()
        };
        let line_up = "line the row up with the top row; if a web page collapsed its spaces, copy from the plain text";
        let (cause, help) = match self {
            Self::Tab => (
                "a tab hides how wide the gap is".to_owned(),
                "replace it with spaces",
            ),
            Self::FenceInCell => ("a fence where a cell should be".to_owned(), line_up),
            Self::Expected(due) => (format!("{found} where {due} should be"), line_up),
            Self::Outdented => (
                "the row starts left of the top row".to_owned(),
                "indent every row alike",
            ),
            Self::TooLong => (
                format!(
                    "the row is longer than the top row's {} characters",
                    style.end() - style.indent
                ),
                line_up,
            ),
        };
        input.malformed(span, cause).help(help)
    }
}
