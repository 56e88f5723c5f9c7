//! The search numbers states by their `Hash`, and must be right for any lawful one.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use wayout_core::{Cell, Direction, Random, Size};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules, Terrain};
use xtask_solvers::rivals::Rival;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Derived,
    Constant,
    SkipsAField,
    Text,
    ChangingLength,
    Negative,
    GrowsLate,
    TooManyFields,
}

const STYLES: [Style; 8] = [
    Style::Derived,
    Style::Constant,
    Style::SkipsAField,
    Style::Text,
    Style::ChangingLength,
    Style::Negative,
    Style::GrowsLate,
    Style::TooManyFields,
];

#[derive(Clone, PartialEq, Eq)]
struct Walker {
    cell: Cell,
    keys: u64,
    style: Style,
}

impl Hash for Walker {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { cell, keys, style } = *self;
        match style {
            Style::Derived => (cell, keys).hash(hasher),
            Style::Constant => {}
            Style::SkipsAField => cell.hash(hasher),
            Style::Text => format!("{cell} {keys}").hash(hasher),
            Style::ChangingLength => (vec![true; keys as usize], cell).hash(hasher),
            Style::Negative => (cell.row as i8 - 3, cell.column, -(keys as i32)).hash(hasher),
            Style::GrowsLate => (cell, keys.pow(8)).hash(hasher),
            Style::TooManyFields => ([0_u8; 62], cell, keys).hash(hasher),
        }
    }
}

/// The rules of `keys`. The deadline, which is never near, picks the style and the algorithm.
struct Keys {
    maze: GridMaze,
    style: Style,
    is_weighted: bool,
}

const FAR: u32 = 10_000;

impl Rules for Keys {
    const NAME: &str = "keys";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::rows_then_columns(3..=9, 3..=9)
        .then_number("the deadline", FAR..=FAR + 2 * STYLES.len() as u32 - 1)
        .floor(".")
        .walls("*")
        .exactly_one("@^abc")
        .any_number("ABC");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_no_way_out("-1");
    const UNITS: &[&str] = &["step", "door"];
    type State = Walker;
    type Cost = [u32; 2];

    fn new(maze: GridMaze) -> Self {
        let choice = (maze.given("the deadline") - FAR) as usize;
        Self { maze, style: STYLES[choice / 2], is_weighted: choice % 2 == 1 }
    }

    fn start(&self) -> Walker {
        Walker { cell: self.maze.find('@'), keys: 0, style: self.style }
    }

    fn moves(&self, from: &Walker, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let Some(cell) = self.maze.step(from.cell, direction) else { continue };
            let (keys, doors) = match self.maze.symbol(cell) as u8 {
                key @ b'a'..=b'c' => (from.keys | 1 << (key - b'a'), 0),
                door @ b'A'..=b'C' if from.keys >> (door - b'A') & 1 == 0 => continue,
                b'A'..=b'C' => (from.keys, u32::from(self.is_weighted)),
                _ => (from.keys, 0),
            };
            moves.add(direction.letter(), Walker { cell, keys, ..*from }, [1, doors]);
        }
    }

    fn is_goal(&self, at: &Walker) -> bool {
        self.maze.symbol(at.cell) == '^'
    }

    fn walker(&self, at: &Walker) -> Option<Cell> {
        Some(at.cell)
    }
}

#[test]
fn the_answers_are_right_for_any_hash() {
    // One thread answers them all, so each search inherits the numbering of another style and size.
    let (mut random, mut mazes) = (Random::new(1, 0), Vec::new());
    for case in 0..1000 {
        let size = Size { columns: 3 + case % 7, rows: 3 + case / 7 % 7 };
        let mut maze = Keys::GRID.random(&mut random, size, Terrain::Scattered);
        for (cell, door) in
            random.sample(size.cells(), size.area() / 4).into_iter().zip("ABC".chars().cycle())
        {
            maze.set_symbol(cell, door);
        }
        mazes.push(maze);
    }
    let answers = Keys::answer(mazes.iter().join("")).unwrap();
    for (maze, answer) in mazes.into_iter().zip_eq(answers.split_inclusive('\n')) {
        let input = maze.to_string();
        let expected = Rival::KeysBaseline.answer(&input).unwrap();
        assert_eq!(answer, expected, "{:?} on\n{input}", Keys::new(maze).style);
    }
}
