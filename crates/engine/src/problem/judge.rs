//! How a problem declares its judge: the sizes, the text round the cases, and the text round the answers.

use wayout_core::Size;
use wayout_input::Framing;

use super::{
    conventions::{Conventions, Shape, Spacing, Ties},
    template::{self, Template},
};
use crate::format::GridFormat;

/// A judge's limits on size, and how it lays out input and output.
///
/// Unless changed: any number of cases until the end of the file, each with a way out; one line an
/// answer; and any shortest answer is right.
///
/// A mistake in a constant of this type does not compile.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub(super) conventions: Conventions,
    /// Whether any legal way is right. This goes into the [kind of answer](super::AnswerKind), and is not read again.
    pub(super) takes_any_way: bool,
    /// Whether an answer is a block of lines. This also goes only into the kind of answer.
    pub(super) has_block_answers: bool,
}

/// What `judge` declares. This is no method, as a `Judge` shows only its builders to a problem's author.
pub const fn conventions_of(judge: &Judge) -> Conventions {
    judge.conventions
}

impl Judge {
    /// Mazes of any size that fits in `largest`.
    pub const fn up_to(largest: Size) -> Self {
        let conventions = Conventions {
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
            answer_spacing: Spacing::None,
            ties: Ties::Any,
        };
        Self { conventions, takes_any_way: false, has_block_answers: false }
    }

    /// Mazes of the sizes that `format` declares. If it has no header, a blank line separates them.
    pub const fn of(format: &GridFormat) -> Self {
        let mut judge = Self::up_to(format.largest());
        judge.conventions.smallest = format.smallest();
        judge.conventions.least_cells = format.least_cells();
        judge.conventions.skips_sides = true;
        if format.is_square() {
            judge.conventions.shape = Shape::Square;
        } else if format.is_fixed() {
            judge.conventions.shape = Shape::Fixed;
        }
        if format.states_size() { judge } else { judge.with_blank_between_cases() }
    }

    /// Square mazes of up to `side` cells a side.
    pub const fn squares_up_to(side: usize) -> Self {
        let mut judge = Self::up_to(Size::square(side));
        judge.conventions.shape = Shape::Square;
        judge
    }

    /// Mazes of one size only.
    pub const fn exactly(size: Size) -> Self {
        let mut judge = Self::up_to(size);
        judge.conventions.shape = Shape::Fixed;
        judge.conventions.smallest = size;
        judge
    }

    /// A file holds a single case.
    pub const fn with_one_case(self) -> Self {
        self.with_most_cases(1)
    }

    /// A file holds no more than this many cases.
    ///
    /// # Panics
    /// If `most_cases` is 0.
    pub const fn with_most_cases(mut self, most_cases: usize) -> Self {
        assert!(most_cases > 0, "a file must be allowed a case");
        self.conventions.most_cases = most_cases;
        self
    }

    /// The first line is the number of cases.
    pub const fn with_count_first(mut self) -> Self {
        self.conventions.framing = Framing::CountFirst;
        self
    }

    /// The line `terminator` follows the last case, and the harness stops reading there.
    pub const fn with_cases_until(mut self, terminator: &'static str) -> Self {
        self.conventions.framing = Framing::Until(terminator);
        self
    }

    /// A blank line separates each case from the next.
    pub const fn with_blank_between_cases(mut self) -> Self {
        self.conventions.case_spacing = Spacing::Between;
        self
    }

    /// A blank line comes before each case, the first included.
    pub const fn with_blank_before_cases(mut self) -> Self {
        self.conventions.case_spacing = Spacing::BeforeEach;
        self
    }

    /// The `label` goes before every answer, with the case's number for `{case}`. End it in `\n` to give
    /// it a line of its own.
    ///
    /// # Panics
    /// If the label has any other name in braces.
    pub const fn with_label(mut self, label: &'static str) -> Self {
        template::check_label(label);
        self.conventions.label = label;
        self
    }

    /// An answer is this text, with the answer itself for `{answer}`. `Rules` have
    /// `{moves}`, `{path}` and `{cost}` instead, where each `{cost}` is the next part of the cost.
    ///
    /// # Panics
    /// If there is no place for the answer, or an unknown name in braces.
    pub const fn with_answers(mut self, template: &'static str) -> Self {
        self.conventions.answers = Template::new(template);
        self
    }

    /// A maze may have no way out, and this text is then its answer.
    ///
    /// # Panics
    /// If the text is empty or has a name in braces.
    pub const fn with_no_way_out(mut self, text: &'static str) -> Self {
        template::check_set_text(text);
        self.conventions.no_way_out = Some(text);
        self
    }

    /// The whole answer is `yes` if there is a way, and `no` if there is none.
    ///
    /// # Panics
    /// If either is empty or has a name in braces.
    pub const fn with_yes_or_no(mut self, yes: &'static str, no: &'static str) -> Self {
        self.conventions.answers = Template::set(yes);
        self.with_no_way_out(no)
    }

    /// Any way that keeps the rules is right, and not only a cheapest. Such a way may pass through a goal.
    pub const fn with_any_way(self) -> Self {
        Self { takes_any_way: true, ..self }
    }

    /// A blank line separates each answer from the next.
    pub const fn with_blank_between_answers(mut self) -> Self {
        self.conventions.answer_spacing = Spacing::Between;
        self
    }

    /// A blank line follows each answer, the last included.
    pub const fn with_blank_after_answers(mut self) -> Self {
        self.conventions.answer_spacing = Spacing::AfterEach;
        self
    }

    /// An answer takes any number of lines, and a blank line separates it from the next.
    pub const fn with_block_answers(mut self) -> Self {
        if matches!(self.conventions.answer_spacing, Spacing::None) {
            self.conventions.answer_spacing = Spacing::Between;
        }
        Self { has_block_answers: true, ..self }
    }

    /// At USACO, a program opens the files `task.in` and `task.out`. `stress` then suggests them.
    pub const fn with_usaco_task(mut self, task: &'static str) -> Self {
        self.conventions.usaco_task = Some(task);
        self
    }

    /// How ties are judged by default.
    pub const fn with_ties(mut self, ties: Ties) -> Self {
        self.conventions.ties = ties;
        self
    }
}
