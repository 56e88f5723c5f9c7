//! Local search on a finished word: small random edits, kept if the word still works.
//!
//! A window slides along the word. The walkers who are left in front of it are few, and the starts
//! that the rest of the word does not clear are known. So an edit is tested by walking just those
//! walkers through just the window, and mostly the first of them refutes it.
//!
//! ```text
//!   done                 window      rest
//!   N N E E S E N N E  [ E S E N ]  N E E N W N
//!              walkers ^         ^ uncleared
//! ```
//!
//! Edits that keep the length are taken too, since they open the way for those that shorten.

use fixedbitset::FixedBitSet;
use wayout_core::{Direction, Random};

use crate::solve::{
    clock::{Clock, Work},
    graph::{Graph, Place},
    moves::Transitions,
    set::{AnyWidth, Set},
};

const WINDOW: usize = 8;
const EDITS_A_COMMAND: usize = 20;

/// One pass over `word`, which gives a word that works and is no longer.
pub fn sweep(
    word: &[Direction],
    moves: &Transitions<'_, AnyWidth>,
    random: &mut Random,
    clock: &mut Clock<'_>,
) -> Vec<Direction> {
    let graph = moves.graph;
    let Some(mut rest) = Rest::new(word, moves, clock) else {
        return word.to_vec();
    };
    let mut walkers = graph.starts.clone();
    let mut occupied = FixedBitSet::with_capacity(graph.area());
    let (mut done, mut window, mut edited) = (Vec::new(), Vec::new(), Vec::new());
    while !walkers.is_empty() {
        if clock.is_up(Work::on(&moves.all, 1)) || clock.is_up(Work::on_walkers(walkers.len())) {
            return [&done, &window, rest.commands].concat();
        }
        while window.len() < WINDOW
            && let Some(command) = rest.take_first()
        {
            window.push(command);
        }
        for _ in 0..EDITS_A_COMMAND {
            edited.clone_from(&window);
            edit(&mut edited, random);
            if edited.is_empty() || edited == window {
                continue;
            }
            let is_lost = |&walker: &Place| rest.loses(walk(graph, walker, &edited));
            match walkers.iter().position(is_lost) {
                // The walker who refutes one edit is likely to refute the next.
                Some(lost) => walkers.swap(lost, lost / 4),
                None => std::mem::swap(&mut window, &mut edited),
            }
        }
        let command = window.remove(0);
        done.push(command);
        occupied.clear();
        walkers.retain_mut(|walker| {
            *walker = graph.next(*walker, command);
            *walker != Place::OUT && !occupied.put(walker.bit())
        });
    }
    done
}

/// Changes the start of `window`, and perhaps one place further on.
fn edit(window: &mut Vec<Direction>, random: &mut Random) {
    let other = random.below(window.len());
    let command = Direction::ALL[random.below(4)];
    match random.below(6) {
        0 => {
            window.remove(0);
        }
        1 => {
            window.remove(other);
            window.drain(..other.min(1));
        }
        2 => {
            window.remove(0);
            window.insert(other, command);
        }
        3 => {
            window.remove(other);
            window.insert(0, command);
        }
        4 => window.swap(0, other),
        _ => window[..=other].rotate_left(random.below(other + 1)),
    }
}

fn walk(graph: &Graph, mut walker: Place, commands: &[Direction]) -> Place {
    for &command in commands {
        if walker == Place::OUT {
            break;
        }
        walker = graph.next(walker, command);
    }
    walker
}

/// The end of a word, and the starts that it does not clear.
///
/// These sets can only be worked out backwards, and are needed forwards. To keep them all would take
/// too much memory, so one is kept for each block of commands, and a block is filled in when due.
struct Rest<'a> {
    moves: &'a Transitions<'a, AnyWidth>,
    commands: &'a [Direction],
    /// The sets of some shorter and shorter ends, with that of `commands` on top.
    stack: Vec<Uncleared>,
}

struct Uncleared {
    /// How many commands this end of the word has.
    length: usize,
    starts: Set<AnyWidth>,
}

impl<'a> Rest<'a> {
    fn new(
        word: &'a [Direction],
        moves: &'a Transitions<'a, AnyWidth>,
        clock: &mut Clock<'_>,
    ) -> Option<Self> {
        let block = word.len().isqrt();
        let mut stack = Vec::new();
        let mut starts = moves.all.clone();
        for (length, &command) in word.iter().rev().enumerate() {
            if clock.is_up(Work::on(&starts, 1)) {
                return None;
            }
            let before = moves.preimage(&starts, command);
            if length % block == 0 {
                stack.push(Uncleared { length, starts });
            }
            starts = before;
        }
        let length = word.len();
        stack.push(Uncleared { length, starts });
        Some(Self { moves, commands: word, stack })
    }

    fn take_first(&mut self) -> Option<Direction> {
        let (&first, commands) = self.commands.split_first()?;
        self.commands = commands;
        self.stack.pop();
        while let Some(top) = self.stack.last()
            && top.length < commands.len()
        {
            let length = top.length + 1;
            let starts = self.moves.preimage(&top.starts, commands[commands.len() - length]);
            self.stack.push(Uncleared { length, starts });
        }
        Some(first)
    }

    fn loses(&self, walker: Place) -> bool {
        walker != Place::OUT && self.stack[self.stack.len() - 1].starts.contains(walker)
    }
}
