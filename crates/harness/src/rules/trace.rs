//! A walk that has been followed through the rules, move by move.

use itertools::Itertools;
use wayout_engine::problem::WrongTiming;

use super::{
    state_graph::{Position, StateGraph, Step},
    timing::Refusal,
};

/// Legal moves from a start.
pub struct Trace {
    pub letters: String,
    /// The start, and where each move leads.
    pub positions: Vec<Position>,
    /// How long the walker waits before each move.
    pub waits: Vec<u64>,
    /// Which of the starts the walk takes, and then which of the listed moves at each step.
    pub choices: Vec<u32>,
}

/// A move that a deadline or a schedule rules out.
#[derive(Debug)]
pub struct RefusedStep {
    /// The move, or `None` if the start itself is too late.
    pub step: Option<Step>,
    pub refusal: Refusal,
}

impl Trace {
    /// A walk of no moves from `start`, which is number `choice` among the starts.
    pub fn new(choice: usize, start: Position) -> Self {
        Self {
            letters: String::new(),
            positions: vec![start],
            waits: Vec::new(),
            choices: vec![choice as u32],
        }
    }

    pub fn end(&self) -> Position {
        self.positions[self.steps()]
    }

    pub fn steps(&self) -> usize {
        self.positions.len() - 1
    }

    /// Adds `step`, which is number `choice` among the listed moves, and ends at `arrival`.
    pub fn push(&mut self, choice: usize, step: &Step, arrival: Position) {
        let elapsed = arrival.spent.main_part() - self.end().spent.main_part();
        self.waits.push(elapsed - step.cost.main_part());
        self.positions.push(arrival);
        self.letters.push(step.letter);
        self.choices.push(choice as u32);
    }

    /// The walk that a search has chosen, with the `flaw` that the search had. With no choices, the walk stays at the
    /// first start.
    pub fn follow(graph: &mut dyn StateGraph, choices: &[u32], flaw: Option<WrongTiming>) -> Self {
        let (trace, refused) = Self::follow_while_allowed(graph, choices, flaw);
        assert!(refused.is_none() || choices.is_empty(), "a search chooses only allowed moves");
        trace
    }

    /// The walk of these `choices` as far as deadlines and schedules allow, and the step that they refuse.
    pub fn follow_while_allowed(
        graph: &mut dyn StateGraph,
        choices: &[u32],
        flaw: Option<WrongTiming>,
    ) -> (Self, Option<RefusedStep>) {
        let start = choices.first().map_or(0, |&choice| choice as usize);
        let (mut trace, mut steps) = (Self::new(start, graph.starts()[start]), Vec::new());
        if let Err(refusal) = graph.in_time(trace.end(), flaw) {
            return (trace, Some(RefusedStep { step: None, refusal }));
        }
        for &choice in choices.iter().skip(1) {
            graph.list_moves(trace.end().state, &mut steps);
            let step = steps[choice as usize];
            match graph.arrive(trace.end(), &step, flaw) {
                Ok(arrival) => trace.push(choice as usize, &step, arrival),
                Err(refusal) => return (trace, Some(RefusedStep { step: Some(step), refusal })),
            }
        }
        (trace, None)
    }

    pub fn path_text(&self, graph: &dyn StateGraph) -> String {
        let mut text = graph.path_text(None, self.positions[0]);
        for [from, to] in self.positions.array_windows() {
            text += &graph.path_text(Some(from.state), *to);
        }
        text.lines().map(str::trim_end).join("\n")
    }
}
