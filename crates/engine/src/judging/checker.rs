//! Comparing answers with the expected ones, by the problem's [kind of answer](AnswerKind).
//!
//! The expected outcome may be that of a search which stopped early. Its bounds then settle what they can.

use std::cmp::Ordering;

use itertools::{EitherOrBoth, Itertools};
use wayout_core::Outcome;

use super::{
    AnswerKey, Judgement,
    Verdict::{BeatsExpected, OtherTie, Unproven, WrongAnswer},
    answers,
};
use crate::{
    problem::{AnswerKind, AnyMaze, AnyProblem, Error, GivenAnswer, Notation, Solution, Ties},
    wording::{brief, counted, quoted},
};

#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub problem: &'a AnyProblem,
    pub ties: Ties,
}

impl<'a> Checker<'a> {
    /// A checker with these `ties`, or else with the judge's.
    pub fn new(problem: &'a AnyProblem, ties: Option<Ties>) -> Self {
        Self { problem, ties: ties.unwrap_or(problem.judge.ties) }
    }

    /// Reads a whole output, and judges it against `key`.
    pub fn judge_output(&self, key: &AnswerKey<'_>, output: &[u8]) -> Result<Judgement, Error> {
        match answers::read(key, output) {
            Ok(answers) => self.judge_answers(key, &answers),
            Err(unreadable) => unreadable.into_judgement(),
        }
    }

    /// Judges the answers of a whole output against `key`.
    pub fn judge_answers(
        &self,
        key: &AnswerKey<'_>,
        answers: &[GivenAnswer],
    ) -> Result<Judgement, Error> {
        Self::judge_each(answers, |index, given| {
            Ok(self.judge(&key.mazes[index], given, key.outcome(index)?))
        })
    }

    /// The judgement of a whole output, from the judgement that `judge` gives to each of its `answers`. The first case
    /// that is not right decides. A case that is only unproven does not end the judging, as a later case may be plainly
    /// wrong.
    pub fn judge_each<E>(
        answers: &[GivenAnswer],
        mut judge: impl FnMut(usize, &GivenAnswer) -> Result<Judgement, E>,
    ) -> Result<Judgement, E> {
        let (mut unproven, mut other_tie) = (None, None);
        for (index, given) in answers.iter().enumerate() {
            let judgement = judge(index, given)?;
            match judgement.verdict {
                Unproven => unproven = unproven.or_else(|| Some(judgement.of_case(index, given))),
                OtherTie => other_tie = other_tie.or_else(|| Some(judgement.of_case(index, given))),
                verdict if verdict.is_accepted() => {}
                _ => return Ok(judgement.of_case(index, given)),
            }
        }
        Ok(unproven.or(other_tie).unwrap_or(Judgement::ACCEPTED))
    }

    /// Judges the answer that is `given` for one maze.
    pub fn judge(
        &self,
        maze: &AnyMaze,
        given: &GivenAnswer,
        expected: &Outcome<Solution>,
    ) -> Judgement {
        let given = match given {
            GivenAnswer::Illegal { fault, .. } => return WrongAnswer.because(fault),
            GivenAnswer::NoWayOut => return self.judge_no_way_out(expected),
            GivenAnswer::OutOfRange(text) => return self.judge_out_of_range(text, expected),
            GivenAnswer::Stated(given) => given,
        };
        if matches!(expected, Outcome::Solved(best) if best.text == given.text) {
            return Judgement::ACCEPTED;
        }
        match self.problem.answer_kind {
            AnswerKind::Walk { notation, any_way } => {
                self.judge_walk(given, expected, notation, any_way)
            }
            AnswerKind::Cost => self.judge_cost(maze, given, expected),
            AnswerKind::Counts => self.judge_counts(given, expected),
            AnswerKind::YesNo | AnswerKind::Text | AnswerKind::Lines { .. } => {
                self.judge_text(&self.problem.whole_text(given), expected)
            }
        }
    }

    fn judge_no_way_out(&self, expected: &Outcome<Solution>) -> Judgement {
        let as_text = self.judge_text(self.problem.judge.impossible(), expected);
        match (self.problem.answer_kind, expected.best()) {
            // The judge's text for no way out may also be an answer, as `0` is.
            _ if as_text.verdict.is_accepted() && !matches!(expected, Outcome::Stopped { .. }) => {
                as_text
            }
            (AnswerKind::Walk { .. } | AnswerKind::Cost, Some(best)) => WrongAnswer.because(
                format!("not impossible: there is a way out in {}", self.problem.cost_of(best)),
            ),
            _ => as_text,
        }
    }

    fn judge_out_of_range(&self, text: &str, expected: &Outcome<Solution>) -> Judgement {
        let template = self.problem.judge.answers;
        let text = [template.lead, text, template.tail].concat();
        match expected {
            Outcome::Stopped { .. } => WrongAnswer
                .because(format!("{} is given, which no answer can be", quoted(&text, 60))),
            _ => self.judge_text(&text, expected),
        }
    }

    /// Judges a walk whose moves work.
    fn judge_walk(
        &self,
        given: &Solution,
        expected: &Outcome<Solution>,
        notation: Notation,
        any_way: bool,
    ) -> Judgement {
        let cost = self.problem.cost_of(given);
        let costs_its_moves = matches!(notation, Notation::Own { .. });
        let best = match expected {
            Outcome::Impossible(_) => {
                let impossible = brief(self.problem.judge.impossible(), 60);
                return BeatsExpected.because(format!("it works, yet `{impossible}` was expected"));
            }
            _ if any_way => return Judgement::ACCEPTED,
            Outcome::Stopped { best, lower_bound } => {
                let is_shortest = costs_its_moves && given.moves <= *lower_bound;
                return self.judge_unproven_walk(given, best.as_ref(), is_shortest);
            }
            Outcome::Solved(best) => best,
        };
        let least = self.problem.cost_of(best);
        match given.score.cmp(&best.score) {
            Ordering::Equal => self.judge_tie(given, best, costs_its_moves),
            Ordering::Less => BeatsExpected
                .because(format!("it works in {cost}, and the expected answer takes {least}")),
            Ordering::Greater if costs_its_moves => {
                let excess = counted(given.moves - best.moves, "step");
                WrongAnswer.because(format!(
                    "legal but {excess} too long: {}, and {} will do",
                    given.moves, best.moves
                ))
            }
            Ordering::Greater => WrongAnswer.because(format!(
                "legal but not the best: it takes {cost}, and it can be done in {least}"
            )),
        }
    }

    /// Judges a walk beside the `best` that a stopped search has found. The search's lower bound may prove that the
    /// given walk `is_shortest`.
    fn judge_unproven_walk(
        &self,
        given: &Solution,
        best: Option<&Solution>,
        is_shortest: bool,
    ) -> Judgement {
        if let Some(beaten) = best.and_then(|best| self.beaten_by_unproven(given, best)) {
            return beaten;
        }
        let doubt = match (is_shortest, self.ties) {
            (true, Ties::Any) => return Judgement::ACCEPTED,
            (true, Ties::First) => "first in order",
            (false, _) => "best",
        };
        let cost = self.problem.cost_of(given);
        Unproven.because(format!(
            "it works in {cost}, but the search stopped before it could be proven {doubt}"
        ))
    }

    /// The judgement of an answer that is worse than `best`, though `best` is unproven.
    fn beaten_by_unproven(&self, given: &Solution, best: &Solution) -> Option<Judgement> {
        let is_later = || self.problem.solver.tie_order(given, best) == Some(Ordering::Greater);
        let reason = match given.score.cmp(&best.score) {
            Ordering::Greater => {
                let [cost, found] = [given, best].map(|answer| self.problem.cost_of(answer));
                format!("too long: it takes {cost}, and {found} will do")
            }
            Ordering::Equal if self.ties == Ties::First && is_later() => {
                format!("not first in order: as short and earlier is {}", brief(&best.text, 200))
            }
            _ => return None,
        };
        Some(WrongAnswer.because(reason))
    }

    /// Judges an answer that is as good as `best`, but differs from it. The answer's place in the order is worth a note
    /// only where some judge demands the first, as the judges of a problem that `has_own_order` may.
    fn judge_tie(&self, given: &Solution, best: &Solution, has_own_order: bool) -> Judgement {
        let reason =
            format!("shortest but not first in order, which is {}", brief(&best.text, 200));
        match (self.problem.solver.tie_order(given, best), self.ties) {
            (Some(Ordering::Equal), _) | (Some(Ordering::Less), Ties::Any) => Judgement::ACCEPTED,
            (Some(Ordering::Less), Ties::First) => {
                BeatsExpected.because("it is as short as the expected answer, and earlier in order")
            }
            (_, Ties::First) => WrongAnswer.because(reason),
            (Some(_), Ties::Any) if has_own_order => OtherTie.because(reason),
            (_, Ties::Any) if self.problem.judge.ties == Ties::First => OtherTie.because(reason),
            (_, Ties::Any) => Judgement::ACCEPTED,
        }
    }

    /// Judges a cost without moves, whose text is not the expected one.
    fn judge_cost(
        &self,
        maze: &AnyMaze,
        given: &Solution,
        expected: &Outcome<Solution>,
    ) -> Judgement {
        if let Some(fault) = self.problem.solver.fault_of(maze, given) {
            return WrongAnswer.because(fault);
        }
        let cost = self.problem.cost_of(given);
        match expected {
            Outcome::Impossible(_) => self.judge_text(&self.problem.whole_text(given), expected),
            Outcome::Solved(best) => {
                let least = self.problem.cost_of(best);
                match given.score.cmp(&best.score) {
                    Ordering::Equal => self.judge_tie(given, best, true),
                    Ordering::Less => {
                        WrongAnswer.because(format!("{cost} is too low: it takes {least}"))
                    }
                    Ordering::Greater => WrongAnswer
                        .because(format!("{cost} is too high: it can be done in {least}")),
                }
            }
            Outcome::Stopped { best, lower_bound } => {
                if let Some(beaten) =
                    best.as_ref().and_then(|best| self.beaten_by_unproven(given, best))
                {
                    beaten
                } else if given.score.main_part() < *lower_bound as u64 {
                    WrongAnswer
                        .because(format!("{cost} is too low: it takes at least {lower_bound}"))
                } else {
                    Unproven.because(format!("the search stopped before it could confirm {cost}"))
                }
            }
        }
    }

    /// Judges computed counts whose text is not the expected one.
    fn judge_counts(&self, given: &Solution, expected: &Outcome<Solution>) -> Judgement {
        let Outcome::Solved(right) = expected else {
            return self.judge_text(&self.problem.whole_text(given), expected);
        };
        let [given, right] = [given, right].map(|answer| self.problem.cost_of(answer));
        WrongAnswer.because(format!("{given} is given, and the answer is {right}"))
    }

    /// Judges an answer that has only one right text, and names the first line that differs.
    fn judge_text(&self, given: &str, expected: &Outcome<Solution>) -> Judgement {
        let right = match expected {
            Outcome::Solved(best) | Outcome::Stopped { best: Some(best), .. } => {
                self.problem.whole_text(best)
            }
            Outcome::Impossible(_) => self.problem.judge.impossible().to_owned(),
            Outcome::Stopped { best: None, .. } => {
                return Unproven.because(format!(
                    "the search stopped before it could confirm {}",
                    quoted(given, 60)
                ));
            }
        };
        let pairs = given.lines().map(str::trim_end).zip_longest(right.lines().map(str::trim_end));
        let pairs = pairs.map(EitherOrBoth::or_default).collect_vec();
        let Some(index) = pairs.iter().position(|(given, right)| given != right) else {
            return Judgement::ACCEPTED;
        };
        let above = self.problem.judge.answers.lead.matches('\n').count();
        let place = match self.problem.answer_kind {
            AnswerKind::Lines { noun } if index >= above => {
                format!("{noun} {}: ", index - above + 1)
            }
            _ if pairs.len() > 1 => format!("line {} of the answer: ", index + 1),
            _ => String::new(),
        };
        let [given, right] = <[&str; 2]>::from(pairs[index])
            .map(|line| if line.is_empty() { "nothing".into() } else { quoted(line, 60) });
        WrongAnswer.because(format!("{place}{given} is given, and the answer is {right}"))
    }
}
