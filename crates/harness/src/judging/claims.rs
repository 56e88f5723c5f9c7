//! Reading someone's output as one claim a case.

use std::{iter::Peekable, str::Lines};

use wayout_core::{Limits, NoWayOut, Outcome};
use wayout_input::InputError;

use crate::{
    judging::output,
    problem::{AnyAnswer, AnyMaze, AnyProblem, Judge, Spacing, Template},
    system::{brief, counted, quoted},
};

/// What an output says about one case.
#[derive(Clone, Debug)]
pub enum Claim {
    Answer(AnyAnswer),
    Impossible,
}

impl Claim {
    /// What a program that came to this outcome says.
    pub fn of(outcome: Outcome<AnyAnswer>) -> Self {
        outcome.solved().map_or(Self::Impossible, Self::Answer)
    }

    pub fn into_outcome(self) -> Outcome<AnyAnswer> {
        match self {
            Self::Answer(answer) => Outcome::Solved(answer),
            Self::Impossible => Outcome::Impossible(NoWayOut::NoAnswer),
        }
    }

    pub fn answer(&self) -> Option<&AnyAnswer> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::Impossible => None,
        }
    }
}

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
}

/// One claim for each of `mazes`, with nothing after them.
pub fn read(
    problem: &dyn AnyProblem,
    mazes: &[AnyMaze],
    bytes: &[u8],
) -> Result<Vec<Claim>, Unreadable> {
    let text = super::bytes::lines(&problem.judge(), bytes)?;
    let mut entries = Entries::new(problem.judge(), &text);
    let is_in_blocks = entries.judge.answers_are_blocks;
    let mut claims = Vec::with_capacity(mazes.len());
    for (maze, case) in mazes.iter().zip(1..) {
        let has_ended = entries.lines.peek().is_none();
        let claim = entries.next_claim(problem, maze, case);
        // An empty answer at the very end is nothing but trailing white space.
        let works =
            |claim: &Claim| claim.answer().is_some_and(|it| problem.replay(maze, it).is_ok());
        if has_ended && !claim.as_ref().is_ok_and(works) {
            let may_have_merged = is_in_blocks && case > 1;
            let hint =
                if may_have_merged { "; is a blank line missing between two answers?" } else { "" };
            return Err(Unreadable::TooFew { found: case - 1, due: mazes.len(), hint });
        }
        claims.push(claim?);
    }
    if let Some(line) = entries.lines.find(|line| !line.is_empty()) {
        let hint = if is_in_blocks { "; is there a blank line too many?" } else { "" };
        return Err(Unreadable::TooMany { due: mazes.len(), line: brief(line, 40), hint });
    }
    Ok(claims)
}

/// The claim about the last of `mazes`. The answers before it may be wrong, and others may follow.
pub fn read_last(
    problem: &dyn AnyProblem,
    mazes: &[AnyMaze],
    bytes: &[u8],
) -> Result<Claim, Unreadable> {
    let text = super::bytes::lines(&problem.judge(), bytes)?;
    let mut entries = Entries::new(problem.judge(), &text);
    for (maze, case) in mazes[..mazes.len() - 1].iter().zip(1..) {
        entries.next_text(problem, maze, case)?;
    }
    if entries.lines.peek().is_none() && !entries.judge.answers_are_blocks {
        return Err(Unreadable::Garbled { case: mazes.len(), cause: "there is no answer".into() });
    }
    entries.next_claim(problem, &mazes[mazes.len() - 1], mazes.len())
}

/// The lines of an output, taken a case at a time. Past its end there are only blank lines.
struct Entries<'a> {
    judge: Judge,
    lines: Peekable<Lines<'a>>,
}

impl<'a> Entries<'a> {
    fn new(judge: Judge, text: &'a str) -> Self {
        Self { judge, lines: text.lines().peekable() }
    }

    fn next_claim(
        &mut self,
        problem: &dyn AnyProblem,
        maze: &AnyMaze,
        case: usize,
    ) -> Result<Claim, Unreadable> {
        let garbled = |cause| Unreadable::Garbled { case, cause };
        let text = self.next_text(problem, maze, case)?;
        if is_same_text(&text, self.judge.impossible()) {
            return Ok(Claim::Impossible);
        }
        let form = self.judge.answers;
        let core =
            strip_start(&text, form.lead).and_then(|rest| rest.strip_suffix(form.tail.trim_end()));
        let alternative = match self.judge.no_way_out {
            Some(text) => format!("; for no way out, print {}", quoted(text, 60)),
            None => String::new(),
        };
        let Some(core) = core else {
            let due = quoted(&[form.lead, form.core, form.tail].concat(), 80);
            let found = quoted(&text, 80);
            return Err(garbled(format!("{found} is not of the form {due}{alternative}")));
        };
        match problem.read_answer(core) {
            Ok(answer) => Ok(Claim::Answer(answer)),
            Err(cause) => Err(garbled(brief(&cause, 200) + &alternative)),
        }
    }

    /// The text of the answer to case number `case`, without its label and its blank line.
    fn next_text(
        &mut self,
        problem: &dyn AnyProblem,
        maze: &AnyMaze,
        case: usize,
    ) -> Result<String, Unreadable> {
        let garbled = |cause| Unreadable::Garbled { case, cause };
        let label = output::label(&self.judge, case);
        let mut text = String::new();
        if self.judge.answers_are_blocks {
            while self.lines.peek().is_some_and(|line| !line.is_empty()) {
                self.take_lines(1, &mut text);
            }
        } else {
            self.take_lines(label.matches('\n').count() + 1, &mut text);
            let first_line = strip_start(text.trim_end(), &label).unwrap_or_default();
            let due = lines_due(problem, maze, first_line);
            self.take_lines(due - 1, &mut text);
            while self.path_goes_on(case) {
                self.take_lines(1, &mut text);
            }
        }
        let Some(answer) = strip_start(text.trim_end(), &label) else {
            let found = text.lines().next().filter(|line| !line.is_empty());
            let found =
                found.map_or("a blank line".into(), |line| format!("`{}`", brief(line, 60)));
            return Err(garbled(format!(
                "`{}` is due, and the output has {found}",
                brief(&label, 60)
            )));
        };
        if self.judge.answer_spacing != Spacing::None
            && let Some(line) = self.lines.next().filter(|line| !line.is_empty())
        {
            let cause = format!(
                "a blank line is due after the answer, and the output has `{}`",
                brief(line, 60)
            );
            return Err(garbled(cause));
        }
        Ok(answer.to_owned())
    }

    /// A path takes the lines up to the next answer. Where nothing shows that, it is on one line.
    fn path_goes_on(&mut self, case: usize) -> bool {
        let (judge, form) = (&self.judge, self.judge.answers);
        let Some(line) = self.lines.peek().filter(|line| form.has_path() && !line.is_empty())
        else {
            return false;
        };
        let opens_with =
            |text: &str| line.starts_with(text.lines().next().unwrap_or_default().trim_end());
        if judge.most_cases == 1 || judge.answer_spacing != Spacing::None {
            true
        } else if !judge.label.is_empty() {
            !opens_with(&output::label(judge, case + 1))
        } else if opens_with(judge.impossible()) {
            false
        } else if form.lead.is_empty() && form.core.starts_with("{cost}\n") {
            line.parse::<u64>().is_err()
        } else {
            !opens_with(form.lead)
        }
    }

    fn take_lines(&mut self, count: usize, text: &mut String) {
        for _ in 0..count {
            *text += self.lines.next().unwrap_or_default();
            text.push('\n');
        }
    }
}

/// How many lines an entry has that begins with `first_line`.
fn lines_due(problem: &dyn AnyProblem, maze: &AnyMaze, first_line: &str) -> usize {
    let judge = problem.judge();
    let (as_answer, as_impossible) = (judge.answers.lines(), judge.impossible().lines().count());
    if as_answer == as_impossible
        || judge.impossible().lines().next().map(str::trim_end) != Some(first_line)
    {
        return as_answer;
    }
    // If the right answer begins with this line too, that is what is being given.
    let Template { lead, tail, .. } = judge.answers;
    let may_be_a_cost =
        first_line.strip_prefix(lead).is_some_and(|rest| rest.starts_with(char::is_numeric));
    if may_be_a_cost
        && let Ok(Outcome::Solved(best)) = problem.solve(maze.clone(), &Limits::default())
        && [lead, &best.text, tail].concat().lines().next().map(str::trim_end) == Some(first_line)
    {
        return as_answer;
    }
    as_impossible
}

/// What follows `start` in `text`, which has lost the white space at the ends of its lines.
pub fn strip_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    if text == start.trim_end() {
        return Some("");
    }
    let mut rest = text;
    for line in start.split_inclusive('\n') {
        rest = match line.strip_suffix('\n') {
            Some(whole) => rest.strip_prefix(whole.trim_end())?.strip_prefix('\n')?,
            None => rest.strip_prefix(line)?,
        };
    }
    Some(rest)
}

fn is_same_text(text: &str, due: &str) -> bool {
    strip_start(text, due) == Some("")
}
