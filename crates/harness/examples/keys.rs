//! HDU 1429: keys, doors and a deadline.

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Keys {
    maze: GridMaze,
    deadline: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker {
    cell: Cell,
    keys: usize, // A bit for each of `a` to `j` that has been picked up.
}

/// The bit of the key that a letter of either case stands for.
fn key(letter: char) -> usize {
    1 << (letter.to_ascii_lowercase() as u8 - b'a')
}

impl Rules for Keys {
    const NAME: &str = "keys";
    const ABOUT: &str = "The fewest steps to the exit, with keys and doors (HDU 1429)";
    const TASK: &str = "\
A step goes up, down, left or right, and never into a wall. A step onto a key takes it for good.
A door may be entered only with the key of its letter, which opens all such doors.
The exit must be reached in fewer steps than the deadline T. If it cannot be, the answer is -1.";
    const HELP: &str = "\
Input: mazes until the end of the file. A maze is ROWS COLUMNS T (from 1 to 1000000000), then the rows:
. floor, * wall, @ the start, ^ the exit, a to j keys, and A to J their doors.
Output: one line a maze, the fewest steps if that is less than T, or else -1.";
    const GRID: GridFormat = GridFormat::rows_then_columns(2..=20, 2..=20)
        .then_number("the deadline", 1..=1_000_000_000)
        .floor(".")
        .walls("*")
        .exactly_one("@^")
        .any_number("abcdefghij")
        .any_number("ABCDEFGHIJ");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_blank_between_cases().with_no_way_out("-1");
    type State = Walker;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self { deadline: maze.given("the deadline"), maze }
    }

    fn start(&self) -> Walker {
        Walker { cell: self.maze.find('@'), keys: 0 }
    }

    fn moves(&self, from: &Walker, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let Some(cell) = self.maze.step(from.cell, direction) else { continue };
            let keys = match self.maze.symbol(cell) {
                letter @ 'a'..='j' => from.keys | key(letter),
                letter @ 'A'..='J' if from.keys & key(letter) == 0 => continue,
                _ => from.keys,
            };
            moves.add(direction.letter(), Walker { cell, keys }, 1);
        }
    }

    fn deadline(&self, _at: &Walker) -> Option<u32> {
        Some(self.deadline)
    }

    fn is_goal(&self, at: &Walker) -> bool {
        self.maze.symbol(at.cell) == '^'
    }

    fn walker(&self, at: &Walker) -> Option<Cell> {
        Some(at.cell)
    }

    fn tell(&self, from: &Walker, to: &Walker) -> Option<String> {
        match self.maze.symbol(to.cell) {
            letter @ 'A'..='J' => Some(format!("opens door {letter}")),
            letter => (to.keys != from.keys).then(|| format!("takes key {letter}")),
        }
    }

    fn draw(&self, at: &Walker, _steps: u32, frame: &mut Frame) {
        for cell in self.maze.size().cells() {
            match self.maze.symbol(cell) {
                '^' => frame.goal(cell, "exit"),
                mark @ 'a'..='j' if at.keys & key(mark) == 0 => frame.label(cell, mark, "key"),
                mark @ 'A'..='J' if at.keys & key(mark) == 0 => frame.label(cell, mark, "door"),
                mark @ 'a'..='j' => frame.hold(mark),
                mark @ 'A'..='J' => frame.faded(cell, mark, "open door"),
                _ => {}
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    Keys::main()
}
