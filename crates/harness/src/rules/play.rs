//! Playing moves under the rules, whether they are written as letters or as a path.

use itertools::Itertools;

use super::{Cost, Move, Moves, Rules};
use crate::{judging::claims::strip_start, problem::Aim, system::quoted};

/// A state on a walk, and what has been spent to get there.
pub struct Position<R: Rules> {
    pub state: R::State,
    pub spent: R::Cost,
}

/// Legal moves from a start.
pub struct Walk<R: Rules> {
    pub letters: Vec<char>,
    /// One more than there are letters.
    pub positions: Vec<Position<R>>,
}

/// A walk from a start to a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Way {
    pub cost: Vec<u64>,
    pub letters: String,
    /// The judge's text for it, if that is a path.
    pub path: Option<String>,
}

/// How some moves are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Letters,
    AsTheJudgeDoes,
}

/// Why moves are no answer. Steps are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Misstep {
    #[error("the path begins with {found}, where {due} is due")]
    FalseStart { found: String, due: String },
    #[error("step {step}, {}, is not possible {place}; {choice}", quoted(found, 40))]
    Illegal { step: usize, found: String, place: String, choice: String },
    #[error("the moves end {place}, short of the goal")]
    Unfinished { place: String },
    #[error("the goal is reached after step {0}, but the moves go on")]
    GoesOn(usize),
    #[error("the moves cost far more than the best")]
    TooCostly,
}

impl Misstep {
    fn illegal(step: usize, found: &str, place: String, possible: &[String]) -> Self {
        let choice = if possible.is_empty() {
            "there is no move".to_owned()
        } else {
            format!(
                "the moves there are {}",
                possible.iter().map(|text| quoted(text, 40)).join(", ")
            )
        };
        Self::Illegal { step, found: found.into(), place, choice }
    }
}

/// Every state at which a walk may begin.
pub fn starts<R: Rules>(rules: &R) -> Vec<R::State> {
    let all = [rules.start()].into_iter().chain(rules.other_starts());
    all.unique().collect()
}

impl<R: Rules> Walk<R> {
    pub fn new(rules: &R, state: R::State) -> Self {
        let spent = rules.start_cost();
        Self { letters: Vec::new(), positions: vec![Position { state, spent }] }
    }

    /// Plays some moves from the start that suits it best, up to the first misstep.
    pub fn replay(rules: &R, text: &str, spelling: Spelling) -> (Self, Result<(), Misstep>) {
        let attempts = starts(rules).into_iter().map(|start| {
            let mut walk = Self::new(rules, start);
            let result = walk.play(rules, text, spelling);
            (walk, result)
        });
        let best = attempts.min_by_key(|(walk, result)| match result {
            Ok(()) => Ok(walk.end().spent),
            Err(Misstep::FalseStart { .. }) => Err(1),
            Err(_) => Err(-walk.letters.len().cast_signed()),
        });
        best.expect("there is a start")
    }

    pub fn end(&self) -> &Position<R> {
        &self.positions[self.letters.len()]
    }

    pub fn take(&mut self, step: Move<R>) -> Result<(), Misstep> {
        let spent = self.end().spent.checked_plus(step.cost).ok_or(Misstep::TooCostly)?;
        self.letters.push(step.letter);
        self.positions.push(Position { state: step.to, spent });
        Ok(())
    }

    pub fn way(&self, rules: &R) -> Way {
        let path = R::JUDGE.answers.has_path().then(|| {
            let (mut from, mut text) = (None, String::new());
            for Position { state, spent } in &self.positions {
                text += &rules.path_text(from.replace(state), state, *spent);
            }
            text.lines().map(str::trim_end).join("\n")
        });
        Way { cost: self.end().spent.parts(), letters: self.letters.iter().collect(), path }
    }

    fn play(&mut self, rules: &R, mut text: &str, spelling: Spelling) -> Result<(), Misstep> {
        let has_path = spelling == Spelling::AsTheJudgeDoes && R::JUDGE.answers.has_path();
        if has_path {
            let due = rules.path_text(None, &self.end().state, self.end().spent);
            text = strip_start(text, &due).ok_or_else(|| Misstep::FalseStart {
                found: quoted(text.lines().next().unwrap_or_default(), 40),
                due: quoted(&due, 40),
            })?;
        }
        let mut moves = Moves::new();
        while let Some(letter) = text.chars().next() {
            let Position { state, spent } = self.end();
            if rules.is_goal(state) && R::JUDGE.aim != Aim::AnyWay {
                return Err(Misstep::GoesOn(self.letters.len()));
            }
            let written = |step: &Move<R>| match spent.checked_plus(step.cost) {
                Some(spent) if has_path => rules.path_text(Some(state), &step.to, spent),
                _ => step.letter.to_string(),
            };
            // One move's text may begin another's, as `1 1` does `1 12`.
            let fitting = moves.list(rules, state, *spent).filter_map(|step| {
                let rest = if has_path {
                    strip_start(text, &written(&step))
                } else {
                    text.strip_prefix(step.letter)
                };
                Some((rest.filter(|rest| rest.len() < text.len())?, step))
            });
            let Some((rest, step)) = fitting.min_by_key(|(rest, _)| rest.len()) else {
                let possible: Vec<_> =
                    moves.list(rules, state, *spent).map(|step| written(&step)).collect();
                let found = if has_path {
                    text.lines().next().unwrap_or(text)
                } else {
                    &text[..letter.len_utf8()]
                };
                return Err(Misstep::illegal(
                    self.letters.len() + 1,
                    found,
                    place(rules, state),
                    &possible,
                ));
            };
            self.take(step)?;
            text = rest;
        }
        if rules.is_goal(&self.end().state) {
            Ok(())
        } else {
            Err(Misstep::Unfinished { place: place(rules, &self.end().state) })
        }
    }
}

/// Where the walker is, for a message.
pub fn place<R: Rules>(rules: &R, state: &R::State) -> String {
    match rules.walker(state) {
        Some(cell) => format!("at {cell}"),
        None => "outside the maze".to_owned(),
    }
}
