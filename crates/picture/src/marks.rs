//! What stands or lies on the cells for a while: goals, labels, tokens and tints.

use std::{fmt::Display, ops::Range};

use itertools::{EitherOrBoth, Itertools};
use wayout_core::Cell;

/// What is on the cells at one moment. Each `name` is what the legend calls that kind of thing.
#[derive(Clone, Debug, Default)]
pub struct Frame(Vec<Mark>);

impl Frame {
    /// Marks a cell that is to be reached.
    pub fn goal(&mut self, cell: Cell, name: &'static str) {
        self.add(cell, Shape::Goal, name, String::new());
    }

    /// Colours a cell, as for fire or water.
    pub fn tint(&mut self, cell: Cell, name: &'static str) {
        self.add(cell, Shape::Tint, name, String::new());
    }

    /// Colours a cell by a number and writes that on it, as for a room or a day.
    pub fn number(&mut self, cell: Cell, number: impl Display, name: &'static str) {
        self.add(cell, Shape::Tint, name, number.to_string());
    }

    /// Writes a character or two on a cell, as for a key. With an empty `name` it is plain text,
    /// and not in the legend.
    pub fn label(&mut self, cell: Cell, text: impl Display, name: &'static str) {
        self.add(cell, Shape::Label, name, text.to_string());
    }

    /// Stands a thing on a cell, as for a box.
    pub fn token(&mut self, cell: Cell, name: &'static str) {
        self.add(cell, Shape::Token, name, String::new());
    }

    /// The cells that have something on them.
    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|mark| mark.cell)
    }

    fn add(&mut self, cell: Cell, shape: Shape, name: &'static str, text: String) {
        self.0.push(Mark { shape, cell, name, text });
    }
}

/// In the order in which they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    Goal,
    Tint,
    Label,
    Token,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub shape: Shape,
    pub cell: Cell,
    pub name: &'static str,
    pub text: String,
}

/// How one kind of mark is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub shape: Shape,
    /// Tells it from other kinds of the same shape. Plain text has none.
    pub variant: Option<usize>,
}

impl Look {
    /// Whether it lies under the trail.
    pub fn is_flat(self) -> bool {
        matches!(self.shape, Shape::Goal | Shape::Tint)
    }
}

/// A mark, and the steps after which it is seen.
#[derive(Clone, Debug)]
pub struct Stay {
    pub mark: Mark,
    pub look: Look,
    pub steps: Range<usize>,
}

/// The marks of all frames. One that stays from frame to frame is kept once.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub stays: Vec<Stay>,
    /// Those of the latest frame, in the order of their marks.
    current: Vec<usize>,
    /// The first stay of each named kind.
    firsts: Vec<usize>,
}

pub const FOR_GOOD: usize = usize::MAX;

impl Marks {
    pub fn set(&mut self, step: usize, Frame(mut marks): Frame) {
        marks.sort();
        marks.dedup();
        let (mut kept, mut gone, mut new) = (Vec::new(), Vec::new(), Vec::new());
        let order = |old: &&usize, mark: &Mark| self.stays[**old].mark.cmp(mark);
        for pair in self.current.iter().merge_join_by(marks, order) {
            match pair {
                EitherOrBoth::Both(&old, _) => kept.push(old),
                EitherOrBoth::Left(&old) => gone.push(old),
                EitherOrBoth::Right(mark) => {
                    kept.push(self.stays.len() + new.len());
                    new.push(mark);
                }
            }
        }
        self.current = kept;
        for old in gone {
            self.stays[old].steps.end = step;
        }
        for mark in new {
            let look = self.look_of(&mark);
            self.stays.push(Stay { mark, look, steps: step..FOR_GOOD });
        }
    }

    /// The look of a mark that is about to be added.
    fn look_of(&mut self, mark: &Mark) -> Look {
        let shape = mark.shape;
        if shape == Shape::Label && mark.name.is_empty() {
            return Look { shape, variant: None };
        }
        let mut variant = 0;
        for kind in self.kinds().filter(|kind| kind.look.shape == shape) {
            if kind.mark.name == mark.name {
                return kind.look;
            }
            variant += 1;
        }
        self.firsts.push(self.stays.len());
        Look { shape, variant: Some(variant) }
    }

    /// One example of each named kind.
    pub fn kinds(&self) -> impl Iterator<Item = &Stay> {
        self.firsts.iter().map(|&first| &self.stays[first])
    }

    /// Those that are seen after `step` steps, in the order in which they are painted.
    pub fn at(&self, step: usize) -> Vec<&Stay> {
        let seen = self.stays.iter().filter(|stay| stay.steps.contains(&step));
        seen.sorted_by_key(|stay| stay.look).collect()
    }

    /// Whether any comes or goes after the start.
    pub fn change(&self) -> bool {
        self.stays.iter().any(|stay| stay.steps != (0..FOR_GOOD))
    }
}
