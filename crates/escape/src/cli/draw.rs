//! Every cell where the walker may still be, command by command.

use std::collections::HashMap;

use itertools::Itertools;
use wayout_core::{Cell, Grid};
use wayout_harness::{Floor, Picture, Piece, PieceId, Spot};

use crate::{Board, Word, replay};

/// The walkers who have met in one cell.
struct Ghost {
    piece: PieceId,
    cell: Cell,
    /// How many cells these walkers started from.
    starts: usize,
}

pub fn draw(board: &Board, word: Option<&Word>) -> Picture {
    let picture = play(board, word, None);
    // A replay of a word that is too long to draw would keep its refusal waiting.
    if !picture.is_too_long()
        && let Some(Err(stuck)) = word.map(|word| replay(board, word))
    {
        return play(board, word, Some(stuck.start));
    }
    picture
}

/// The picture of all walkers under `word`. The walker who starts at `followed` leaves a trail.
fn play(board: &Board, word: Option<&Word>, followed: Option<Cell>) -> Picture {
    let (size, flood) = (board.size(), board.flood());
    let mut picture = Picture::new(Grid::from_fn(size, |cell| match flood.distance(cell) {
        Some(0) => Floor::Exit,
        Some(_) => Floor::Open,
        None if board.is_free(cell) => Floor::Sealed,
        None => Floor::Blocked,
    }));
    let Some(word) = word else { return picture };

    let at_start =
        |cell| Ghost { piece: picture.add(Piece::Ghost, Spot::cell(cell)), cell, starts: 1 };
    let mut ghosts = board.starts().map(at_start).collect_vec();
    picture.remark(still_inside(&ghosts));
    // A ghost that gets out, or lands on another, stays for one frame so that it is seen to arrive.
    let mut done = Vec::new();
    let mut followed = followed.map(|start| (picture.add(Piece::Walker, Spot::cell(start)), start));
    picture.name_start("start of the walker");
    for &command in word.iter() {
        if picture.is_too_long() {
            break;
        }
        picture.step(command);
        if let Some((walker, cell)) = &mut followed {
            *cell = board.step(*cell, command);
            picture.shift(*walker, Spot::cell(*cell));
        }
        done.drain(..).for_each(|ghost| picture.remove(ghost));
        let mut places: HashMap<Cell, usize> = HashMap::new();
        for mut ghost in std::mem::take(&mut ghosts) {
            let next = board.step(ghost.cell, command);
            if next != ghost.cell {
                picture.shift(ghost.piece, Spot::cell(next));
                ghost.cell = next;
            }
            if size.is_on_ring(next) {
                done.push(ghost.piece);
            } else if let Some(&place) = places.get(&next) {
                ghosts[place].starts += ghost.starts;
                done.push(ghost.piece);
            } else {
                places.insert(next, ghosts.len());
                ghosts.push(ghost);
            }
        }
        picture.remark(still_inside(&ghosts));
    }
    for ghost in ghosts {
        picture.mark_fault(Spot::cell(ghost.cell));
    }
    picture
}

fn still_inside(ghosts: &[Ghost]) -> String {
    match ghosts.iter().map(|ghost| ghost.starts).sum() {
        0_usize => "all out".into(),
        1 => "1 start inside".into(),
        starts => format!("{starts} starts inside"),
    }
}
