//! Likely causes, for a program that fails on anything or overflows its stack.

use std::process::ExitStatus;

use super::{
    diagnosis,
    runner::{Attempt, Runner},
};
use crate::generation::Suite;
use crate::system::{Failure, program::Symptom};

/// Paragraphs to go under the report of `failure`.
pub fn on_failure(
    runner: &Runner<'_>,
    suite: &Suite<'_>,
    failure: &Attempt,
    stack: u64,
) -> Result<Vec<String>, Failure> {
    if has_overflowed(failure, stack) {
        return Ok(vec![
            "The likely cause is a stack overflow: recursion that goes too deep, or a large local array.".into(),
        ]);
    }
    if matches!(failure.run.symptom, Some(Symptom::OutOfMemory | Symptom::Sanitizer)) {
        return Ok(Vec::new());
    }
    if let Some(mistake) = diagnosis::likely_mistake(runner, suite, failure)? {
        return Ok(vec![format!(
            "The likely mistake is {mistake}: a solver with that mistake answers this\nand other mazes just as your program does."
        )]);
    }
    let Some(simplest) = suite.simple_case()? else {
        return Ok(Vec::new());
    };
    let failure = runner.run_alone(failure.input.with_cases(vec![simplest]))?;
    // A program that answers at all, even wrongly, was started well enough.
    if !failure.has_failed() || failure.has(Symptom::WrongAnswer) {
        return Ok(Vec::new());
    }
    let files = &runner.program.files;
    let fix = if !files.are_used() {
        "It ran in an empty scratch folder, and not in this one. Give a file that it needs as a word\n\
         of the command, or by its full path. If it opens its input and output, name them: --files\n\
         maze1 for maze1.in and maze1.out, or --input-file and --output-file."
    } else if failure.run.output.is_none() && !failure.run.chatter.is_empty() {
        "It printed to standard output and wrote no file: leave out --files or --output-file."
    } else {
        "It ran in a scratch folder that has only its input. Check that --files, --input-file and\n\
         --output-file give the very names that it opens."
    };
    Ok(vec![format!("It fails even on the simplest input, so it may be started wrongly.\n{fix}")])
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

fn has_overflowed(failure: &Attempt, stack: u64) -> bool {
    let errors = String::from_utf8_lossy(&failure.run.errors);
    let first_errors = String::from_utf8_lossy(&failure.run.first_errors);
    let says_so =
        OVERFLOW_WORDS.iter().any(|words| errors.contains(words) || first_errors.contains(words));
    let has_filled_stack = failure.run.usage.peak.least > stack;
    says_so
        || matches!(failure.run.symptom, Some(Symptom::Crash(status)) if is_overflow(status, has_filled_stack))
}

/// On Unix, a native program that overflows its stack only gets a segmentation fault.
#[cfg(unix)]
fn is_overflow(status: ExitStatus, has_filled_stack: bool) -> bool {
    has_filled_stack
        && std::os::unix::process::ExitStatusExt::signal(&status)
            == Some(signal_hook::consts::SIGSEGV)
}

#[cfg(not(unix))]
fn is_overflow(status: ExitStatus, _: bool) -> bool {
    const STATUS_STACK_OVERFLOW: u32 = 0xc000_00fd;
    status.code() == Some(STATUS_STACK_OVERFLOW.cast_signed())
}
