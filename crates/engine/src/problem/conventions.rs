//! What a problem's judge allows, and how it lays out its files. A [`Judge`](super::Judge) declares this.

use wayout_core::Size;
use wayout_input::Framing;

use super::template::Template;
use crate::format::GridFormat;

#[derive(Clone, Copy, Debug)]
pub struct Conventions {
    pub smallest: Size,
    pub largest: Size,
    /// The fewest cells that hold all the marks that a maze must have.
    pub least_cells: usize,
    pub shape: Shape,
    /// Whether tests use only some of the long sides. Among all sizes, nearly every one is large.
    pub skips_sides: bool,

    pub most_cases: usize,
    pub framing: Framing,
    pub case_spacing: Spacing,
    /// At USACO, the name of the files that a program opens.
    pub usaco_task: Option<&'static str>,

    /// The text before each answer.
    pub label: &'static str,
    pub answers: Template,
    /// What is printed for a maze with no way out, unless the constraints rule such mazes out.
    pub no_way_out: Option<&'static str>,
    pub answer_spacing: Spacing,
    pub ties: Ties,
}

/// Where blank lines stand among cases or answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    None,
    Between,
    BeforeEach,
    AfterEach,
}

/// The shapes that a maze may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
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

impl Conventions {
    /// What comes before the first of `cases` cases.
    pub fn opening(&self, cases: u64) -> String {
        if self.framing == Framing::CountFirst { format!("{cases}\n") } else { String::new() }
    }

    /// What comes right before case number `case`, counted from 1.
    pub fn before_case(&self, case: u64) -> &'static str {
        match self.case_spacing {
            Spacing::BeforeEach => "\n",
            Spacing::Between if case > 1 => "\n",
            Spacing::Between | Spacing::AfterEach | Spacing::None => "",
        }
    }

    /// What follows the last case.
    pub fn ending(&self) -> String {
        match self.framing {
            Framing::Until(terminator) => format!("{terminator}\n"),
            _ => String::new(),
        }
    }

    /// How a file shows where its cases end.
    pub fn framing(&self) -> Framing {
        if self.framing == Framing::UntilEnd && self.most_cases == 1 {
            Framing::OneCase
        } else {
            self.framing
        }
    }

    /// Fails to compile unless the conventions suit a declared format, and an answer of this many `parts`.
    pub const fn check_against(&self, format: &GridFormat, parts: usize) {
        let (costs, moves) = (self.answers.costs(), self.answers.moves());
        assert!(
            self.largest.fits_in(format.largest()) && format.largest().fits_in(self.largest),
            "begin `JUDGE` with `Judge::of(&Self::GRID)`"
        );
        // Asking for the list's noun checks that the list is declared in full.
        let _ = format.list_noun();
        assert!(moves <= 1, "the answer has its moves twice");
        assert!(costs <= parts, "the answer has more `{{cost}}` than `Cost` has parts");
    }

    /// The text for a maze with no way out.
    pub fn impossible(&self) -> &'static str {
        self.no_way_out.unwrap_or("impossible")
    }

    /// What is wrong with a size that the judge does not allow.
    pub fn wrong_size(&self, size: Size) -> String {
        if self.shape == Shape::Fixed {
            format!("the size is {size}; the judge's size is {}", self.largest)
        } else if self.smallest.fits_in(size) {
            format!("the size is {size}; the judge's limit is {}", self.largest)
        } else {
            format!("the size is {size}; the judge's least is {}", self.smallest)
        }
    }

    /// Whether the judge could send a maze of this size.
    pub fn allows(&self, size: Size) -> bool {
        let is_in_range = self.smallest.fits_in(size) && size.fits_in(self.largest);
        let has_the_shape = self.shape != Shape::Square || size.columns == size.rows;
        is_in_range && has_the_shape && size.area() >= self.least_cells
    }
}
