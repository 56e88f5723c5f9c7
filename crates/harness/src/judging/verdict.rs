//! Judging a claim, for `check`, `stress` and `show --answer`.

use std::cmp::Ordering;

use wayout_core::Outcome;

use crate::{
    judging::Claim,
    problem::{Aim, AnyAnswer, AnyMaze, AnyProblem, Ties},
    system::{brief, counted},
};

/// What is known of a case's answer: proven, or only bounded if its search stopped.
pub type Expectation = Outcome<AnyAnswer>;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Right, though another answer comes first in order.
    OtherTie(String),
    Wrong(String),
    /// It works and beats the expected answer, which is therefore at fault.
    Better(String),
    /// Nothing speaks against it, but the search stopped before it could be proven right.
    Unproven(String),
}

/// The rules by which claims are judged.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub problem: &'a dyn AnyProblem,
    pub ties: Ties,
}

impl<'a> Referee<'a> {
    pub fn new(problem: &'a dyn AnyProblem) -> Self {
        Self { problem, ties: problem.judge().ties }
    }

    /// The same, with another rule for ties if one is given.
    pub fn with_ties(self, ties: Option<Ties>) -> Self {
        Self { ties: ties.unwrap_or(self.ties), ..self }
    }

    /// Replays the claim, and then compares it. Even the solver's own answer is replayed.
    pub fn judge(&self, maze: &AnyMaze, claim: &Claim, expected: &Expectation) -> Verdict {
        match self.replay(maze, claim) {
            Ok(()) => self.compare(maze, claim, expected),
            Err(mistake) => Verdict::Wrong(mistake),
        }
    }

    pub fn replay(&self, maze: &AnyMaze, claim: &Claim) -> Result<(), String> {
        claim.answer().map_or(Ok(()), |answer| self.problem.replay(maze, answer))
    }

    /// The verdict on a claim that replays.
    pub fn compare(&self, maze: &AnyMaze, claim: &Claim, expected: &Expectation) -> Verdict {
        let impossible = brief(self.problem.judge().impossible(), 60);
        let aim = self.problem.judge().aim;
        match (claim, expected) {
            (Claim::Answer(_), Outcome::Solved(_)) if aim == Aim::AnyWay => Verdict::Right,
            (Claim::Answer(given), Outcome::Stopped { .. }) if aim == Aim::AnyWay => {
                if given.has_moves {
                    Verdict::Right
                } else {
                    Verdict::Unproven("the search stopped before it found a way".into())
                }
            }
            (Claim::Answer(given), Outcome::Solved(best)) => self.against_best(maze, given, best),
            (Claim::Answer(given), Outcome::Stopped { best, lower_bound }) => {
                self.against_bounds(maze, given, best.as_ref(), *lower_bound)
            }
            (Claim::Answer(given), Outcome::Impossible(_)) if given.has_moves => {
                Verdict::Better(format!("it works, yet `{impossible}` was expected"))
            }
            (Claim::Answer(given), Outcome::Impossible(_)) => {
                let why = if aim == Aim::Value { "" } else { "there is no way out: " };
                let given = brief(&self.whole_text(given), 60);
                Verdict::Wrong(format!("{given} is given, but {why}the answer is `{impossible}`"))
            }
            (Claim::Impossible, Outcome::Impossible(_)) => Verdict::Right,
            // The judge's text for no way out may also be an answer, as `0` is.
            (Claim::Impossible, Outcome::Solved(best))
                if self.whole_text(best).trim_end()
                    == self.problem.judge().impossible().trim_end() =>
            {
                Verdict::Right
            }
            (
                Claim::Impossible,
                Outcome::Solved(best) | Outcome::Stopped { best: Some(best), .. },
            ) => {
                let why = if aim == Aim::Value { "the answer is" } else { "there is a way out in" };
                Verdict::Wrong(format!("not impossible: {why} {}", self.problem.cost(maze, best)))
            }
            (Claim::Impossible, Outcome::Stopped { best: None, .. }) => {
                Verdict::Unproven("the search stopped before it could rule out a way out".into())
            }
        }
    }

    fn whole_text(&self, answer: &AnyAnswer) -> String {
        let form = self.problem.judge().answers;
        [form.lead, &answer.text, form.tail].concat()
    }

    /// A word or two for a caption, on wrong moves that can be played to their end.
    pub fn fault_in_brief(
        &self,
        maze: &AnyMaze,
        given: Option<&AnyAnswer>,
        best: Option<&AnyAnswer>,
    ) -> &'static str {
        let (Some(given), Some(best)) = (given, best) else {
            return "";
        };
        match self.problem.cost(maze, given).cmp(&self.problem.cost(maze, best)) {
            Ordering::Greater if self.is_scored_by_length(maze, given) => "too long",
            Ordering::Greater => "too high",
            Ordering::Less => "too low",
            Ordering::Equal => "not first",
        }
    }

    /// Whether the score is the length, so that a search's bounds apply to it.
    pub fn is_scored_by_length(&self, maze: &AnyMaze, answer: &AnyAnswer) -> bool {
        self.problem.score(maze, answer).is_none()
    }

    fn against_best(&self, maze: &AnyMaze, given: &AnyAnswer, best: &AnyAnswer) -> Verdict {
        let (score, least) = (self.problem.cost(maze, given), self.problem.cost(maze, best));
        let judge = self.problem.judge();
        match score.cmp(&least) {
            Ordering::Greater | Ordering::Less if judge.aim == Aim::Value => {
                Verdict::Wrong(format!("{score} is given, and the answer is {least}"))
            }
            Ordering::Greater => Verdict::Wrong(self.too_costly(maze, given, best)),
            Ordering::Less if given.has_moves => Verdict::Better(format!(
                "it works in {score}, and the expected answer takes {least}"
            )),
            Ordering::Less => Verdict::Wrong(format!("{score} is too low: it takes {least}")),
            Ordering::Equal if self.problem.is_as_good(maze, given, best) => Verdict::Right,
            Ordering::Equal => match (self.problem.tie_order(given, best), self.ties) {
                (Some(Ordering::Less), Ties::Any) => Verdict::Right,
                // Neither the problem nor its judge has an order, so there is nothing to note.
                (None, Ties::Any) if judge.ties == Ties::Any => Verdict::Right,
                (Some(Ordering::Less), Ties::First) => Verdict::Better(
                    "it is as short as the expected answer, and earlier in order".into(),
                ),
                (_, ties) => {
                    let reason = format!(
                        "shortest but not first in order, which is {}",
                        brief(&best.text, 200)
                    );
                    if ties == Ties::First {
                        Verdict::Wrong(reason)
                    } else {
                        Verdict::OtherTie(reason)
                    }
                }
            },
        }
    }

    fn against_bounds(
        &self,
        maze: &AnyMaze,
        given: &AnyAnswer,
        best: Option<&AnyAnswer>,
        lower_bound: usize,
    ) -> Verdict {
        let score = self.problem.cost(maze, given);
        if let Some(best) = best {
            let found = self.problem.cost(maze, best);
            if score > found {
                return Verdict::Wrong(format!("too long: it takes {score}, and {found} will do"));
            }
            let is_later = self.problem.tie_order(given, best) == Some(Ordering::Greater);
            if score == found && is_later && self.ties == Ties::First {
                let earlier = brief(&best.text, 200);
                return Verdict::Wrong(format!(
                    "not first in order: as short and earlier is {earlier}"
                ));
            }
        }
        let is_at_the_bound = self.is_scored_by_length(maze, given) && given.length <= lower_bound;
        match (is_at_the_bound, given.has_moves, self.ties) {
            (true, true, Ties::Any) => Verdict::Right,
            (true, true, Ties::First) => Verdict::Unproven(
                "it works and is shortest, but the search stopped before it could be proven first in order".into(),
            ),
            (true, false, _) if given.length < lower_bound => {
                Verdict::Wrong(format!("{score} is too low: it takes at least {lower_bound}"))
            }
            (_, true, _) => Verdict::Unproven(format!(
                "it works in {score}, but the search stopped before it could be proven best"
            )),
            (_, false, _) => Verdict::Unproven(format!("the search stopped before it could confirm {score}")),
        }
    }

    fn too_costly(&self, maze: &AnyMaze, given: &AnyAnswer, best: &AnyAnswer) -> String {
        let (score, least) = (self.problem.cost(maze, given), self.problem.cost(maze, best));
        if !given.has_moves {
            format!("{score} is too high: it can be done in {least}")
        } else if self.is_scored_by_length(maze, given) {
            let excess = counted(given.length - best.length, "step");
            format!("legal but {excess} too long: {}, and {} will do", given.length, best.length)
        } else {
            format!("legal but not the best: it takes {score}, and it can be done in {least}")
        }
    }
}
