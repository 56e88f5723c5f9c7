//! The times at which a move may begin.
//!
//! A walker who is early can always wait, and so is never worse off than one who is late. That is what lets the
//! search take each state once, at its least cost.

use super::cost::WholeNumber;

/// The times at which a move may begin, for [`Moves::add_scheduled`](crate::Moves::add_scheduled).
///
/// ```
/// use wayout_harness::Schedule;
///
/// // A door that opens for good at minute 7.
/// let door = Schedule::starting(7_u32);
/// // A ferry that leaves at minutes 10, 25 and 40.
/// let ferry = Schedule::starting(10_u32).every(15).until(40);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule<Time> {
    first: Time,
    period: Option<Time>,
    last: Option<Time>,
}

impl<Time: WholeNumber> Schedule<Time> {
    /// Every time from `first` on.
    pub fn starting(first: Time) -> Self {
        Self { first, period: None, last: None }
    }

    /// Keeps only the first time, and each time that is a whole number of periods later.
    ///
    /// A search that meets a `period` of 0 ends with an error.
    pub fn every(self, period: Time) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Keeps only the times up to `last`, which is included.
    pub fn until(self, last: Time) -> Self {
        Self { last: Some(last), ..self }
    }

    /// This schedule in the widest type, so that the code for waiting is compiled only once.
    pub(super) fn widened(self) -> Schedule<u64> {
        Schedule {
            first: self.first.first_part(),
            period: self.period.map(Time::first_part),
            last: self.last.map(Time::first_part),
        }
    }
}

/// Why a scheduled move cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoDeparture {
    /// The schedule has no further time.
    Over,
    /// The schedule's next time is not before the `deadline` of the state in which the walker waits.
    WaitTooLong {
        wait: u64,
        deadline: u64,
    },
    ZeroPeriod,
}

impl Schedule<u64> {
    /// How long a walker who is ready at `now` waits for the next time, in a state with this `deadline`.
    pub(super) fn wait(self, now: u64, deadline: Option<u64>) -> Result<u64, NoDeparture> {
        let wait = match self.period {
            Some(0) => return Err(NoDeparture::ZeroPeriod),
            _ if now <= self.first => self.first - now,
            Some(period) => (period - (now - self.first) % period) % period,
            None => 0,
        };
        // The next time may be past the greatest `u64`.
        let departure = u128::from(now) + u128::from(wait);
        if self.last.is_some_and(|last| departure > last.into()) {
            return Err(NoDeparture::Over);
        }
        match deadline {
            Some(deadline) if departure >= deadline.into() => {
                Err(NoDeparture::WaitTooLong { wait, deadline })
            }
            _ => Ok(wait),
        }
    }
}
