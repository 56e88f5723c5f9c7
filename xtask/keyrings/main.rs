//! The example `keys` with other kinds of state, for `bench`. The variable `KEYRING` chooses one.

use std::{hash::Hash, marker::PhantomData, process::ExitCode};

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules};

trait Keyring: Copy + Default + Eq + Hash + 'static {
    fn add(&mut self, key: u8);
    fn has(self, key: u8) -> bool;
}

impl Keyring for [bool; 10] {
    fn add(&mut self, key: u8) {
        self[usize::from(key)] = true;
    }

    fn has(self, key: u8) -> bool {
        self[usize::from(key)]
    }
}

/// Six bits a key make the states' numbers too large for an array, so they are hashed.
impl Keyring for u64 {
    fn add(&mut self, key: u8) {
        *self |= 1 << (6 * key);
    }

    fn has(self, key: u8) -> bool {
        self >> (6 * key) & 1 == 1
    }
}

struct Keys<K>(GridMaze, PhantomData<K>);

impl<K: Keyring> Rules for Keys<K> {
    const NAME: &str = "keyrings";
    const ABOUT: &str = "HDU 1429, where the deadline is never near";
    const GRID: GridFormat = GridFormat::rows_then_columns(2..=20, 2..=20)
        .then_number("the deadline", 100_000..=100_000)
        .floor(".")
        .walls("*")
        .exactly_one("@^")
        .any_number("abcdefghijABCDEFGHIJ");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_no_way_out("-1");
    type State = (Cell, K);
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze, PhantomData)
    }

    fn start(&self) -> (Cell, K) {
        (self.0.find('@'), K::default())
    }

    fn moves(&self, &(from, held): &(Cell, K), moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let Some(cell) = self.0.step(from, direction) else { continue };
            let mut keys = held;
            match self.0.symbol(cell) as u8 {
                key @ b'a'..=b'j' => keys.add(key - b'a'),
                door @ b'A'..=b'J' if !keys.has(door - b'A') => continue,
                _ => {}
            }
            moves.add(direction.letter(), (cell, keys), 1);
        }
    }

    fn is_goal(&self, &(cell, _): &(Cell, K)) -> bool {
        self.0.symbol(cell) == '^'
    }

    fn walker(&self, &(cell, _): &(Cell, K)) -> Option<Cell> {
        Some(cell)
    }
}

fn main() -> ExitCode {
    match std::env::var("KEYRING").as_deref() {
        Ok("bools") => Keys::<[bool; 10]>::main(),
        _ => Keys::<u64>::main(),
    }
}
