//! Following a walk through the rules, from a search's choices or from someone's text.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use wayout_core::Limits;

use super::{Position, SearchEnd, StateGraph, StateId, Step};
use wayout_engine::{
    judging::answers::strip_start,
    problem::{Aim, Judge},
    wording::quoted,
};

/// With fewer starts, trying each to the end is quicker than a search.
const MANY_STARTS: usize = 64;

/// Legal moves from a start.
pub struct Trace {
    pub letters: String,
    /// The start, and where each move leads.
    pub positions: Vec<Position>,
    /// Which of the starts it takes, and then which of the listed moves at each step.
    pub choices: Vec<u32>,
}

/// Why moves are no answer. Steps are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Misstep<'a> {
    #[error("the path begins with {}, where {} is expected", quoted(found, 40), quoted(due, 40))]
    FalseStart { found: &'a str, due: String },
    #[error("step {step}, {}, is not possible {place}; {}", quoted(found, 40), listed(possible))]
    Illegal { step: usize, found: &'a str, place: String, possible: Vec<String> },
    #[error("the moves end before the goal is reached, with the {walker} {place}")]
    Unfinished { walker: &'static str, place: String },
    #[error("the goal is reached after step {steps}, but the moves go on")]
    GoesOn { steps: usize, found: &'a str },
    #[error("the moves cost far more than the best")]
    TooCostly,
}

fn listed(moves: &[String]) -> String {
    if moves.is_empty() {
        return "there is no move".to_owned();
    }
    format!("the moves there are {}", moves.iter().map(|text| quoted(text, 40)).join(", "))
}

/// How far some text can be played from one start.
struct Replay<'a> {
    trace: Trace,
    misstep: Option<Misstep<'a>>,
    unplayed: &'a str,
}

impl Trace {
    fn new(choice: usize, start: Position) -> Self {
        Self { letters: String::new(), positions: vec![start], choices: vec![choice as u32] }
    }

    pub fn end(&self) -> Position {
        self.positions[self.steps()]
    }

    pub fn steps(&self) -> usize {
        self.positions.len() - 1
    }

    fn take(&mut self, choice: usize, step: Step) -> Result<(), Misstep<'static>> {
        self.positions.push(step.to.ok_or(Misstep::TooCostly)?);
        self.letters.push(step.letter);
        self.choices.push(choice as u32);
        Ok(())
    }

    /// The walk that a search has chosen. With no choices, it stays at the first start.
    pub fn follow(graph: &mut dyn StateGraph, choices: &[u32]) -> Self {
        let start = choices.first().map_or(0, |&choice| choice as usize);
        let (mut trace, mut steps) = (Self::new(start, graph.starts()[start]), Vec::new());
        for &choice in choices.iter().skip(1) {
            graph.list_moves(trace.end(), &mut steps);
            let taken = trace.take(choice as usize, steps[choice as usize]);
            taken.expect("a search chooses no move whose cost overflows");
        }
        trace
    }

    /// The start of this walk, as far as `graph` has its moves.
    pub fn allowed_part(&self, graph: &mut dyn StateGraph) -> Self {
        let (mut part, mut steps) =
            (Self::new(self.choices[0] as usize, self.positions[0]), Vec::new());
        for next in &self.positions[1..] {
            graph.list_moves(part.end(), &mut steps);
            let leads_there = |step: &Step| step.to.is_some_and(|to| to.state == next.state);
            let Some(choice) = steps.iter().position(leads_there) else { break };
            part.take(choice, steps[choice]).expect("the move leads somewhere");
        }
        part
    }

    /// Plays the judge's text for some moves, up to the first misstep.
    pub fn replay<'a>(
        graph: &mut dyn StateGraph,
        judge: &Judge,
        text: &'a str,
    ) -> (Self, Option<Misstep<'a>>) {
        let replay = Replay::from_best_start(graph, judge, text);
        (replay.trace, replay.misstep)
    }

    /// A quick way to the same result, for letters that are a cheapest walk from one of many starts. It gives
    /// up a start as soon as its walk reaches a state that is known to be reached for less.
    pub fn replay_if_cheapest(
        graph: &mut dyn StateGraph,
        judge: &Judge,
        text: &str,
        limits: &Limits,
    ) -> Option<Self> {
        // A path names its start, so the others fail at once.
        if judge.answers.has_path() {
            return None;
        }
        let starts = graph.starts();
        if starts.len() < MANY_STARTS {
            return None;
        }
        let SearchEnd::Goal { cost, choices } = graph.search(true, usize::MAX, limits).end else {
            return None;
        };
        let mut least: FxHashMap<_, _> = starts.iter().map(|at| (at.state, at.spent)).collect();
        let mut is_in_time = |at: Position| {
            let least = least.entry(at.state).or_insert(at.spent);
            *least = at.spent.min(*least);
            *least == at.spent
        };
        let likeliest = choices[0] as usize;
        [likeliest].into_iter().chain(0..starts.len()).find_map(|choice| {
            let replay =
                Replay::new(graph, judge, text, Self::new(choice, starts[choice]), &mut is_in_time);
            (replay.misstep.is_none() && replay.trace.end().spent == cost).then_some(replay.trace)
        })
    }

    /// How many lines of `text` a path takes to first reach a goal, or to go wrong.
    pub fn lines_up_to_goal(graph: &mut dyn StateGraph, judge: &Judge, text: &str) -> usize {
        let stops_at_goal = Judge { aim: Aim::Cheapest, ..*judge };
        let Replay { misstep, unplayed, .. } = Replay::from_best_start(graph, &stops_at_goal, text);
        let played = &text[..text.len() - unplayed.len()];
        match misstep {
            None | Some(Misstep::GoesOn { .. }) => played.lines().count(),
            Some(_) => played.matches('\n').count() + 1,
        }
    }

    pub fn path_text(&self, graph: &dyn StateGraph) -> String {
        let mut text = graph.path_text(None, self.positions[0]);
        for [from, to] in self.positions.array_windows() {
            text += &graph.path_text(Some(from.state), *to);
        }
        text.lines().map(str::trim_end).join("\n")
    }
}

impl<'a> Replay<'a> {
    /// Plays `text` from the start of `trace`, while each position `is_in_time`.
    fn new(
        graph: &mut dyn StateGraph,
        judge: &Judge,
        text: &'a str,
        trace: Trace,
        is_in_time: &mut dyn FnMut(Position) -> bool,
    ) -> Self {
        let mut replay = Self { trace, misstep: None, unplayed: text };
        replay.misstep = replay.play(graph, judge, is_in_time).err();
        replay
    }

    /// The cheapest of the replays that work, or else the one that gets furthest.
    fn from_best_start(graph: &mut dyn StateGraph, judge: &Judge, text: &'a str) -> Self {
        let replays = graph.starts().into_iter().enumerate().map(|(choice, start)| {
            Self::new(graph, judge, text, Trace::new(choice, start), &mut |_| true)
        });
        let best = replays.min_by_key(|replay| match replay.misstep {
            None => Ok(replay.trace.end().spent),
            Some(_) => Err(replay.unplayed.len()),
        });
        best.expect("there is a start")
    }

    fn play(
        &mut self,
        graph: &mut dyn StateGraph,
        judge: &Judge,
        is_in_time: &mut dyn FnMut(Position) -> bool,
    ) -> Result<(), Misstep<'a>> {
        let has_path = judge.answers.has_path();
        if has_path {
            let due = graph.path_text(None, self.trace.end());
            let Some(rest) = strip_start(self.unplayed, &due) else {
                return Err(Misstep::FalseStart { found: first_line(self.unplayed), due });
            };
            self.unplayed = rest;
        }
        let mut steps = Vec::new();
        while let Some(letter) = self.unplayed.chars().next() {
            let (from, text) = (self.trace.end(), self.unplayed);
            let found = || if has_path { first_line(text) } else { &text[..letter.len_utf8()] };
            if graph.is_goal(from.state) && judge.aim != Aim::AnyWay {
                return Err(Misstep::GoesOn { steps: self.trace.steps(), found: found() });
            }
            graph.list_moves(from, &mut steps);
            let written = |step: &Step| match step.to {
                Some(to) if has_path => graph.path_text(Some(from.state), to),
                _ => step.letter.to_string(),
            };
            let after = |step: &Step| {
                if has_path {
                    strip_start(text, &written(step))
                } else {
                    text.strip_prefix(step.letter)
                }
            };
            // One move's text may begin another's, as `1 1` does `1 12`, so the longest is taken.
            let fitting = steps.iter().enumerate().filter_map(|(choice, step)| {
                Some((choice, after(step).filter(|rest| rest.len() < text.len())?))
            });
            let Some((choice, rest)) = fitting.min_by_key(|(_, rest)| rest.len()) else {
                return Err(Misstep::Illegal {
                    step: self.trace.steps() + 1,
                    found: found(),
                    place: place(graph, from.state),
                    possible: steps.iter().map(written).collect(),
                });
            };
            self.trace.take(choice, steps[choice])?;
            if !is_in_time(self.trace.end()) {
                return Err(Misstep::TooCostly);
            }
            self.unplayed = rest;
        }
        let end = self.trace.end().state;
        if graph.is_goal(end) {
            Ok(())
        } else {
            Err(Misstep::Unfinished { walker: graph.walker_name(), place: place(graph, end) })
        }
    }
}

/// Where the walker is, for a message.
fn place(graph: &dyn StateGraph, state: StateId) -> String {
    match graph.walker(state) {
        Some(cell) => format!("at {}", cell.counted_from(graph.origin())),
        None => "outside the maze".to_owned(),
    }
}

/// As much of the first line as a message needs. A whole path may be on one line.
fn first_line(text: &str) -> &str {
    text[..text.floor_char_boundary(200)].lines().next().unwrap_or_default()
}
