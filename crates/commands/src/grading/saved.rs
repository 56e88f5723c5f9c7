//! Inputs that someone has saved, with our answers.

use std::{path::Path, time::Duration};

use wayout_core::{Limits, Outcome};
use wayout_engine::{
    judging::{Checker, Loaded, Verdict, answers, bytes},
    problem::{Detail, Error, Maze, Problem, Ties},
};
use wayout_input::Input;

use super::{LineEnds, TestInput, input::Saved};
use crate::generation::Case;
use crate::system::{Failure, files, terminal};

/// No judge's file comes near this.
const MAX_BYTES: usize = 64 << 20;
/// The cases of a file that break the judge's constraints share this time, as a proof might never end.
const PATIENCE: Duration = Duration::from_secs(10);

/// A file that has been read, and not yet solved.
pub struct SavedFile<'a> {
    path: &'a Path,
    name: String,
    bytes: Vec<u8>,
    mazes: Vec<SavedMaze>,
    checker: Checker<'a>,
    /// Why the judge could not send it.
    pub past_limits: Option<String>,
}

struct SavedMaze {
    maze: Maze,
    is_valid: bool,
}

impl<'a> SavedFile<'a> {
    pub fn read(
        problem: &'a Problem,
        path: &'a Path,
        ties: Option<Ties>,
        limits: &Limits,
    ) -> Result<Self, Failure> {
        let mut source = files::open(path)?;
        let name = source.name.clone();
        let refusal = |cause| Failure::BadTest { name: name.clone(), cause };
        let Some(bytes) = source.read_up_to(MAX_BYTES)? else {
            return Err(refusal("it is past the limit of 64 MiB".into()));
        };
        let Loaded { mazes: read, checker, .. } =
            Loaded::read(problem, Input::new(&name, &*bytes), usize::MAX, ties);
        let read = read.map_err(|error| match error.position() {
            Some((line, _)) => refusal(format!("line {line}: {}", error.cause())),
            None => refusal(error.cause().into()),
        })?;
        let (count, most) = (read.len(), problem.judge.most_cases);
        let mut past_limits =
            (count > most).then(|| format!("it has {count} cases, and the judge at most {most}"));
        let mut mazes = Vec::new();
        for (maze, number) in read.into_iter().zip(1..) {
            let violations = problem.validate(&maze, limits)?;
            if let Some(violation) = violations.first() {
                past_limits.get_or_insert_with(|| format!("case {number}: {}", violation.message));
            }
            mazes.push(SavedMaze { maze, is_valid: violations.is_empty() });
        }
        Ok(Self { path, name, bytes, mazes, checker, past_limits })
    }

    /// It is sent with Windows line ends if it has those, or if they are `asked` for.
    pub fn solve(self, asked: LineEnds, limits: &Limits) -> Result<TestInput, Failure> {
        let impatient = limits.clone().with_time(PATIENCE);
        let (mut cases, mut valid_cases) = (Vec::new(), Vec::new());
        for (SavedMaze { maze, is_valid }, number) in self.mazes.iter().zip(1..) {
            let case_limits = if *is_valid { limits } else { &impatient };
            let outcome = self.checker.problem.solve(maze, Detail::Answer, case_limits)?;
            if limits.expired() {
                return Err(Error::Interrupted.into());
            } else if matches!(outcome, Outcome::Stopped { .. }) {
                let cause = format!("case {number} is too hard for our own search");
                return Err(Failure::BadTest { name: self.name, cause });
            }
            let case = Case { maze: maze.clone(), outcome, states: 0, family: "" };
            valid_cases.extend(is_valid.then(|| case.clone()));
            cases.push(case);
        }
        self.note_other_answers(&cases, limits)?;
        let Self { bytes, checker, past_limits, .. } = self;
        let has_crlf = bytes.array_windows().any(|pair| pair == b"\r\n");
        Ok(TestInput {
            cases,
            line_ends: if has_crlf { LineEnds::Windows } else { asked },
            saved: Some(Saved { bytes, ties: checker.ties, past_limits, valid_cases }),
        })
    }

    /// Names a file of answers beside the input that disagrees with ours.
    fn note_other_answers(&self, cases: &[Case], limits: &Limits) -> Result<(), Failure> {
        for path in ["out", "ans"].map(|ending| self.path.with_extension(ending)) {
            if path.is_file()
                && path != self.path
                && let Some(fault) = self.first_fault(cases, &files::read(&path)?, limits)
            {
                terminal::say(format_args!(
                    "note: {} disagrees with our answer, which is the one that counts: {fault}",
                    files::name(path)
                ));
            }
        }
        Ok(())
    }

    fn first_fault(&self, cases: &[Case], output: &[u8], limits: &Limits) -> Option<String> {
        let mazes: Vec<_> = cases.iter().map(|case| case.maze.clone()).collect();
        let answers =
            match answers::read(self.checker.problem, &mazes, &bytes::decoded(output), limits) {
                Ok(answers) => answers,
                Err(unreadable) => return Some(unreadable.to_string()),
            };
        for ((given, case), number) in answers.iter().zip(cases).zip(1..) {
            if let Verdict::Wrong(reason) | Verdict::Better(reason) =
                self.checker.judge(given, &case.outcome)
            {
                return Some(format!("case {number}: {reason}"));
            }
        }
        None
    }
}
