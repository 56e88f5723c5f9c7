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
use wayout_input::Cases;

pub use self::report::Status;
use self::{report::Report, watch::Watch};
use super::{failure::Failure, options::LimitFlags};
use crate::{
    erased::{AnyMaze, AnyProblem},
    exit::Exit,
    files,
    judge::Judge,
    terminal,
};

/// The last paragraph of `--help`.
pub fn statuses(judge: &Judge) -> String {
    let impossible = if judge.no_way_out.is_none() {
        " 1 a case is impossible,"
    } else {
        ""
    };
    format!(
        "Exit status: 0 answered,{impossible} 2 bad input or usage, 3 a limit or Ctrl-C ended the search."
    )
}

/// How many quick cases a worker takes at once.
const BATCH: usize = 1024;

#[derive(Args)]
pub struct Solve {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one JSON object a case, with what explains the answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Solve {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let facts = problem.facts();
        let limits = self.limits.start(&facts, None);
        let mut source = files::open(&self.file)?;
        let watch = Watch::default();
        let threads = self.limits.threads.count();
        source.bytes = Box::new(watch.count_bytes(source.bytes));
        let cases = problem.cases(source.into_input(threads)?);
        let run = Run {
            problem,
            judge: problem.judge(),
            quick_cells: facts.quick_cells,
            wants_json: self.json,
            limits: &limits,
            watch: &watch,
            intake: Mutex::new(Intake {
                cases,
                batches: 0,
                put_back: None,
                ended: false,
            }),
            printer: Mutex::default(),
        };
        watch.over(&limits, || {
            thread::scope(|scope| run.work(scope, threads - 1));
        });
        Ok(lock(&run.printer).status.exit())
    }
}

struct Run<'a> {
    problem: &'a dyn AnyProblem,
    judge: Judge,
    quick_cells: usize,
    wants_json: bool,
    limits: &'a Limits,
    watch: &'a Watch,
    intake: Mutex<Intake<'a>>,
    printer: Mutex<Printer>,
}

struct Intake<'a> {
    cases: Cases<'a, AnyMaze>,
    batches: usize,
    /// A slow case that was read behind quick ones, whose answers must not wait for it.
    put_back: Option<AnyMaze>,
    ended: bool,
}

struct Batch {
    number: usize,
    first_case: usize,
    mazes: Vec<AnyMaze>,
    notes: Vec<String>,
    error: Option<String>,
    is_last: bool,
}

impl Run<'_> {
    /// Answers batches until none is left. Each worker starts the next once it has work itself, so
    /// a short file does not pay for idle threads.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        while let Some(batch) = self.take_batch() {
            if let Some(rest) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // With no thread to be had, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, rest));
            }
            let _busy = self.watch.start_solving(batch.is_last);
            let mut report = Report {
                remarks: batch.notes,
                ..Report::default()
            };
            for (maze, case) in batch.mazes.into_iter().zip(batch.first_case..) {
                if self.wants_json {
                    report.add_json(&self.judge, case, self.problem.explain(maze, self.limits));
                } else {
                    report.add_text(&self.judge, case, &self.problem.solve(maze, self.limits));
                }
            }
            if let Some(error) = batch.error {
                report.remarks.push(error);
                report.status = Status::BadInput;
            }
            lock(&self.printer).print(batch.number, report);
        }
    }

    fn take_batch(&self) -> Option<Batch> {
        let intake = &mut *lock(&self.intake);
        if intake.ended {
            return None;
        }
        let mut mazes = Vec::from_iter(intake.put_back.take());
        let first_case = intake.cases.cases_read() + 1 - mazes.len();
        let is_quick = |maze: &AnyMaze| maze.size.area() <= self.quick_cells;
        let mut error = None;
        while mazes.last().is_none_or(|last| {
            is_quick(last) && mazes.len() < BATCH && intake.cases.has_more_at_hand()
        }) {
            match intake.cases.next().transpose() {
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
            notes: intake
                .cases
                .take_notes()
                .iter()
                .map(ToString::to_string)
                .collect(),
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
