//! Reading boards: a size and then the [`rows`], in the judge's `0` and `1` or in the `.`, `O` and `#`
//! of its relatives.

mod rows;

use wayout_input::{Input, InputError, Reader, each_case};

use self::rows::{is_cell, read_rows};
use crate::maze::{Alphabet, Board, MAX_SIZE};

/// The reader of boards. A board in another alphabet than the `usual` one is read too, with a note.
pub fn reader(usual: Alphabet) -> impl Reader<Board> {
    let mut is_first = true;
    each_case(is_row, move |input| {
        if std::mem::take(&mut is_first) && starts_with_count(input)? {
            input.take_guessed_count("read as the number of boards, as UVa 851 has it")?;
        }
        read_board(input, usual)
    })
}

fn read_board(input: &mut Input<'_>, usual: Alphabet) -> Result<Board, InputError> {
    refuse_row_for_size(input)?;
    let side = input.size("the size", 1..=MAX_SIZE.rows)?;
    let board = read_rows(input, side, usual)?;
    refuse_further_row(input, side)?;
    Ok(board)
}

/// Refuses a row after the last, which means that the size is wrong, and then the answer would be wrong too. A row such
/// as `101` is the size of the next board only if a long enough line follows it.
fn refuse_further_row(input: &mut Input<'_>, side: usize) -> Result<(), InputError> {
    let is_row = |line: &[u8]| cells_in(line) == Some(side) && !is_board_of_one_cell(line);
    if side == 1 || !input.at_line_end() || input.peek_past_case(is_row) != Some(true) {
        return Ok(());
    }
    let (mut size, mut is_size) = (None, false);
    input.peek_lines(|line, _| {
        if let Some(size) = size {
            is_size = 2 * line.len() >= size;
            return false;
        }
        let text = String::from_utf8_lossy(line.trim_ascii());
        size = text.parse().ok().filter(|&size| size <= MAX_SIZE.rows && !text.starts_with('0'));
        size.is_some()
    })?;
    if is_size {
        return Ok(());
    }
    input.seek_word()?;
    let cause = format!("a further row, where a board of {side} rows has ended");
    let error = input.malformed(0..input.line().len(), cause);
    Err(error.help("a board is N and then exactly N rows; check the size above"))
}

/// Refuses a row that stands where a size is due. Rows of digits can pass for sizes: `101` for a large board, and `1 0
/// 1 1` for two boards of one cell.
fn refuse_row_for_size(input: &mut Input<'_>) -> Result<(), InputError> {
    let is_whole_line = input.rest().len() == input.line().len();
    let is_top_row = match cells_in(input.rest()) {
        Some(cells @ 2..) if is_whole_line && !is_board_of_one_cell(input.rest()) => {
            input.peek_past_case(cells_in) == Some(Some(cells))
        }
        _ => false,
    };
    if is_top_row {
        let error = input.malformed(0..input.line().len(), "the size is missing: this is a row");
        return Err(error.help(
            "a board is N and then exactly N rows; put N above it, or check the size above",
        ));
    }
    if let Some([b'0', _, ..]) = { Input::split(input.rest()).next() } {
        let word = input.word_in_line().unwrap_or_default();
        let error = input.malformed(word, "a size is expected here, and this looks like a row");
        return Err(error.help("a board is N and then exactly N rows; check the size above"));
    }
    Ok(())
}

fn is_board_of_one_cell(line: &[u8]) -> bool {
    matches!(Input::split(line).collect::<Vec<_>>()[..], [b"1", [_]])
}

/// How many cells `line` has, if it has nothing else: all in one word, or each in its own.
fn cells_in(line: &[u8]) -> Option<usize> {
    let (mut cells, mut words) = (0, 0);
    for word in Input::split(line) {
        if !word.iter().all(|&byte| is_cell(byte)) {
            return None;
        }
        cells += word.len();
        words += 1;
    }
    (words == 1 || words == cells).then_some(cells)
}

/// Whether a line is a row of cells, perhaps with one slip.
fn is_row(line: &[u8]) -> bool {
    let slips = Input::split(line).flatten().filter(|&&byte| !is_cell(byte));
    slips.count() <= 1
}

/// Whether the next words are two numbers and then a row of `.` and `O`.
fn starts_with_count(input: &mut Input<'_>) -> Result<bool, InputError> {
    let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit) && word[0] != b'0';
    let tests: [fn(&[u8]) -> bool; 3] =
        [is_number, is_number, |word| word.iter().all(|cell| b".O".contains(cell))];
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
