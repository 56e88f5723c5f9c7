//! Likely causes, for a program that fails on anything or overflows its stack.

use std::process::ExitStatus;

use super::{
    diagnosis,
    trial::{Attempt, Trial},
};
use crate::{system::Failure, system::program::Symptom, testing::rounds::Rounds};

/// Paragraphs to go under the report of `failure`.
pub fn on_failure(
    trial: &Trial<'_>,
    rounds: &Rounds<'_>,
    failure: &Attempt,
) -> Result<Vec<String>, Failure> {
    if has_overflowed(trial, failure)? {
        return Ok(vec![
            "The likely cause is a stack overflow: recursion that goes too deep, or a large local array.".into(),
        ]);
    }
    if matches!(failure.run.symptom, Some(Symptom::OutOfMemory { .. } | Symptom::Sanitizer)) {
        return Ok(Vec::new());
    }
    if let Some(mistake) = diagnosis::likely_mistake(trial, &rounds.survey, failure)? {
        return Ok(vec![format!(
            "The likely mistake is {mistake}: a solver with that mistake answers this\nand other mazes just as your program does."
        )]);
    }
    let Some(simplest) = rounds.first_with_an_answer()? else {
        return Ok(Vec::new());
    };
    let failure = trial.run_alone(failure.input.with_mazes(vec![simplest]))?;
    // A program that answers at all, even wrongly, was started well enough.
    if !failure.has_failed() || failure.has(Symptom::WrongAnswer) {
        return Ok(Vec::new());
    }
    let files = &trial.program.files;
    let mend = if !files.are_used() {
        "If it opens files, name them: --files maze1 for maze1.in and maze1.out, or --input-file\n\
         and --output-file."
    } else if failure.run.output.is_none() && !failure.run.chatter.is_empty() {
        "It printed to standard output and wrote no file: leave out --files or --output-file."
    } else {
        "It runs in a scratch folder that has only its input. Check that --files, --input-file and\n\
         --output-file give the very names that it opens."
    };
    Ok(vec![format!("It fails even on the simplest input, so it may be started wrongly.\n{mend}")])
}

/// What the runtimes of Java, Python, Rust, Node.js, Go and the sanitizers say of it.
const OVERFLOW_WORDS: [&str; 6] = [
    "StackOverflow",
    "RecursionError",
    "overflowed its stack",
    "Maximum call stack",
    "stack overflow",
    "stack-overflow",
];

fn has_overflowed(trial: &Trial<'_>, failure: &Attempt) -> Result<bool, Failure> {
    let errors = String::from_utf8_lossy(&failure.run.errors);
    let first_errors = String::from_utf8_lossy(&failure.run.first_errors);
    if OVERFLOW_WORDS.iter().any(|words| errors.contains(words) || first_errors.contains(words)) {
        return Ok(true);
    }
    match failure.run.symptom {
        Some(Symptom::Crash(status)) => crash_is_overflow(trial, failure, status),
        _ => Ok(false),
    }
}

/// A native program only gets a segmentation fault. One that overflowed has filled its stack, or else
/// gets further with a larger one.
#[cfg(unix)]
fn crash_is_overflow(
    trial: &Trial<'_>,
    failure: &Attempt,
    status: ExitStatus,
) -> Result<bool, Failure> {
    use std::os::unix::process::ExitStatusExt;

    use crate::system::program::{set_stack, stack_for};

    let stack = stack_for(trial.program.memory_limit);
    if status.signal() != Some(signal_hook::consts::SIGSEGV) {
        return Ok(false);
    } else if failure.run.usage.peak.least > stack {
        return Ok(true);
    }
    set_stack(stack.saturating_mul(4));
    let again = trial.run_alone(failure.input.clone());
    set_stack(stack);
    Ok(again?.run.symptom != failure.run.symptom && !trial.limits.expired())
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it has the signature of its Unix twin")]
fn crash_is_overflow(_: &Trial<'_>, _: &Attempt, status: ExitStatus) -> Result<bool, Failure> {
    const STATUS_STACK_OVERFLOW: u32 = 0xc000_00fd;
    Ok(status.code() == Some(STATUS_STACK_OVERFLOW.cast_signed()))
}
