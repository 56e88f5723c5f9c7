//! Reading someone's output as one answer a case.

use itertools::Itertools;
use wayout_core::{Limits, Outcome};
use wayout_input::InputError;

use super::{bytes, output};
use crate::{
    problem::{Aim, BadAnswer, Detail, Error, GivenAnswer, Maze, Problem, Solution, Spacing},
    wording::{brief, counted, quoted},
};

/// Why an output is not one answer a case.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("{}", .0.cause())]
    NotText(#[from] InputError),
    #[error("line {line} has {name} (U+{code:04X}), which a judge refuses")]
    OddCharacter { line: usize, name: &'static str, code: u32 },
    #[error("the output is past the limit of {} for this input", bytesize::ByteSize(*.0 as u64))]
    Runaway(usize),
    #[error("{} for {}{hint}", counted(*.found, "answer"), counted(*.due, "case"))]
    TooFew { found: usize, due: usize, hint: &'static str },
    #[error("the output goes on after {}, with `{line}`{hint}", counted(*.due, "answer"))]
    TooMany { due: usize, line: String, hint: &'static str },
    #[error("case {case}: {cause}")]
    Garbled { case: usize, cause: String },
    /// The problem's own code is at fault, and not the output.
    #[error(transparent)]
    Problem(Error),
}

/// One answer for each of `mazes`, with nothing after them. Nothing shows where a broken path ends, so
/// the answers stop after one.
pub fn read(
    problem: &Problem,
    mazes: &[Maze],
    output: &[u8],
    limits: &Limits,
) -> Result<Vec<GivenAnswer>, Unreadable> {
    let (judge, text) = (&problem.judge, bytes::lines(&problem.judge, output)?);
    let mut reader = OutputReader { problem, limits, cases: mazes.len(), rest: &text };
    let mut answers = Vec::with_capacity(mazes.len());
    for (maze, case) in mazes.iter().zip(1..) {
        let has_ended = reader.rest.is_empty();
        let answer = reader.next_answer(maze, case);
        // An empty answer at the very end is nothing but trailing white space.
        let works = |answer: &GivenAnswer| answer.solution.is_some() && answer.fault.is_none();
        if has_ended && !answer.as_ref().is_ok_and(works) {
            let may_have_merged = judge.answers_are_blocks && case > 1;
            let hint =
                if may_have_merged { "; is a blank line missing between two answers?" } else { "" };
            return Err(Unreadable::TooFew { found: case - 1, due: mazes.len(), hint });
        }
        answers.push(answer?);
        if judge.answers.has_path() && answers[case - 1].fault.is_some() {
            return Ok(answers);
        }
    }
    if let Some(line) = reader.rest.lines().find(|line| !line.is_empty()) {
        let hint = if judge.answers_are_blocks { "; is there a blank line too many?" } else { "" };
        return Err(Unreadable::TooMany { due: mazes.len(), line: brief(line, 40), hint });
    }
    Ok(answers)
}

/// The answer to the last of `mazes`. The answers before it may be wrong, and others may follow.
pub fn read_last(
    problem: &Problem,
    mazes: &[Maze],
    output: &[u8],
    limits: &Limits,
) -> Result<GivenAnswer, Unreadable> {
    let text = bytes::lines(&problem.judge, output)?;
    let mut reader = OutputReader { problem, limits, cases: problem.judge.most_cases, rest: &text };
    for (maze, case) in mazes[..mazes.len() - 1].iter().zip(1..) {
        reader.next_text(maze, case)?;
    }
    if reader.rest.is_empty() && !problem.judge.allows_no_lines() {
        return Err(Unreadable::Garbled { case: mazes.len(), cause: "there is no answer".into() });
    }
    reader.next_answer(&mazes[mazes.len() - 1], mazes.len())
}

/// Takes an output apart, a case at a time. Past its end there are only blank lines.
struct OutputReader<'a> {
    problem: &'a Problem,
    limits: &'a Limits,
    cases: usize,
    rest: &'a str,
}

impl<'a> OutputReader<'a> {
    fn next_answer(&mut self, maze: &Maze, case: usize) -> Result<GivenAnswer, Unreadable> {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        let text = self.next_text(maze, case)?;
        if strip_start(text, judge.impossible()) == Some("") {
            return Ok(GivenAnswer::default());
        }
        let core = strip_start(text, template.lead)
            .and_then(|rest| rest.strip_suffix(template.tail.trim_end()));
        if judge.is_yes_or_no() && core != Some("") {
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
    fn read_core(&self, maze: &Maze, text: &str) -> Result<GivenAnswer, BadAnswer> {
        let read = |text: &str| self.problem.solver.read_answer(maze, text, self.limits);
        let answer = read(text);
        if matches!(answer, Err(BadAnswer::Garbled(_))) && read(&with_numbers_as_zero(text)).is_ok()
        {
            let solution = Solution { text: text.into(), ..Solution::default() };
            return Ok(GivenAnswer {
                solution: Some(solution),
                fault: None,
                is_out_of_range: true,
            });
        }
        answer
    }

    /// The text of the answer to case number `case`, without its label and its blank line.
    fn next_text(&mut self, maze: &Maze, case: usize) -> Result<&'a str, Unreadable> {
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
        let text = self.take_lines(self.lines_due(maze, case));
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

    /// How many lines the next answer has.
    fn lines_due(&self, maze: &Maze, case: usize) -> usize {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        let lines_before = |end: &str| {
            self.rest
                .lines()
                .take_while(|line| !line.is_empty() && strip_start(line, end).is_none())
                .count()
        };
        if judge.answers_are_blocks {
            return lines_before("\n");
        } else if judge.aim == Aim::Value
            && let Some(lines) = self.problem.solver.answer_lines(maze, self.rest)
        {
            return lines;
        } else if self.says_no_way_out(maze) {
            return judge.impossible().lines().count();
        }
        let next_label = output::label(judge, case + 1);
        let path_lines = if !template.has_path() {
            None
        } else if case == self.cases || judge.answer_spacing != Spacing::None {
            Some(lines_before("\n"))
        } else if let Some((_, last_line)) = template.tail.rsplit_once('\n') {
            Some(lines_before(last_line) + 1)
        } else if let Some(next_label) = next_label.lines().next() {
            Some(lines_before(next_label))
        } else {
            strip_start(self.rest, template.lead)
                .and_then(|it| self.problem.solver.answer_lines(maze, it))
        };
        template.lines().max(path_lines.unwrap_or(0))
    }

    /// Whether the next line begins the text for no way out. It may be a cost too, as `0` is, and then it
    /// is what the right answer begins with that tells.
    fn says_no_way_out(&self, maze: &Maze) -> bool {
        let (judge, template) = (&self.problem.judge, self.problem.judge.answers);
        let first_line = |text: &str| text.lines().next().unwrap_or_default().trim_end().to_owned();
        let line = first_line(self.rest);
        if line != first_line(judge.impossible()) {
            return false;
        }
        let may_be_a_cost =
            line.strip_prefix(template.lead).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if may_be_a_cost
            && template.lines() != judge.impossible().lines().count()
            && let Ok(Outcome::Solved(best)) = self.problem.solve(maze, Detail::Answer, self.limits)
        {
            return line != first_line(&self.problem.whole_text(&best));
        }
        true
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
