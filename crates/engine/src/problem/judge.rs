//! What a problem's judge allows, and how it lays out its files.

use wayout_core::{Cell, Size};
use wayout_input::Framing;

use super::template::{self, Template};
use crate::format::GridFormat;

/// A judge's limits on size, and how it lays out input and output.
///
/// Unless changed: any number of cases until the end of the file, each with a way out; one line an
/// answer; and any shortest answer is right.
///
/// A mistake in a constant of this type does not compile.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub smallest: Size,
    pub largest: Size,
    /// Fewer cells would not hold the marks that a maze must have.
    pub least_cells: usize,
    pub shape: Shape,
    /// Whether tests use only some of the long sides. Among all sizes, nearly every one is large.
    pub skips_sides: bool,

    pub most_cases: usize,
    pub framing: Framing,
    pub case_spacing: Spacing,
    /// At USACO, the name of the files that a program opens.
    pub usaco_task: Option<&'static str>,

    pub label: &'static str,
    pub answers: Template,
    /// What is printed for a maze with no way out, unless the constraints rule such mazes out.
    pub no_way_out: Option<&'static str>,
    pub answers_are_blocks: bool,
    /// What a line of an answer stands for, if it has a line for each entry of a list.
    pub line_noun: Option<&'static str>,
    pub answer_spacing: Spacing,
    pub ties: Ties,
    pub aim: Aim,
}

/// Which answers are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Cheapest,
    AnyWay,
    /// The one that is computed. It is no walk, so nothing is better than it.
    Value,
}

/// Where blank lines stand among cases or answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    None,
    Between,
    BeforeEach,
    AfterEach,
}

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

impl Judge {
    /// Mazes of any size that fits in `largest`.
    pub const fn up_to(largest: Size) -> Self {
        Self {
            smallest: Size::square(1),
            largest,
            least_cells: 1,
            shape: Shape::Any,
            skips_sides: false,
            most_cases: usize::MAX,
            framing: Framing::UntilEnd,
            case_spacing: Spacing::None,
            usaco_task: None,
            label: "",
            answers: Template::new("{answer}"),
            no_way_out: None,
            answers_are_blocks: false,
            line_noun: None,
            answer_spacing: Spacing::None,
            ties: Ties::Any,
            aim: Aim::Cheapest,
        }
    }

    /// Mazes of the sizes that `format` declares. If it has no header, a blank line separates them.
    pub const fn of(format: &GridFormat) -> Self {
        Self {
            smallest: format.smallest(),
            least_cells: format.least_cells(),
            shape: if format.is_square() {
                Shape::Square
            } else if format.is_fixed() {
                Shape::Fixed
            } else {
                Shape::Any
            },
            skips_sides: true,
            case_spacing: if format.states_size() { Spacing::None } else { Spacing::Between },
            ..Self::up_to(format.largest())
        }
    }

    /// Square mazes of up to `side` cells a side.
    pub const fn squares_up_to(side: usize) -> Self {
        Self { shape: Shape::Square, ..Self::up_to(Size::square(side)) }
    }

    /// Mazes of one size only.
    pub const fn exactly(size: Size) -> Self {
        Self { shape: Shape::Fixed, smallest: size, ..Self::up_to(size) }
    }

    /// A file holds a single case.
    pub const fn with_one_case(self) -> Self {
        self.with_most_cases(1)
    }

    /// A file holds no more than this many cases.
    ///
    /// # Panics
    /// If that is none.
    pub const fn with_most_cases(self, most_cases: usize) -> Self {
        assert!(most_cases > 0, "a file must be allowed a case");
        Self { most_cases, ..self }
    }

    /// The first line is the number of cases.
    pub const fn with_count_first(self) -> Self {
        Self { framing: Framing::CountFirst, ..self }
    }

    /// This line follows the last case, and the harness stops reading there.
    pub const fn with_cases_until(self, terminator: &'static str) -> Self {
        Self { framing: Framing::Until(terminator), ..self }
    }

    /// A blank line separates each case from the next.
    pub const fn with_blank_between_cases(self) -> Self {
        Self { case_spacing: Spacing::Between, ..self }
    }

    /// A blank line comes before each case, the first included.
    pub const fn with_blank_before_cases(self) -> Self {
        Self { case_spacing: Spacing::BeforeEach, ..self }
    }

    /// This goes before every answer, with the case's number for `{case}`. End it in `\n` to give
    /// it a line of its own.
    ///
    /// # Panics
    /// If it has any other name in braces.
    pub const fn with_label(self, label: &'static str) -> Self {
        template::check_label(label);
        Self { label, ..self }
    }

    /// An answer is this text, with the answer itself for `{answer}`. `Rules` have
    /// `{moves}`, `{path}` and `{cost}` instead, where each `{cost}` is the next part of the cost.
    ///
    /// # Panics
    /// If there is no place for the answer, or an unknown name in braces.
    pub const fn with_answers(self, template: &'static str) -> Self {
        Self { answers: Template::new(template), ..self }
    }

    /// A maze may have no way out, and this text is then its answer.
    ///
    /// # Panics
    /// If the text is empty or has a name in braces.
    pub const fn with_no_way_out(self, text: &'static str) -> Self {
        template::check_set_text(text);
        Self { no_way_out: Some(text), ..self }
    }

    /// The whole answer is `yes` if there is a way, and `no` if there is none.
    ///
    /// # Panics
    /// If either is empty or has a name in braces.
    pub const fn with_yes_or_no(self, yes: &'static str, no: &'static str) -> Self {
        Self { answers: Template::set(yes), ..self.with_any_way().with_no_way_out(no) }
    }

    /// Any way that keeps the rules is right, and not only a cheapest. It may pass through a goal.
    pub const fn with_any_way(self) -> Self {
        Self { aim: Aim::AnyWay, ..self }
    }

    /// A blank line separates each answer from the next.
    pub const fn with_blank_between_answers(self) -> Self {
        Self { answer_spacing: Spacing::Between, ..self }
    }

    /// A blank line follows each answer, the last included.
    pub const fn with_blank_after_answers(self) -> Self {
        Self { answer_spacing: Spacing::AfterEach, ..self }
    }

    /// An answer takes any number of lines, and a blank line separates it from the next.
    pub const fn with_block_answers(mut self) -> Self {
        if matches!(self.answer_spacing, Spacing::None) {
            self.answer_spacing = Spacing::Between;
        }
        Self { answers_are_blocks: true, ..self }
    }

    /// How ties are judged by default.
    pub const fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }
}

impl Judge {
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

    /// Fails to compile unless it suits a declared format, and an answer of so many `parts`.
    pub const fn check_against(&self, format: &GridFormat, parts: usize) {
        let (costs, moves) = (self.answers.costs(), self.answers.moves());
        assert!(
            self.largest.fits_in(format.largest()) && format.largest().fits_in(self.largest),
            "begin `JUDGE` with `Judge::of(&Self::GRID)`"
        );
        // This checks that a list is declared in full.
        let _ = format.list_noun();
        assert!(moves <= 1, "the answer has its moves twice");
        assert!(
            !matches!(self.aim, Aim::AnyWay) || moves == 1 || costs == 0,
            "with `with_any_way`, the answer needs `{{moves}}` or `{{path}}`"
        );
        assert!(costs <= parts, "the answer has more `{{cost}}` than `Cost` has parts");
    }

    /// Of the `units` of a cost, those of the parts by which answers are compared.
    pub fn judged_units(&self, units: &'static [&'static str]) -> &'static [&'static str] {
        let printed = self.answers.costs();
        if self.answers.moves() > 0 || printed == 0 { units } else { &units[..printed] }
    }

    /// Whether the answer is only one of two set texts.
    pub fn is_yes_or_no(&self) -> bool {
        self.answers.core.is_empty()
    }

    /// Whether an answer tells of a way through the maze, so that a message may speak of a way out.
    pub fn asks_for_a_way(&self) -> bool {
        self.aim != Aim::Value && !self.is_yes_or_no()
    }

    /// Whether an answer may have no line at all.
    pub fn allows_no_lines(&self) -> bool {
        self.answers_are_blocks || self.line_noun.is_some()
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

    pub fn allows(&self, size: Size) -> bool {
        let is_in_range = self.smallest.fits_in(size) && size.fits_in(self.largest);
        let has_the_shape = self.shape != Shape::Square || size.columns == size.rows;
        is_in_range && has_the_shape && size.area() >= self.least_cells
    }
}

/// A constraint of the judge that a maze breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub cell: Option<Cell>,
    pub message: String,
}

impl Violation {
    /// A violation at `cell`, or of the maze as a whole.
    pub fn new(cell: Option<Cell>, message: impl Into<String>) -> Self {
        Self { cell, message: message.into() }
    }
}
