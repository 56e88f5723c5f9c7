//! Short rows. An editor that strips trailing spaces leaves them, and padding undoes that. A web
//! page that collapses runs of spaces leaves them too, and then padding would make up a maze.

use itertools::Itertools;
use memchr::memmem;
use wayout_input::{Input, InputError};

use crate::Maze;

/// How many of the opened gaps the note names.
const NAMED: usize = 6;

#[derive(Default)]
pub struct Padding {
    has_double_space: bool,
    /// The line of the first short row, and the refusal that points at it.
    first: Option<(usize, InputError)>,
    ends_in_space: bool,
    /// The first few of the gaps that padding opened.
    named: Vec<String>,
    /// How many gaps padding opened.
    opened: usize,
}

impl Padding {
    /// Looks at a row, without its indentation.
    #[inline]
    pub fn see(&mut self, row: &[u8]) {
        self.has_double_space = self.has_double_space || memmem::find(row, b"  ").is_some();
    }

    /// Records that the current line, which is row `row` of cells, stops short.
    pub fn pad(&mut self, input: &Input<'_>, row: usize, indent: usize) {
        let text = input.line().get(indent..).unwrap_or_default();
        self.ends_in_space |= text.ends_with(b" ");
        self.first.get_or_insert_with(|| {
            let error = input.malformed(input.line_end(), "runs of spaces look collapsed, as a web page does it");
            let help = "copy the maze from the plain text or the page's source; if it is whole, pad the short rows with spaces";
            (input.line_number(), error.help(help))
        });
        for side in ["west", "east"].into_iter().skip(usize::from(!text.is_empty())) {
            self.opened += 1;
            if self.opened <= NAMED {
                self.named.push(format!("{side} of row {}", row + 1));
            }
        }
    }

    pub fn conclude(self, input: &mut Input<'_>, maze: &Maze) -> Result<(), InputError> {
        let Some((line, collapsed)) = self.first else {
            return Ok(());
        };
        if !self.has_double_space && (self.ends_in_space || maze.gaps().nth(2).is_some()) {
            return input.refuse(collapsed);
        }
        let more = (self.opened > NAMED).then(|| format!("and {} more", self.opened - NAMED));
        let gaps = self.named.into_iter().chain(more).join(", ");
        input.note("padded", line, || {
            format!("padded short rows with spaces, which opened these gaps: {gaps}")
        });
        Ok(())
    }
}
