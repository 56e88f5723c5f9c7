//! Overfence as a competent programmer would write it: buffered lines, a byte a cell, and a queue.

use std::{collections::VecDeque, io::BufRead};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

const VISITED: u8 = 16;

pub fn overfence(mut input: impl BufRead) -> Result<u32> {
    let mut header = String::new();
    input.read_line(&mut header)?;
    let (columns, rows): (usize, usize) = header
        .split_whitespace()
        .flat_map(str::parse)
        .collect_tuple()
        .context("no header")?;
    let mut read_row = |row: &mut Vec<u8>| {
        row.clear();
        input.read_until(b'\n', row)?;
        ensure!(row.len() > 2 * columns, "a short row");
        Ok(())
    };

    // The open sides of each cell: 1 west, 2 north, 4 east, 8 south.
    let mut open = Vec::with_capacity(columns * rows);
    let [mut above, mut middle, mut below] = [Vec::new(), Vec::new(), Vec::new()];
    read_row(&mut below)?;
    for _ in 0..rows {
        std::mem::swap(&mut above, &mut below);
        read_row(&mut middle)?;
        read_row(&mut below)?;
        let bit = |mark: u8, shift: u8| u8::from(mark == b' ') << shift;
        open.extend((0..columns).map(|column| {
            let x = 2 * column + 1;
            bit(middle[x - 1], 0) | bit(above[x], 1) | bit(middle[x + 1], 2) | bit(below[x], 3)
        }));
    }

    let mut queue = VecDeque::new();
    let ends = (0..columns).flat_map(|column| [(column, 2), ((rows - 1) * columns + column, 8)]);
    let sides = (0..rows).flat_map(|row| [(row * columns, 1), (row * columns + columns - 1, 4)]);
    for (cell, side) in ends.chain(sides) {
        if open[cell] & side != 0 {
            open[cell] = open[cell] & !side | VISITED;
            queue.push_back((cell as u32, 1));
        }
    }
    let mut worst = 0;
    while let Some((cell, steps)) = queue.pop_front() {
        worst = steps;
        let sides = open[cell as usize];
        for (side, offset) in [
            (1, -1),
            (2, -(columns as isize)),
            (4, 1),
            (8, columns as isize),
        ] {
            let next = (cell as usize).wrapping_add_signed(offset);
            if sides & side != 0 && open[next] & VISITED == 0 {
                open[next] |= VISITED;
                queue.push_back((next as u32, steps + 1));
            }
        }
    }
    Ok(worst)
}
