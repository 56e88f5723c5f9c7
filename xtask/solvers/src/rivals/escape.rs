//! Rivals for escape, at the judge's sizes: a set of cells is one word, eight bits a row.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::list::Rival;
use crate::reference::{Point, at, escape::TextBoard, places, step};

pub fn answer(rival: Rival, text: &str) -> String {
    let mut boards = TextBoard::read_all(text);
    if rival == Rival::EscapeFirstCase {
        boards.truncate(1);
    }
    let order = if rival == Rival::EscapeOtherTies { "WSNE" } else { "ENSW" };
    let (mut lists, mut starts) = (Vec::new(), 0);
    for mut board in boards {
        if rival == Rival::EscapeBlockedExit {
            for (row, column) in places(&board.0).filter(|&it| board.is_ring(it)).collect_vec() {
                board.0[row as usize][column as usize] = b'0';
            }
        }
        if rival != Rival::EscapeStaleStarts {
            starts = 0;
        }
        let room = if rival == Rival::EscapeSmallArray { 28 } else { 64 };
        starts |= board.starts().take(room).map(bit).sum::<u64>();

        let commands = order.chars().map(|letter| Command::new(&board, letter)).collect_vec();
        let mut word = match rival {
            Rival::EscapePlainDeepening => (0..).find_map(|depth| deepen(&commands, starts, depth)),
            _ => breadth_first(&commands, starts),
        };
        word.take_if(|word| rival == Rival::EscapeDepthCap && word.len() > 24);
        let line =
            |letter| ["east\n", "north\n", "south\n", "west\n"]["ENSW".find(letter).unwrap_or(0)];
        let list = word.unwrap_or_default().chars().map(line).join("");
        if rival != Rival::EscapeLostSeparator || !list.is_empty() {
            lists.push(list);
        }
    }
    lists.join("\n")
}

fn bit((row, column): Point) -> u64 {
    1 << (8 * row + column)
}

struct Command {
    letter: char,
    /// The cells that face a block, and those that face a free cell inside the ring.
    stay: u64,
    go: u64,
}

impl Command {
    fn new(board: &TextBoard, letter: char) -> Self {
        let (mut stay, mut go) = (0, 0);
        for place in places(&board.0).filter(|&place| !board.is_ring(place)) {
            let next = step(place, letter);
            if at(&board.0, next) != Some(b'0') {
                stay |= bit(place);
            } else if !board.is_ring(next) {
                go |= bit(place);
            }
        }
        Self { letter, stay, go }
    }

    fn apply(&self, set: u64) -> u64 {
        let (down, across) = step((0, 0), self.letter);
        set & self.stay | (set & self.go).rotate_left((8 * down + across).rem_euclid(64) as u32)
    }
}

fn breadth_first(commands: &[Command], starts: u64) -> Option<String> {
    let mut queue = VecDeque::from([starts]);
    let mut came_from = FxHashMap::default();
    while queue.front()? != &0 {
        let set = queue.pop_front()?;
        for command in commands {
            let next = command.apply(set);
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                (set, command.letter)
            });
        }
    }
    let (mut set, mut word) = (0, String::new());
    while set != starts {
        let (before, letter) = came_from[&set];
        word.insert(0, letter);
        set = before;
    }
    Some(word)
}

fn deepen(commands: &[Command], set: u64, depth: usize) -> Option<String> {
    if depth == 0 {
        return (set == 0).then(String::new);
    }
    commands.iter().find_map(|command| {
        let rest = deepen(commands, command.apply(set), depth - 1)?;
        Some(format!("{}{rest}", command.letter))
    })
}
