//! The default command: answer every case, in parallel and in order.
//!
//! Workers take turns at the reader, solve what they took, and leave their reports in a queue that
//! prints them in input order as soon as it can.

mod report;
mod watch;

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, Scope},
};

use clap::Args;
use wayout_core::Limits;

pub use self::report::Status;
use self::{report::Report, watch::Watch};
use super::{Failure, options::LimitFlags};
use crate::{Input, Problem, Reader, cases::Cases, input, terminal};

pub const STATUSES: &str = "Exit status: 0 answered, 1 a case is impossible, 2 bad input or usage, \
                            3 a limit or Ctrl-C ended the search.";

/// How many quick cases a worker takes at once.
const BATCH: usize = 1024;

#[derive(Args)]
pub struct Solve<P: Problem> {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one JSON object a case, with what explains the answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    problem: P,
}

impl<P: Problem> Solve<P> {
    pub(super) fn run(&self) -> Result<u8, Failure> {
        let limits = self.limits.start::<P>(None);
        let (name, source) = input::open(&self.file)?;
        let watch = Watch::default();
        let cases = Cases::new(Input::new(&name, watch.count_bytes(source)), self.problem.reader());
        let run = Run {
            command: self,
            limits: &limits,
            watch: &watch,
            intake: Mutex::new(Intake { cases, batches: 0, put_back: None, ended: false }),
            printer: Mutex::default(),
        };
        let threads = self.limits.threads.count();
        watch.over(&limits, || thread::scope(|scope| run.work(scope, threads - 1)));
        Ok(lock(&run.printer).status.code())
    }
}

struct Run<'a, P: Problem, R> {
    command: &'a Solve<P>,
    limits: &'a Limits,
    watch: &'a Watch,
    intake: Mutex<Intake<'a, R, P::Maze>>,
    printer: Mutex<Printer>,
}

struct Intake<'a, R, M> {
    cases: Cases<'a, R>,
    batches: usize,
    /// A slow case that was read behind quick ones, whose answers must not wait for it.
    put_back: Option<M>,
    ended: bool,
}

struct Batch<M> {
    number: usize,
    first_case: usize,
    mazes: Vec<M>,
    notes: Vec<String>,
    error: Option<String>,
    is_last: bool,
}

impl<P: Problem, R: Reader<P::Maze>> Run<'_, P, R> {
    /// Answers batches until none is left. Each worker starts the next once it has work itself, so
    /// a short file does not pay for idle threads.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        while let Some(batch) = self.take_batch() {
            if let Some(rest) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // With no thread to be had, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, rest));
            }
            let _busy = self.watch.start_solving(batch.is_last);
            let mut report = Report { remarks: batch.notes, ..Report::default() };
            for (maze, case) in batch.mazes.into_iter().zip(batch.first_case..) {
                report.answer(&self.command.problem, case, maze, self.limits, self.command.json);
            }
            if let Some(error) = batch.error {
                report.remarks.push(error);
                report.status = Status::BadInput;
            }
            lock(&self.printer).print(batch.number, report);
        }
    }

    fn take_batch(&self) -> Option<Batch<P::Maze>> {
        let intake = &mut *lock(&self.intake);
        if intake.ended {
            return None;
        }
        let mut mazes = Vec::from_iter(intake.put_back.take());
        let first_case = intake.cases.count() + 1 - mazes.len();
        let is_quick = |maze: &P::Maze| P::size(maze).area() <= P::QUICK_CELLS;
        let mut error = None;
        while mazes.last().is_none_or(|last| {
            is_quick(last) && mazes.len() < BATCH && intake.cases.input.has_more_at_hand()
        }) {
            match intake.cases.read() {
                Ok(Some(maze)) if mazes.is_empty() || is_quick(&maze) => mazes.push(maze),
                Ok(maze) => {
                    intake.ended = maze.is_none();
                    intake.put_back = maze;
                    break;
                }
                Err(refusal) => {
                    (intake.ended, error) = (true, Some(refusal.styled()));
                    break;
                }
            }
        }
        intake.batches += 1;
        Some(Batch {
            number: intake.batches,
            first_case,
            mazes,
            notes: intake.cases.input.take_notes(),
            error,
            is_last: intake.ended,
        })
    }
}

#[derive(Default)]
struct Printer {
    printed: usize,
    early: BTreeMap<usize, Report>,
    status: Status,
}

impl Printer {
    fn print(&mut self, number: usize, report: Report) {
        self.early.insert(number, report);
        while let Some(report) = self.early.remove(&(self.printed + 1)) {
            terminal::print(report.output);
            report.remarks.iter().for_each(terminal::say);
            self.status = self.status.max(report.status);
            self.printed += 1;
        }
    }
}

/// A worker that panicked takes the process down when its scope ends; until then the others print
/// what they can.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
