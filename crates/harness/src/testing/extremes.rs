//! Mazes of the largest size with the longest answers, and with none.

use wayout_core::{Random, Size};
use wayout_format::GridFormat;

use super::{Case, Workshop};
use crate::system::Failure;

/// The work of a choice among a family's mazes, and of a climb.
const CHOICE_WORK: usize = 300_000;
const CLIMB_WORK: usize = 4_000_000;
/// A bound on the mazes of either, however small they are.
const MOST_TRIES: usize = 4000;
/// So many designs of a corridor are tried in a model of about this side, and the best few at full size.
const DESIGNS: u64 = 300;
const MODEL_SIDE: usize = 12;
const DESIGNS_AT_FULL_SIZE: usize = 3;

impl Workshop<'_> {
    /// The best of some mazes of a family.
    pub fn longest_of(&mut self, family: usize, size: Size) -> Result<Option<Case>, Failure> {
        let (mut best, end) = (None, self.work + CHOICE_WORK);
        for _ in 0..MOST_TRIES / 8 {
            keep_longer(&mut best, self.sized(family, size)?);
            if self.work > end {
                break;
            }
        }
        Ok(best)
    }

    /// Hill climbing: makes small changes, and keeps each that leaves the answer no shorter.
    pub fn climb(&mut self, mut best: Case) -> Result<Case, Failure> {
        let end = self.work + CLIMB_WORK;
        // A few changes are lost in a huge maze.
        let tries = if 100 * best.maze.size.area() > CLIMB_WORK { 0 } else { MOST_TRIES };
        for _ in 0..tries {
            if self.work < end
                && let Some(case) = self.changed(&best)?
                && case.score >= best.score
            {
                best = case;
            }
        }
        Ok(best)
    }

    /// `case` with one small change, if the judge could still send it.
    pub fn changed(&mut self, case: &Case) -> Result<Option<Case>, Failure> {
        let changed = match case.maze.grid() {
            Some(grid) => Some(grid.changed(None, &mut self.random).into()),
            None => self.problem.change(&case.maze, &mut self.random),
        };
        match changed {
            Some(maze) if maze.size == case.maze.size => self.case(maze),
            _ => Ok(None),
        }
    }

    /// The longest answer that it can find at the largest size.
    pub fn longest(&mut self) -> Result<Option<Case>, Failure> {
        let (size, mut best) = (self.problem.judge().largest, None);
        if let Some(format) = self.format {
            for design in self.corridors.iter().take(DESIGNS_AT_FULL_SIZE) {
                let maze = format.winding(design.clone(), size);
                keep_longer(&mut best, self.mended(maze.into(), false)?);
            }
        }
        let end = self.work + CLIMB_WORK;
        for family in (0..self.problem.facts().families.len()).rev() {
            if self.work < end || best.is_none() {
                keep_longer(&mut best, self.longest_of(family, size)?);
            }
        }
        best.map(|best| self.climb(best)).transpose()
    }

    /// The designs of a corridor whose answers are at least half the longest, the best first.
    pub fn best_corridors(&mut self, format: &'static GridFormat) -> Result<Vec<Random>, Failure> {
        let judge = self.problem.judge();
        // The corridor ends in the same corner if the sides differ by a multiple of four.
        let shorter = |side: usize| {
            if side > MODEL_SIDE + 4 { MODEL_SIDE + side % 4 } else { side }
        };
        let model = Size::new(shorter(judge.largest.columns), shorter(judge.largest.rows));
        let model = if judge.allows(model) { model } else { judge.sizes()[0] };

        let (seed, end) = (self.random.below(u32::MAX as usize) as u64, self.work + CLIMB_WORK);
        let mut scored = Vec::new();
        for design in (0..DESIGNS).map(|stream| Random::new(seed, stream)) {
            if self.work < end
                && let Some(case) =
                    self.mended(format.winding(design.clone(), model).into(), false)?
                && let Some(score) = case.score
            {
                scored.push((score, design));
            }
        }
        scored.sort_by(|one, other| other.0.cmp(&one.0));
        scored.dedup_by(|one, other| one.0 == other.0);
        let longest = scored.first().map_or(0, |(score, _)| score.greatest());
        scored.retain(|(score, _)| score.greatest() >= longest / 2);
        Ok(scored.into_iter().map(|(_, design)| design).collect())
    }

    /// A maze of the largest size with no way out; of those found, the one with the most to search.
    pub fn hardest_dead_end(&mut self) -> Result<Option<Case>, Failure> {
        let (size, families) = (self.problem.judge().largest, self.problem.facts().families.len());
        let (mut best, start): (Option<Case>, _) = (None, self.work);
        for turn in 0..MOST_TRIES / 8 {
            let mut maze = self.problem.make(turn % families, &mut self.random, size);
            if let Some(grid) = maze.grid() {
                maze = grid.sealed(&mut self.random).into();
            }
            if let Some(case) = self.mended(maze, false)?.filter(|case| case.score.is_none())
                && best.as_ref().is_none_or(|best| case.states > best.states)
            {
                best = Some(case);
            }
            let is_good = best.as_ref().is_some_and(|best| 4 * best.states > size.area());
            if self.work - start > if is_good { CLIMB_WORK } else { 5 * CLIMB_WORK } {
                break;
            }
        }
        Ok(best)
    }
}

fn keep_longer(best: &mut Option<Case>, other: Option<Case>) {
    if let Some(other) = other
        && best.as_ref().is_none_or(|best| other.score > best.score)
    {
        *best = Some(other);
    }
}
