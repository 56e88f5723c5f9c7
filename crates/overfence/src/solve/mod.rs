//! The breadth-first search of [`plain`](crate::plain), arranged for 10⁸ cells. The queue is taken a
//! front at a time: all the cells at one distance.
//!
//! A way out can be walked in both directions, so the step at which the search first reaches a cell
//! is that cell's distance from the nearest, and the cells reached last are the worst.
//!
//! The search uses up the maze: visiting a cell clears its four bits, so it needs no memory but the
//! maze and its front. A [`wave()`] crosses the [`ground`] from the cells [`near`] a way out, and
//! [`prepare`] spares it work in open fields.

mod arrival;
mod ground;
mod near;
mod prepare;
mod wave;

use wayout_core::{Cell, Direction, Limits, NoWayOut};

use self::{
    arrival::{Arrival, Stored},
    ground::Ground,
    near::Near,
    wave::wave,
};
use crate::{Maze, maze::BAND};

/// The cell that is farthest from a way out; of several, always the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worst {
    /// The fewest steps from the cell to a goal, or out through a gap.
    pub steps: usize,
    /// Where the cell is.
    pub cell: Cell,
}

/// What to make of cells that reach no way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sealed {
    /// The maze has no answer.
    Refuse,
    /// The sealed cells do not count.
    Ignore,
}

/// The worst cell of `maze`. The search uses up the maze, so clone it to keep it.
pub fn solve(maze: Maze, sealed: Sealed) -> Result<Worst, NoWayOut> {
    solve_reporting(maze, sealed, &Limits::default())
}

pub(crate) fn solve_reporting(
    maze: Maze,
    sealed: Sealed,
    limits: &Limits,
) -> Result<Worst, NoWayOut> {
    let past_the_last = Arrival::new(BAND * maze.words.len(), Direction::West);
    if past_the_last.is_narrow() {
        search::<u32>(maze, sealed, limits)
    } else {
        search::<usize>(maze, sealed, limits)
    }
}

fn search<S: Stored>(mut maze: Maze, sealed: Sealed, limits: &Limits) -> Result<Worst, NoWayOut> {
    let near = Near::take_from(&mut maze);
    let nearest = match (near.at_one().next(), near.goals.iter().next()) {
        (Some(cell), _) => Worst { steps: 1, cell },
        (None, Some(cell)) => Worst { steps: 0, cell },
        (None, None) => return Err(NoWayOut::NoGap),
    };
    let first_front = near.arrivals_beyond::<S>(&maze);
    prepare::prepare(&mut maze);
    let ground = Ground::new(&mut maze, near.goals.iter().chain(near.at_one()));
    drop(near);
    let last = wave(ground, first_front, limits);

    if sealed == Sealed::Refuse
        && let Some(cell) = first_unvisited(&maze)
    {
        return Err(NoWayOut::Sealed(cell));
    }

    Ok(match last {
        Some(farthest) => Worst { steps: 1 + farthest.fronts, cell: maze.cell_at(farthest.place) },
        None => nearest,
    })
}

fn first_unvisited(maze: &Maze) -> Option<Cell> {
    let words = maze.words.iter().map(|&word| u64::from_le_bytes(word));
    let first = words.clone().position(|word| word != 0)?;
    let band = words.enumerate().skip(first).take(maze.size.columns).filter(|&(_, word)| word != 0);
    band.map(|(index, word)| maze.cell_at(BAND * index + word.trailing_zeros() as usize / 4)).min()
}

#[cfg(test)]
mod tests {
    use wayout_core::{Random, Size, carve};

    use super::*;

    /// Only a maze of a billion cells takes the wide path by itself.
    #[test]
    fn wide_arrivals_agree_with_a_plain_flood() {
        let mut walls = carve(&mut Random::new(1, 0), Size { columns: 70, rows: 50 });
        walls.set_wall(Cell::new(0, 3), Direction::North, false);
        let maze = Maze::from_walls(&walls);
        let steps_out = crate::distances(&maze);
        let worst = search::<usize>(maze.clone(), Sealed::Refuse, &Limits::default()).unwrap();
        assert_eq!(Some(worst.steps), steps_out.values().iter().flatten().copied().max());
        assert_eq!(Some(worst.steps), steps_out[worst.cell]);
    }
}
