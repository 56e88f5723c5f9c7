use wayout_core::{Cell, Direction, Limits, Outcome, Random, Size};
use wayout_format::{GridFormat, GridMaze, Terrain};
use wayout_input::Input;

use super::{Moves, Rules, ruled::Ruled};
use crate::problem::{AnyMaze, AnyProblem, Coverage, Judge};

/// From the top left to the bottom right, paying each cell's number on entering it. With `CURFEW`,
/// the last cell opens only at an even total, which breaks the promise that sooner is never worse.
struct Tolls<const CURFEW: bool>(GridMaze);

impl<const CURFEW: bool> Rules for Tolls<CURFEW> {
    const NAME: &str = "tolls";
    const ABOUT: &str = "";
    const GRID: GridFormat = GridFormat::square(1..=500).numbers(0..=3).wall_number(9);
    const JUDGE: Judge = Judge::of(&Self::GRID)
        .with_count_first()
        .with_label("Case {case}: ")
        .with_answers("{cost} by {moves}.")
        .with_no_way_out("No way")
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
                && !(CURFEW && self.is_goal(&next) && spent % 2 == 1)
            {
                moves.add(direction.letter(), next, self.0.number(next) as u32);
            }
        }
    }

    fn is_goal(&self, at: &Cell) -> bool {
        self.0.size().index(*at) + 1 == self.0.size().area()
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }
}

fn random_maze(seed: u64, side: usize, terrain: Terrain) -> AnyMaze {
    const GRID: GridFormat = Tolls::<false>::GRID;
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
        Tolls::<false>::answer(input).unwrap(),
        "Case 1: 3 by EESS.\n\nCase 2: 1 by SSEE.\n\nCase 3: 0 by ES.\n\nCase 4: No way\n"
    );
}

#[test]
fn the_search_agrees_with_trying_every_walk() {
    for seed in 0..200 {
        let maze = random_maze(seed, 4, Terrain::Scattered);
        let problem = Ruled::of::<Tolls<false>>();
        let coverage = problem.cross_check(&maze).unwrap();
        // Only with no way out are the walks endless.
        let has_way_out = problem.solve(maze, &Limits::default()).unwrap().solved().is_some();
        assert!(coverage == Coverage::Whole || !has_way_out, "{seed}");
    }
}

#[test]
fn rules_in_which_later_can_be_better_are_found_out() {
    let problem = Ruled::of::<Tolls<true>>();
    let maze = &read(&problem, "1\n2\n0 1\n9 0\n");
    let fault = problem.cross_check(maze).unwrap_err();
    assert!(fault.contains("finds no way, but trying every walk finds `EWES`"), "{fault}");
}

#[test]
fn a_replay_names_the_step_or_the_wrong_cost() {
    let problem = Ruled::of::<Tolls<false>>();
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
        let outcome = Ruled::of::<Tolls<false>>().solve(maze.clone(), &limits).unwrap();
        assert!(matches!(outcome, Outcome::Stopped { best: None, lower_bound: 1..=598 }));
    }
}
