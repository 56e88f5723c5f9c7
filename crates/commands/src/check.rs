//! `check`: judge an output, with testlib's arguments, messages and exit statuses.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use clap::Args;
use itertools::Itertools;
use wayout_core::{Limits, Outcome};
use wayout_engine::{
    judging::{Checker, Loaded, Unreadable, Verdict, answers, bytes},
    problem::{Detail, Error, GivenAnswer, Maze, Problem, Solution, Ties},
    wording::counted,
};
use wayout_input::{Input, InputError};

use super::{
    options::{all_cores, seconds},
    testlib::{self, Grade, TestNames},
};
use crate::system::{
    Exit, Failure, files,
    outputs::{OutputFile, Permission},
    terminal,
    terminal::say,
};

/// Past the judge's sizes a search might never end, so with an ANSWER those cases share this much time.
const TIME_FOR_LARGE_CASES: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 right, 1 wrong, 2 unreadable output, 3 anything that is not the \
                  output's fault: the input, ANSWER, the usage, or no proof in time."
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Check {
    /// The input; - is standard input
    input: PathBuf,
    /// The output to judge; - is standard input
    output: PathBuf,
    /// The expected output [default: solve the input]
    answer: Option<PathBuf>,
    /// Also write the verdict's message to this file, which is new, empty or an earlier report
    #[arg(id = "testlib-report", value_name = "REPORT")]
    report: Option<PathBuf>,
    /// Write REPORT as XML; -appes does the same
    #[arg(id = "testlib-appes", long = "appes", requires = "testlib-report")]
    appes: bool,
    /// Which shortest answers are right [default: as the judge has it]
    #[arg(long)]
    ties: Option<Ties>,
    /// How long to search, over all cases [default: no limit; with ANSWER, 2 for cases past the judge's sizes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Judge as a package does: take ANSWER without a search, ignore indentation and blank lines, and refuse a byte-order mark
    #[arg(id = "as-package", long = "as-package", requires = "answer")]
    as_package: bool,
    /// Line breaks always count. A package declares that, and its judge passes it on as `space_change_sensitive`
    #[arg(id = "kattis-space", long = "space_change_sensitive", hide = true)]
    _is_space_sensitive: bool,
    /// Letter case always counts. A package declares that, and its judge passes it on as `case_sensitive`
    #[arg(id = "kattis-case", long = "case_sensitive", hide = true)]
    _is_case_sensitive: bool,
    /// An output has no bounds to report. BAPCtools passes it
    #[arg(id = "bapctools-constraints", long = "constraints_file", hide = true)]
    _constraints_file: Option<PathBuf>,
    #[command(flatten)]
    _names: TestNames,
}

/// Why an output is not accepted.
#[derive(Debug, thiserror::Error)]
enum Rejection {
    #[error("case {case}: {reason}")]
    Wrong { case: usize, reason: String },
    #[error(transparent)]
    Unreadable(Unreadable),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Problem(#[from] Error),
    #[error("ANSWER {name} is at fault: {cause}")]
    Jury { name: String, cause: String },
    #[error("case {case}: the output beats our own answer, which is a fault of ours: {reason}")]
    Beaten { case: usize, reason: String },
    #[error("case {case}: {reason}; {limit} ended it, so allow more, or give an ANSWER to trust")]
    Unproven { case: usize, reason: String, limit: &'static str },
}

impl Rejection {
    fn grade(&self) -> Grade {
        match self {
            Self::Wrong { .. } => Grade::WrongAnswer,
            Self::Unreadable(Unreadable::Problem(_))
            | Self::Input(_)
            | Self::Problem(_)
            | Self::Jury { .. }
            | Self::Beaten { .. }
            | Self::Unproven { .. } => Grade::Fail,
            Self::Unreadable(_) => Grade::WrongFormat,
        }
    }
}

/// The expected output, which has been replayed.
struct Jury {
    name: String,
    text: String,
    answers: Vec<GivenAnswer>,
}

impl Jury {
    fn fault(&self, case: usize, reason: &str) -> Rejection {
        Rejection::Jury { name: self.name.clone(), cause: format!("case {case}: {reason}") }
    }
}

impl Check {
    pub(super) fn run(&self, problem: &Problem) -> Result<Exit, Failure> {
        let report = self.report.as_ref().map(|path| self.claim_report(path)).transpose()?;
        let mut notes = Vec::new();
        let (grade, message) = match self.judge(problem, &mut notes) {
            Ok(cases) => (Grade::Accepted, counted(cases, "case")),
            Err(rejection) => (rejection.grade(), rejection.to_string()),
        };
        if let Some(report) = report {
            report.write(if self.appes {
                grade.appes_report(&message)
            } else {
                grade.plain_report(&message)
            })?;
        }
        say(format_args!("{} {message}", grade.prefix()));
        notes.iter().for_each(say);
        Ok(grade.exit())
    }

    /// No flag names REPORT, and `check tests/*` would take a test for it. So only an earlier report is replaced.
    fn claim_report(&self, path: &Path) -> Result<OutputFile, Failure> {
        let inputs = [&self.input, &self.output].into_iter().chain(&self.answer);
        let permission = Permission::IfOurs {
            is_ours: &testlib::is_report,
            advice: "the fourth file is REPORT, so check one test at a time",
        };
        OutputFile::claim(path, permission, &inputs.map(PathBuf::as_path).collect_vec())
    }

    /// The number of cases, if the output is right.
    fn judge(&self, problem: &Problem, notes: &mut Vec<String>) -> Result<usize, Rejection> {
        let source = files::open(&self.input)?;
        let loaded =
            Loaded::read(problem, Input::new(&source.name, source.bytes), usize::MAX, self.ties);
        notes.extend(loaded.notes.iter().map(ToString::to_string));
        let (mazes, checker) = (loaded.mazes?, loaded.checker);
        let mut limits = terminal::with_status(Limits::default().with_threads(all_cores()));
        if let Some(time) = self.time_limit {
            limits = limits.with_time(time);
        }
        let jury = self
            .answer
            .as_ref()
            .map(|path| read_jury(problem, &mazes, path, &limits))
            .transpose()?;
        let given = self.read_output(problem, &mazes, jury.as_ref(), &limits, notes);
        let given = given.map_err(Rejection::Unreadable)?;
        // Moves are quick to play and a search may never end, so a failed replay comes first.
        if let Some((case, reason)) = first_fault(&given) {
            return Err(Rejection::Wrong { case, reason });
        }

        let (mut trusted, mut limits_for_large) = (Vec::new(), None);
        let (mut rejection, mut other_tie) = (None, None);
        for ((maze, given), case) in mazes.iter().zip(&given).zip(1..) {
            let verdict = if let Some(jury) = &jury {
                let limits = if self.time_limit.is_some() || problem.judge.allows(maze.size) {
                    &limits
                } else {
                    &*limits_for_large
                        .get_or_insert_with(|| limits.clone().with_time(TIME_FOR_LARGE_CASES))
                };
                let ours = self.search_beside_jury(problem, maze, limits)?;
                if matches!(ours, Outcome::Stopped { .. }) && !self.as_package {
                    trusted.push(case);
                }
                against_jury(checker, given, jury, case, &ours)?
            } else {
                checker.judge(given, &search_until_decided(checker, maze, given, &limits)?)
            };
            match verdict {
                Verdict::Right => {}
                Verdict::OtherTie(reason) => {
                    other_tie.get_or_insert(format!(
                        "note: case {case}: {reason}; --ties first would reject it"
                    ));
                }
                Verdict::Wrong(reason) => {
                    rejection = Some(Rejection::Wrong { case, reason });
                    break;
                }
                Verdict::Better(reason) => return Err(Rejection::Beaten { case, reason }),
                // A later case may still be plainly wrong.
                Verdict::Unproven(reason) => {
                    rejection.get_or_insert(Rejection::Unproven {
                        case,
                        reason,
                        limit: limits.cause_of_stop(),
                    });
                }
            }
        }
        notes.extend(other_tie);
        if !trusted.is_empty() {
            let cases = if trusted.len() == 1 { "case" } else { "cases" };
            notes.push(format!(
                "note: ANSWER was trusted for {cases} {}, where a limit ended our own search",
                trusted.iter().join(", ")
            ));
        }
        rejection.map_or(Ok(mazes.len()), Err)
    }

    /// `pack` has proven the answers of a package, so there nothing is searched.
    fn search_beside_jury(
        &self,
        problem: &Problem,
        maze: &Maze,
        limits: &Limits,
    ) -> Result<Outcome<Solution>, Error> {
        if self.as_package {
            return Ok(Outcome::Stopped { best: None, lower_bound: 0 });
        }
        problem.solve(maze, Detail::Answer, limits)
    }

    fn read_output(
        &self,
        problem: &Problem,
        mazes: &[Maze],
        jury: Option<&Jury>,
        limits: &Limits,
        notes: &mut Vec<String>,
    ) -> Result<Vec<GivenAnswer>, Unreadable> {
        let saved = read_output_file(&self.output, mazes)?;
        let output = match jury.filter(|_| self.as_package) {
            Some(jury) => bytes::laid_out_like(
                &problem.judge,
                &bytes::lines(&problem.judge, &saved)?,
                &jury.text,
            )
            .into(),
            None => bytes::decoded(&saved),
        };
        let answers = answers::read(problem, mazes, &output, limits)?;
        if output != saved && !self.as_package {
            notes.push("note: the output has a byte-order mark or is UTF-16; a judge refuses that from a program".into());
        }
        Ok(answers)
    }
}

/// The bytes of a file that is to be an output for `mazes`.
pub fn read_output_file(path: &Path, mazes: &[Maze]) -> Result<Vec<u8>, Unreadable> {
    files::open(path)?
        .read_up_to(bytes::most(mazes))?
        .ok_or(Unreadable::Runaway(bytes::most(mazes)))
}

/// The number of the first case whose answer fails when it is replayed, and the reason.
fn first_fault(answers: &[GivenAnswer]) -> Option<(usize, String)> {
    answers.iter().zip(1..).find_map(|(answer, case)| Some((case, answer.fault.clone()?)))
}

/// The jury's answer is not on trial, so it is read as forgivingly as an input.
fn read_jury(
    problem: &Problem,
    mazes: &[Maze],
    path: &Path,
    limits: &Limits,
) -> Result<Jury, Rejection> {
    let name = files::name(path);
    let read = || {
        let mut text = Vec::new();
        Input::new("the answer", &*read_output_file(path, mazes)?).copy_lines(&mut text)?;
        let answers = answers::read(problem, mazes, &text, limits)?;
        Ok(Jury { name: name.clone(), text: bytes::lines(&problem.judge, &text)?, answers })
    };
    let jury =
        read().map_err(|cause: Unreadable| Rejection::Jury { name, cause: cause.to_string() })?;
    if let Some(index) = jury.answers.iter().position(|answer| answer.is_out_of_range) {
        return Err(jury.fault(index + 1, "it has a number that no answer can have"));
    }
    match first_fault(&jury.answers) {
        Some((case, reason)) => Err(jury.fault(case, &reason)),
        None => Ok(jury),
    }
}

/// Compares the jury's answer with our own search, and the given one with whichever of the two is surer.
fn against_jury(
    checker: Checker<'_>,
    given: &GivenAnswer,
    jury: &Jury,
    case: usize,
    ours: &Outcome<Solution>,
) -> Result<Verdict, Rejection> {
    let theirs = &jury.answers[case - 1];
    if let Verdict::Wrong(reason) = checker.judge(theirs, ours) {
        return Err(jury.fault(case, &reason));
    }
    if !matches!(ours, Outcome::Stopped { .. }) {
        return Ok(checker.judge(given, ours));
    }
    match checker.judge(given, &theirs.to_outcome()) {
        Verdict::Better(reason) => Err(jury.fault(case, &format!("the output beats it: {reason}"))),
        verdict => Ok(verdict),
    }
}

/// Searches only until the bounds settle the verdict, which may be long before they meet.
fn search_until_decided(
    checker: Checker<'_>,
    maze: &Maze,
    given: &GivenAnswer,
    limits: &Limits,
) -> Result<Outcome<Solution>, Error> {
    let length = match &given.solution {
        Some(given) if given.has_moves && checker.problem.solver.scores_by_length() => given.length,
        Some(_) => return checker.problem.solve(maze, Detail::Answer, limits),
        None => usize::MAX,
    };
    let is_decided = Arc::<AtomicBool>::default();
    let takes_any_tie = checker.ties == Ties::Any;
    let limits =
        limits.clone().with_cancel(Arc::clone(&is_decided)).with_progress(move |progress| {
            terminal::show_progress(progress);
            let is_beaten = progress.best.is_some_and(|best| best < length);
            let is_shortest = progress.lower_bound >= length;
            if is_beaten || (is_shortest && takes_any_tie) {
                is_decided.store(true, Relaxed);
            }
        });
    checker.problem.solve(maze, Detail::Answer, &limits)
}
