//! `show`: draw one case.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use wayout_core::Outcome;

use super::{Failure, options::LimitFlags, read_cases, solve::Status, write_whole};
use crate::{
    Answer, Input, Problem,
    input::printable,
    terminal::{self, counted},
    verdict::{Claim, Verdict, parse_claim, split_answers},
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
pub struct Show<P: Problem> {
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
    #[command(flatten)]
    problem: P,
}

enum Medium<'a> {
    Terminal,
    Svg(&'a Path),
    Page(&'a Path),
}

impl<P: Problem> Show<P> {
    pub(super) fn run(&self) -> Result<u8, Failure> {
        let medium = self.medium()?;
        let maze = self.read_case()?;
        let claim = self.answer.as_deref().map(|path| self.read_claim(path)).transpose()?;
        let outcome = self.problem.solve(maze.clone(), &self.limits.start::<P>(Some(SEARCH_TIME)));
        let (status, remark) = Status::of(&outcome);
        if let Some(remark) = &remark {
            terminal::say(format_args!("case {}: {remark}", self.case));
        }

        let played = claim.as_ref().map_or(outcome.best(), Claim::answer);
        let too_long = || {
            Failure::Usage(format!(
                "the answer is too long to draw; the limits are {MAX_STEPS} steps, and {MAX_SHIFTS} moves of walkers and walls"
            ))
        };
        if played.is_some_and(|answer| answer.length() > MAX_STEPS) && claim.is_none() {
            return Err(too_long());
        }
        let mut picture = (self.problem.draw(&maze, played)).ok_or_else(|| {
            Failure::Usage(format!("{} has no picture yet: implement `Problem::draw`", P::NAME))
        })?;
        if picture.steps() > MAX_STEPS || picture.shifts() > MAX_SHIFTS {
            return Err(too_long());
        }
        let summary = match (&claim, remark) {
            (Some(claim), _) => self.judge(&maze, outcome, claim),
            (None, Some(remark)) => remark,
            (None, None) => counted(played.map_or(0, Answer::length), "step"),
        };
        picture.set_heading(format!("{}: {summary}", self.title()));

        match medium {
            Medium::Terminal => {
                terminal::print(picture.to_text(terminal::width(), terminal::wants_colour()));
            }
            Medium::Svg(path) => write_whole(path, picture.to_svg())?,
            Medium::Page(path) => write_whole(path, picture.to_page())?,
        }
        Ok(status.code())
    }

    fn medium(&self) -> Result<Medium<'_>, Failure> {
        let Some(path) = &self.output else { return Ok(Medium::Terminal) };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Medium::Svg(path)),
            Some("html" | "htm") => Ok(Medium::Page(path)),
            _ => Err(Failure::Usage(format!("{} must end in .svg or .html", path.display()))),
        }
    }

    fn read_case(&self) -> Result<P::Maze, Failure> {
        let case = self.case.get();
        let mut mazes = read_cases(&self.problem, &self.file, case)?;
        let found = mazes.len();
        let maze = (mazes.pop().filter(|_| found == case)).ok_or_else(|| {
            Failure::Usage(format!(
                "there is no case {case}: the input has {}",
                counted(found, "case")
            ))
        })?;
        let size = P::size(&maze);
        if size.area() > MAX_CELLS {
            return Err(Failure::Usage(format!(
                "{size} is too large to draw; the limit is {MAX_CELLS} cells"
            )));
        }
        Ok(maze)
    }

    fn read_claim(&self, path: &Path) -> Result<Claim<P::Answer>, Failure> {
        let unreadable = |cause| Failure::Usage(format!("cannot play {}: {cause}", path.display()));
        let texts = split_answers::<P>(Input::open(path)?)
            .map_err(|cause| unreadable(cause.to_string()))?;
        let text = match texts.get(self.case.get() - 1) {
            Some(text) => text,
            None if P::JUDGE.answers_are_blocks => "",
            None => return Err(unreadable(format!("it has no answer to case {}", self.case))),
        };
        parse_claim(self.case.get(), text).map_err(|cause| unreadable(cause.to_string()))
    }

    fn judge(
        &self,
        maze: &P::Maze,
        outcome: Outcome<P::Answer>,
        claim: &Claim<P::Answer>,
    ) -> String {
        let verdict = match Claim::proven(outcome) {
            Some(expected) => Verdict::of(&self.problem, maze, &expected, claim),
            None => match claim.answer().map(|answer| self.problem.replay(maze, answer)) {
                Some(Err(mistake)) => Verdict::Wrong(mistake.to_string()),
                _ => return "the given answer is neither refuted nor proven best".into(),
            },
        };
        match verdict.objection(P::JUDGE.ties) {
            Some(reason) => format!("the given answer is wrong: {reason}"),
            None => "the given answer is right".into(),
        }
    }

    fn title(&self) -> String {
        let name = match self.file.file_name() {
            Some(name) if name != "-" => printable(name.as_encoded_bytes()),
            _ => P::NAME.to_owned(),
        };
        if self.case.get() == 1 { name } else { format!("{name}, case {}", self.case) }
    }
}
