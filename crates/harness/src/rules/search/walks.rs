//! The moves by which each state is reached at its least cost, and the best walk over them.

use std::collections::VecDeque;

use super::{id::Id, moves::Move, reused::Reused};

const NO_TIE: u32 = u32::MAX;

/// A move: the state before it, and which of that state's moves it is.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Id,
    pub choice: u32,
}

/// A further edge into a state, in a linked list of them.
struct Tie {
    edge: Edge,
    next: u32,
}

/// The edges that a search records for finding the best walk. Unless the walk is wanted, nothing is recorded.
pub struct Walks {
    is_wanted: bool,
    /// For each state, an edge by which it is reached at its least cost. The edges of the starts mean nothing.
    edges: Reused<Edge>,
    first_ties: Reused<u32>,
    ties: Reused<Tie>,
}

impl Walks {
    pub fn new(is_wanted: bool) -> Self {
        Self {
            is_wanted,
            edges: Reused::empty(),
            first_ties: Reused::empty(),
            ties: Reused::empty(),
        }
    }

    /// Adds the starts, and returns the bytes that a state takes.
    pub fn begin(&mut self, starts: usize) -> usize {
        if !self.is_wanted {
            return 0;
        }
        self.edges = Reused::new();
        self.edges.resize(starts, Edge { from: 0, choice: 0 });
        // Finding the best walk takes three numbers and a place in a queue for each state.
        size_of::<Edge>() + size_of::<[u32; 3]>() + size_of::<Id>()
    }

    /// Begins to record ties, and returns the further bytes that a state takes.
    pub fn allow_ties(&mut self) -> usize {
        if !self.is_wanted {
            return 0;
        }
        (self.first_ties, self.ties) = (Reused::new(), Reused::new());
        size_of::<u32>()
    }

    #[inline]
    pub fn bytes_of_ties(&self) -> usize {
        size_of_val(&self.ties[..])
    }

    /// Adds the first edge into each new state. `moves` are those of `batch`.
    pub fn add_first_edges<C>(&mut self, batch: &[Id], move_counts: &[u32], moves: &[Move<C>]) {
        let mut moves = moves.iter();
        for (&from, &count) in batch.iter().zip(move_counts).take_while(|_| self.is_wanted) {
            for (choice, step) in (0..count).zip(&mut moves) {
                if step.to as usize == self.edges.len() {
                    self.edges.push(Edge { from, choice });
                }
            }
        }
    }

    /// Gives each of the first `states` a place for its edges.
    #[inline]
    pub fn make_room(&mut self, states: usize) {
        if self.is_wanted {
            self.edges.resize(states, Edge { from: 0, choice: 0 });
            self.first_ties.resize(states, NO_TIE);
        }
    }

    /// Says that `edge` is cheaper than any other into `to`.
    #[inline]
    pub fn set_only_edge(&mut self, to: Id, edge: Edge) {
        if self.is_wanted {
            (self.edges[to as usize], self.first_ties[to as usize]) = (edge, NO_TIE);
        }
    }

    #[inline]
    pub fn add_tie(&mut self, to: Id, edge: Edge) {
        if self.is_wanted {
            let next = std::mem::replace(&mut self.first_ties[to as usize], self.ties.len() as u32);
            self.ties.push(Tie { edge, next });
        }
    }

    /// Which of the `starts` and which moves make the shortest walk to one of `goals`; of those, the first.
    ///
    /// A breadth-first search back from the goals finds the first move of that walk from each state.
    pub fn best(&self, starts: usize, goals: &[Id]) -> Vec<u32> {
        if !self.is_wanted {
            return Vec::new();
        }
        // For each state, how many states are on its walk, its first move, and where that leads. Zeros are
        // free to set up, and stand for a state that has no walk.
        let mut onward = vec![[0; 3]; self.edges.len()];
        for &goal in goals {
            onward[goal as usize] = [1, 0, goal];
        }
        let mut queue = VecDeque::from(goals.to_vec());
        while let Some(to) = queue.pop_front() {
            let [length, ..] = onward[to as usize];
            let first_tie =
                self.first_ties.get(to as usize).and_then(|&tie| self.ties.get(tie as usize));
            let ties = std::iter::successors(first_tie, |tie| self.ties.get(tie.next as usize));
            let edge = (to as usize >= starts).then(|| self.edges[to as usize]);
            for Edge { from, choice } in ties.map(|tie| tie.edge).chain(edge) {
                let (known, found) = (&mut onward[from as usize], [length + 1, choice, to]);
                if *known == [0; 3] {
                    queue.push_back(from);
                    *known = found;
                }
                *known = found.min(*known);
            }
        }
        let with_a_walk = (0..starts).filter(|&start| onward[start] != [0; 3]);
        let start = with_a_walk.min_by_key(|&start| onward[start][0]).unwrap_or(0);
        let (mut choices, mut current) = (vec![start as u32], start);
        while onward[current][0] > 1 {
            let [_, choice, next] = onward[current];
            choices.push(choice);
            current = next as usize;
        }
        choices
    }
}
