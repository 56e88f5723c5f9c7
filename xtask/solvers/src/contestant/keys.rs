//! `keys` as a contestant writes it, right or with one mistake.

use std::{collections::VecDeque, fmt::Write};

use super::{Board, STEPS, Words};

pub fn answer(words: &mut Words<'_>, mistake: &str, output: &mut String) -> Option<()> {
    loop {
        let (rows, columns, deadline) = (words.number()?, words.number()?, words.number()?);
        let deadline = deadline + usize::from(mistake == "at-the-deadline");
        match search(&words.board(rows, columns), mistake) {
            Some(steps) if steps < deadline => writeln!(output, "{steps}").ok()?,
            _ => *output += "-1\n",
        }
    }
}

fn search(board: &Board, mistake: &str) -> Option<usize> {
    let start = board.find(b'@');
    let mut seen = vec![[false; 1024]; board.cells.len()];
    seen[start][0] = true;
    let mut queue = VecDeque::from([(start, 0_usize, 0)]);
    while let Some((cell, keys, steps)) = queue.pop_front() {
        if board.cells[cell] == b'^' {
            return Some(steps);
        }
        for next in STEPS.into_iter().filter_map(|step| board.step(cell, step)) {
            let keys = match board.cells[next] {
                b'*' => continue,
                b'@' if mistake == "start-is-wall" => continue,
                b'J' if mistake == "nine-doors" => keys,
                door @ b'A'..=b'J' if keys >> (door - b'A') & 1 == 0 => continue,
                key @ b'a'..=b'j' => keys | 1 << (key - b'a'),
                _ => keys,
            };
            let layer = match mistake {
                "cells-only" => 0,
                "counts-keys" => keys.count_ones() as usize,
                _ => keys,
            };
            if !std::mem::replace(&mut seen[next][layer], true) {
                queue.push_back((next, keys, steps + 1));
            }
        }
    }
    None
}
