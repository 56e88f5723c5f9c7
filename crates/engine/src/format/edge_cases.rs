//! Mazes in which things coincide or are missing, as they hardly ever do by chance.

use wayout_core::{Random, Size};

use super::{GridFormat, GridMaze, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeCase {
    NoFloor,
    NoWalls,
    /// The cells that the header gives are all the same.
    StartOnGoal,
    /// The first or the last cell that the header gives is a wall. Where nothing is given or marked, the
    /// corners stand for them.
    BlockedStart,
    BlockedGoal,
}

#[doc(hidden)]
impl GridFormat {
    /// A maze that is open but for this edge case, unless the format rules the case out.
    pub fn edge_case(
        &'static self,
        edge_case: EdgeCase,
        random: &mut Random,
        size: Size,
    ) -> Option<GridMaze> {
        let open = self.random(random, size, Terrain::Open);
        let mut maze = open.without_marks(&open.optional_marks());
        let mut ends = maze.header.cells.clone();
        if ends.is_empty() && self.required().is_empty() && !self.has_border {
            ends = maze.corners().to_vec();
        }
        let floor = maze.floor_cells();
        let may_be_blocked = |cell: &_| !floor.contains(cell) && !self.is_mark(maze.cells[*cell]);
        let blocked: Vec<_> = match edge_case {
            EdgeCase::NoFloor => size.cells().filter(may_be_blocked).collect(),
            EdgeCase::NoWalls => Vec::new(),
            EdgeCase::BlockedStart => vec![ends.first().copied().filter(may_be_blocked)?],
            EdgeCase::BlockedGoal => vec![ends.last().copied().filter(may_be_blocked)?],
            EdgeCase::StartOnGoal => {
                let [start, _, ..] = maze.header.cells[..] else { return None };
                maze.header.cells.fill(start);
                Vec::new()
            }
        };
        let wall = self.wall_kinds()[0];
        for cell in blocked {
            maze.cells[cell] = wall;
        }
        maze.keep_constraints(random);
        Some(maze)
    }
}
