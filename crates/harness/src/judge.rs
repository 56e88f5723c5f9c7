//! What a problem's judge allows, and the families of mazes that probe it.

use std::{
    fmt::{Display, Write},
    time::Duration,
};

use wayout_core::{Cell, Limits, Outcome, Random, Size};

use crate::Problem;

/// A judge's limits on size, and how it lays out input and output.
///
/// Unless changed: any number of cases until the end of the file, one line an answer, and any
/// shortest answer is right.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub(crate) largest: Size,
    pub(crate) shape: Shape,
    pub(crate) many_cases: bool,
    pub(crate) terminator: &'static str,
    pub(crate) answers_are_blocks: bool,
    pub(crate) ties: Ties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    Square,
    Fixed,
}

/// Which of several shortest answers are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Ties {
    /// Any shortest answer
    Any,
    /// Only the first in the problem's order
    First,
}

impl Judge {
    /// Mazes of any size that fits in `largest`.
    pub const fn up_to(largest: Size) -> Self {
        Self {
            largest,
            shape: Shape::Any,
            many_cases: true,
            terminator: "",
            answers_are_blocks: false,
            ties: Ties::Any,
        }
    }

    /// Square mazes of up to `side` cells a side.
    pub const fn squares_up_to(side: usize) -> Self {
        Self { shape: Shape::Square, ..Self::up_to(Size::new(side, side)) }
    }

    /// Mazes of one size only.
    pub const fn exactly(size: Size) -> Self {
        Self { shape: Shape::Fixed, ..Self::up_to(size) }
    }

    /// A file holds a single case.
    pub const fn with_one_case(self) -> Self {
        Self { many_cases: false, ..self }
    }

    /// This line follows the last case.
    pub const fn with_terminator(self, terminator: &'static str) -> Self {
        Self { terminator, ..self }
    }

    /// An answer takes any number of lines, and a blank line parts it from the next.
    pub const fn with_block_answers(self) -> Self {
        Self { answers_are_blocks: true, ..self }
    }

    /// How ties are judged by default.
    pub const fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    pub(crate) fn allows(&self, size: Size) -> bool {
        match self.shape {
            Shape::Any => size.fits_in(self.largest),
            Shape::Square => size.fits_in(self.largest) && size.columns == size.rows,
            Shape::Fixed => size == self.largest,
        }
    }

    /// Every allowed size, those with fewer cells first.
    pub(crate) fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<_> =
            self.largest.and_smaller().filter(|&size| self.allows(size)).collect();
        sizes.sort_by_key(|size| size.area());
        sizes
    }

    /// The input file that holds `mazes`.
    pub(crate) fn file(&self, mazes: &[impl Display]) -> String {
        let mut text: String = mazes.iter().map(ToString::to_string).collect();
        text += &self.ending();
        text
    }

    /// What follows the last case of a file.
    pub(crate) fn ending(&self) -> String {
        self.terminator.lines().flat_map(|line| [line, "\n"]).collect()
    }

    /// Appends the answer to case number `case`, counted from 1, as the judge expects it.
    pub(crate) fn write_answer(&self, output: &mut String, case: usize, answer: &dyn Display) {
        if self.answers_are_blocks && case > 1 {
            output.push('\n');
        }
        let start = output.len();
        write!(output, "{answer}").expect("writing to a string cannot fail");
        if !self.answers_are_blocks || output.len() > start {
            output.push('\n');
        }
    }
}

/// A promise of the judge that a maze breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) cell: Option<Cell>,
    pub(crate) message: String,
}

impl Violation {
    /// A violation at `cell`, or of the maze as a whole.
    pub fn new(cell: Option<Cell>, message: impl Into<String>) -> Self {
        Self { cell, message: message.into() }
    }
}

/// A kind of maze, made to catch one kind of mistake.
#[derive(Debug)]
pub struct Family<M> {
    pub(crate) name: &'static str,
    pub(crate) catches: &'static str,
    make: fn(&mut Random, Size) -> M,
    extent: Extent,
}

#[derive(Clone, Copy, Debug)]
enum Extent {
    Any,
    Smallest,
    Largest,
}

impl<M> Family<M> {
    /// `make` is given any size, from 1×1 up, and is asked again if its maze has no answer. At the
    /// judge's sizes, the maze must keep the judge's other promises.
    pub const fn new(
        name: &'static str,
        catches: &'static str,
        make: fn(&mut Random, Size) -> M,
    ) -> Self {
        Self { name, catches, make, extent: Extent::Any }
    }

    /// Keeps to the three smallest sizes of the judge, unless a size is asked for.
    pub const fn smallest(self) -> Self {
        Self { extent: Extent::Smallest, ..self }
    }

    /// Keeps to the largest size on offer.
    pub const fn largest(self) -> Self {
        Self { extent: Extent::Largest, ..self }
    }

    /// A maze of one of `sizes`, which are in ascending order, unless none with an answer turns up.
    pub(crate) fn generate<P: Problem<Maze = M>>(
        &self,
        random: &mut Random,
        sizes: &[Size],
    ) -> Option<M>
    where
        M: Clone,
    {
        let sizes = match self.extent {
            Extent::Any => sizes,
            Extent::Smallest => &sizes[..sizes.len().min(3)],
            Extent::Largest => &sizes[sizes.len() - 1..],
        };
        let size = random.pick(sizes);
        // With no time at all a search stops after a fixed amount of work, so seeds still repeat.
        let glance = Limits::default().with_time(Duration::ZERO);
        let has_answer =
            |maze: &M| !matches!(P::default().solve(maze.clone(), &glance), Outcome::Impossible(_));
        std::iter::repeat_with(|| (self.make)(random, size)).take(1000).find(has_answer)
    }
}
