//! The inputs that `stress` tries, and the smaller ones that it tries after a failure.

use wayout_core::Cut;

use super::{Survey, Workshop};
use crate::{
    problem::{AnyMaze, AnyProblem},
    system::Failure,
};

/// The most cases in one input, where the judge has several.
const MAX_CASES: usize = 8;
/// An input with this many cells gets no further case, so that its time is that of one large maze.
const ENOUGH_CELLS: usize = 100_000;

/// The first inputs come from the families, so that a program starts at once.
const OPENING_ROUNDS: u32 = 8;
/// A shorter run has no time for the extremes.
const ROUNDS_FOR_EXTREMES: u32 = 30;

/// The inputs of one run: a few tiny ones, the witnesses, mazes of every family in growing sizes, and
/// at last the extremes.
pub struct Rounds<'a> {
    pub survey: Survey<'a>,
    pub count: u32,
}

impl Rounds<'_> {
    /// Up to `length` rounds from `first` on, to be run at the same time.
    pub fn group_from(&self, first: u32, length: u32) -> Result<Vec<u32>, Failure> {
        let end =
            if first < OPENING_ROUNDS { OPENING_ROUNDS } else { first.saturating_add(length) };
        if first >= OPENING_ROUNDS {
            self.survey.witnesses()?;
        }
        Ok((first..end.min(self.count)).collect())
    }

    /// The mazes of one round. There are none if none could be made.
    pub fn mazes(&self, round: u32) -> Result<Vec<AnyMaze>, Failure> {
        let mut workshop = self.survey.workshop(round.into());
        let special = match self.count - round {
            _ if self.count < ROUNDS_FOR_EXTREMES => None,
            1 if self.survey.problem.judge().no_way_out.is_some() => workshop.hardest_dead_end()?,
            2 => workshop.longest()?,
            _ => None,
        };
        if let Some(case) = special {
            return Ok(vec![case.maze]);
        }
        if let Some(place) =
            round.checked_sub(OPENING_ROUNDS).filter(|&place| place < self.count / 3)
            && let Some(witness) = self.survey.witnesses()?.get(place as usize)
        {
            return Ok(vec![witness.case.maze.clone()]);
        }
        self.of_families(&mut workshop, round)
    }

    /// The first small maze whose answer is not blank, since printing nothing would pass for that.
    pub fn first_with_an_answer(&self) -> Result<Option<AnyMaze>, Failure> {
        let (mut workshop, families) =
            (self.survey.workshop(u64::MAX), self.survey.problem.facts().families.len());
        for (turn, &size) in
            self.survey.sizes.iter().flat_map(|size| [size; 4]).enumerate().take(100)
        {
            if let Some(case) = workshop.sized(turn % families, size)?
                && case.outcome.best().is_none_or(|answer| !answer.text.is_empty())
            {
                return Ok(Some(case.maze));
            }
        }
        Ok(None)
    }

    /// Sizes grow over the first three quarters of the run, slowly at first.
    fn of_families(
        &self,
        workshop: &mut Workshop<'_>,
        round: u32,
    ) -> Result<Vec<AnyMaze>, Failure> {
        let (done, ramp) = (u64::from(round) + 1, (u64::from(self.count) * 3 / 4).max(1));
        // Where there are few sizes, cubing would spend the run on the trivial ones.
        let power = if self.survey.sizes.len() > 100 { 3 } else { 1 };
        let share = (done.min(ramp) as f64 / ramp as f64).powi(power);
        let sizes = &self.survey.sizes[..(self.survey.sizes.len() as f64 * share).ceil() as usize];

        let (families, most_cases) =
            (self.survey.problem.facts().families.len(), self.survey.problem.judge().most_cases);
        let is_single = most_cases == 1 || (round as usize) < families;
        let cases =
            if is_single { 1 } else { 1 + workshop.random.below(MAX_CASES.min(most_cases)) };
        let (mut mazes, mut cells) = (Vec::new(), 0);
        for turn in 0..=cases {
            if let Some(case) = workshop.of_family((round as usize + turn) % families, sizes)? {
                cells += case.maze.size.area();
                mazes.push(case.maze);
            }
            if mazes.len() == cases || cells >= ENOUGH_CELLS {
                break;
            }
        }
        Ok(mazes)
    }
}

/// Inputs simpler than `mazes`: with fewer cases, and then with one case simpler.
pub fn simpler<'a>(
    problem: &'a dyn AnyProblem,
    mazes: &'a [AnyMaze],
) -> impl Iterator<Item = Vec<AnyMaze>> {
    let fewer = Cut::runs(mazes.len(), mazes.len() / 2)
        .map(|gone| [&mazes[..gone.start], &mazes[gone.end..]].concat());
    let simpler = mazes.iter().enumerate().flat_map(move |(index, maze)| {
        let replaced = move |simpler| [&mazes[..index], &[simpler], &mazes[index + 1..]].concat();
        problem.shrink(maze).map(replaced)
    });
    fewer.chain(simpler)
}
