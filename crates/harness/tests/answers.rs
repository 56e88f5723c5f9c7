//! Several starts, paths as cells, any legal way, and yes or no, through the test that users write.

use std::{fs, panic};

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules};

/// From any `S` to `T`, where a `~` takes three steps.
struct Swamp<const JUDGE: usize>(GridMaze);

const GRID: GridFormat = GridFormat::rows_then_columns(1..=12, 1..=12)
    .floor(".~")
    .walls("#")
    .at_least_one("S")
    .exactly_one("T");
const PLAIN: Judge = Judge::of(&GRID).with_no_way_out("NO");

const LETTERS: usize = 0;
const LINES: usize = 1;
const ONE_LINE: usize = 2;
const ANY_WAY: usize = 3;
const YES_OR_NO: usize = 4;
const JUDGES: [Judge; 5] = [
    PLAIN.with_answers("YES\n{cost}\n{moves}"),
    PLAIN.with_answers("{cost}\n{path}"),
    PLAIN.with_answers("{path}"),
    PLAIN.with_answers("{moves}").with_any_way(),
    PLAIN.with_yes_or_no("YES", "NO"),
];

impl<const JUDGE: usize> Rules for Swamp<JUDGE> {
    const NAME: &str = "swamp";
    const ABOUT: &str = "";
    const GRID: GridFormat = GRID;
    const JUDGE: Judge = JUDGES[JUDGE];
    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        self.other_starts()[0]
    }

    fn other_starts(&self) -> Vec<Cell> {
        self.0.find_all('S').collect()
    }

    fn moves(&self, &from: &Cell, _: u32, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(from, direction) {
                let cost = if self.0.symbol(next) == '~' { 3 } else { 1 };
                moves.add(direction.letter(), next, cost);
            }
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        self.0.symbol(at) == 'T'
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn path_text(&self, _: Option<&Cell>, to: &Cell, _: u32) -> String {
        let end = if JUDGE == LINES { '\n' } else { ' ' };
        format!("{},{}{end}", to.row, to.column)
    }
}

/// The first start is nearer, and the second cheaper. Then there is no way, and then there are two.
const INPUT: &str = "1 6\nS~T..S\n1 3\nS#T\n2 2\nS.\n.T\n";

/// Why `verify` refuses `output` as an answer to [`INPUT`], if it does.
fn refusal<R: Rules>(output: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), INPUT).unwrap();
    fs::write(folder.path().join("a.ans"), output).unwrap();
    let panic = panic::catch_unwind(|| R::verify(folder.path())).err()?;
    Some(*panic.downcast().unwrap())
}

fn holds<R: Rules>(ours: &str, also_right: &str, wrong: &[(&str, &str)]) {
    assert_eq!(R::answer(INPUT).unwrap(), ours);
    assert_eq!(refusal::<R>(also_right), None);
    for (output, reason) in wrong {
        let refusal = refusal::<R>(output).unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_walk_may_begin_at_any_start() {
    holds::<Swamp<LETTERS>>(
        "YES\n3\nWWW\nNO\nYES\n2\nES\n",
        "YES\n3\nWWW\nNO\nYES\n2\nSE\n",
        &[
            ("YES\n4\nEE\nNO\nYES\n2\nES\n", "not the best"),
            ("YES\n3\nWWN\nNO\nYES\n2\nES\n", "step 3, `N`"),
            ("YES 3 WWW\nNO\n", "form `YES⏎{cost}⏎{moves}`"),
        ],
    );
}

#[test]
fn a_path_is_printed_and_read_as_cells() {
    holds::<Swamp<LINES>>(
        "3\n0,5\n0,4\n0,3\n0,2\nNO\n2\n0,0\n0,1\n1,1\n",
        "3\n0,5\n0,4\n0,3\n0,2\nNO\n2\n0,0\n1,0\n1,1\n",
        &[
            ("3\n0,5\n0,3\n0,2\nNO\n2\n0,0\n1,0\n1,1\n", "step 1, `0,3`"),
            ("2\n0,4\n0,3\n0,2\nNO\n2\n0,0\n1,0\n1,1\n", "begins with `0,4`"),
        ],
    );
    holds::<Swamp<ONE_LINE>>(
        "0,5 0,4 0,3 0,2\nNO\n0,0 0,1 1,1\n",
        "0,5 0,4 0,3 0,2 \nNO\n0,0 1,0 1,1\n",
        &[("0,5 0,4 0,3 0,21\nNO\n0,0 1,0 1,1\n", "step 3")],
    );
}

#[test]
fn any_legal_way_may_do() {
    holds::<Swamp<ANY_WAY>>(
        "WWW\nNO\nES\n",
        "EE\nNO\nEWSENS\n",
        &[("EE\nNO\nESN\n", "short of the goal"), ("EE\nNO\nNO\n", "not impossible")],
    );
}

#[test]
fn yes_or_no_may_be_the_whole_answer() {
    holds::<Swamp<YES_OR_NO>>(
        "YES\nNO\nYES\n",
        "YES\nNO\nYES",
        &[
            ("YES\nYES\nYES\n", "YES is given, but there is no way out"),
            ("NO\nNO\nYES\n", "a way out in 3 steps"),
            ("YES!\nNO\nYES\n", "with nothing after it"),
        ],
    );
}
