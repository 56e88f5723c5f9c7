//! `check`: judge an output, with testlib's arguments, messages and exit statuses.

use std::{
    cell::LazyCell,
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
    judging::{AnswerKey, Checker, Judgement, Loaded, Unreadable, Verdict, answers, bytes},
    problem::{AnswerKind, AnyMaze, AnyProblem, GivenAnswer, Notation, Ties},
    wording::counted,
};
use wayout_input::Input;

use super::{
    options::{all_cores, seconds},
    testlib::{self, TestNames, Wording},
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
// BAPCtools passes some flags twice: once from the package, and once by itself.
#[command(args_override_self = true)]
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

impl Check {
    pub(super) fn run(&self, problem: &AnyProblem) -> Result<Exit, Failure> {
        let report = self.report.as_ref().map(|path| self.claim_report(path)).transpose()?;
        let mut notes = Vec::new();
        let (wording, message) = match self.judge(problem, &mut notes) {
            Ok(judgement) => (Wording::of(judgement.verdict), judgement.reason),
            Err(failure) => (testlib::FAIL, failure.to_string()),
        };
        if let Some(report) = report {
            report.write(if self.appes {
                wording.appes_report(&message)
            } else {
                wording.plain_report(&message)
            })?;
        }
        say(format_args!("{} {message}", wording.prefix));
        notes.iter().for_each(say);
        Ok(wording.exit)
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

    /// The judgement of the output, with the message to print as its reason. An error is never the output's fault.
    fn judge(&self, problem: &AnyProblem, notes: &mut Vec<String>) -> Result<Judgement, Failure> {
        let source = files::open(&self.input)?;
        let loaded =
            Loaded::read(problem, Input::new(&source.name, source.bytes), usize::MAX, self.ties);
        notes.extend(loaded.notes.iter().map(ToString::to_string));
        let mut limits = terminal::with_status(Limits::default().with_threads(all_cores()));
        if let Some(time) = self.time_limit {
            limits = limits.with_time(time);
        }
        let (key, checker) = (AnswerKey::unsolved(problem, loaded.mazes?, &limits), loaded.checker);
        let jury = self.answer.as_ref().map(|path| Jury::read(&key, path)).transpose()?;
        let answers = match self.read_output(&key, jury.as_ref(), notes) {
            Ok(answers) => answers,
            Err(unreadable) => return Ok(unreadable.into_judgement()?),
        };
        // Moves are quick to play and a search may never end, so a failed replay comes first.
        for (index, given) in answers.iter().enumerate() {
            if let GivenAnswer::Illegal { fault, .. } = given {
                return Ok(Verdict::WrongAnswer.because(fault).of_case(index, given));
            }
        }
        let mut trusted = Vec::new();
        let mut judgement = match &jury {
            Some(jury) => self.judge_beside_jury(checker, &key, jury, &answers, &mut trusted)?,
            None => Checker::judge_each(&answers, |index, given| {
                let ours = key.outcome_within(index, &until_decided(checker, given, &limits))?;
                Ok::<_, Failure>(checker.judge(&key.mazes[index], given, ours))
            })?,
        };
        match judgement.verdict {
            Verdict::OtherTie => {
                notes.push(format!("note: {}; --ties first would reject it", judgement.reason));
            }
            Verdict::BeatsExpected => judgement.reason += "; our own answer is at fault",
            Verdict::Unproven => {
                let limit = limits.cause_of_stop();
                judgement.reason.extend([
                    "; ",
                    limit,
                    " ended it, so allow more, or give an ANSWER to trust",
                ]);
            }
            _ => {}
        }
        if judgement.verdict.is_accepted() {
            judgement.reason = counted(key.mazes.len(), "case");
        }
        if !trusted.is_empty() {
            let cases = if trusted.len() == 1 { "case" } else { "cases" };
            notes.push(format!(
                "note: ANSWER was trusted for {cases} {}, where a limit ended our own search",
                trusted.iter().join(", ")
            ));
        }
        Ok(judgement)
    }

    /// Compares the jury's answers with our own searches, and the given ones with whichever of the two is surer. The
    /// numbers of the cases for which that is the jury are added to `trusted`.
    fn judge_beside_jury(
        &self,
        checker: Checker<'_>,
        key: &AnswerKey<'_>,
        jury: &Jury,
        answers: &[GivenAnswer],
        trusted: &mut Vec<usize>,
    ) -> Result<Judgement, Failure> {
        let limits_for_large = LazyCell::new(|| key.limits.clone().with_time(TIME_FOR_LARGE_CASES));
        Checker::judge_each(answers, |index, given| {
            let (maze, theirs) = (&key.mazes[index], &jury.answers[index]);
            // `pack` has proven the answers of a package, so there nothing is searched.
            if !self.as_package {
                let has_all_the_time =
                    self.time_limit.is_some() || key.problem.judge.allows(maze.size);
                let ours = key.outcome_within(
                    index,
                    if has_all_the_time { key.limits } else { &limits_for_large },
                )?;
                let of_jury = checker.judge(maze, theirs, ours);
                if of_jury.verdict.is_failure() {
                    return Err(jury.fault(index, &of_jury.reason));
                } else if !matches!(ours, Outcome::Stopped { .. }) {
                    return Ok(checker.judge(maze, given, ours));
                }
                trusted.push(index + 1);
            }
            let judgement = checker.judge(maze, given, &theirs.to_outcome());
            if judgement.verdict == Verdict::BeatsExpected {
                return Err(
                    jury.fault(index, &format!("the output beats it: {}", judgement.reason))
                );
            }
            Ok(judgement)
        })
    }

    fn read_output(
        &self,
        key: &AnswerKey<'_>,
        jury: Option<&Jury>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<GivenAnswer>, Unreadable> {
        let saved = read_output_file(&self.output, &key.mazes)?;
        let output = match jury.filter(|_| self.as_package) {
            Some(jury) => bytes::laid_out_like(
                key.problem,
                &bytes::lines(&key.problem.judge, &saved)?,
                &jury.text,
            )
            .into(),
            None => bytes::decoded(&saved),
        };
        let answers = answers::read(key, &output)?;
        if output != saved && !self.as_package {
            notes.push("note: the output has a byte-order mark or is UTF-16; a judge refuses that from a program".into());
        }
        Ok(answers)
    }
}

/// The bytes of a file that is to be an output for `mazes`.
pub fn read_output_file(path: &Path, mazes: &[AnyMaze]) -> Result<Vec<u8>, Unreadable> {
    files::open(path)?
        .read_up_to(bytes::most(mazes))?
        .ok_or(Unreadable::Runaway(bytes::most(mazes)))
}

/// The expected output, which has been replayed.
struct Jury {
    name: String,
    text: String,
    answers: Vec<GivenAnswer>,
}

impl Jury {
    /// Reads the file ANSWER. That file is not on trial, so it is read as forgivingly as an input.
    fn read(key: &AnswerKey<'_>, path: &Path) -> Result<Self, Failure> {
        let name = files::name(path);
        let read = || {
            let mut text = Vec::new();
            Input::new("the answer", &*read_output_file(path, &key.mazes)?)
                .copy_lines(&mut text)?;
            let answers = answers::read(key, &text)?;
            Ok(Self { name: name.clone(), text: bytes::lines(&key.problem.judge, &text)?, answers })
        };
        let jury = match read() {
            Ok(jury) => jury,
            Err(Unreadable::Problem(error)) => return Err(error.into()),
            Err(cause) => return Err(Failure::BadAnswerFile { name, cause: cause.to_string() }),
        };
        for (index, answer) in jury.answers.iter().enumerate() {
            match answer {
                GivenAnswer::Illegal { fault, .. } => return Err(jury.fault(index, fault)),
                GivenAnswer::OutOfRange(_) => {
                    return Err(jury.fault(index, "it has a number that no answer can have"));
                }
                GivenAnswer::NoWayOut | GivenAnswer::Stated(_) => {}
            }
        }
        Ok(jury)
    }

    /// The failure that the jury's answer to the case at `index` is wrong.
    fn fault(&self, index: usize, reason: &str) -> Failure {
        Failure::BadAnswerFile {
            name: self.name.clone(),
            cause: format!("case {}: {reason}", index + 1),
        }
    }
}

/// Limits that end a search once its bounds settle the verdict on `given`, which may be long before they meet.
fn until_decided(checker: Checker<'_>, given: &GivenAnswer, limits: &Limits) -> Limits {
    let moves = match (given, checker.problem.answer_kind) {
        (GivenAnswer::NoWayOut, _) => usize::MAX,
        // A search reports its bounds in moves, so the bounds decide only where a walk costs its number of moves.
        (GivenAnswer::Stated(walk), AnswerKind::Walk { notation: Notation::Own { .. }, .. }) => {
            walk.moves
        }
        _ => return limits.clone(),
    };
    let is_decided = Arc::<AtomicBool>::default();
    let takes_any_tie = checker.ties == Ties::Any;
    limits.clone().with_cancel(Arc::clone(&is_decided)).with_progress(move |progress| {
        terminal::show_progress(progress);
        let is_beaten = progress.best.is_some_and(|best| best < moves);
        let is_shortest = progress.lower_bound >= moves;
        if is_beaten || (is_shortest && takes_any_tie) {
            is_decided.store(true, Relaxed);
        }
    })
}
