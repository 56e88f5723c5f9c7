//! Counterexamples that chance hardly ever gives: only a long answer needs every move, or meets a limit of the
//! rules. So this climbs towards long answers, and tries the mistakes that nothing defeats yet on the way.

use itertools::Itertools;
use wayout_core::Size;
use wayout_engine::{
    format::{Change, GridFormat, Terrain},
    problem::{Error, Flaw, Mistake, WrongTiming},
};

use super::{Case, Generator, counterexamples::Candidates, generator::Budget, near_square};

/// How many mazes are drawn for a climb, which starts from the best of them.
const DRAWS: usize = 3;
/// The terrains that the climbs of a round start from, one each.
const TERRAINS: [Terrain; 4] =
    [Terrain::Snake, Terrain::Varied, Terrain::Snake, Terrain::Corridors];
/// The side of a small maze.
const SMALL_SIDE: usize = 10;
/// The most rounds on small mazes, which go on while some move is needed by none of them.
const MOST_ROUNDS: usize = 5;
/// The sides that are tried when small mazes do not meet the limit on moves.
const LARGER_SIDES: [usize; 3] = [20, 50, 100];
const MOVED_LANDMARKS_PERCENT: usize = 70;
/// For this many tries, a corridor that is too long is kept whole, as moving its ends meets a limit best.
const TRIES_BEFORE_SHORTCUTS: usize = 200;
const CLIMB: Budget = Budget { tries: 2000, work: 200_000 };
const CLIMB_TO_A_LIMIT: Budget = Budget { tries: 20_000, work: 4_000_000 };

impl Generator<'_> {
    pub(super) fn add_long_answers(
        &mut self,
        format: &'static GridFormat,
        sizes: &[Size],
        candidates: &mut Candidates,
    ) -> Result<(), Error> {
        self.most_states = usize::MAX;
        let small = near_square(sizes, SMALL_SIDE);
        for round in 0..MOST_ROUNDS {
            if round == 0 || has_needless_move(candidates) {
                self.climb_from_each_terrain(format, small, false, candidates)?;
            }
        }
        for size in LARGER_SIDES.map(|side| near_square(sizes, side)).into_iter().dedup() {
            self.climb_from_each_terrain(format, size, true, candidates)?;
        }
        Ok(())
    }

    fn climb_from_each_terrain(
        &mut self,
        format: &'static GridFormat,
        size: Size,
        is_for_a_limit: bool,
        candidates: &mut Candidates,
    ) -> Result<(), Error> {
        let is_done = |candidates: &Candidates| is_for_a_limit && !has_unmet_limit(candidates);
        for terrain in TERRAINS {
            let mut drawn = Vec::new();
            for _ in 0..DRAWS {
                let maze = format.random(&mut self.random, size, terrain);
                drawn.extend(self.repaired(maze.into(), false)?);
            }
            // The answer does not tell which maze has the longest way, as that way may be past the limit.
            let Some(case) = drawn.into_iter().max_by_key(|case| case.states) else {
                continue;
            };
            self.try_undefeated(&case, candidates)?;
            if is_done(candidates) {
                continue;
            }
            let mut tries = 0;
            let change = |generator: &mut Self, best: &Case| {
                tries += 1;
                if is_done(candidates) {
                    return Ok(None);
                }
                let keeps_walls =
                    is_for_a_limit && generator.random.chance(MOVED_LANDMARKS_PERCENT);
                let changed = generator.changed(
                    best,
                    if keeps_walls { Change::MoveLandmark } else { Change::Small },
                )?;
                let Some(case) = changed else {
                    return Ok(None);
                };
                if case.score() > best.score() || !case.has_way_out() {
                    generator.try_undefeated(&case, candidates)?;
                }
                if case.has_way_out() || !is_for_a_limit {
                    return Ok(Some(case));
                }
                // Where the rules fix the ends, it takes several shortcuts to come within the limit.
                let may_shorten = !best.has_way_out() && tries > TRIES_BEFORE_SHORTCUTS;
                Ok((may_shorten && generator.is_only_too_long(&case)?).then_some(case))
            };
            let budget = if is_for_a_limit { CLIMB_TO_A_LIMIT } else { CLIMB };
            self.climb(case, budget, None, Case::score, change)?;
        }
        Ok(())
    }

    /// Whether a case with no way out would have one without the limit.
    fn is_only_too_long(&mut self, case: &Case) -> Result<bool, Error> {
        self.defeats(case, &Mistake::Search(Flaw::Timing(WrongTiming::NoDeadline)), 0)
    }

    fn try_undefeated(&mut self, case: &Case, candidates: &mut Candidates) -> Result<(), Error> {
        self.spend(case.states)?;
        for mistake in self.problem.solver.mistakes(&case.maze) {
            if matches!(mistake, Mistake::Search(Flaw::Forgets(_) | Flaw::Timing(_))) {
                let found = candidates.entry(mistake.clone()).or_default();
                if found.is_empty() && self.defeats(case, &mistake, 0)? {
                    found.push(self.try_orders(case.clone(), &mistake)?);
                }
            }
        }
        Ok(())
    }
}

fn has_needless_move(candidates: &Candidates) -> bool {
    let mut undefeated = candidates.iter().filter(|(_, found)| found.is_empty());
    undefeated.any(|(mistake, _)| matches!(mistake, Mistake::Search(Flaw::Forgets(_))))
}

/// Whether a deadline has been seen to matter, and one of two mazes is still wanted: a maze that needs just the last
/// move allowed, or a maze that needs a move more.
fn has_unmet_limit(candidates: &Candidates) -> bool {
    use WrongTiming::{DeadlineTooEarly, DeadlineTooLate, NoDeadline};
    let found = |timing| candidates.get(&Mistake::Search(Flaw::Timing(timing)));
    let is_defeated = |timing| found(timing).is_some_and(|found| !found.is_empty());
    [DeadlineTooEarly, DeadlineTooLate, NoDeadline].into_iter().any(|it| found(it).is_some())
        && !(is_defeated(DeadlineTooEarly) && is_defeated(DeadlineTooLate))
}
