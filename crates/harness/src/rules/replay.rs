//! Playing someone's text for a walk through the rules, up to the first misstep.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use wayout_core::Limits;
use wayout_engine::{judging::answers::strip_start, problem::Error, wording::quoted};

use super::{
    schedule::NoDeparture,
    state_graph::{Position, SearchEnd, StateGraph, StateId, Step},
    timing::Refusal,
    trace::{RefusedStep, Trace},
};

/// With fewer starts than this, trying each to the end is quicker than a search.
const MANY_STARTS: usize = 64;

/// How the judge wants a walk.
#[derive(Clone, Copy)]
pub struct WalkForm {
    /// Whether each move is the rules' own text for it, and not a letter.
    pub is_path: bool,
    /// Whether a walk may go on after a goal.
    pub passes_goals: bool,
}

/// Why moves are no answer. Steps are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Misstep<'a> {
    #[error("the path begins with {}, where {} is expected", quoted(found, 40), quoted(due, 40))]
    FalseStart { found: &'a str, due: String },
    #[error("step {step}, {}, is not possible {place}; {}", quoted(found, 40), listed(possible))]
    Illegal { step: usize, found: &'a str, place: String, possible: Vec<String> },
    #[error("{reason}")]
    Refused { refused: Box<RefusedStep>, reason: String },
    #[error("the moves end before the goal is reached, with the {walker} {place}")]
    Unfinished { walker: &'static str, place: String },
    #[error("the goal is reached after step {steps}, but the moves go on")]
    GoesOn { steps: usize, found: &'a str },
    #[error("the moves cost far more than the best")]
    TooCostly,
    /// The moves cannot be judged, as the rules are at fault.
    #[error(transparent)]
    BadRules(Error),
}

fn listed(moves: &[String]) -> String {
    if moves.is_empty() {
        return "there is no move".to_owned();
    }
    format!("the moves there are {}", moves.iter().map(|text| quoted(text, 40)).join(", "))
}

/// How far some text can be played from one start.
pub struct Replay<'a> {
    pub trace: Trace,
    pub misstep: Option<Misstep<'a>>,
    unplayed: &'a str,
}

/// A listed move with whose text the unplayed part begins.
struct Reading<'a> {
    choice: usize,
    arrival: Result<Position, Refusal>,
    rest: &'a str,
}

impl<'a> Replay<'a> {
    /// Plays `text` from each start. The result is the cheapest of the replays that work, or else the one that
    /// gets furthest.
    pub fn from_best_start(graph: &mut dyn StateGraph, form: WalkForm, text: &'a str) -> Self {
        let replays = graph.starts().into_iter().enumerate().map(|(choice, start)| {
            Self::new(graph, form, text, Trace::new(choice, start), &mut |_| true)
        });
        let best = replays.min_by_key(|replay| match replay.misstep {
            None => Ok(replay.trace.end().spent),
            Some(Misstep::BadRules(_)) => Err(None),
            Some(_) => Err(Some(replay.unplayed.len())),
        });
        best.expect("there is a start")
    }

    /// A quick way to the result of [`Replay::from_best_start`], for letters that are a cheapest walk from one of many
    /// starts. A start is given up as soon as its walk reaches a state that is known to be reached for less.
    pub fn if_cheapest(
        graph: &mut dyn StateGraph,
        form: WalkForm,
        text: &'a str,
        limits: &Limits,
    ) -> Option<Self> {
        // A path names its start, so the other starts fail at once.
        if form.is_path {
            return None;
        }
        let starts = graph.starts();
        if starts.len() < MANY_STARTS {
            return None;
        }
        let SearchEnd::Goal(best) = graph.search(true, usize::MAX, limits).end else {
            return None;
        };
        let mut least: FxHashMap<_, _> = starts.iter().map(|at| (at.state, at.spent)).collect();
        let mut is_cheapest = |at: Position| {
            let least = least.entry(at.state).or_insert(at.spent);
            *least = at.spent.min(*least);
            *least == at.spent
        };
        let likeliest = best.choices[0] as usize;
        [likeliest].into_iter().chain(0..starts.len()).find_map(|choice| {
            let start = Trace::new(choice, starts[choice]);
            let replay = Self::new(graph, form, text, start, &mut is_cheapest);
            (replay.misstep.is_none() && replay.trace.end().spent == best.cost).then_some(replay)
        })
    }

    /// How many lines of `text` a path takes to first reach a goal, or to go wrong.
    pub fn lines_up_to_goal(graph: &mut dyn StateGraph, text: &'a str) -> usize {
        let stops_at_goal = WalkForm { is_path: true, passes_goals: false };
        let Self { misstep, unplayed, .. } = Self::from_best_start(graph, stops_at_goal, text);
        let played = &text[..text.len() - unplayed.len()];
        match misstep {
            None | Some(Misstep::GoesOn { .. }) => played.lines().count(),
            Some(_) => played.matches('\n').count() + 1,
        }
    }

    /// Plays `text` from the start of `trace`, while each position `is_worth_playing`.
    fn new(
        graph: &mut dyn StateGraph,
        form: WalkForm,
        text: &'a str,
        trace: Trace,
        is_worth_playing: &mut dyn FnMut(Position) -> bool,
    ) -> Self {
        let mut replay = Self { trace, misstep: None, unplayed: text };
        replay.misstep = replay.play(graph, form, is_worth_playing).err();
        replay
    }

    fn play(
        &mut self,
        graph: &mut dyn StateGraph,
        form: WalkForm,
        is_worth_playing: &mut dyn FnMut(Position) -> bool,
    ) -> Result<(), Misstep<'a>> {
        let has_path = form.is_path;
        if has_path {
            let due = graph.path_text(None, self.trace.end());
            let Some(rest) = strip_start(self.unplayed, &due) else {
                return Err(Misstep::FalseStart { found: first_line(self.unplayed), due });
            };
            self.unplayed = rest;
        }
        if let Err(refusal) = graph.in_time(self.trace.end(), None) {
            let reason =
                format!("the start is too late: {}", graph.explain(self.trace.end(), refusal));
            let refused = Box::new(RefusedStep { step: None, refusal });
            return Err(Misstep::Refused { refused, reason });
        }
        let mut steps = Vec::new();
        while !self.unplayed.is_empty() {
            let from = self.trace.end().state;
            if graph.is_goal(from) && !form.passes_goals {
                let (steps, found) = (self.trace.steps(), self.next_text(has_path));
                return Err(Misstep::GoesOn { steps, found });
            }
            graph.list_moves(from, &mut steps);
            self.play_one(graph, &steps, has_path)?;
            if !is_worth_playing(self.trace.end()) {
                return Err(Misstep::TooCostly);
            }
        }
        let end = self.trace.end().state;
        if graph.is_goal(end) {
            Ok(())
        } else {
            let walker = graph.constants().walker_name;
            Err(Misstep::Unfinished { walker, place: place(graph, end) })
        }
    }

    /// Makes the move among `steps` whose text the unplayed text begins with.
    fn play_one(
        &mut self,
        graph: &dyn StateGraph,
        steps: &[Step],
        has_path: bool,
    ) -> Result<(), Misstep<'a>> {
        let (from, number) = (self.trace.end(), self.trace.steps() + 1);
        let readings = self.readings(graph, steps, has_path);
        if !has_path && !readings.iter().map(|reading| steps[reading.choice].to).all_equal() {
            return Err(Misstep::BadRules(Error::SharedLetter(steps[readings[0].choice].letter)));
        }
        // One move's text may begin another's, as `1 1` does `1 12`, so the longest is taken. Of a move that has
        // several schedules, the one that arrives first is taken.
        let best = readings.into_iter().min_by_key(|reading| {
            (reading.rest.len(), reading.arrival.map(|at| at.spent).map_err(drop))
        });
        let Some(Reading { choice, arrival, rest }) = best else {
            let possible = steps.iter().filter_map(|step| {
                let to = graph.arrive(from, step, None).ok()?;
                Some(if has_path {
                    graph.path_text(Some(from.state), to)
                } else {
                    step.letter.into()
                })
            });
            return Err(Misstep::Illegal {
                step: number,
                found: self.next_text(has_path),
                place: place(graph, from.state),
                possible: possible.unique().collect(),
            });
        };
        match arrival {
            Ok(arrival) => self.trace.push(choice, &steps[choice], arrival),
            Err(Refusal::Overflow) => return Err(Misstep::TooCostly),
            Err(Refusal::NoDeparture(NoDeparture::ZeroPeriod)) => {
                return Err(Misstep::BadRules(Error::ZeroPeriod));
            }
            Err(refusal) => {
                let reason = format!(
                    "step {number}, {}, is not possible {}: {}",
                    quoted(self.next_text(has_path), 40),
                    place(graph, from.state),
                    graph.explain(from, refusal)
                );
                let refused = Box::new(RefusedStep { step: Some(steps[choice]), refusal });
                return Err(Misstep::Refused { refused, reason });
            }
        }
        self.unplayed = rest;
        Ok(())
    }

    fn readings(&self, graph: &dyn StateGraph, steps: &[Step], has_path: bool) -> Vec<Reading<'a>> {
        let (from, mut readings) = (self.trace.end(), Vec::new());
        for (choice, step) in steps.iter().enumerate() {
            if has_path {
                let arrival = graph.arrive(from, step, None);
                let to =
                    arrival.unwrap_or_else(|refusal| graph.refused_arrival(from, step, refusal));
                let rest = strip_start(self.unplayed, &graph.path_text(Some(from.state), to));
                if let Some(rest) = rest.filter(|rest| rest.len() < self.unplayed.len()) {
                    readings.push(Reading { choice, arrival, rest });
                }
            } else if let Some(rest) = self.unplayed.strip_prefix(step.letter) {
                readings.push(Reading { choice, arrival: graph.arrive(from, step, None), rest });
            }
        }
        readings
    }

    /// The text of the next move, for a message.
    fn next_text(&self, has_path: bool) -> &'a str {
        let text = self.unplayed;
        if has_path { first_line(text) } else { &text[..text.ceil_char_boundary(1)] }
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
