//! The relaxed maze, in which only the wall just pushed is out of place.

use wayout_core::{Direction, Size, Walls};

use crate::Maze;

/// Having entered a cell: which cell, heading which way, and whether by a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(u32);

impl State {
    #[inline]
    pub fn new(cell: usize, heading: Direction, pushed: bool) -> Self {
        Self((cell << 3 | usize::from(pushed) << 2 | heading.index()) as u32)
    }

    /// The index of the cell, in reading order.
    #[inline]
    pub fn cell(self) -> usize {
        self.0 as usize >> 3
    }

    #[inline]
    pub fn heading(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }

    #[inline]
    pub fn pushed(self) -> bool {
        self.0 & 4 != 0
    }
}

/// Sets of directions out of a cell, as wall codes.
#[derive(Clone, Copy)]
pub struct Ways {
    pub walks: u8,
    pub pushes: u8,
    pub gaps: u8,
}

pub struct Relaxed<'a> {
    pub size: Size,
    pub start: usize,
    walls: &'a [Walls],
    strides: [isize; 4],
}

impl<'a> Relaxed<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let size = maze.size();
        let strides = Direction::ALL.map(|direction| direction.stride(size.columns));
        Self {
            size,
            start: size.index(maze.start),
            walls: maze.walls.values(),
            strides,
        }
    }

    /// The ways out of `cell` with its walls as they were at the start.
    #[inline]
    pub fn ways_from(&self, cell: usize) -> Ways {
        self.ways(cell, 0, 0)
    }

    /// The ways on from `state`. Turning straight back is left out, as it enters a cell again.
    #[inline]
    pub fn ways_after(&self, state: State) -> Ways {
        let heading = state.heading();
        self.ways(
            state.cell(),
            u8::from(state.pushed()) * heading.bit(),
            heading.opposite().bit(),
        )
    }

    #[inline]
    fn ways(&self, cell: usize, new_wall: u8, banned: u8) -> Ways {
        let (open, outside) = (
            15 & !(self.walls[cell].code() | new_wall),
            self.outside(cell),
        );
        let far_walls = self.neighbours(cell, wayout_core::Walls::has);
        Ways {
            walks: open & !(outside | banned),
            pushes: 15 & !(open | far_walls | outside | banned),
            gaps: open & outside,
        }
    }

    /// The sides of `cell` that are on the border.
    #[inline]
    pub fn outside(&self, cell: usize) -> u8 {
        let columns = self.size.columns;
        let column = (cell as u32 % columns as u32) as usize;
        let on_border = [
            column == 0,
            cell < columns,
            column + 1 == columns,
            cell + columns >= self.walls.len(),
        ];
        Direction::ALL.into_iter().fold(0, |sides, side| {
            sides | u8::from(on_border[side.index()]) << side.index()
        })
    }

    /// The sides of `cell` whose neighbour passes `test`. For sides on the border it means nothing.
    #[inline]
    pub fn neighbours(&self, cell: usize, test: impl Fn(Walls, Direction) -> bool) -> u8 {
        Direction::ALL.into_iter().fold(0, |sides, side| {
            let walls = self.walls[self.next(cell, side).min(self.walls.len() - 1)];
            sides | u8::from(test(walls, side)) << side.index()
        })
    }

    pub fn walls(&self, cell: usize) -> Walls {
        self.walls[cell]
    }

    /// The next cell, which must exist.
    #[inline]
    pub fn next(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(self.strides[direction.index()])
    }

    /// The state after one of the walks or pushes in `ways` from `cell`.
    #[inline]
    pub fn take(&self, cell: usize, ways: Ways, direction: Direction) -> State {
        State::new(
            self.next(cell, direction),
            direction,
            ways.pushes & direction.bit() != 0,
        )
    }

    /// The states along a relaxed path, but for its step out.
    pub fn states(&self, path: &[Direction]) -> impl Iterator<Item = State> {
        let (mut cell, mut ways) = (self.start, self.ways_from(self.start));
        path[..path.len() - 1].iter().map(move |&direction| {
            let state = self.take(cell, ways, direction);
            (cell, ways) = (state.cell(), self.ways_after(state));
            state
        })
    }
}

/// The directions of a wall code, in the order W, N, E, S.
#[inline]
pub fn directions(mut code: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let direction = Direction::ALL.get(code.trailing_zeros() as usize)?;
        code &= code - 1;
        Some(*direction)
    })
}
