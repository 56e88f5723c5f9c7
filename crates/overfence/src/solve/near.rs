//! The cells at most one step from a way out, where the search begins.

use itertools::Itertools;
use wayout_core::{Cell, Direction};

use super::arrival::{Arrival, Stored};
use crate::{Maze, cells::Cells};

pub struct Near {
    /// The goals, which need no step.
    pub goals: Cells,
    /// The cells beside a goal, which need one step. Goals may be everywhere, so this is a bit for each cell.
    beside_goals: Cells,
    /// The cells with a gap, which need one step. Gaps are few, so this is a list.
    with_gaps: Vec<Cell>,
}

impl Near {
    pub fn take_from(maze: &mut Maze) -> Self {
        let mut beside_goals = Cells::new(maze.size.columns);
        let goals = std::mem::replace(&mut maze.goals, beside_goals.clone());
        for goal in goals.iter() {
            for side in Direction::ALL {
                if let Some(cell) = maze.step(goal, side)
                    && !goals.contains(cell)
                {
                    beside_goals.insert(cell);
                }
            }
        }
        let with_gaps = maze.gaps().map(|(cell, _)| cell).filter(|&cell| !goals.contains(cell));
        Self { with_gaps: with_gaps.sorted_unstable().collect(), goals, beside_goals }
    }

    /// The cells that need one step, in reading order.
    pub fn at_one(&self) -> impl Iterator<Item = Cell> {
        self.beside_goals.iter().merge(self.with_gaps.iter().copied()).dedup()
    }

    /// The steps from the cells that need one step, away from the ways out.
    pub fn arrivals_beyond<S: Stored>(&self, maze: &Maze) -> Vec<S> {
        let mut arrivals = Vec::new();
        for cell in self.at_one() {
            for side in Direction::ALL {
                if let Some(next) = maze.step(cell, side)
                    && !self.goals.contains(next)
                    && !self.beside_goals.contains(next)
                {
                    arrivals.push(S::store(Arrival::new(maze.place(next), side.opposite())));
                }
            }
        }
        arrivals
    }
}
