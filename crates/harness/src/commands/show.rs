//! `show`: draw one case.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use wayout_input::Note;

use super::{
    failure::{Failure, write_file},
    options::LimitFlags,
    solve::Status,
};
use crate::{
    erased::{AnyMaze, AnyProblem},
    exit::Exit,
    files,
    output::{Claim, read_last_claim},
    terminal,
    verdict::{Referee, Verdict},
    wording::{brief, counted},
};

const MAX_CELLS: usize = 16_384;
const MAX_STEPS: usize = 20_000;
/// Each move of each piece is a few bytes of the page.
const MAX_SHIFTS: usize = 500_000;
/// A picture of a good answer now is worth more than a proof that may never come.
const SEARCH_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(
    after_help = "A search is given 3 seconds unless --time-limit says otherwise. Exit status: as for solving."
)]
pub struct Show {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Which case of the input to draw
    #[arg(long, value_name = "K", default_value = "1")]
    case: NonZero<usize>,
    /// Play the answer in this output instead, up to where it fails
    #[arg(long, value_name = "OUTPUT")]
    answer: Option<PathBuf>,
    /// Write a still picture (FILE.svg) or a page that plays the answer (FILE.html)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

enum Medium<'a> {
    Terminal,
    Svg(&'a Path),
    Page(&'a Path),
}

impl Show {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let (facts, judge) = (problem.facts(), problem.judge());
        let medium = self.medium()?;
        let (mazes, guesses) = self.read_up_to_the_case(problem)?;
        let maze = &mazes[mazes.len() - 1];
        let claim = match &self.answer {
            Some(path) => Some(read_claim(problem, &mazes, path)?),
            None => None,
        };
        let outcome = problem.solve(maze.clone(), &self.limits.start(&facts, Some(SEARCH_TIME)));
        let (status, remark) = Status::of(&outcome, &judge);
        if let Some(remark) = &remark {
            terminal::say(format_args!("case {}: {remark}", self.case));
        }

        let played = claim.as_ref().map_or(outcome.best(), Claim::answer);
        let too_long = || {
            Failure::Usage(format!(
                "the answer is too long to draw; the limits are {MAX_STEPS} steps, and {MAX_SHIFTS} moves of walkers and walls"
            ))
        };
        if played.is_some_and(|answer| answer.has_moves && answer.length > MAX_STEPS)
            && claim.is_none()
        {
            return Err(too_long());
        }
        let mut picture = problem.draw(maze, played).ok_or_else(|| {
            Failure::Usage(format!(
                "{} has no picture yet: implement `Problem::draw`",
                facts.name
            ))
        })?;
        if picture.steps() > MAX_STEPS || picture.shifts() > MAX_SHIFTS {
            return Err(too_long());
        }
        let referee = Referee {
            problem,
            maze,
            ties: problem.ties(&guesses),
        };
        let summary = match (&claim, remark, played) {
            (Some(claim), ..) => match referee.judge(claim, &outcome) {
                Verdict::Right | Verdict::OtherTie(_) => "the given answer is right".into(),
                Verdict::Wrong(reason) => format!("the given answer is wrong: {reason}"),
                Verdict::Better(reason) => format!("the given answer beats ours: {reason}"),
                Verdict::Unproven(reason) => format!("the given answer is unproven: {reason}"),
            },
            (None, Some(remark), _) => remark,
            (None, None, Some(answer)) => referee.score(answer).to_string(),
            (None, None, None) => {
                format!(
                    "no way out, so the answer is {}",
                    brief(judge.impossible(), 60)
                )
            }
        };
        picture.set_heading(format!("{}: {summary}", self.title(facts.name)));

        match medium {
            Medium::Terminal => {
                terminal::print(picture.to_text(terminal::width(), terminal::wants_colour()));
            }
            Medium::Svg(path) => write_file(path, picture.to_svg())?,
            Medium::Page(path) => write_file(path, picture.to_page())?,
        }
        Ok(status.exit())
    }

    fn medium(&self) -> Result<Medium<'_>, Failure> {
        let Some(path) = &self.output else {
            return Ok(Medium::Terminal);
        };
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("svg") => Ok(Medium::Svg(path)),
            Some("html" | "htm") => Ok(Medium::Page(path)),
            _ => Err(Failure::Usage(format!(
                "{} must end in .svg or .html",
                files::name(path)
            ))),
        }
    }

    /// The mazes as far as the one to draw, which is the last, and what the reader guessed.
    fn read_up_to_the_case(
        &self,
        problem: &dyn AnyProblem,
    ) -> Result<(Vec<AnyMaze>, Vec<Note>), Failure> {
        let case = self.case.get();
        let source = files::open(&self.file)?;
        let mut cases = problem.cases(source.into_input(1)?);
        let mazes: Result<Vec<_>, _> = cases.by_ref().take(case).collect();
        let guesses = cases.take_notes();
        guesses.iter().for_each(terminal::say);
        let mazes = mazes?;
        let Some(maze) = mazes.get(case - 1) else {
            let found = counted(mazes.len(), "case");
            return Err(Failure::Usage(format!(
                "there is no case {case}: the input has {found}"
            )));
        };
        if maze.size.area() > MAX_CELLS {
            return Err(Failure::Usage(format!(
                "{} is too large to draw; the limit is {MAX_CELLS} cells",
                maze.size
            )));
        }
        Ok((mazes, guesses))
    }

    fn title(&self, problem: &str) -> String {
        let name = match self.file.file_name() {
            Some(name) if name != "-" => files::name(name),
            _ => problem.to_owned(),
        };
        if self.case.get() == 1 {
            name
        } else {
            format!("{name}, case {}", self.case)
        }
    }
}

fn read_claim(problem: &dyn AnyProblem, mazes: &[AnyMaze], path: &Path) -> Result<Claim, Failure> {
    let mut source = files::open(path)?;
    read_last_claim(problem, mazes, &mut source.bytes)
        .map_err(|cause| Failure::Usage(format!("cannot play {}: {cause}", source.name)))
}
