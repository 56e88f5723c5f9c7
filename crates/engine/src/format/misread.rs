//! Mistakes in reading: the maze that a careless program sees in place of the one that it is given.

use std::fmt;

use itertools::Itertools;

use crate::format::{GridMaze, declaration::Role, items::NumberRange};

/// Up to this many marks of one group, or kinds of floor, are each taken to have a meaning of its own.
const FEW: usize = 4;

/// What a program gets wrong about the maze itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Misreading {
    /// The program takes the header's number of this name for one more.
    OneMore(&'static str),
    /// The program takes the header's number of this name for one less.
    OneLess(&'static str),
    /// The program takes these characters for floor.
    Ignores(String),
    /// The program keeps one cell for this mark, where there may be several: the first, or else the last.
    SeesOnlyOne { mark: char, is_first: bool },
}

impl fmt::Display for Misreading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneMore(name) => write!(f, "taking {name} for one more"),
            Self::OneLess(name) => write!(f, "taking {name} for one less"),
            Self::Ignores(marks) => write!(f, "taking `{marks}` for plain floor"),
            Self::SeesOnlyOne { mark, is_first } => write!(
                f,
                "seeing only one `{mark}`, the {}",
                if *is_first { "first" } else { "last" }
            ),
        }
    }
}

#[doc(hidden)]
impl GridMaze {
    /// The misreadings that may change this maze.
    pub fn misreadings(&self) -> Vec<Misreading> {
        let format = self.format;
        let mut found = Vec::new();
        for NumberRange { name, .. } in format.header.numbers() {
            found.extend([Misreading::OneLess(name), Misreading::OneMore(name)]);
        }
        let mut singles = Vec::new();
        for group in format.optional.iter().filter(|group| !group.is_empty()) {
            if group.len() > 1 {
                found.push(Misreading::Ignores((*group).to_owned()));
            }
            // Of a long run of letters, programs leave out the last.
            singles.extend(group.chars().rev().take(if group.len() <= FEW { FEW } else { 1 }));
        }
        let mut kinds = format.symbols(&[Role::AtLeastOne]);
        let rough_floors = &format.floors()[1..];
        if rough_floors.len() <= FEW && !format.has_amounts() {
            kinds.extend(rough_floors);
        }
        singles.extend(kinds.into_iter().filter_map(|kind| format.text(kind).parse::<char>().ok()));
        for mark in singles {
            let count = self.cells_with(format.value(mark)).take(2).count();
            found.extend((count > 0).then(|| Misreading::Ignores(mark.into())));
            if count > 1 && format.is_mark(format.value(mark)) {
                found.extend(
                    [true, false].map(|is_first| Misreading::SeesOnlyOne { mark, is_first }),
                );
            }
        }
        found
    }

    /// The maze as misread, if that is still one of its format.
    pub(crate) fn misread(&self, misreading: &Misreading) -> Option<Self> {
        let format = self.format;
        let mut maze = self.clone();
        match *misreading {
            Misreading::OneMore(name) | Misreading::OneLess(name) => {
                let slip = if matches!(misreading, Misreading::OneMore(_)) { 1 } else { -1 };
                let (place, NumberRange { least, most, .. }) = self.header.find_number(name);
                let number = self.header.numbers[place].checked_add_signed(slip)?;
                maze.header.numbers[place] =
                    Some(number).filter(|it| (least..=most).contains(it))?;
            }
            Misreading::Ignores(ref marks) => {
                maze = self.without_marks(&marks.chars().map(|it| format.value(it)).collect_vec());
            }
            Misreading::SeesOnlyOne { mark, is_first } => {
                let mark = format.value(mark);
                let mut cells = self.cells_with(mark);
                maze = self.without_marks(&[mark]);
                if let Some(seen) = if is_first { cells.next() } else { cells.last() } {
                    maze.cells[seen] = mark;
                }
            }
        }
        maze.has_its_marks().then_some(maze)
    }
}
