//! Every cell where the walker may still be, command by command.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use wayout_core::{Cell, Grid};
use wayout_harness::{Floor, Picture, Piece, Spot};

use crate::{Board, Word, replay};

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

/// The walker who starts at `followed` leaves a trail.
fn play(board: &Board, word: Option<&Word>, followed: Option<Cell>) -> Picture {
    let (size, flood) = (board.size(), board.flood());
    let mut picture = Picture::new(Grid::from_fn(size, |cell| match flood.distance(cell) {
        Some(0) => Floor::Exit,
        Some(_) => Floor::Open,
        None if board.is_free(cell) => Floor::Sealed,
        None => Floor::Blocked,
    }));
    let Some(word) = word else { return picture };

    let mut ghosts = board
        .starts()
        .map(|cell| (picture.add(Piece::Ghost, Spot::cell(cell)), cell))
        .collect_vec();
    picture.remark(format!("{} still inside", ghosts.len()));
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
        let mut taken = FixedBitSet::with_capacity(size.area());
        ghosts.retain_mut(|(ghost, cell)| {
            let next = board.step(*cell, command);
            if next != *cell {
                picture.shift(*ghost, Spot::cell(next));
                *cell = next;
            }
            let is_done = size.is_on_ring(next) || taken.put(size.index(next));
            done.extend(is_done.then_some(*ghost));
            !is_done
        });
        picture.remark(if ghosts.is_empty() {
            "all out".to_owned()
        } else {
            format!("{} still inside", ghosts.len())
        });
    }
    for (_, cell) in ghosts {
        picture.mark_fault(Spot::cell(cell));
    }
    picture
}
