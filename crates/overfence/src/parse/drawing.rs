//! One drawing, row by row, and where it ends.

use fearless_simd::Level;
use wayout_core::{Cell, Direction, Size};
use wayout_input::{ErrorKind, Input, InputError};

use super::{
    blanks::{Blanks, Readings, follow_both},
    dialect::{Dialect, Row, Style},
    pack::Packer,
    padding::Padding,
    translate::translate,
};
use crate::maze::{MAX_CELLS, MAX_SIZE, Maze};

pub struct Drawing {
    pub style: Style,
    packer: Packer,
    padding: Padding,
    blanks: Blanks,
    /// The refusal of a blank line that was taken for a row, should that leave too many gaps.
    doubt: Option<InputError>,
}

impl Drawing {
    /// Begins a drawing with the current line, which is its top row.
    pub fn start(input: &mut Input<'_>, style: Style) -> Result<Self, InputError> {
        refuse_past_limits(input, Size { columns: style.columns, rows: 1 })?;
        let mut drawing = Self {
            style,
            packer: Packer::new(Level::new(), style.columns),
            padding: Padding::default(),
            blanks: Blanks::default(),
            doubt: None,
        };
        drawing.take(input, Row::Posts)?;
        Ok(drawing)
    }

    pub fn size(&self) -> Size {
        self.packer.maze.size
    }

    /// Reads a row of cells and the posts below it. `rows` is how many are due, if that is known.
    pub fn read_row(
        &mut self,
        input: &mut Input<'_>,
        rows: Option<usize>,
    ) -> Result<(), InputError> {
        let done = self.size().rows;
        let cut_off = |input: &Input<'_>, lines| match rows {
            Some(rows) => {
                input.cut_off(format_args!("after {} of {} rows", 2 * done + lines, 2 * rows + 1))
            }
            None => input.cut_off("before the drawing's bottom row of posts"),
        };
        if !input.next_line()? {
            return Err(cut_off(input, 1));
        }
        if input.line().trim_ascii_end().is_empty() {
            if input.peek_line(|_, _| ())?.is_none() {
                return Err(cut_off(input, 1));
            }
            self.pass_unless_a_row(input, rows)?;
        }
        self.take(input, Row::Cells)?;
        if !input.seek_word()? {
            return Err(cut_off(input, 2));
        }
        self.take(input, Row::Posts)?;
        refuse_past_limits(input, Size { columns: self.style.columns, rows: done + 1 })?;
        let out_of_memory =
            |_| input.error(ErrorKind::TooLarge, 0..0, "the maze does not fit in memory");
        self.packer.commit().map_err(out_of_memory)
    }

    /// Moves on from the blank line in hand, unless it is a row of cells.
    fn pass_unless_a_row(
        &mut self,
        input: &mut Input<'_>,
        rows: Option<usize>,
    ) -> Result<(), InputError> {
        let Readings { as_row, as_stray } =
            self.blanks.readings(input, self.style, self.size().rows, rows)?;
        if as_stray && !as_row {
            self.blanks.strays += 1;
            input.seek_word()?;
            return Ok(());
        }
        self.blanks.rows += 1;
        let has_kept_its_spaces = input.line().len() >= self.style.end();
        if self.style.dialect.has_blocks()
            && self.doubt.is_none()
            && (!as_row || (rows.is_none() && !has_kept_its_spaces))
        {
            let cause = "this blank line may be a row with no fence, or only a blank line";
            let error = input
                .malformed(input.line_end(), cause)
                .help("put `W H` above the maze, and take out the blank lines that are not rows");
            if !as_row {
                return Err(error);
            }
            self.doubt = Some(error);
        }
        Ok(())
    }

    fn take(&mut self, input: &mut Input<'_>, kind: Row) -> Result<(), InputError> {
        let line = input.line();
        self.padding.see(line.get(self.style.indent..).unwrap_or_default());
        if !self.as_the_judge_has_it(line).is_some_and(|row| self.packer.take(kind, row)) {
            self.take_translated(input, kind)?;
        }
        input.finish_line();
        Ok(())
    }

    #[inline(never)]
    fn take_translated(&mut self, input: &mut Input<'_>, kind: Row) -> Result<(), InputError> {
        let translation = translate(input, self.style, kind)?;
        self.packer.take(kind, &translation.row);
        let row = self.size().rows;
        for column in translation.goals {
            self.packer.maze.goals.insert(Cell::new(row, column));
        }
        if translation.is_short {
            self.padding.pad(input, row, self.style.indent);
        }
        if translation.has_path {
            input.note("path", input.line_number(), || {
                "ignored the `*` or `.` that mark a path".into()
            });
        }
        Ok(())
    }

    /// The row in `line`, if it has the judge's dialect and length and only white space around it.
    #[inline]
    fn as_the_judge_has_it<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        if self.style.dialect != Dialect::Judge {
            return None;
        }
        let (head, tail) = line.split_at_checked(self.style.end())?;
        let (indent, row) = head.split_at(self.style.indent);
        (indent.trim_ascii().is_empty() && tail.trim_ascii().is_empty()).then_some(row)
    }

    /// Reads on for as long as the drawing does, with no header to say how long that is.
    pub fn read_to_end(&mut self, input: &mut Input<'_>) -> Result<(), InputError> {
        while self.size().rows == 0 || self.goes_on(input)? {
            self.read_row(input, None)?;
        }
        Ok(())
    }

    fn goes_on(&mut self, input: &mut Input<'_>) -> Result<bool, InputError> {
        let style = self.style;

        let is_damaged_row = |line: &[u8]| line.contains(&b'|');
        let look = |line: &[u8], blanks| {
            (style.row(line).or(is_damaged_row(line).then_some(Row::Cells)), blanks)
        };
        match input.peek_line(look)? {
            // Two blank lines part mazes, and the top row of the next may have no fence.
            Some((Some(Row::Cells), 2..))
                if input.peek_line(|line, _| style.is_either_row(line))? == Some(true) =>
            {
                Ok(follow_both(input, style, None)?.as_stray)
            }
            Some((Some(Row::Cells), _)) => Ok(true),
            Some((Some(Row::Posts), 1))
                if input.peek_line(|line, _| Style::of_top_row(line))? == Some(Some(style)) =>
            {
                self.blank_is_a_row(input)
            }
            _ => Ok(false),
        }
    }

    /// Whether a blank line between two rows of posts is a row of cells with no fence, and does not part two mazes. The
    /// reading that leaves each maze no more than two gaps wins.
    fn blank_is_a_row(&mut self, input: &mut Input<'_>) -> Result<bool, InputError> {
        let mut ahead = Vec::new();
        input.peek_lines(|line, blanks| {
            ahead.push((self.style.row(line), blanks));
            ahead.len() < 2
        })?;
        let is_top_row = matches!(ahead[..], [_, (Some(Row::Cells), _) | (Some(Row::Posts), 1)]);
        // A row that kept its spaces is as wide as the others.
        if !is_top_row || self.doubt.is_some() || input.next_line_length()? >= self.style.end() {
            return Ok(true);
        }
        let (below, elsewhere): (Vec<_>, Vec<_>) =
            self.packer.maze.gaps().partition(|gap| gap.1 == Direction::South);
        let could_end = below.len() + elsewhere.len() <= 2;
        let could_go_on = !below.is_empty() && elsewhere.is_empty();
        if could_end && !could_go_on {
            return Ok(false);
        }
        let error = input.malformed(
            input.line_end(),
            "the blank line below may be a row with no fence, or may part two mazes",
        );
        self.doubt =
            Some(error.help("put `W H` above each maze, or two blank lines between mazes"));
        Ok(true)
    }

    pub fn finish(self, input: &mut Input<'_>) -> Result<Maze, InputError> {
        if let Some(doubt) = self.doubt.filter(|_| self.packer.maze.gaps().nth(2).is_some()) {
            return Err(doubt);
        }
        self.padding.conclude(input, &self.packer.maze)?;
        Ok(self.packer.maze)
    }
}

#[inline]
pub fn refuse_past_limits(input: &Input<'_>, size: Size) -> Result<(), InputError> {
    if size.fits_in(MAX_SIZE) && size.area() <= MAX_CELLS {
        return Ok(());
    }
    let error = input.error(
        ErrorKind::TooLarge,
        0..input.line().len(),
        format!("a maze of {size} is past the size limit"),
    );
    Err(error.help(format!("the limits are {} cells a side and {MAX_CELLS} in all", MAX_SIZE.rows)))
}
