//! A file's lines as the reader sees them, in no more memory than its text.

use std::{cell::Cell, ops::Index};

use wayout_input::{Input, InputError};

pub struct Lines {
    /// All the lines, each with an LF after it.
    text: Vec<u8>,
    pub count: usize,
    /// What ended the reading before the end of the file.
    pub error: Option<InputError>,
    /// The index and the start of the line that was last asked for. The next line that is asked for is seldom far from
    /// it.
    place: Cell<(usize, usize)>,
}

impl Lines {
    pub fn of(mut input: Input<'_>) -> Self {
        let mut text = Vec::new();
        let error = input.copy_lines(&mut text).err();
        Self { text, count: input.line_number(), error, place: Cell::default() }
    }
}

/// A line past the last is empty.
impl Index<usize> for Lines {
    type Output = [u8];

    fn index(&self, wanted: usize) -> &[u8] {
        if wanted >= self.count {
            return &[];
        }
        let is_end = |&byte: &u8| byte == b'\n';
        let line_at = |start: usize| self.text[start..].split(is_end).next().unwrap_or_default();
        let (mut index, mut start) = self.place.get();
        while index > wanted {
            start = self.text[..start - 1].iter().rposition(is_end).map_or(0, |end| end + 1);
            index -= 1;
        }
        while index < wanted {
            start += line_at(start).len() + 1;
            index += 1;
        }
        self.place.set((index, start));
        line_at(start)
    }
}
