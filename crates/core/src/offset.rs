//! Moves past the four directions: a king's and a knight's.

use std::fmt;

use crate::Direction;

/// A move by some rows and columns: a [`Direction`], a diagonal step or a knight's jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    down: i8,
    across: i8,
    letter: char,
    name: &'static str,
}

impl Direction {
    /// The steps to the eight neighbours, clockwise from west. A diagonal's letter is its digit on a numeric
    /// keypad: `7` is north-west.
    pub const EIGHT: [Offset; 8] = [
        Offset::of(Self::West),
        Offset::new(-1, -1, '7', "north-west"),
        Offset::of(Self::North),
        Offset::new(-1, 1, '9', "north-east"),
        Offset::of(Self::East),
        Offset::new(1, 1, '3', "south-east"),
        Offset::of(Self::South),
        Offset::new(1, -1, '1', "south-west"),
    ];

    /// A knight's moves, clockwise from west. Their letters are `F` to `M`, which no other move has.
    pub const KNIGHT: [Offset; 8] = [
        Offset::new(-1, -2, 'F', "west-north-west"),
        Offset::new(-2, -1, 'G', "north-north-west"),
        Offset::new(-2, 1, 'H', "north-north-east"),
        Offset::new(-1, 2, 'I', "east-north-east"),
        Offset::new(1, 2, 'J', "east-south-east"),
        Offset::new(2, 1, 'K', "south-south-east"),
        Offset::new(2, -1, 'L', "south-south-west"),
        Offset::new(1, -2, 'M', "west-south-west"),
    ];
}

impl Offset {
    const fn new(down: i8, across: i8, letter: char, name: &'static str) -> Self {
        Self { down, across, letter, name }
    }

    #[inline]
    const fn of(direction: Direction) -> Self {
        let (down, across) = direction.offset();
        Self::new(down as i8, across as i8, direction.letter(), direction.name())
    }

    /// What the move adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        (self.down as isize, self.across as isize)
    }

    /// The character that stands for the move.
    #[inline]
    pub const fn letter(self) -> char {
        self.letter
    }

    /// The move's point of the compass, such as `north-west`.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl From<Direction> for Offset {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::of(direction)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_name_says_where_its_move_leads() {
        let all = [Direction::EIGHT, Direction::KNIGHT].concat();
        for offset in &all {
            let count = |word| offset.name.matches(word).count() as isize;
            assert_eq!(
                offset.offset(),
                (count("south") - count("north"), count("east") - count("west"))
            );
        }
        assert_eq!(all.iter().map(|it| it.letter).collect::<HashSet<_>>().len(), 16);
        assert_eq!(all.iter().map(|it| it.offset()).collect::<HashSet<_>>().len(), 16);
    }
}
