//! A row in any dialect, turned into the judge's; and what is wrong with it if it cannot be.

use wayout_input::{Input, InputError};

use super::dialect::{BLOCK, Dialect, FULL_BLOCK, Row, Style, is_path, is_post, marks};

/// One row in the judge's form, padded with spaces.
pub struct Translation {
    pub row: Vec<u8>,
    /// The columns that have a `G`.
    pub goals: Vec<usize>,
    pub has_path: bool,
    /// Whether the line stopped before the end of the row.
    pub is_short: bool,
}

/// What stands at one place of the judge's row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Post,
    /// A fence, with the judge's mark for it, or a gap.
    Fence(u8),
    Inside,
}

#[derive(Clone, Copy)]
enum Fault {
    Tab,
    Unexpected(Part),
    HalfAFence,
    Outdented,
    TooLong,
}

/// Translates the current line.
pub fn translate(
    input: &mut Input<'_>,
    style: Style,
    kind: Row,
) -> Result<Translation, InputError> {
    let whole_line = marks(input.line());
    let line = whole_line.trim_ascii_end();
    let mut result = Translation {
        row: Vec::with_capacity(2 * style.columns + 1),
        goals: Vec::new(),
        has_path: false,
        is_short: whole_line.len() < style.end(),
    };
    // Only the first fault is kept, with the number of its mark, as the rest mostly follow from it.
    let mut first_fault = None;
    let (even, odd) = match kind {
        Row::Posts => (Part::Post, Part::Fence(b'-')),
        Row::Cells => (Part::Fence(b'|'), Part::Inside),
    };
    let start = line.len() - line.trim_ascii_start().len();
    if start < style.indent.min(line.len()) {
        first_fault = Some((Fault::Outdented, start));
    }
    let mut at = style.indent;
    for place in 0..=2 * style.columns {
        let (part, width) = match place % 2 {
            0 => (even, style.dialect.post_width()),
            _ => (odd, style.dialect.cell_width()),
        };
        result.row.push(if part == Part::Post { b'+' } else { b' ' });
        for offset in 0..width {
            let mark = line.get(at).copied().unwrap_or(b' ');
            if let Err(fault) = result.take(mark, part, offset, style.dialect) {
                first_fault.get_or_insert((fault, at));
            }
            at += 1;
        }
    }
    if line.len() > at {
        let extra = line.len() - line[at..].trim_ascii_start().len();
        first_fault.get_or_insert((Fault::TooLong, extra));
    }
    if let Some((fault, at)) = first_fault {
        input.refuse(fault.error(input, at, style))?;
    }
    Ok(result)
}

impl Translation {
    /// Takes a mark that stands `offset` into the last part of the row.
    #[inline]
    fn take(&mut self, mark: u8, part: Part, offset: usize, dialect: Dialect) -> Result<(), Fault> {
        let place = self.row.len() - 1;
        let is_solid = match part {
            _ if dialect.has_blocks() => mark == BLOCK,
            Part::Post => is_post(mark),
            Part::Fence(fence) => mark == fence,
            Part::Inside => false,
        };
        match part {
            Part::Post if is_solid => {}
            Part::Fence(fence) if is_solid || mark == b' ' => {
                let judges = if is_solid { fence } else { b' ' };
                if offset > 0 && self.row[place] != judges {
                    return Err(Fault::HalfAFence);
                }
                self.row[place] = judges;
            }
            Part::Inside if mark == b' ' || mark == b'S' => {}
            Part::Inside if mark == b'G' => self.goals.push(place / 2),
            Part::Inside if is_path(mark) => self.has_path = true,
            _ if mark == b'\t' => return Err(Fault::Tab),
            _ => return Err(Fault::Unexpected(part)),
        }
        Ok(())
    }
}

impl Fault {
    /// The error for this fault at mark number `at` of the current line.
    fn error(self, input: &Input<'_>, at: usize, style: Style) -> InputError {
        let line = input.line().trim_ascii_end();
        let mut byte = 0;
        for _ in 0..at {
            let is_full_block =
                line.get(byte..).is_some_and(|rest| rest.starts_with(FULL_BLOCK.as_bytes()));
            byte += if is_full_block { FULL_BLOCK.len() } else { 1 };
        }
        let (span, found) = if byte < line.len() {
            (input.character(byte), input.quote(input.character(byte)))
        } else {
            (line.len()..line.len(), "the row ends".to_owned())
        };
        let mark = marks(line).get(at).copied().unwrap_or(b' ');
        let line_up = "line the row up with the top row; if a web page collapsed its spaces, copy from the plain text";
        let (cause, help) = match self {
            Self::Tab => ("a tab hides how wide the gap is".to_owned(), "replace it with spaces"),
            Self::Unexpected(Part::Inside) if mark == b'|' || mark == BLOCK => {
                ("a fence where a cell should be".to_owned(), line_up)
            }
            Self::Unexpected(part) => {
                let help = match part {
                    _ if b" +-|#".contains(&mark) => line_up,
                    Part::Inside => "replace it with a space, or with `G` if the cell is a way out",
                    _ if is_path(mark) => {
                        "a path may be marked only inside cells, as here it could hide a fence"
                    }
                    _ => "correct the mark",
                };
                (format!("{found} where {} should be", part.name(style.dialect)), help)
            }
            Self::HalfAFence => {
                (format!("{found} where the rest of the fence or gap should be"), line_up)
            }
            Self::Outdented => {
                ("the row starts left of the top row".to_owned(), "indent every row alike")
            }
            Self::TooLong => {
                let length = style.end() - style.indent;
                (format!("the row is longer than the top row's {length} characters"), line_up)
            }
        };
        input.malformed(span, cause).help(help)
    }
}

impl Part {
    fn name(self, dialect: Dialect) -> String {
        match self {
            Self::Post if dialect.has_blocks() => "a post (a block)".to_owned(),
            Self::Post => "a post (`+`)".to_owned(),
            Self::Fence(_) if dialect.has_blocks() => "a block or a space".to_owned(),
            Self::Fence(fence) => format!("a fence (`{}`) or a space", char::from(fence)),
            Self::Inside => "a cell (a space, `G`, `S`, `*` or `.`)".to_owned(),
        }
    }
}
