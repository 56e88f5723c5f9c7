//! The examples as a contestant writes them, sharing no code with the harness.
//!
//! `contestant PROBLEM MISTAKE` answers standard input. The mistake `none` makes it right.

mod boxes;
mod fire;
mod keys;
mod patrol;

use std::{env, io, str::SplitAsciiWhitespace};

/// North, south, west and east, which is not the order of the examples.
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn number(&mut self) -> Option<usize> {
        self.0.next()?.parse().ok()
    }

    fn board(&mut self, rows: usize, columns: usize) -> Board {
        let bytes = self.0.by_ref().flat_map(str::bytes);
        Board { columns, cells: bytes.take(rows * columns).collect() }
    }
}

struct Board {
    columns: usize,
    cells: Vec<u8>,
}

impl Board {
    fn step(&self, from: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row = (from / self.columns).checked_add_signed(down)?;
        let column = (from % self.columns).checked_add_signed(right)?;
        Some(row * self.columns + column)
            .filter(|&to| column < self.columns && to < self.cells.len())
    }

    fn find(&self, symbol: u8) -> usize {
        self.cells.iter().position(|&it| it == symbol).unwrap()
    }
}

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let text = io::read_to_string(io::stdin()).unwrap();
    let (words, mistake) = (&mut Words(text.split_ascii_whitespace()), &arguments[2]);
    match arguments[1].as_str() {
        "boxes" => boxes::answer(words, mistake),
        "fire" => fire::answer(words, mistake),
        "keys" => keys::answer(words, mistake),
        _ => patrol::answer(words, mistake),
    };
}
