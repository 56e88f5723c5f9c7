//! One input put to the program, and what went wrong.

use std::{
    ffi::OsString,
    fmt,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bytesize::ByteSize;
use wayout_core::Limits;
use wayout_engine::{
    judging::{Checker, Unreadable, Verdict, answers, bytes, output},
    problem::{Error, GivenAnswer, Problem},
};

use super::{Conditions, TestInput, input::has_same_words, record::Record};
use crate::languages::{self, Builder, Built};
use crate::parallel;
use crate::system::{
    Failure, launch, orphans,
    program::{Allowance, Program, Run, Symptom},
};

/// One input put to the program. It is a failure if its run has a symptom.
pub struct Attempt {
    pub input: TestInput,
    pub run: Run,
    pub reason: Reason,
    /// The index of the case to blame, if that is known.
    pub case: Option<usize>,
    /// For a wrong answer, what the program said of that case.
    pub given: Option<GivenAnswer>,
    /// Whether it failed for `reason`, but only on a file that no judge would send.
    pub is_excused: bool,
}

/// A failure in words.
#[derive(Default)]
pub struct Reason {
    kind: &'static str,
    /// What a verdict leaves unsaid.
    pub detail: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}

impl Attempt {
    pub fn has(&self, symptom: Symptom) -> bool {
        self.run.symptom == Some(symptom)
    }

    pub fn has_failed(&self) -> bool {
        self.run.symptom.is_some()
    }
}

/// Runs the program under test, and judges what it does.
pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub conditions: &'a Conditions,
    /// For our own searches. They expire when the user interrupts.
    pub limits: &'a Limits,
    built: Built,
    record: Mutex<Record>,
}

impl<'a> Runner<'a> {
    /// If `command` begins with a source file, that is compiled first.
    pub fn new(
        problem: &'a Problem,
        conditions: &'a Conditions,
        limits: &'a Limits,
        builder: &Builder<'_>,
        command: &[OsString],
    ) -> Result<Self, Failure> {
        let first = Path::new(&command[0]);
        let built = if let Some(language) = languages::of(first) {
            let mut built = builder.build(first, language)?;
            let arguments = command[1..]
                .iter()
                .map(|word| launch::existing(Path::new(word)).map_or(word.clone(), Into::into));
            built.program.words.extend(arguments);
            built
        } else {
            Program::of_user(command, &conditions.files, conditions.memory())?.into()
        };
        Ok(Self { problem, conditions, limits, built, record: Mutex::default() })
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs, in parallel, the input that `input_of` makes of each item, if it makes one. A failure
    /// among them has yet to pass [`Runner::confirm`].
    pub fn run_together<T: Sync>(
        &self,
        items: &[T],
        time_limit: Duration,
        input_of: &(dyn Fn(&T) -> Result<Option<TestInput>, Failure> + Sync),
    ) -> Result<Vec<Option<Attempt>>, Failure> {
        let attempts = parallel::map(items, self.conditions.threads, |item| match input_of(item) {
            Ok(Some(input)) if input.saved.is_some() || self.problem.reads_back(&input.mazes()) => {
                self.run(input, time_limit).map(Some)
            }
            // What has been found before an interrupt is still reported.
            Ok(_) | Err(Failure::Problem(Error::Interrupted)) => Ok(None),
            Err(failure) => Err(failure),
        });
        orphans::reap_the_dead();
        attempts.into_iter().collect()
    }

    /// Runs one input while nothing else of ours is running.
    pub fn run_alone(&self, input: TestInput) -> Result<Attempt, Failure> {
        self.confirm(self.run(input, self.conditions.time_limit)?)
    }

    /// Clears a failure that the program is not to blame for.
    pub fn confirm(&self, attempt: Attempt) -> Result<Attempt, Failure> {
        let mut attempt = self.confirm_time_out(attempt)?;
        let input = &attempt.input;
        let Some(saved) = input.saved.as_ref().filter(|_| attempt.has_failed()) else {
            return Ok(attempt);
        };
        if saved.past_limits.is_none() && !input.is_retyped(self.problem) {
            return Ok(attempt);
        }
        // A program need not cope with what no judge would send, so the failure must repeat without that.
        for cases in saved.valid_cases.chunks(self.problem.judge.most_cases) {
            let again = self.run_alone(input.with_cases(cases.to_vec()))?;
            if again.has_failed() {
                return Ok(if saved.past_limits.is_none() { attempt } else { again });
            }
        }
        (attempt.run.symptom, attempt.is_excused) = (None, true);
        Ok(attempt)
    }

    /// A time-out counts only if it repeats alone, with standard error thrown away. Our other programs share the
    /// processor's caches with it, and keeping its log is work for the system, and both add to its processor time.
    fn confirm_time_out(&self, mut attempt: Attempt) -> Result<Attempt, Failure> {
        if attempt.has(Symptom::TimeOut) {
            let allowance = self.allowance(&attempt.input, self.conditions.time_limit);
            let errors = attempt.run.errors;
            attempt =
                self.run_within(attempt.input, Allowance { keeps_errors: false, ..allowance })?;
            attempt.run.errors = errors;
            if !attempt.has_failed() && !self.limits.expired() {
                self.record().passing_time_outs += 1;
            }
        }
        orphans::reap_the_dead();
        Ok(attempt)
    }

    /// How long it takes on `input` when it runs alone, unless that is more than `most`.
    pub fn time(&self, input: &TestInput, most: Duration) -> Result<Option<Duration>, Failure> {
        let run = self.run(input.clone(), most)?.run;
        Ok(Some(run.usage.time()).filter(|&time| time <= most))
    }

    fn allowance(&self, input: &TestInput, time_limit: Duration) -> Allowance {
        Allowance {
            time: time_limit,
            memory_bytes: self.conditions.memory(),
            output_bytes: bytes::most(&input.mazes()) as u64,
            keeps_errors: true,
        }
    }

    fn run(&self, input: TestInput, time_limit: Duration) -> Result<Attempt, Failure> {
        let allowance = self.allowance(&input, time_limit);
        self.run_within(input, allowance)
    }

    /// An interrupted run finds nothing.
    fn run_within(&self, input: TestInput, allowance: Allowance) -> Result<Attempt, Failure> {
        let time_limit = allowance.time;
        let text = input.text(self.problem);
        let run = self.built.program.run(&text, &self.conditions.files, allowance, self.limits)?;
        let mut attempt = Attempt {
            input,
            run,
            reason: Reason::default(),
            case: None,
            given: None,
            is_excused: false,
        };
        let usage = attempt.run.usage;
        if self.limits.expired() {
            attempt.run.symptom = None;
            return Ok(attempt);
        }
        let (kind, detail) = match attempt.run.symptom {
            Some(Symptom::TimeOut) if usage.processor > time_limit => (
                "time-out",
                format!("it took more than {} s of processor time", time_limit.as_secs_f64()),
            ),
            Some(Symptom::TimeOut) => (
                "time-out",
                format!("it slept or was blocked for more than {} s", time_limit.as_secs_f64()),
            ),
            Some(Symptom::OutOfMemory) => {
                ("memory limit", format!("it held more than {}", ByteSize(allowance.memory_bytes)))
            }
            Some(Symptom::Sanitizer) => ("sanitizer", "it reported a fault".into()),
            Some(Symptom::EndlessOutput) => ("endless output", "it wrote megabytes".into()),
            Some(Symptom::Crash(status)) => ("crash", status.to_string()),
            _ => {
                let Some((symptom, detail)) = self.judge_output(&mut attempt)? else {
                    self.record().add_pass(usage);
                    return Ok(attempt);
                };
                attempt.run.symptom = Some(symptom);
                ("wrong answer", detail)
            }
        };
        attempt.reason = Reason { kind, detail };
        Ok(attempt)
    }

    /// What is wrong with the output of a run that went well, if anything is.
    fn judge_output(&self, attempt: &mut Attempt) -> Result<Option<(Symptom, String)>, Error> {
        let (input, mazes) = (&attempt.input, attempt.input.mazes());
        let Some(printed) = &attempt.run.output else {
            return Ok(Some((Symptom::UnreadableOutput, "it wrote no output file".into())));
        };
        let compares_words = self.conditions.compares_words;
        if compares_words && has_same_words(printed, &input.expected(self.problem)) {
            return Ok(None);
        }
        let answers = match answers::read(self.problem, &mazes, printed, self.limits) {
            Ok(answers) => answers,
            Err(Unreadable::Problem(error)) => return Err(error),
            Err(cause) => {
                return Ok(Some((
                    Symptom::UnreadableOutput,
                    format!("unreadable output: {cause}"),
                )));
            }
        };
        let checker = Checker::new(
            self.problem,
            input.saved.as_ref().map(|saved| saved.ties).or(self.conditions.ties),
        );
        for (index, (case, given)) in input.cases.iter().zip(&answers).enumerate() {
            match checker.judge(given, &case.outcome) {
                Verdict::Right => {}
                Verdict::OtherTie(_) => self.record().saw_other_tie = true,
                Verdict::Wrong(reason) => {
                    (attempt.case, attempt.given) = (Some(index), Some(given.clone()));
                    return Ok(Some((
                        Symptom::WrongAnswer,
                        format!("case {}: {reason}", index + 1),
                    )));
                }
                Verdict::Better(reason) | Verdict::Unproven(reason) => {
                    let cause =
                        format!("the program's answer to case {} beats ours: {reason}", index + 1);
                    return Err(Error::FailedProperty { cause, input: self.problem.file(&mazes) });
                }
            }
        }
        if compares_words {
            return Ok(Some((Symptom::WrongAnswer, "its words are not the expected ones".into())));
        }
        let outcomes: Vec<_> = answers.iter().map(GivenAnswer::to_outcome).collect();
        let exact = output::text(&self.problem.judge, &outcomes);
        self.record().saw_loose_spacing |=
            String::from_utf8_lossy(printed).replace("\r\n", "\n") != exact;
        Ok(None)
    }
}
