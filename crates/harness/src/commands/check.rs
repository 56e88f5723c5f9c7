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
use wayout_core::{Limits, Outcome};
use wayout_input::{Input, InputError};

use super::{
    options::{all_cores, seconds},
    testlib::{Grade, TestNames},
};
use crate::{
    judging::{Claim, Expectation, Loaded, Referee, Unreadable, Verdict, bytes, claims},
    problem::{AnyMaze, AnyProblem, Overflow, Ties},
    system::terminal::say,
    system::{Exit, Failure, counted, files, terminal, write_file},
};

/// How long is spent proving that ANSWER itself is best. Past that, a working ANSWER is trusted.
const PROOF_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 right, 1 wrong, 2 unreadable output, 3 anything that is not the \
                  output's fault: the input, ANSWER, the usage, or no proof in time."
)]
pub struct Check {
    /// The input; - is standard input
    input: PathBuf,
    /// The output to judge; - is standard input
    output: PathBuf,
    /// The expected output [default: solve the input]
    answer: Option<PathBuf>,
    /// Also write the verdict's message to this file
    #[arg(id = "testlib-report", value_name = "REPORT")]
    report: Option<PathBuf>,
    /// Write REPORT as XML; -appes does the same
    #[arg(id = "testlib-appes", long = "appes", requires = "testlib-report")]
    appes: bool,
    /// Which shortest answers are right [default: as the judge has it]
    #[arg(long)]
    ties: Option<Ties>,
    /// How long to search, over all cases [default: 2 with ANSWER, and otherwise no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Judge as a package does: forgive indentation and blank lines, and no byte-order mark
    #[arg(id = "as-package", long = "as-package", requires = "answer")]
    as_package: bool,
    #[command(flatten)]
    _names: TestNames,
}

/// Why an output is not accepted.
#[derive(Debug, thiserror::Error)]
enum Objection {
    #[error("case {case}: {reason}")]
    Wrong { case: usize, reason: String },
    #[error(transparent)]
    Unreadable(Unreadable),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Overflow(#[from] Overflow),
    #[error("ANSWER {name} is at fault: {cause}")]
    Jury { name: String, cause: String },
    #[error("case {case}: the output beats our own answer, which is a fault of ours: {reason}")]
    Beaten { case: usize, reason: String },
    #[error("case {case}: {reason}; give a longer --time-limit, or an ANSWER to trust")]
    Unproven { case: usize, reason: String },
}

impl Objection {
    fn grade(&self) -> Grade {
        match self {
            Self::Wrong { .. } => Grade::WrongAnswer,
            Self::Unreadable(_) => Grade::WrongFormat,
            Self::Input(_)
            | Self::Overflow(_)
            | Self::Jury { .. }
            | Self::Beaten { .. }
            | Self::Unproven { .. } => Grade::Fail,
        }
    }
}

/// The expected output, which has been replayed.
struct Jury {
    name: String,
    text: String,
    claims: Vec<Claim>,
}

impl Jury {
    fn fault(&self, case: usize, reason: &str) -> Objection {
        Objection::Jury { name: self.name.clone(), cause: format!("case {case}: {reason}") }
    }
}

impl Check {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let mut notes = Vec::new();
        let (grade, message) = match self.judge(problem, &mut notes) {
            Ok(cases) => (Grade::Accepted, counted(cases, "case")),
            Err(objection) => (objection.grade(), objection.to_string()),
        };
        if let Some(path) = &self.report {
            write_file(
                path,
                if self.appes { grade.appes_report(&message) } else { message.clone() },
            )?;
        }
        say(format_args!("{} {message}", grade.prefix()));
        notes.iter().for_each(say);
        Ok(grade.exit())
    }

    /// The number of cases, if the output is right.
    fn judge(&self, problem: &dyn AnyProblem, notes: &mut Vec<String>) -> Result<usize, Objection> {
        let source = files::open(&self.input)?;
        let loaded = Loaded::read(problem, Input::new(&source.name, source.bytes), usize::MAX);
        notes.extend(loaded.notes.iter().map(ToString::to_string));
        let (mazes, referee) = (loaded.mazes?, loaded.referee.with_ties(self.ties));

        let jury = match &self.answer {
            Some(path) => Some(read_jury(problem, &mazes, path)?),
            None => None,
        };
        let claims = self
            .read_output(problem, &mazes, jury.as_ref(), notes)
            .map_err(Objection::Unreadable)?;
        // Moves are quick to play and a search may never end, so every replay comes first.
        for ((maze, claim), case) in mazes.iter().zip(&claims).zip(1..) {
            referee.replay(maze, claim).map_err(|reason| Objection::Wrong { case, reason })?;
        }

        let mut limits = terminal::with_status(Limits::default().with_threads(all_cores()));
        if let Some(time) = self.time_limit.or(jury.as_ref().map(|_| PROOF_TIME)) {
            limits = limits.with_time(time);
        }
        let (mut first_doubt, mut first_other_tie) = (None, None);
        for ((maze, claim), case) in mazes.iter().zip(&claims).zip(1..) {
            let verdict = match &jury {
                Some(jury) => against_jury(referee, maze, claim, jury, case, &limits)?,
                None => referee.compare(
                    maze,
                    claim,
                    &search_until_decided(referee, maze, claim, &limits)?,
                ),
            };
            match verdict {
                Verdict::Right => {}
                Verdict::OtherTie(reason) => {
                    first_other_tie.get_or_insert(format!(
                        "note: case {case}: {reason}; --ties first would reject it"
                    ));
                }
                Verdict::Wrong(reason) => return Err(Objection::Wrong { case, reason }),
                Verdict::Better(reason) => return Err(Objection::Beaten { case, reason }),
                // A later case may still be plainly wrong.
                Verdict::Unproven(reason) => {
                    first_doubt.get_or_insert(Objection::Unproven { case, reason });
                }
            }
        }
        notes.extend(first_other_tie);
        first_doubt.map_or(Ok(mazes.len()), Err)
    }

    fn read_output(
        &self,
        problem: &dyn AnyProblem,
        mazes: &[AnyMaze],
        jury: Option<&Jury>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Claim>, Unreadable> {
        let mut output = bytes::of_file(&self.output, mazes)?;
        if let Some(jury) = jury.filter(|_| self.as_package) {
            let judge = problem.judge();
            output =
                bytes::laid_out_like(&judge, &bytes::lines(&judge, &output)?, &jury.text).into();
        } else if let Some(text) = bytes::without_mark(&output) {
            notes.push("note: the output has a byte-order mark or is UTF-16; a judge refuses that from a program".into());
            output = text;
        }
        claims::read(problem, mazes, &output)
    }
}

fn read_jury(problem: &dyn AnyProblem, mazes: &[AnyMaze], path: &Path) -> Result<Jury, Objection> {
    let name = files::name(path);
    let read = || {
        let bytes = bytes::forgiven(&bytes::of_file(path, mazes)?)?;
        Ok(Jury {
            name: name.clone(),
            text: bytes::lines(&problem.judge(), &bytes)?,
            claims: claims::read(problem, mazes, &bytes)?,
        })
    };
    let jury =
        read().map_err(|cause: Unreadable| Objection::Jury { name, cause: cause.to_string() })?;
    for ((maze, claim), case) in mazes.iter().zip(&jury.claims).zip(1..) {
        if let Some(answer) = claim.answer() {
            problem.replay(maze, answer).map_err(|reason| jury.fault(case, &reason))?;
        }
    }
    Ok(jury)
}

/// Holds the jury's answer to our own search, and the claim to whichever of the two is surer.
fn against_jury(
    referee: Referee<'_>,
    maze: &AnyMaze,
    claim: &Claim,
    jury: &Jury,
    case: usize,
    limits: &Limits,
) -> Result<Verdict, Objection> {
    let ours = referee.problem.solve(maze.clone(), limits)?;
    let theirs = &jury.claims[case - 1];
    if let Verdict::Wrong(reason) = referee.compare(maze, theirs, &ours) {
        return Err(jury.fault(case, &reason));
    }
    if !matches!(ours, Outcome::Stopped { .. }) {
        return Ok(referee.compare(maze, claim, &ours));
    }
    match referee.compare(maze, claim, &theirs.clone().into_outcome()) {
        Verdict::Better(reason) => Err(jury.fault(case, &format!("the output beats it: {reason}"))),
        verdict => Ok(verdict),
    }
}

/// Searches only until the bounds settle the claim, which may be long before they meet.
fn search_until_decided(
    referee: Referee<'_>,
    maze: &AnyMaze,
    claim: &Claim,
    limits: &Limits,
) -> Result<Expectation, Overflow> {
    let length = match claim {
        Claim::Answer(answer) if answer.has_moves && referee.is_scored_by_length(maze, answer) => {
            answer.length
        }
        Claim::Answer(_) => return referee.problem.solve(maze.clone(), limits),
        Claim::Impossible => usize::MAX,
    };
    let is_decided = Arc::<AtomicBool>::default();
    let takes_any_tie = referee.ties == Ties::Any;
    let limits =
        limits.clone().with_cancel(Arc::clone(&is_decided)).with_progress(move |progress| {
            terminal::show_progress(progress);
            let is_beaten = progress.best.is_some_and(|best| best < length);
            let is_shortest = progress.lower_bound >= length;
            if is_beaten || (is_shortest && takes_any_tie) {
                is_decided.store(true, Relaxed);
            }
        });
    referee.problem.solve(maze.clone(), &limits)
}
