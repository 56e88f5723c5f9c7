//! Reading someone's output as one answer a case.
//!
//! The judge's label and blank lines are taken off here. What is left of each answer goes to the problem's solver,
//! which replays it if it is a walk.

use itertools::Itertools;
use wayout_core::Outcome;

use super::{AnswerKey, Unreadable, bytes, output};
use crate::{
    problem::{AnswerKind, AnyMaze, AnyProblem, BadAnswer, GivenAnswer, Notation, Spacing},
    wording::{brief, quoted},
};

/// Reads one answer for each case of `key`, with nothing after them. Nothing shows where a broken path ends, so the
/// answers stop after a broken path.
pub fn read(key: &AnswerKey<'_>, output: &[u8]) -> Result<Vec<GivenAnswer>, Unreadable> {
    let (problem, due) = (key.problem, key.mazes.len());
    let (kind, text) = (problem.answer_kind, bytes::lines(&problem.judge, output)?);
    let mut reader = OutputReader { problem, key, cases: due, rest: &text };
    let mut answers = Vec::with_capacity(due);
    for (maze, case) in key.mazes.iter().zip(1..) {
        let has_ended = reader.rest.is_empty();
        let answer = reader.next_answer(maze, case);
        // An empty answer at the very end is nothing but trailing white space.
        if has_ended && !matches!(answer, Ok(GivenAnswer::Stated(_)) | Err(Unreadable::Problem(_)))
        {
            let may_have_merged = kind.is_block() && case > 1;
            let hint =
                if may_have_merged { "; is a blank line missing between two answers?" } else { "" };
            return Err(Unreadable::TooFew { found: case - 1, due, hint });
        }
        let is_broken_path = matches!(answer, Ok(GivenAnswer::Illegal { .. }))
            && matches!(kind, AnswerKind::Walk { notation: Notation::Path, .. });
        answers.push(answer?);
        if is_broken_path {
            return Ok(answers);
        }
    }
    if let Some(line) = reader.rest.lines().find(|line| !line.is_empty()) {
        let hint = if kind.is_block() { "; is there a blank line too many?" } else { "" };
        return Err(Unreadable::TooMany { due, line: brief(line, 40), hint });
    }
    Ok(answers)
}

/// The answer to the last case of `key`. The answers before it may be wrong, and others may follow.
pub fn read_last(key: &AnswerKey<'_>, output: &[u8]) -> Result<GivenAnswer, Unreadable> {
    let (problem, last) = (key.problem, key.mazes.len());
    let text = bytes::lines(&problem.judge, output)?;
    let mut reader = OutputReader { problem, key, cases: problem.judge.most_cases, rest: &text };
    for (maze, case) in key.mazes.iter().zip(1..last) {
        reader.next_text(maze, case)?;
    }
    let may_be_empty =
        problem.answer_kind.is_block() || matches!(problem.answer_kind, AnswerKind::Lines { .. });
    if reader.rest.is_empty() && !may_be_empty {
        return Err(Unreadable::Garbled { case: last, cause: "there is no answer".into() });
    }
    reader.next_answer(&key.mazes[last - 1], last)
}

/// Takes an output apart, a case at a time. Past its end there are only blank lines.
struct OutputReader<'a> {
    problem: &'a AnyProblem,
    key: &'a AnswerKey<'a>,
    /// The number of the last case that the output may have.
    cases: usize,
    rest: &'a str,
}

impl<'a> OutputReader<'a> {
    fn next_answer(&mut self, maze: &AnyMaze, case: usize) -> Result<GivenAnswer, Unreadable> {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        let text = self.next_text(maze, case)?;
        if strip_start(text, judge.impossible()) == Some("") {
            return Ok(GivenAnswer::NoWayOut);
        }
        let core = strip_start(text, template.lead)
            .and_then(|rest| rest.strip_suffix(template.tail.trim_end()));
        if self.problem.answer_kind == AnswerKind::YesNo && core != Some("") {
            let [given, yes, no] =
                [text, template.lead, judge.impossible()].map(|it| quoted(it, 60));
            return Err(Unreadable::Garbled {
                case,
                cause: format!("{given} is neither {yes} nor {no}"),
            });
        }
        let answer = match core {
            Some(core) => self.read_core(maze, core),
            None => Err(BadAnswer::Garbled(format!(
                "{} is not of the form {}",
                quoted(text, 80),
                template.describe()
            ))),
        };
        answer.map_err(|bad| {
            let cause = match bad {
                BadAnswer::Garbled(cause) => cause,
                BadAnswer::Problem(error) => return Unreadable::Problem(error),
            };
            let other = judge
                .no_way_out
                .map(|it| format!("; the other form of answer is {}", quoted(it, 60)));
            Unreadable::Garbled { case, cause: brief(&cause, 200) + &other.unwrap_or_default() }
        })
    }

    /// Reads an answer without the fixed words round it. A number that is negative or huge is wrong, and not
    /// unreadable, whatever type the problem's own numbers have.
    fn read_core(&self, maze: &AnyMaze, text: &str) -> Result<GivenAnswer, BadAnswer> {
        let read = |text: &str| self.problem.solver.read_answer(maze, text, self.key.limits);
        let answer = read(text);
        if matches!(answer, Err(BadAnswer::Garbled(_))) && read(&with_numbers_as_zero(text)).is_ok()
        {
            return Ok(GivenAnswer::OutOfRange(text.into()));
        }
        answer
    }

    /// The text of the answer to case number `case`, without its label and its blank line.
    fn next_text(&mut self, maze: &AnyMaze, case: usize) -> Result<&'a str, Unreadable> {
        let garbled = |cause| Unreadable::Garbled { case, cause };
        let label = output::label(&self.problem.judge, case);
        let Some(rest) = strip_start(self.rest, &label) else {
            let found = self.rest.lines().next().filter(|line| !line.is_empty());
            let found = found.map_or("a blank line".into(), |line| quoted(line, 60));
            return Err(garbled(format!(
                "`{}` is expected, and the output has {found}",
                brief(&label, 60)
            )));
        };
        self.rest = rest;
        let text = self.take_lines(self.lines_due(maze, case)?);
        if self.problem.judge.answer_spacing != Spacing::None {
            let line = self.take_lines(1);
            if !line.is_empty() {
                let line = quoted(line, 60);
                return Err(garbled(format!(
                    "a blank line is expected after the answer, and the output has {line}"
                )));
            }
        }
        Ok(text)
    }

    /// How many lines the next answer has, which is to case number `case`.
    fn lines_due(&self, maze: &AnyMaze, case: usize) -> Result<usize, Unreadable> {
        let judge = &self.problem.judge;
        Ok(match self.problem.answer_kind {
            AnswerKind::Walk { notation: Notation::Own { is_block: true }, .. } => {
                self.lines_before("\n")
            }
            // A computed text is due on as many lines as the right one has.
            AnswerKind::Text | AnswerKind::Lines { .. } => {
                output::lines_of(self.problem, self.key.outcome(case - 1)?)
            }
            _ if self.says_no_way_out(case)? => judge.impossible().lines().count(),
            AnswerKind::Walk { notation: Notation::Path, .. } => {
                self.path_lines(maze, case).max(judge.answers.lines())
            }
            AnswerKind::Walk { .. } | AnswerKind::Cost | AnswerKind::YesNo | AnswerKind::Counts => {
                judge.answers.lines()
            }
        })
    }

    /// How many lines the next answer has, if it is a path. A path ends at whatever the judge prints after it, or else
    /// at its first goal.
    fn path_lines(&self, maze: &AnyMaze, case: usize) -> usize {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        if case == self.cases || judge.answer_spacing != Spacing::None {
            self.lines_before("\n")
        } else if let Some((_, last_line)) = template.tail.rsplit_once('\n') {
            self.lines_before(last_line) + 1
        } else if let Some(next_label) = output::label(judge, case + 1).lines().next() {
            self.lines_before(next_label)
        } else {
            let text = strip_start(self.rest, template.lead);
            text.and_then(|text| self.problem.solver.path_lines(maze, text)).unwrap_or(0)
        }
    }

    /// How many lines come before a blank one, or one that begins with `end`.
    fn lines_before(&self, end: &str) -> usize {
        self.rest
            .lines()
            .take_while(|line| !line.is_empty() && strip_start(line, end).is_none())
            .count()
    }

    /// Whether the next line begins the text for no way out. That line may be a cost too, as `0` is, and then the
    /// beginning of the right answer decides.
    fn says_no_way_out(&self, case: usize) -> Result<bool, Unreadable> {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        let first_line = |text: &str| text.lines().next().unwrap_or_default().trim_end().to_owned();
        let line = first_line(self.rest);
        if line != first_line(judge.impossible()) {
            return Ok(false);
        }
        let may_be_a_cost =
            line.strip_prefix(template.lead).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if may_be_a_cost
            && template.lines() != judge.impossible().lines().count()
            && let Outcome::Solved(best) = self.key.outcome(case - 1)?
        {
            return Ok(line != first_line(&self.problem.whole_text(best)));
        }
        Ok(true)
    }

    fn take_lines(&mut self, count: usize) -> &'a str {
        let length = self.rest.split_inclusive('\n').take(count).map(str::len).sum();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken.trim_end()
    }
}

/// `text` with 0 in place of each integer that is written as a judge would write it. `+9` and `09` are not.
fn with_numbers_as_zero(text: &str) -> String {
    let mut changed = String::new();
    for (is_number, part) in &text.chars().chunk_by(|&it| it.is_ascii_digit() || it == '-') {
        let part: String = part.collect();
        let digits = part.strip_prefix('-').unwrap_or(&part);
        let is_integer =
            is_number && digits.starts_with(|it| matches!(it, '1'..='9')) && !digits.contains('-');
        changed += if is_integer { "0" } else { &part };
    }
    changed
}

/// What follows `start` in `text`, which has lost the white space at the ends of its lines.
pub fn strip_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let mut rest = text;
    for line in start.split_inclusive('\n') {
        let at_line_end =
            rest.strip_prefix(line.trim_end()).filter(|it| it.is_empty() || it.starts_with('\n'));
        rest = if line.ends_with('\n') {
            at_line_end.map(|it| it.strip_prefix('\n').unwrap_or(it))?
        } else {
            rest.strip_prefix(line).or(at_line_end)?
        };
    }
    Some(rest)
}
