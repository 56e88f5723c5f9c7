use wayout_core::{Cell, Direction, Limits, Outcome, Random, Size};
use wayout_format::{GridFormat, GridMaze, Terrain};
use wayout_input::Input;

use super::{Moves, Rules, ruled::Ruled};
use crate::{
    judging::{Referee, Verdict, claims},
    problem::{AnyMaze, AnyProblem, Coverage, Judge, Ties},
};

/// From the top left to the bottom right, paying each cell's number on entering it.
struct Tolls<const TWIST: u8>(GridMaze);

const PLAIN: u8 = 0;
/// The last cell opens only at an even total, which breaks the promise that sooner is never worse.
const CURFEW: u8 = 1;
/// Three times a cell's number is the time at which it opens, and the walker waits for that.
const WAIT: u8 = 2;
/// Tolls are counted in billions.
const DEAR: u8 = 3;
/// States are numbered as if no maze had more than ten columns.
const NARROW: u8 = 4;

impl<const TWIST: u8> Rules for Tolls<TWIST> {
    const NAME: &str = "tolls";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::square(1..=500).numbers(0..=3).wall_number(9);
    const JUDGE: Judge = Judge::of(&Self::GRID)
        .with_count_first()
        .with_label("Case {case}: ")
        .with_answers("{cost} by {moves}.")
        .with_no_way_out("No way")
        .with_ties(Ties::First)
        .with_blank_between_answers();
    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn moves(&self, &from: &Cell, spent: u32, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(from, direction)
                && !(TWIST == CURFEW && self.is_goal(&next) && spent % 2 == 1)
            {
                let toll = match (TWIST, self.0.number(next) as u32) {
                    (WAIT, opens) => (3 * opens).max(spent + 1) - spent,
                    (DEAR, toll) => toll * 1_000_000_000,
                    (_, toll) => toll,
                };
                moves.add(direction.letter(), next, toll);
            }
        }
    }

    fn is_goal(&self, at: &Cell) -> bool {
        self.0.size().index(*at) + 1 == self.0.size().area()
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn state_number(&self, at: &Cell) -> Option<usize> {
        (TWIST == NARROW).then(|| 10 * at.row + at.column)
    }
}

fn random_maze(seed: u64, side: usize, terrain: Terrain) -> AnyMaze {
    const GRID: GridFormat = Tolls::<PLAIN>::GRID;
    let size = Size::new(side, side);
    AnyMaze::new(size, GRID.random(&mut Random::new(seed, 0), size, terrain))
}

fn read(problem: &Ruled, text: &str) -> AnyMaze {
    problem.cases(Input::new("test", text.as_bytes())).next().unwrap().unwrap()
}

#[test]
fn the_cheapest_walk_wins_then_the_shortest_then_the_first() {
    let input = "4\n\
        3\n0 3 0\n1 3 0\n1 1 0\n\
        3\n0 3 0\n0 3 0\n0 1 0\n\
        2\n0 0\n0 0\n\
        2\n0 9\n9 0\n";
    assert_eq!(
        Tolls::<PLAIN>::answer(input).unwrap(),
        "Case 1: 3 by EESS.\n\nCase 2: 1 by SSEE.\n\nCase 3: 0 by ES.\n\nCase 4: No way\n"
    );
}

#[test]
fn the_search_agrees_with_trying_every_walk() {
    for seed in 0..200 {
        let maze = random_maze(seed, 4, Terrain::Scattered);
        let problem = Ruled::of::<Tolls<PLAIN>>();
        let coverage = problem.cross_check(&maze).unwrap();
        // Only with no way out are the walks endless.
        let has_way_out = problem.solve(maze, &Limits::default()).unwrap().solved().is_some();
        assert!(coverage == Coverage::Whole || !has_way_out, "{seed}");
    }
}

#[test]
fn rules_in_which_later_can_be_better_are_found_out() {
    let problem = Ruled::of::<Tolls<CURFEW>>();
    let maze = &read(&problem, "1\n2\n0 1\n9 0\n");
    let fault = problem.cross_check(maze).unwrap_err();
    assert!(fault.contains("finds no way, but trying every walk finds `EWES`"), "{fault}");
}

#[test]
fn a_replay_names_the_step_or_the_wrong_cost() {
    let problem = Ruled::of::<Tolls<PLAIN>>();
    let maze = &read(&problem, "1\n2\n0 1\n9 2\n");
    for (answer, mistake) in [
        ("3 by SE", "step 1, `S`, is not possible at row 1, column 1"),
        ("1 by E", "the moves end at row 1, column 2"),
        ("4 by ESN", "the goal is reached after step 2"),
        ("2 by ES", "the answer says 2 steps, but its moves take 3"),
    ] {
        let answer = problem.read_answer(answer).unwrap();
        let found = problem.replay(maze, &answer).unwrap_err();
        assert!(found.starts_with(mistake), "{found}");
    }
}

#[test]
fn either_limit_stops_a_large_search() {
    let maze = random_maze(1, 300, Terrain::Open);
    for limits in [
        Limits::default().with_time(std::time::Duration::ZERO),
        Limits::default().with_memory(1 << 20),
    ] {
        let outcome = Ruled::of::<Tolls<PLAIN>>().solve(maze.clone(), &limits).unwrap();
        assert!(matches!(outcome, Outcome::Stopped { best: None, lower_bound: 1..=598 }));
    }
}

fn verdict(problem: &Ruled, input: &str, output: &str) -> Verdict {
    let mazes = [read(problem, input)];
    let claims = claims::read(problem, &mazes, output.as_bytes()).unwrap();
    let best = problem.solve(mazes[0].clone(), &Limits::default()).unwrap();
    Referee::new(problem).judge(&mazes[0], &claims[0], &best)
}

#[test]
fn a_walk_that_waits_is_accepted_if_it_would_have_won() {
    let problem = Ruled::of::<Tolls<WAIT>>();
    let maze = "1\n3\n0 1 9\n0 0 9\n0 0 3\n";
    for (letters, is_right) in [("SESE", true), ("ESSE", true), ("SSEE", false), ("ESWSEE", false)]
    {
        let verdict = verdict(&problem, maze, &format!("Case 1: 9 by {letters}."));
        assert_eq!(verdict == Verdict::Right, is_right, "{letters}: {verdict:?}");
    }
    for seed in 0..200 {
        problem.cross_check(&random_maze(seed, 4, Terrain::Scattered)).unwrap();
    }
}

#[test]
fn a_cost_that_overflows_is_an_error() {
    let fits = Tolls::<DEAR>::answer("1\n2\n0 1\n9 3\n");
    assert_eq!(fits.unwrap(), "Case 1: 4000000000 by ES.\n");
    for maze in ["1\n2\n0 3\n3 2\n", "1\n2\n3 3\n3 3\n"] {
        let error = Tolls::<DEAR>::answer(maze).unwrap_err();
        assert!(error.cause().contains("more than `u32` holds"), "{error}");
    }
}

#[test]
fn a_number_that_two_states_share_is_found() {
    let problem = Ruled::of::<Tolls<NARROW>>();
    assert_eq!(problem.check_numbers(&random_maze(1, 10, Terrain::Open)), Ok(()));
    let fault = problem.check_numbers(&random_maze(1, 11, Terrain::Open)).unwrap_err();
    assert!(fault.contains("at row 2, column 1, and one at row 1, column 11"), "{fault}");
}

/// Visit every coin. With none, the cost is 0, which is also what the judge prints for no way.
struct Coins(GridMaze);

impl Rules for Coins {
    const NAME: &str = "coins";
    const ABOUT: &str = "";
    const GRID: GridFormat =
        GridFormat::square(1..=20).floor(".").walls("#").exactly_one("S").any_number("*");
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_answers("{cost}\nby {moves}!").with_no_way_out("0");
    type State = (Cell, Vec<Cell>);
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Self::State {
        (self.0.find('S'), self.0.find_all('*').collect())
    }

    fn moves(&self, (from, coins): &Self::State, _: u32, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(*from, direction) {
                let left = coins.iter().copied().filter(|&coin| coin != next).collect();
                moves.add(direction.letter(), (next, left), 1);
            }
        }
    }

    fn is_goal(&self, (_, coins): &Self::State) -> bool {
        coins.is_empty()
    }

    fn walker(&self, at: &Self::State) -> Option<Cell> {
        Some(at.0)
    }
}

#[test]
fn the_text_for_no_way_out_may_also_be_a_cost() {
    let (no_coin, sealed) = ("1\nS\n", "2\nS#\n#*\n");
    let problem = Ruled::of::<Coins>();
    assert_eq!(verdict(&problem, no_coin, "0\nby !"), Verdict::Right);
    assert_eq!(verdict(&problem, sealed, "0"), Verdict::Right);

    let problem = Ruled { judge: Coins::JUDGE.with_answers("{cost}"), ..problem };
    assert_eq!(verdict(&problem, no_coin, "0"), Verdict::Right);
    assert_eq!(verdict(&problem, sealed, "0"), Verdict::Right);
    assert_ne!(verdict(&problem, "2\nS*\n..\n", "0"), Verdict::Right);
}

#[test]
fn what_a_state_points_to_counts_as_memory() {
    let problem = Ruled::of::<Coins>();
    let row = format!("{}\n", "*".repeat(20));
    let maze = read(&problem, &format!("20\nS{}{}", &row[1..], row.repeat(19)));
    let outcome = problem.solve(maze, &Limits::default().with_memory(1 << 20)).unwrap();
    // A state takes 6 KB, so some 200 fit, which are those within about five moves.
    assert!(matches!(outcome, Outcome::Stopped { lower_bound: 3..=6, .. }), "{outcome:?}");
}
