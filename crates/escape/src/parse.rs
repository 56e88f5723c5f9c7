//! Reading boards: the judge's `0` and `1`, and the `.`, `O` and `#` of its relatives.

use wayout_input::{Input, InputError, Reader, Span, each_case};

use crate::maze::{Alphabet, Board, MAX_SIZE};

/// The ways to write a free and a blocked cell. A board keeps to one, since an `O` among digits is
/// more likely a mistyped zero than a wall.
const ALPHABETS: [Alphabet; 3] = [Alphabet::HDU, Alphabet::UVA, Alphabet::HASHES];

/// The kind of note that says that an input was recognised as UVa 851's.
pub const COUNT_NOTE: &str = "count";

/// A board in another alphabet than the `usual` one is read too, with a note.
pub fn reader(usual: Alphabet) -> impl Reader<Board> {
    let mut is_first = true;
    each_case(is_row, move |input| {
        if std::mem::take(&mut is_first) && starts_with_count(input)? {
            input.note(COUNT_NOTE, input.line_number(), || {
                "read as the number of boards, as UVa 851 has it".into()
            });
            input.take_case_count()?;
        }
        read_board(input, usual)
    })
}

/// Whether a line is a row of cells, perhaps with one slip.
fn is_row(line: &[u8]) -> bool {
    let is_cell = |byte: u8| ALPHABETS.iter().any(|alphabet| alphabet.has(byte));
    Input::split(line)
        .flatten()
        .filter(|&&byte| !is_cell(byte))
        .count()
        <= 1
}

/// Whether the next words are two numbers and then a row of `.` and `O`.
fn starts_with_count(input: &mut Input<'_>) -> Result<bool, InputError> {
    let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit) && word[0] != b'0';
    let tests: [fn(&[u8]) -> bool; 3] = [is_number, is_number, |word| {
        word.iter().all(|cell| b".O".contains(cell))
    }];
    let mut passed = 0;
    let mut wants_more = |line: &[u8]| {
        Input::split(line).all(|word| {
            let passes = tests[passed](word);
            passed += usize::from(passes);
            passes && passed < tests.len()
        })
    };
    if wants_more(input.rest()) {
        input.peek_lines(|line, _| wants_more(line))?;
    }
    Ok(passed == tests.len())
}

fn read_board(input: &mut Input<'_>, usual: Alphabet) -> Result<Board, InputError> {
    if Input::split(input.rest())
        .next()
        .is_some_and(|word| word.len() > 1 && word[0] == b'0')
    {
        let word = input.word_in_line().unwrap_or_default();
        let error = input.malformed(word, "a size is due here, and this looks like a row");
        return Err(error.help("a board is N and then exactly N rows; check the size above"));
    }
    let side = input.size("the size", 1..=MAX_SIZE.rows)?;
    let mut cells = Cells {
        alphabets: ALPHABETS.to_vec(),
        free: Vec::new(),
    };
    let mut has_row_a_line = side > 1;
    for row in 0..side {
        has_row_a_line &= input.at_line_end();
        let first = input
            .word()?
            .ok_or_else(|| input.cut_off(format_args!("after {row} of {side} rows")))?;
        let mut end = first.end;
        cells.take(input, first.clone())?;
        // A row that starts with a single cell is written a cell a word.
        while first.len() == 1
            && (cells.free.len() < (row + 1) * side || (has_row_a_line && row > 0))
        {
            let Some(word) = input.word_in_line() else {
                break;
            };
            end = word.end;
            cells.take(input, word)?;
        }
        let found = cells.free.len() - row * side;
        if found != side {
            let cells = if found == 1 { "cell" } else { "cells" };
            let error = input.malformed(
                first.start..end,
                format!("the row has {found} {cells} where {side} are due"),
            );
            input.refuse(error.help(format!(
                "give each row {side} cells, or correct the board's size"
            )))?;
        }
        cells.free.resize((row + 1) * side, false);
    }
    if !cells.alphabets.contains(&usual) {
        let [free, blocked] = cells.symbols();
        input.note("alphabet", input.case_line(), || {
            format!("read `{free}` as free and `{blocked}` as blocked")
        });
    }
    Ok(Board::from_fn(side, |cell| {
        cells.free[cell.row * side + cell.column]
    }))
}

struct Cells {
    /// Those that fit every cell so far.
    alphabets: Vec<Alphabet>,
    free: Vec<bool>,
}

impl Cells {
    /// The free and the blocked cell of the likeliest alphabet.
    fn symbols(&self) -> [char; 2] {
        [self.alphabets[0].free, self.alphabets[0].blocked].map(char::from)
    }

    fn take(&mut self, input: &mut Input<'_>, word: Span) -> Result<(), InputError> {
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
