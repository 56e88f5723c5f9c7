//! The default command: answer every case, in parallel and in order.
//!
//! Workers take turns at the reader, solve what they took, and leave their reports in a queue that
//! prints them in input order as soon as it can.

mod report;
mod watch;

use std::{
    collections::BTreeMap,
    iter::Enumerate,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, Scope},
};

use clap::Args;
use wayout_core::Limits;

pub use self::report::Status;
use self::{report::Report, watch::Watch};
use super::options::LimitFlags;
use crate::{
    problem::{AnyProblem, Batch, Judge},
    system::{Exit, Failure, files, terminal},
};

/// The last paragraph of `--help`.
pub fn statuses(judge: &Judge) -> String {
    let impossible = if judge.no_way_out.is_none() { " 1 a case is impossible," } else { "" };
    format!(
        "Exit status: 0 answered,{impossible} 2 bad input or usage, 3 a limit or Ctrl-C ended the search."
    )
}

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
        let batches = problem.batches(source.into_input());
        let run = Run {
            judge: problem.judge(),
            wants_json: self.json,
            limits: &limits,
            watch: &watch,
            batches: Mutex::new(batches.enumerate()),
            printer: Mutex::default(),
        };
        watch.over(&limits, || {
            thread::scope(|scope| run.work(scope, threads - 1));
        });
        Ok(lock(&run.printer).status.exit())
    }
}

struct Run<'a> {
    judge: Judge,
    wants_json: bool,
    limits: &'a Limits,
    watch: &'a Watch,
    batches: Mutex<Enumerate<Box<dyn Iterator<Item = Batch<'a>> + Send + 'a>>>,
    printer: Mutex<Printer>,
}

impl<'a> Run<'a> {
    /// Answers batches until none is left. Each worker starts the next once it has work itself, so
    /// a short file does not pay for idle threads.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        while let Some((number, batch)) = self.take_batch() {
            if let Some(rest) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // With no thread to be had, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, rest));
            }
            let _busy = self.watch.start_solving(batch.is_last);
            let report = self.answer(batch);
            lock(&self.printer).print(number, report);
        }
    }

    fn take_batch(&self) -> Option<(usize, Batch<'a>)> {
        lock(&self.batches).next()
    }

    fn answer(&self, mut batch: Batch<'_>) -> Report {
        let mut report = Report {
            remarks: batch.notes.iter().map(ToString::to_string).collect(),
            ..Report::default()
        };
        for case in batch.first_case.. {
            let added = if self.wants_json {
                let Some(explained) = batch.mazes.explain_next(self.limits) else {
                    break;
                };
                explained.map(|explained| report.add_json(&self.judge, case, explained))
            } else {
                let Some(outcome) = batch.mazes.solve_next(self.limits) else {
                    break;
                };
                outcome.map(|outcome| report.add_text(&self.judge, case, &outcome))
            };
            if let Err(overflow) = added {
                report.remarks.push(format!("error: case {case}: {overflow}"));
                report.status = Status::BadInput;
                return report;
            }
        }
        if let Some(error) = batch.error {
            report.remarks.push(error.styled());
            report.status = Status::BadInput;
        }
        report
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
        while let Some(report) = self.early.remove(&self.printed) {
            terminal::print(report.output);
            report.remarks.iter().for_each(terminal::say);
            self.status = self.status.max(report.status);
            self.printed += 1;
            // A later answer would stand in this one's place.
            if report.status == Status::BadInput {
                terminal::end_status();
                Exit::Refused.now();
            }
        }
    }
}

/// A worker that panicked takes the process down when its scope ends; until then the others print
/// what they can.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
