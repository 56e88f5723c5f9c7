//! Carving a perfect maze by a randomised depth-first search, which gives long and winding corridors.

use crate::{Direction, Grid, Random, Size, Walls};

/// A maze carved by depth-first search: closed all round, with one path between any two cells.
pub fn carve(random: &mut Random, size: Size) -> Grid<Walls> {
    let mut walls = Grid::filled(size, Walls::ALL);
    let mut cell = random.cell(size);
    let mut way_back = Vec::new();
    loop {
        let mut fresh = Direction::ALL;
        let mut count = 0;
        for side in Direction::ALL {
            fresh[count] = side;
            count +=
                usize::from(size.step(cell, side).is_some_and(|next| walls[next] == Walls::ALL));
        }
        let side = if count > 0 {
            let side = random.pick(&fresh[..count]);
            walls.set_wall(cell, side, false);
            way_back.push(side.opposite());
            Some(side)
        } else {
            way_back.pop()
        };
        match side.and_then(|side| size.step(cell, side)) {
            Some(next) => cell = next,
            None => return walls,
        }
    }
}
