//! The rows of one board.

use wayout_input::{Input, InputError, Span};

use crate::maze::{Alphabet, Board};

/// The ways to write a free and a blocked cell. A board keeps to one, since an `O` among digits is
/// more likely a mistyped zero than a wall.
const ALPHABETS: [Alphabet; 3] = [Alphabet::HDU, Alphabet::UVA, Alphabet::HASHES];

pub fn is_cell(byte: u8) -> bool {
    ALPHABETS.iter().any(|alphabet| alphabet.has(byte))
}

/// How a row is written.
#[derive(Clone, Copy)]
enum Spelling {
    /// `0110`, as the judge has it.
    OneWord,
    /// `0 1 1 0`, where every row above was on a line of its own. So the line's end is the row's end.
    SpacedLine,
    /// `0 1 1 0`, with perhaps more rows behind it.
    Spaced,
}

/// Reads `side` rows. A board in another alphabet than the `usual` one gets a note.
pub fn read_rows(input: &mut Input<'_>, side: usize, usual: Alphabet) -> Result<Board, InputError> {
    let mut cells = Cells { alphabets: ALPHABETS.to_vec(), free: Vec::with_capacity(side * side) };
    let mut has_a_row_a_line = true;
    for row in 0..side {
        has_a_row_a_line &= input.at_line_end();
        let Some(first) = input.word()? else {
            return Err(input.cut_off(format_args!("after {row} of {side} rows")));
        };
        let spelling = if first.len() > 1 {
            Spelling::OneWord
        } else if has_a_row_a_line && row > 0 {
            Spelling::SpacedLine
        } else {
            Spelling::Spaced
        };
        cells.take_row(input, first, spelling, side)?;
    }
    if !cells.alphabets.contains(&usual) {
        let [free, blocked] = cells.symbols();
        input.note("alphabet", input.case_line(), || {
            format!("read `{free}` as free and `{blocked}` as blocked")
        });
    }
    Ok(Board::from_fn(side, |cell| cells.free[cell.row * side + cell.column]))
}

struct Cells {
    /// The alphabets that fit every cell so far.
    alphabets: Vec<Alphabet>,
    free: Vec<bool>,
}

impl Cells {
    /// The free and the blocked cell of the likeliest alphabet.
    fn symbols(&self) -> [char; 2] {
        [self.alphabets[0].free, self.alphabets[0].blocked].map(char::from)
    }

    /// Takes the row that begins with the word `first`.
    fn take_row(
        &mut self,
        input: &mut Input<'_>,
        first: Span,
        spelling: Spelling,
        side: usize,
    ) -> Result<(), InputError> {
        let before = self.free.len();
        let wanted = match spelling {
            Spelling::OneWord => 0,
            Spelling::Spaced => side,
            Spelling::SpacedLine => usize::MAX,
        };
        let mut row = first.clone();
        self.take_word(input, first)?;
        while self.free.len() - before < wanted
            && let Some(word) = input.word_in_line()
        {
            row.end = word.end;
            self.take_word(input, word)?;
        }
        let found = self.free.len() - before;
        if found != side {
            let cells = if found == 1 { "cell" } else { "cells" };
            let error = input
                .malformed(row, format!("the row has {found} {cells} where {side} are expected"));
            input.refuse(
                error.help(format!("give each row {side} cells, or correct the board's size")),
            )?;
            self.free.resize(before + side, false);
        }
        Ok(())
    }

    fn take_word(&mut self, input: &mut Input<'_>, word: Span) -> Result<(), InputError> {
        let mut at = word.start;
        while at < word.end {
            let (byte, character) = (input.line()[at], input.character(at));
            at = character.end;
            if self.alphabets.iter().any(|alphabet| alphabet.has(byte)) {
                self.alphabets.retain(|alphabet| alphabet.has(byte));
            } else {
                let [free, blocked] = self.symbols();
                let error = input.malformed(
                    character.clone(),
                    format!("{} is not a cell", input.quote(character)),
                );
                input.refuse(error.help(format!(
                    "write `{free}` for a free cell and `{blocked}` for a blocked one"
                )))?;
            }
            self.free.push(byte == self.alphabets[0].free);
        }
        Ok(())
    }
}
