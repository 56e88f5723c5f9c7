//! `fire` as a contestant writes it, right or with one mistake.

use std::{collections::VecDeque, fmt::Write};

use super::{Board, STEPS, Words};

pub fn answer(words: &mut Words<'_>, mistake: &str, output: &mut String) -> Option<()> {
    for _ in 0..words.number()? {
        let (rows, columns) = (words.number()?, words.number()?);
        match search(&words.board(rows, columns), mistake) {
            Some(minutes) => writeln!(output, "{minutes}").ok()?,
            None => *output += "IMPOSSIBLE\n",
        }
    }
    Some(())
}

fn search(board: &Board, mistake: &str) -> Option<usize> {
    let never = if mistake == "small-infinity" { 100_000 } else { usize::MAX };
    let mut lit = vec![never; board.cells.len()];
    let fires = (0..lit.len()).filter(|&cell| board.cells[cell] == b'F');
    let most_fires = if mistake == "one-fire" { 1 } else { usize::MAX };
    let mut queue: VecDeque<_> = fires.take(most_fires).map(|cell| (cell, 0)).collect();
    while let Some((cell, minute)) = queue.pop_front() {
        if board.cells[cell] != b'#' && minute < lit[cell] {
            lit[cell] = minute;
            let around = STEPS.into_iter().filter_map(|step| board.step(cell, step));
            queue.extend(around.map(|next| (next, minute + 1)));
        }
    }

    let mut seen = vec![false; lit.len()];
    queue.push_back((board.find(b'J'), 0));
    while let Some((cell, minute)) = queue.pop_front() {
        let burns = minute > lit[cell] || (minute == lit[cell] && mistake != "ties-with-fire");
        if burns || board.cells[cell] == b'#' || std::mem::replace(&mut seen[cell], true) {
            continue;
        }
        for step in STEPS {
            match board.step(cell, step) {
                Some(next) => queue.push_back((next, minute + 1)),
                None => return Some(minute + 1),
            }
        }
    }
    None
}
