//! The ways to draw a maze. The top row decides which one a drawing is in.

use std::borrow::Cow;

use wayout_input::is_title;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `+-+-+`, or with `o` for the posts.
    Judge,
    /// `+--+--+` or `+---+---+`, with the width of a cell.
    Wide(usize),
    /// `#####`: a `#` or a `█` for each post and each fence.
    Blocks,
    /// `##########`: blocks with every character twice, which looks square.
    DoubleBlocks,
}

/// The two kinds of line of a drawing, which take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Posts,
    Cells,
}

pub const BLOCK: u8 = b'#';
pub const FULL_BLOCK: &str = "█";

pub fn is_post(mark: u8) -> bool {
    mark == b'+' || mark == b'o'
}

/// What a solved maze has in the cells of its path.
pub fn is_path(mark: u8) -> bool {
    mark == b'*' || mark == b'.'
}

/// Whether `mark` has a meaning in some dialect.
pub fn is_known(mark: u8) -> bool {
    b" -|GS#".contains(&mark) || is_post(mark) || is_path(mark)
}

/// A line with a byte for each mark: a `█` becomes a `#`.
pub fn marks(line: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(line) {
        Ok(text) if !text.is_ascii() => text.replace(FULL_BLOCK, "#").into_bytes().into(),
        _ => line.into(),
    }
}

/// The dialect and the shape of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub dialect: Dialect,
    pub indent: usize,
    pub columns: usize,
}

impl Style {
    /// The style of a drawing that begins with `line`, unless none does.
    pub fn of_top_row(line: &[u8]) -> Option<Self> {
        let line = marks(line);
        let row = line.trim_ascii();
        let dialect = if row_with_posts(row) == Some(Row::Posts) {
            match row[1..].iter().position(|&mark| is_post(mark)) {
                Some(width @ 2..) => Dialect::Wide(width.min(3)),
                _ => Dialect::Judge,
            }
        } else if row.len() < 3 || row.iter().any(|&mark| mark != BLOCK && mark != b' ') {
            return None;
        } else if row.len() % 4 == 2 {
            Dialect::DoubleBlocks
        } else {
            Dialect::Blocks
        };
        let past_first_post = row.len() - dialect.post_width();
        Some(Self {
            dialect,
            indent: line.len() - line.trim_ascii_start().len(),
            columns: past_first_post.div_ceil(dialect.pitch()).max(1),
        })
    }

    /// The marks in a whole row, indentation included.
    #[inline]
    pub fn end(self) -> usize {
        self.indent + self.columns * self.dialect.pitch() + self.dialect.post_width()
    }

    /// What kind of row `line` looks like, or `None` if it is no part of such a drawing.
    #[inline]
    pub fn row(self, line: &[u8]) -> Option<Row> {
        if !self.dialect.has_blocks() {
            return row_with_posts(line);
        }
        // Only a row of posts has blocks between two posts. One with none is taken for cells.
        let marks = marks(line);
        let mut insides = marks
            .iter()
            .skip(self.indent + self.dialect.post_width())
            .step_by(self.dialect.pitch());
        let has_a_word =
            marks.array_windows().any(|pair: &[u8; 2]| pair.iter().all(|mark| !is_known(*mark)));
        if has_a_word && is_title(&marks) {
            None
        } else if insides.any(|&mark| mark == BLOCK) {
            Some(Row::Posts)
        } else {
            let has_only_cells =
                marks.trim_ascii().iter().all(|&mark| b" GS".contains(&mark) || is_path(mark));
            (marks.contains(&BLOCK) || has_only_cells && !is_title(&marks)).then_some(Row::Cells)
        }
    }

    /// Whether `line` has a block at every post and nothing else.
    pub fn is_either_row(self, line: &[u8]) -> bool {
        let (marks, dialect) = (marks(line), self.dialect);
        let due = |at: usize| match at.checked_sub(self.indent) {
            Some(at) => at % dialect.pitch() < dialect.post_width(),
            None => false,
        };
        let marks = marks.trim_ascii_end();
        let is_as_due = |(at, &mark): (usize, &u8)| {
            if due(at) { mark == BLOCK } else { mark.is_ascii_whitespace() }
        };
        dialect.has_blocks() && marks.len() == self.end() && marks.iter().enumerate().all(is_as_due)
    }
}

impl Dialect {
    pub fn has_blocks(self) -> bool {
        matches!(self, Self::Blocks | Self::DoubleBlocks)
    }

    #[inline]
    pub fn post_width(self) -> usize {
        if self == Self::DoubleBlocks { 2 } else { 1 }
    }

    #[inline]
    pub fn cell_width(self) -> usize {
        match self {
            Self::Judge | Self::Blocks => 1,
            Self::DoubleBlocks => 2,
            Self::Wide(width) => width,
        }
    }

    /// How many marks there are from one post to the next.
    #[inline]
    fn pitch(self) -> usize {
        self.post_width() + self.cell_width()
    }
}

/// What a line of a drawing with `+` or `o` for posts is, going by its first marks.
#[inline]
pub fn row_with_posts(line: &[u8]) -> Option<Row> {
    match line.trim_ascii() {
        [b'+', ..] | [b'o', b'-', ..] | [b'o', b' ', b' ' | b'o', ..] => Some(Row::Posts),
        [b'|', ..]
        | [b'G' | b'S' | b'*' | b'.']
        | [b'G' | b'S' | b'*' | b'.', b'|', ..]
        | [b'G' | b'S' | b'*' | b'.', b' ', b' ' | b'|' | b'G' | b'S' | b'*' | b'.', ..] => {
            Some(Row::Cells)
        }
        _ => None,
    }
}
