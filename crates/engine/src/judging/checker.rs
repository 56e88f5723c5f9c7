//! The verdict on one answer, for `check`, `stress` and `show --answer`.

use std::cmp::Ordering;

use itertools::{EitherOrBoth, Itertools};
use wayout_core::Outcome;

use crate::{
    problem::{Aim, GivenAnswer, Problem, Solution, Ties},
    wording::{brief, counted, quoted},
};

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

#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub problem: &'a Problem,
    pub ties: Ties,
}

impl<'a> Checker<'a> {
    /// Unless `ties` are given, they are the judge's.
    pub fn new(problem: &'a Problem, ties: Option<Ties>) -> Self {
        Self { problem, ties: ties.unwrap_or(problem.judge.ties) }
    }

    /// Compares an answer with the outcome of a search, which may have stopped early.
    pub fn judge(&self, given: &GivenAnswer, expected: &Outcome<Solution>) -> Verdict {
        if let Some(fault) = &given.fault {
            return Verdict::Wrong(fault.clone());
        }
        let is_out_of_range = given.is_out_of_range;
        let Some(given) = &given.solution else {
            return self.judge_no_way_out(expected);
        };
        let judge = &self.problem.judge;
        let impossible = || brief(judge.impossible(), 60);
        match expected {
            Outcome::Solved(best) if is_out_of_range => {
                self.compare_lines(&self.problem.whole_text(given), &self.problem.whole_text(best))
            }
            Outcome::Stopped { .. } if is_out_of_range => Verdict::Wrong(format!(
                "{} is given, which no answer can be",
                quoted(&self.problem.whole_text(given), 60)
            )),
            Outcome::Impossible(_) if given.has_moves => {
                Verdict::Better(format!("it works, yet `{}` was expected", impossible()))
            }
            Outcome::Impossible(_) => {
                self.compare_lines(&self.problem.whole_text(given), judge.impossible())
            }
            _ if judge.aim == Aim::AnyWay && (given.has_moves || expected.best().is_some()) => {
                Verdict::Right
            }
            Outcome::Stopped { .. } if judge.aim == Aim::AnyWay => {
                Self::unconfirmed(&self.problem.whole_text(given))
            }
            Outcome::Solved(best) => self.against_best(given, best),
            Outcome::Stopped { best, lower_bound } => {
                self.against_bounds(given, best.as_ref(), *lower_bound)
            }
        }
    }

    fn judge_no_way_out(&self, expected: &Outcome<Solution>) -> Verdict {
        let judge = &self.problem.judge;
        match expected {
            Outcome::Impossible(_) => Verdict::Right,
            // The judge's text for no way out may also be an answer, as `0` is.
            Outcome::Solved(best)
                if self.problem.whole_text(best).trim_end() == judge.impossible().trim_end() =>
            {
                Verdict::Right
            }
            Outcome::Solved(best) if !judge.asks_for_a_way() => {
                self.compare_lines(judge.impossible(), &self.problem.whole_text(best))
            }
            Outcome::Solved(best) | Outcome::Stopped { best: Some(best), .. } => Verdict::Wrong(
                format!("not impossible: there is a way out in {}", self.problem.cost_of(best)),
            ),
            Outcome::Stopped { best: None, .. } => Self::unconfirmed(judge.impossible()),
        }
    }

    fn unconfirmed(given: &str) -> Verdict {
        Verdict::Unproven(format!(
            "the search stopped before it could confirm {}",
            quoted(given, 60)
        ))
    }

    /// For an answer that has only one right text. It names the first line that differs.
    fn compare_lines(&self, given: &str, right: &str) -> Verdict {
        let pairs = given.lines().map(str::trim_end).zip_longest(right.lines().map(str::trim_end));
        let pairs = pairs.map(EitherOrBoth::or_default).collect_vec();
        let Some(index) = pairs.iter().position(|(given, right)| given != right) else {
            return Verdict::Right;
        };
        let judge = &self.problem.judge;
        let above = judge.answers.lead.matches('\n').count();
        let place = match judge.line_noun {
            Some(noun) if index >= above => format!("{noun} {}: ", index - above + 1),
            _ if pairs.len() > 1 => format!("line {} of the answer: ", index + 1),
            _ => String::new(),
        };
        let [given, right] = <[&str; 2]>::from(pairs[index])
            .map(|line| if line.is_empty() { "nothing".into() } else { quoted(line, 60) });
        Verdict::Wrong(format!("{place}{given} is given, and the answer is {right}"))
    }

    fn against_best(&self, given: &Solution, best: &Solution) -> Verdict {
        if given.text == best.text {
            return Verdict::Right;
        } else if self.problem.has_text_answers() {
            return self
                .compare_lines(&self.problem.whole_text(given), &self.problem.whole_text(best));
        }
        let (cost, least) = (self.problem.cost_of(given), self.problem.cost_of(best));
        if self.problem.judge.aim == Aim::Value {
            return Verdict::Wrong(format!("{cost} is given, and the answer is {least}"));
        }
        match (given.score.cmp(&best.score), given.has_moves) {
            (Ordering::Equal, _) => self.judge_tie(given, best),
            (Ordering::Less, true) => Verdict::Better(format!(
                "it works in {cost}, and the expected answer takes {least}"
            )),
            (Ordering::Less, false) => {
                Verdict::Wrong(format!("{cost} is too low: it takes {least}"))
            }
            (Ordering::Greater, true) if self.problem.solver.scores_by_length() => {
                let (length, least) = (given.length, best.length);
                let excess = counted(length - least, "step");
                Verdict::Wrong(format!(
                    "legal but {excess} too long: {length}, and {least} will do"
                ))
            }
            (Ordering::Greater, true) => Verdict::Wrong(format!(
                "legal but not the best: it takes {cost}, and it can be done in {least}"
            )),
            (Ordering::Greater, false) => {
                Verdict::Wrong(format!("{cost} is too high: it can be done in {least}"))
            }
        }
    }

    fn judge_tie(&self, given: &Solution, best: &Solution) -> Verdict {
        let reason =
            format!("shortest but not first in order, which is {}", brief(&best.text, 200));
        let solver = &self.problem.solver;
        match (solver.tie_order(given, best), self.ties) {
            (Some(Ordering::Equal), _) | (Some(Ordering::Less), Ties::Any) => Verdict::Right,
            (Some(Ordering::Less), Ties::First) => Verdict::Better(
                "it is as short as the expected answer, and earlier in order".into(),
            ),
            (_, Ties::First) => Verdict::Wrong(reason),
            // The order is worth a note only where some judge demands it.
            (Some(_), Ties::Any) if solver.scores_by_length() => Verdict::OtherTie(reason),
            (_, Ties::Any) if self.problem.judge.ties == Ties::First => Verdict::OtherTie(reason),
            (_, Ties::Any) => Verdict::Right,
        }
    }

    fn against_bounds(
        &self,
        given: &Solution,
        best: Option<&Solution>,
        lower_bound: usize,
    ) -> Verdict {
        let cost = self.problem.cost_of(given);
        if let Some(best) = best {
            if given.score > best.score {
                let found = self.problem.cost_of(best);
                return Verdict::Wrong(format!("too long: it takes {cost}, and {found} will do"));
            }
            let is_later = self.problem.solver.tie_order(given, best) == Some(Ordering::Greater);
            if given.score == best.score && is_later && self.ties == Ties::First {
                let earlier = brief(&best.text, 200);
                return Verdict::Wrong(format!(
                    "not first in order: as short and earlier is {earlier}"
                ));
            }
        }
        if !given.has_moves && given.length < lower_bound {
            return Verdict::Wrong(format!("{cost} is too low: it takes at least {lower_bound}"));
        } else if !given.has_moves {
            return Verdict::Unproven(format!("the search stopped before it could confirm {cost}"));
        }
        let is_shortest = self.problem.solver.scores_by_length() && given.length <= lower_bound;
        let doubt = match (is_shortest, self.ties) {
            (true, Ties::Any) => return Verdict::Right,
            (true, Ties::First) => "first in order",
            (false, _) => "best",
        };
        Verdict::Unproven(format!(
            "it works in {cost}, but the search stopped before it could be proven {doubt}"
        ))
    }
}
