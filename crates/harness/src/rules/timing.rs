//! Making one move on a [`StateGraph`] at a given time: the wait, the arrival, and why the rules may refuse it.

use wayout_engine::{
    problem::{Score, WrongTiming},
    wording::counted,
};

use super::{
    schedule::NoDeparture,
    state_graph::{Position, StateGraph, StateId, Step},
};

/// Why a move that the rules list cannot be made at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoDeparture(NoDeparture),
    /// The move would end at `arrival`, which is not before the `deadline` of that state.
    Late {
        arrival: Position,
        deadline: u64,
    },
    /// The cost would not fit its type.
    Overflow,
}

impl dyn StateGraph + '_ {
    /// Where `step` leads from a position, after any wait. With a `flaw`, the result is where a wrong program believes
    /// that it leads.
    pub fn arrive(
        &self,
        from: Position,
        step: &Step,
        flaw: Option<WrongTiming>,
    ) -> Result<Position, Refusal> {
        let mut wait = 0;
        if let Some(schedule) = step.schedule.filter(|_| flaw != Some(WrongTiming::NoSchedule)) {
            wait = schedule
                .wait(from.spent.main_part(), self.believed_deadline(from.state, flaw))
                .map_err(Refusal::NoDeparture)?;
            if wait > 0 && flaw == Some(WrongTiming::NeverWaits) {
                return Err(Refusal::NoDeparture(NoDeparture::Over));
            }
        }
        let (spent, has_overflowed) = self.sum(from.spent, step.cost, wait);
        let arrival = self.in_time(Position { state: step.to, spent }, flaw)?;
        if has_overflowed { Err(Refusal::Overflow) } else { Ok(arrival) }
    }

    /// Passes `arrival` on, unless the deadline of its state has come.
    pub fn in_time(
        &self,
        arrival: Position,
        flaw: Option<WrongTiming>,
    ) -> Result<Position, Refusal> {
        match self.believed_deadline(arrival.state, flaw) {
            Some(deadline) if arrival.spent.main_part() >= deadline => {
                Err(Refusal::Late { arrival, deadline })
            }
            _ => Ok(arrival),
        }
    }

    /// Where `step` would have led, had it not been refused.
    pub fn refused_arrival(&self, from: Position, step: &Step, refusal: Refusal) -> Position {
        let wait = match refusal {
            Refusal::Late { arrival, .. } => return arrival,
            Refusal::NoDeparture(NoDeparture::WaitTooLong { wait, .. }) => wait,
            Refusal::NoDeparture(_) | Refusal::Overflow => 0,
        };
        Position { state: step.to, spent: self.sum(from.spent, step.cost, wait).0 }
    }

    /// The rule that refuses a move `from` a position, in words.
    pub fn explain(&self, from: Position, refusal: Refusal) -> String {
        let constants = self.constants();
        let (walker, unit) = (constants.walker_name, constants.units[0]);
        match refusal {
            Refusal::Late { arrival, deadline } => {
                self.tell_deadline(arrival.state).unwrap_or_else(|| {
                    format!("the {walker} must get there in less than {}", counted(deadline, unit))
                })
            }
            Refusal::NoDeparture(NoDeparture::WaitTooLong { wait, deadline }) => {
                let rule = self.tell_deadline(from.state).unwrap_or_else(|| {
                    format!("must be gone in less than {} in all", counted(deadline, unit))
                });
                format!("the {walker} would have to wait {}, but {rule}", counted(wait, unit))
            }
            Refusal::NoDeparture(_) => "the move's schedule has no time left".into(),
            Refusal::Overflow => "the cost grows too large to count".into(),
        }
    }

    fn believed_deadline(&self, state: StateId, flaw: Option<WrongTiming>) -> Option<u64> {
        let deadline = self.deadline(state)?;
        match flaw {
            Some(WrongTiming::DeadlineTooLate) => deadline.checked_add(1),
            Some(WrongTiming::DeadlineTooEarly) => Some(deadline.saturating_sub(1)),
            Some(WrongTiming::NoDeadline) => None,
            Some(WrongTiming::NeverWaits | WrongTiming::NoSchedule) | None => Some(deadline),
        }
    }

    /// What is spent after a wait and a move, with the greatest number for each part that is too large, and
    /// whether there is such a part.
    fn sum(&self, mut spent: Score, cost: Score, wait: u64) -> (Score, bool) {
        let constants = self.constants();
        let mut has_overflowed = false;
        let mut add = |part: usize, amount: u64| {
            let sum = spent.0[part].checked_add(amount).filter(|&sum| sum <= constants.greatest);
            has_overflowed |= sum.is_none();
            spent.0[part] = sum.unwrap_or(constants.greatest);
        };
        add(0, wait);
        for part in 0..constants.units.len() {
            add(part, cost.0[part]);
        }
        (spent, has_overflowed)
    }
}
