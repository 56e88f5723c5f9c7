//! Changing a maze until it keeps the judge's promises.

use itertools::Itertools;
use wayout_format::GridMaze;

use super::{Case, Workshop};
use crate::{
    problem::{AnyMaze, Violation},
    system::Failure,
};

/// The random changes to one maze come to about this many cells, within these bounds on their number.
const CHANGE_CELLS: usize = 300_000;
const FEWEST_CHANGES: usize = 2;
const MOST_CHANGES: usize = 400;
/// How many passages are dug where a way out is only wished for.
const WISHED_DIGS: usize = 2;

/// A maze, and the promises that it breaks.
struct Draft {
    maze: GridMaze,
    broken: Vec<Violation>,
}

impl Draft {
    /// A problem may name only its first violation, so another in its place is progress too.
    fn is_better_than(&self, other: &Self) -> bool {
        self.broken.len() < other.broken.len()
            || (self.broken.len() == other.broken.len() && self.broken[0] != other.broken[0])
    }
}

impl Workshop<'_> {
    /// `maze`, or one like it that the judge could send. Only one of a declared format can be changed.
    pub fn mended(&mut self, maze: AnyMaze, wants_way_out: bool) -> Result<Option<Case>, Failure> {
        let Some(grid) = maze.grid() else {
            return self.case(maze);
        };
        let needs_way_out = self.problem.judge().no_way_out.is_none();
        let changes = (CHANGE_CELLS / maze.size.area()).clamp(FEWEST_CHANGES, MOST_CHANGES);
        let digs = match (needs_way_out, wants_way_out) {
            (true, _) => changes.max(12),
            (false, true) => WISHED_DIGS,
            (false, false) => 0,
        };
        let Some(mut grid) = self.without_violations(grid.clone(), changes)? else {
            return Ok(None);
        };
        let mut case = self.solved(grid.clone().into())?;
        for _ in 0..digs {
            if case.as_ref().is_none_or(|case| case.score.is_some()) {
                break;
            }
            let dug = grid.dug(&mut self.random);
            if let Some(dug) = self.without_violations(dug, FEWEST_CHANGES)? {
                case = self.solved(dug.clone().into())?;
                grid = dug;
            }
        }
        Ok(case.filter(|case| case.score.is_some() || !needs_way_out))
    }

    /// Tries the repairs for common promises while they help, and then so many small `changes`.
    fn without_violations(
        &mut self,
        maze: GridMaze,
        changes: usize,
    ) -> Result<Option<GridMaze>, Failure> {
        let mut best = self.draft(maze)?;
        let marks = if best.broken.is_empty() { 0 } else { best.maze.optional_marks().len() };
        for changes_made in 0..changes {
            if best.broken.is_empty() {
                break;
            }
            if changes_made % 64 == 0 {
                self.repair(&mut best)?;
            }
            if let Some(violation) = self.random.sample(&best.broken, 1).pop() {
                let changed = best.maze.changed(violation.cell, &mut self.random);
                let draft = self.draft(changed)?;
                // Taking all the portals out would keep any promise about them, so that comes last.
                let keeps_marks =
                    draft.maze.optional_marks().len() >= marks || changes_made > changes / 2;
                if keeps_marks && draft.is_better_than(&best) {
                    best = draft;
                }
            }
        }
        Ok(best.broken.is_empty().then_some(best.maze))
    }

    fn repair(&mut self, best: &mut Draft) -> Result<(), Failure> {
        let mut has_helped = true;
        while std::mem::take(&mut has_helped) {
            for repair in best.maze.repairs() {
                if best.broken.is_empty() {
                    return Ok(());
                }
                let blamed =
                    best.broken.iter().filter_map(|violation| violation.cell).collect_vec();
                let repaired = best.maze.repaired(repair, &blamed, &mut self.random);
                if repaired == best.maze {
                    continue;
                }
                let draft = self.draft(repaired)?;
                if draft.is_better_than(best) {
                    has_helped |= draft.broken.len() < best.broken.len();
                    *best = draft;
                }
            }
        }
        Ok(())
    }

    fn draft(&mut self, maze: GridMaze) -> Result<Draft, Failure> {
        Ok(Draft { broken: self.violations(&maze.clone().into())?, maze })
    }
}
