//! The size of a maze, and the numbers, cells, words and list that are given with it.

use wayout_core::{Cell, Size};
use wayout_input::{Input, InputError};

use crate::format::{
    Entry, GridFormat,
    declaration::{List, Sides},
    items::Item,
};

/// What has been read of a case, apart from its size and its grid.
pub struct Givens {
    format: &'static GridFormat,
    pub header: Entry,
    pub entries: Vec<Entry>,
    list_length: usize,
}

impl Givens {
    pub fn new(format: &'static GridFormat) -> Self {
        Self { format, header: Entry::new(&format.header), entries: Vec::new(), list_length: 0 }
    }

    pub fn read(
        &mut self,
        input: &mut Input<'_>,
        items: &mut dyn Iterator<Item = Item>,
        size: Size,
    ) -> Result<(), InputError> {
        for item in items {
            match (item, &self.format.list) {
                (Item::ListLength, Some(list)) => {
                    self.list_length = input.number(list.length_name, list.least..=list.most)?;
                }
                (Item::List, Some(list)) => self.read_list(input, list, size)?,
                _ => read_value(input, item, size, &mut self.header)?,
            }
        }
        Ok(())
    }

    fn read_list(
        &mut self,
        input: &mut Input<'_>,
        list: &'static List,
        size: Size,
    ) -> Result<(), InputError> {
        let (noun, length) = (list.noun, self.list_length);
        for number in 1..=length {
            let opens_line = input.at_line_end();
            input.seek_word()?;
            let (line, mut entry) = (input.line_number(), Entry::new(&list.entry));
            for item in list.entry.iter() {
                read_value(input, item, size, &mut entry)
                    .map_err(|error| error.help(format!("this is {noun} {number} of {length}")))?;
            }
            // After a line with a number too few or too many, the entries would be misread.
            if input.line_number() > line && !(opens_line && input.at_line_end()) {
                let cause = format!(
                    "{noun} {number} runs on from line {line}, and shares a line with another"
                );
                let error = input.malformed(0..input.line().len() - input.rest().len(), cause);
                return Err(
                    error.help(format!("line {line} has a number or a word too few or too many"))
                );
            }
            self.entries.push(entry);
        }
        Ok(())
    }
}

/// Adds the value of `item` to `entry`, if it has one.
fn read_value(
    input: &mut Input<'_>,
    item: Item,
    size: Size,
    entry: &mut Entry,
) -> Result<(), InputError> {
    match item {
        Item::Number { name, least, most } => {
            entry.numbers.push(input.number(name, least as usize..=most as usize)? as u32);
        }
        Item::Word { name, choices } => entry.numbers.push(read_word(input, name, choices)?),
        Item::Cell { name, is_row_first, counted_from } => {
            entry.cells.push(read_cell(input, name, size, is_row_first, counted_from)?);
        }
        Item::LineEnd | Item::Grid | Item::ListLength | Item::List => {}
    }
    Ok(())
}

impl GridFormat {
    /// Whether a case begins with its size.
    pub(super) fn has_sides(&self) -> bool {
        self.states_size() && !self.is_fixed()
    }

    pub(super) fn read_size(&self, input: &mut Input<'_>) -> Result<Option<Size>, InputError> {
        let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit);
        let starts_with_number = Input::split(input.rest()).next().is_some_and(is_number);
        if self.has_sides() && !starts_with_number && self.looks_like_a_row(input.rest()) {
            let error = input.malformed(
                0..input.line().len(),
                "a size is expected here, and this looks like a row",
            );
            return Err(
                error.help(format!("begin each case with its size: {}", self.size_advice()))
            );
        }
        let most = self.max_size();
        let rows = |input: &mut Input<'_>| input.size("the number of rows", 1..=most.rows);
        let columns = |input: &mut Input<'_>| input.size("the number of columns", 1..=most.columns);
        Ok(match self.sides {
            Sides::RowsThenColumns => Some(Size { rows: rows(input)?, columns: columns(input)? }),
            Sides::ColumnsThenRows => Some(Size { columns: columns(input)?, rows: rows(input)? }),
            Sides::Square => Some(input.size("the size", 1..=most.rows).map(Size::square)?),
            Sides::Unstated => None,
            Sides::Fixed => Some(most),
        })
    }

    pub(super) fn size_advice(&self) -> &'static str {
        match self.sides {
            Sides::RowsThenColumns => "the rows come first, and then the columns",
            Sides::ColumnsThenRows => "the columns come first, and then the rows",
            Sides::Square => "a maze is N, and then N rows of N cells",
            Sides::Fixed => "every maze has the same size, and no header gives it",
            Sides::Unstated => "all rows are equally long, and a blank line ends a maze",
        }
    }
}

fn read_cell(
    input: &mut Input<'_>,
    name: &str,
    size: Size,
    is_row_first: bool,
    counted_from: usize,
) -> Result<Cell, InputError> {
    let mut read = |line: &str, count: usize| {
        let allowed = counted_from..=counted_from + count - 1;
        Ok(input.number(format_args!("the {line} of {name}"), allowed)? - counted_from)
    };
    Ok(if is_row_first {
        Cell { row: read("row", size.rows)?, column: read("column", size.columns)? }
    } else {
        Cell { column: read("column", size.columns)?, row: read("row", size.rows)? }
    })
}

fn read_word(input: &mut Input<'_>, name: &str, choices: &[&str]) -> Result<u32, InputError> {
    let span = input.word()?.ok_or_else(|| input.cut_off(format_args!("before {name}")))?;
    let word = &input.line()[span.clone()];
    let exact = choices.iter().position(|it| it.as_bytes() == word);
    let place =
        exact.or_else(|| choices.iter().position(|it| it.as_bytes().eq_ignore_ascii_case(word)));
    place.map(|place| place as u32).ok_or_else(|| {
        let cause = format!("{name} is expected here, and not {}", input.quote(span.clone()));
        input.malformed(span, cause).help(format!("give one of `{}`", choices.join("`, `")))
    })
}
