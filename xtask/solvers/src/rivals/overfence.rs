//! Rivals for overfence.

use std::{collections::VecDeque, io::BufRead};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::list::Rival;
use crate::reference::overfence::TextDrawing;

const VISITED: u8 = 16;

pub fn answer(rival: Rival, text: &str) -> Result<u32> {
    if rival == Rival::OverfenceFirstGap {
        return baseline(with_first_gap_only(text).as_bytes());
    }
    let steps = baseline(text.as_bytes())?;
    Ok(match rival {
        Rival::OverfenceSmallCounter => steps.min(127),
        Rival::OverfenceSmallInfinity => steps.min(3700),
        Rival::OverfenceBaseline => steps,
        _ => {
            ensure!(text.lines().skip(1).count() <= 200, "the rows overflowed");
            steps
        }
    })
}

fn with_first_gap_only(text: &str) -> String {
    let TextDrawing(mut rows) = TextDrawing::read(text);
    let (last_row, last_column) = (rows.len() - 1, rows[0].len() - 1);
    let gaps = (0..=last_row)
        .cartesian_product(0..=last_column)
        .filter(|(row, column)| row % last_row == 0 || column % last_column == 0)
        .filter(|&(row, column)| rows[row][column] == b' ');
    for (row, column) in gaps.skip(1).collect_vec() {
        rows[row][column] = b'|';
    }
    let drawing = String::from_utf8_lossy(&rows.join(&b'\n')).into_owned();
    format!("{} {}\n{drawing}\n", last_column / 2, last_row / 2)
}

/// As a competent programmer would write it: buffered lines, a byte a cell, and a queue.
pub fn baseline(mut input: impl BufRead) -> Result<u32> {
    let mut header = String::new();
    input.read_line(&mut header)?;
    let (columns, rows): (usize, usize) =
        header.split_whitespace().flat_map(str::parse).collect_tuple().context("no header")?;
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
        for (side, offset) in [(1, -1), (2, -(columns as isize)), (4, 1), (8, columns as isize)] {
            let next = (cell as usize).wrapping_add_signed(offset);
            if sides & side != 0 && open[next] & VISITED == 0 {
                open[next] |= VISITED;
                queue.push_back((next as u32, steps + 1));
            }
        }
    }
    Ok(worst)
}
