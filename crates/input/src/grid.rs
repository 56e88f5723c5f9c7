//! The commonest kind of maze: a character a cell, and a row a line.

use itertools::Itertools;
use wayout_core::{Grid, Size};

use crate::{error::InputError, lines::Input};

impl Input<'_> {
    /// Reads the next case of the form `COLUMNS ROWS` and then the rows, or `None` at the end.
    ///
    /// Each cell is one of `symbols`, and the grid holds it as it was written.
    #[deprecated = "declare a `GridFormat`, whose reader takes more forms and explains more"]
    pub fn grid(&mut self, largest: Size, symbols: &[u8]) -> Result<Option<Grid<u8>>, InputError> {
        if !self.start_case(|line| line.trim_ascii().iter().all(|byte| symbols.contains(byte)))? {
            return Ok(None);
        }
        let columns = self.size("the number of columns", 1..=largest.columns)?;
        let rows = self.size("the number of rows", 1..=largest.rows)?;
        let mut cells = Vec::new();
        for row in 0..rows {
            let word = self
                .word()?
                .ok_or_else(|| self.cut_off(format_args!("after {row} of {rows} rows")))?;
            if let Some(at) = word.clone().find(|&at| !symbols.contains(&self.line()[at])) {
                let error = self.malformed(
                    self.character(at),
                    format!("{} is not a cell", self.quote(self.character(at))),
                );
                let symbols = symbols.iter().map(|&symbol| char::from(symbol)).join("` or `");
                self.refuse(error.help(format!("a cell is `{symbols}`")))?;
            } else if word.len() != columns {
                let error = self.malformed(
                    word.clone(),
                    format!("the row has {} cells where {columns} are due", word.len()),
                );
                self.refuse(
                    error.help("correct the row, or the size above: the columns come first"),
                )?;
            } else {
                cells.extend_from_slice(&self.line()[word]);
            }
            cells.resize((row + 1) * columns, symbols[0]);
        }
        Ok(Some(Grid::new(Size::new(columns, rows), cells)))
    }
}
