//! `check`: judge an output, with testlib's arguments and exit statuses.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use wayout_core::Limits;

use super::{Failure, options::all_cores, read_cases};
use crate::{
    Input, Problem, Ties,
    terminal::{self, counted, say},
    verdict::{Claim, Verdict, read_claims},
};

/// How long is spent proving that ANSWER itself is best. Past that, a working ANSWER is trusted.
const PROOF_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 right, 1 wrong, 2 unreadable output, 3 the input or ANSWER is at fault."
)]
pub struct Check<P: Problem> {
    /// The input; - is standard input
    input: PathBuf,
    /// The output to judge; - is standard input
    output: PathBuf,
    /// The expected output [default: solve the input]
    answer: Option<PathBuf>,
    /// Which shortest answers are right [default: as the judge has it]
    #[arg(long)]
    ties: Option<Ties>,
    #[command(flatten)]
    problem: P,
}

impl<P: Problem> Check<P> {
    pub(super) fn run(&self) -> Result<u8, Failure> {
        let ties = self.ties.unwrap_or(P::JUDGE.ties);
        let mazes = read_cases(&self.problem, &self.input, usize::MAX)?;
        let jury =
            self.answer.as_ref().map(|path| self.read_jury(path, &mazes, ties)).transpose()?;
        let claims = Input::open(&self.output).map_err(|error| error.cause().to_owned()).and_then(
            |output| {
                read_claims(&self.problem, &mazes, output)
                    .map_err(|unreadable| unreadable.to_string())
            },
        );
        let claims = match claims {
            Ok(claims) => claims,
            Err(cause) => {
                say(format_args!("unreadable output: {cause}"));
                return Ok(2);
            }
        };
        let expected = jury.unwrap_or_else(|| {
            mazes.iter().filter_map(|maze| self.prove(maze, &limits())).collect()
        });

        let mut noted_a_tie = false;
        for (index, maze) in mazes.iter().enumerate() {
            let case = index + 1;
            let verdict = Verdict::of(&self.problem, maze, &expected[index], &claims[index]);
            match (&verdict, verdict.objection(ties)) {
                (Verdict::Better(reason), _) => {
                    return Err(Failure::Usage(format!(
                        "case {case}: the output beats ANSWER: {reason}"
                    )));
                }
                (_, Some(reason)) => {
                    say(format_args!("wrong answer: case {case}: {reason}"));
                    return Ok(1);
                }
                (Verdict::NotFirst(reason), None) if !noted_a_tie => {
                    noted_a_tie = true;
                    say(format_args!("note: case {case}: {reason}; --ties first would reject it"));
                }
                _ => {}
            }
        }
        say(format_args!("ok: {}", counted(mazes.len(), "case")));
        Ok(0)
    }

    fn prove(&self, maze: &P::Maze, limits: &Limits) -> Option<Claim<P::Answer>> {
        Claim::proven(self.problem.solve(maze.clone(), limits))
    }

    /// The expected answers: those of the file at `path`, checked, and replaced by our own where
    /// these are proven in time.
    fn read_jury(
        &self,
        path: &Path,
        mazes: &[P::Maze],
        ties: Ties,
    ) -> Result<Vec<Claim<P::Answer>>, Failure> {
        let at_fault =
            |cause| Failure::Usage(format!("ANSWER {} is at fault: {cause}", path.display()));
        let claims = read_claims(&self.problem, mazes, Input::open(path)?)
            .map_err(|cause| at_fault(cause.to_string()))?;
        let limits = limits().with_time(PROOF_TIME);
        let checked = |((maze, claim), case): ((_, Claim<_>), usize)| {
            let proven = self.prove(maze, &limits);
            let objection = match &proven {
                Some(proven) => Verdict::of(&self.problem, maze, proven, &claim)
                    .objection(ties)
                    .map(str::to_owned),
                None => claim
                    .answer()
                    .and_then(|answer| Some(self.problem.replay(maze, answer).err()?.to_string())),
            };
            match objection {
                Some(reason) => Err(at_fault(format!("case {case}: {reason}"))),
                None => Ok(proven.unwrap_or(claim)),
            }
        };
        mazes.iter().zip(claims).zip(1..).map(checked).collect()
    }
}

fn limits() -> Limits {
    terminal::with_status(Limits::default().with_threads(all_cores()))
}
