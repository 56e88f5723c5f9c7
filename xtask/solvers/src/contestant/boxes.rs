//! `boxes` as a contestant writes it, right or with one mistake.

use std::{cmp::Reverse, collections::BinaryHeap, fmt::Write};

use super::{Board, STEPS, Words};

pub fn answer(words: &mut Words<'_>, mistake: &str, output: &mut String) -> Option<()> {
    for case in 1.. {
        let (rows, columns) = (words.number().filter(|&rows| rows > 0)?, words.number()?);
        let moves = search(&words.board(rows, columns), mistake);
        writeln!(output, "Maze #{case}\n{}\n", moves.unwrap_or("Impossible.".into())).ok()?;
    }
    Some(())
}

fn search(board: &Board, mistake: &str) -> Option<String> {
    let open = |from, step| board.step(from, step).filter(|&to| board.cells[to] != b'#');
    let mut seen = vec![vec![false; board.cells.len()]; board.cells.len()];
    let start = (board.find(b'S'), board.find(b'B'), 0, String::new());
    let (mut queue, mut arrivals) = (BinaryHeap::from([Reverse(((0, 0), 0, start))]), 0);
    while let Some(Reverse((_, _, (walker, load, pushes, moves)))) = queue.pop() {
        if board.cells[load] == b'T' {
            return Some(moves);
        }
        let layer = if mistake == "cells-only" { 0 } else { load };
        if std::mem::replace(&mut seen[layer][walker], true) {
            continue;
        }
        for (step, letter) in STEPS.into_iter().zip("nswe".chars()) {
            let next = match (open(walker, step), open(load, step)) {
                (Some(to), _) if to != load => (to, load, pushes, format!("{moves}{letter}")),
                (Some(to), Some(beyond)) => {
                    let moves = format!("{moves}{}", letter.to_ascii_uppercase());
                    (to, beyond, pushes + 1, moves)
                }
                _ => continue,
            };
            let rank = match mistake {
                "fewest-moves" => (0, next.3.len()),
                "pushes-only" => (next.2, 0),
                _ => (next.2, next.3.len()),
            };
            arrivals += 1;
            queue.push(Reverse((rank, arrivals, next)));
        }
    }
    None
}
