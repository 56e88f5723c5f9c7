//! Families of boards, and shrinking.

use itertools::iproduct;
use wayout_core::{Cell, Cut, Direction, Grid, Random, Size, carve};
use wayout_harness::Family;

use crate::Board;

pub const FAMILIES: &[Family<Board>] = &[
    Family::new("smallest", "boards with no inside, or a single cell", scattered).smallest(),
    Family::new("empty-answer", "no free inner cell: an empty list still has its separator", solid),
    Family::new("ties", "many shortest lists, of which only the first is right", nearly_empty),
    Family::new("open", "a third of the cells blocked: commands that do nothing", scattered),
    Family::new(
        "few-gaps",
        "a closed ring with one or two gaps: not every ring cell is a way out",
        few_gaps,
    ),
    Family::new(
        "long-answer",
        "corridors with one gap: short buffers and slow searches",
        corridors,
    ),
    Family::new("largest", "the largest size: small arrays and slow searches", scattered).largest(),
];

/// Blocks the cells that are sealed in, so that an answer exists.
fn solvable(board: &Board) -> Board {
    let flood = board.flood();
    Board::from_fn(board.size().rows, |cell| flood.distance(cell).is_some())
}

fn scattered(random: &mut Random, size: Size) -> Board {
    solvable(&Board::from_fn(size.rows, |_| !random.chance(30)))
}

fn nearly_empty(random: &mut Random, size: Size) -> Board {
    solvable(&Board::from_fn(size.rows, |_| !random.chance(8)))
}

fn solid(random: &mut Random, size: Size) -> Board {
    Board::from_fn(size.rows, |cell| size.is_on_ring(cell) && random.chance(50))
}

/// Closes the ring round `inside`, but for `count` gaps beside free cells.
fn with_gaps(random: &mut Random, inside: &Grid<bool>, count: usize) -> Board {
    let size = inside.size();
    let leads_in = |&(cell, side): &(Cell, Direction)| {
        size.step(cell, side.opposite()).is_some_and(|next| inside[next])
    };
    let gaps = random.sample(size.border().filter(leads_in).map(|(cell, _)| cell), count);
    solvable(&Board::from_fn(size.rows, |cell| inside[cell] || gaps.contains(&cell)))
}

fn few_gaps(random: &mut Random, size: Size) -> Board {
    let inside = Grid::from_fn(size, |cell| !size.is_on_ring(cell) && !random.chance(25));
    let count = 1 + random.below(2);
    with_gaps(random, &inside, count)
}

/// A carved maze, with its rooms on the odd rows and columns.
fn corridors(random: &mut Random, size: Size) -> Board {
    let side = ((size.rows - 1) / 2).max(1);
    let rooms = carve(random, Size::square(side));
    let inside = Grid::from_fn(size, |cell| {
        let room = Cell::new(cell.row.saturating_sub(1) / 2, cell.column.saturating_sub(1) / 2);
        !size.is_on_ring(cell)
            && match (cell.row % 2, cell.column % 2) {
                (1, 1) => true,
                (1, _) => {
                    !rooms[room].has(Direction::East)
                        || (cell.column + 2 == size.columns && random.chance(50))
                }
                (_, 1) => {
                    !rooms[room].has(Direction::South)
                        || (cell.row + 2 == size.rows && random.chance(50))
                }
                _ => false,
            }
    });
    with_gaps(random, &inside, 1)
}

/// The board with a cell or two turned from free to blocked, or back.
pub fn change(board: &Board, random: &mut Random) -> Board {
    let cells = [random.cell(board.size()), random.cell(board.size())];
    let turned = &cells[random.below(2)..];
    Board::from_fn(board.size().rows, |cell| board.is_free(cell) != turned.contains(&cell))
}

/// Simpler boards: first with a row and a column fewer, then with a cell freed.
pub fn shrink(board: &Board) -> impl Iterator<Item = Board> {
    let side = board.size().rows;
    let free = Grid::from_fn(board.size(), |cell| board.is_free(cell));
    let smaller =
        iproduct!(0..side, 0..side).filter(move |_| side > 1).map(move |(row, column)| {
            let kept = free.without(&Cut { rows: row..row + 1, columns: column..column + 1 });
            solvable(&Board::from_fn(side - 1, |cell| kept[cell]))
        });
    let blocked = board.size().cells().filter(|&cell| !board.is_free(cell));
    smaller.chain(
        blocked.map(move |freed| Board::from_fn(side, |cell| cell == freed || board.is_free(cell))),
    )
}
