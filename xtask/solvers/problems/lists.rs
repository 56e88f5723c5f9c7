//! Problems with a list beside the grid.

use wayout_core::{Cell, Direction};
use wayout_harness::{Computed, Family, GridFormat, GridMaze, Judge, Moves, Rules, Terrain};

/// A knight's walk that keeps off the rows and columns that are listed above the grid.
pub struct Knight(GridMaze);

impl Rules for Knight {
    const NAME: &str = "knight";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::square(3..=6)
        .then_row_and_column("the goal", 0)
        .then_number("the fuel", 1..=99)
        .then_list_length("the number of bans", 0..=3)
        .then_list("ban")
        .then_word("the kind", &["row", "column"])
        .then_number("the line", 0..=5)
        .floor(".")
        .walls("#")
        .exactly_one("K");
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_answers("{cost} by {moves}").with_no_way_out("-1");
    const FAMILIES: &[Family<GridMaze>] = &[Family::new("far", "", |random, size| {
        let mut maze = Self::GRID.random(random, size, Terrain::Scattered);
        maze.move_mark('K', Cell::new(0, 0));
        maze.set_given_cell("the goal", Cell::new(size.rows - 1, 1));
        maze.set_given("the fuel", 77);
        maze.entries_mut().iter_mut().for_each(|ban| ban.set_given("the line", 5));
        maze
    })];
    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        self.0.find('K')
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for jump in Direction::KNIGHT {
            let Some(next) = self.0.step(from, jump) else { continue };
            let lines = [next.row as u32, next.column as u32];
            if self
                .0
                .entries()
                .iter()
                .all(|ban| lines[ban.given("the kind") as usize] != ban.given("the line"))
            {
                moves.add(jump.letter(), next, 1);
            }
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        at == self.0.given_cell("the goal")
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }
}

/// For each probe, the number on its cell and the opposite of that.
pub struct Probes;

impl Computed for Probes {
    const NAME: &str = "probes";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::square(1..=6)
        .then_list_length("the number of probes", 0..=9)
        .then_grid()
        .then_list("probe")
        .then_column_and_row("the cell", 1)
        .numbers(-5..=5)
        .wall_number(9)
        .floor_at_given_cells();
    const JUDGE: Judge = Judge::of(&Self::GRID).with_label("Case {case}:\n");
    type Answer = Vec<[i32; 2]>;

    fn compute(maze: &GridMaze) -> Option<Self::Answer> {
        let numbers = maze.entries().iter().map(|probe| maze.number(probe.given_cell("the cell")));
        Some(numbers.map(|number| [number, -number]).collect())
    }
}

/// The sum of the cells, and a word for its sign.
pub struct Sum;

impl Computed for Sum {
    const NAME: &str = "sum";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::square(1..=6).numbers(-5..=5);
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_answers("{answer} is {answer}.").with_no_way_out("Even");
    type Answer = [String; 2];

    fn compute(maze: &GridMaze) -> Option<Self::Answer> {
        let sum: i32 = maze.size().cells().map(|cell| maze.number(cell)).sum();
        (sum != 0).then(|| [sum.to_string(), if sum < 0 { "a loss" } else { "a gain" }.into()])
    }
}
