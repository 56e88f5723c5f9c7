//! From the top left to the bottom right, inside any border, in the formats of the manual's table.

use wayout_core::{Cell, Direction};
use wayout_harness::{Family, GridFormat, GridMaze, Judge, Moves, Rules, Terrain, Ties, Violation};

const HEADINGS: &[&str] = &["north", "south"];
const FIXED: usize = 4;
const OWN_FAMILIES: usize = 5;

const GRIDS: [GridFormat; 6] = [
    GridFormat::columns_then_rows(1..=6, 1..=5)
        .sides_on_two_lines()
        .then_number("the fuel", 1..=99)
        .floor(". ")
        .walls("#")
        .exactly_one("S"),
    GridFormat::rows_then_columns(1..=6, 1..=6)
        .then_word("the heading", HEADINGS)
        .floor(".")
        .walls("#"),
    GridFormat::square(2..=6)
        .then_row_and_column("the well", 0)
        .then_new_line()
        .then_column_and_row("the gate", 1)
        .numbers(0..=9)
        .wall_number(-1)
        .exactly_one("2")
        .in_pairs("3")
        .floor_at(0, 0)
        .floor_at(-1, -1)
        .floor_at_given_cells(),
    GridFormat::no_header(1..=6, 1..=6)
        .then_word("the heading", HEADINGS)
        .floor(".")
        .walls("#")
        .at_least_one("T")
        .any_number("F"),
    GridFormat::fixed(4, 5)
        .then_grid()
        .then_word("the heading", HEADINGS)
        .then_number("the fuel", 0..=9)
        .floor(".")
        .walls("#")
        .border_of_walls(),
    GridFormat::rows_then_columns(3..=6, 3..=6)
        .floor(".")
        .walls("#")
        .exactly_one("S")
        .in_pairs("A")
        .border_of_walls(),
];

const JUDGES: [Judge; 6] = [
    Judge::of(&GRIDS[0])
        .with_count_first()
        .with_most_cases(3)
        .with_blank_before_cases()
        .with_label("Case {case}: ")
        .with_answers("Out in {cost} minute(s).")
        .with_no_way_out("Trapped!"),
    Judge::of(&GRIDS[1]).with_answers("{path}").with_no_way_out("-1"),
    Judge::of(&GRIDS[2])
        .with_cases_until("0")
        .with_blank_between_cases()
        .with_label("Maze #{case}\n")
        .with_answers("{moves}")
        .with_ties(Ties::First)
        .with_blank_after_answers(),
    Judge::of(&GRIDS[3])
        .with_answers("{cost}\n{moves}")
        .with_no_way_out("0")
        .with_blank_between_answers(),
    Judge::of(&GRIDS[4]).with_one_case().with_yes_or_no("YES", "NO"),
    Judge::of(&GRIDS[5]).with_no_way_out("-1"),
];

/// Families that each break a constraint.
const CARELESS: &[Family<GridMaze>] = &[
    Family::new("open-border", "", |random, size| {
        let mut maze = GRIDS[OWN_FAMILIES].random(random, size, Terrain::Scattered);
        maze.set_symbol(Cell::new(0, 1), '.');
        maze
    }),
    Family::new("odd-portal", "", |random, size| {
        let mut maze = GRIDS[OWN_FAMILIES].random(random, size, Terrain::Scattered);
        maze.set_symbol(Cell::new(1, 1), 'A');
        maze
    }),
];

pub struct Corners<const FORMAT: usize>(GridMaze);

impl<const FORMAT: usize> Corners<FORMAT> {
    const BORDER: usize = if FORMAT >= FIXED { 1 } else { 0 };
}

impl<const FORMAT: usize> Rules for Corners<FORMAT> {
    const NAME: &str = "corners";
    const ABOUT: &str = r"50% of `#^` \input{x} --";
    const GRID: GridFormat = GRIDS[FORMAT];
    const JUDGE: Judge = JUDGES[FORMAT];
    const FAMILIES: &[Family<GridMaze>] =
        if FORMAT == OWN_FAMILIES { CARELESS } else { &Family::of_grid(&Self::GRID) };
    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        Cell::new(Self::BORDER, Self::BORDER)
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(from, direction) {
                moves.add(direction.letter(), next, 1);
            }
        }
    }

    fn is_goal(&self, at: &Cell) -> bool {
        let size = self.0.size();
        at.row + 1 + Self::BORDER == size.rows && at.column + 1 + Self::BORDER == size.columns
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn violations(&self) -> Vec<Violation> {
        let mark = (FORMAT == OWN_FAMILIES).then(|| self.0.find('S')).filter(|mark| mark.row != 1);
        mark.map(|mark| Violation::new(Some(mark), "S is not in the second row"))
            .into_iter()
            .collect()
    }
}
