//! Talking to the user: messages, output and progress.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{LazyLock, Mutex},
    time::{Duration, Instant},
};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use wayout_core::{Limits, Progress};

use crate::system::Exit;

/// The one status line. It exists only on a terminal, and draws nothing until it has a message.
static STATUS: LazyLock<Option<(ProgressBar, Instant)>> = LazyLock::new(|| {
    let style =
        ProgressStyle::with_template("{msg}").ok().filter(|_| io::stderr().is_terminal())?;
    Some((ProgressBar::no_length().with_style(style), Instant::now()))
});

/// Quick runs finish before any status shows.
const QUIET_START: Duration = Duration::from_millis(500);

/// What the run was last said to be doing.
static DOING: Mutex<String> = Mutex::new(String::new());

/// Shows what a long run is doing, if a terminal is watching.
pub fn show_status(doing: impl Display) {
    if STATUS.is_some()
        && let Ok(mut last) = DOING.lock()
    {
        *last = doing.to_string();
    }
    refresh_status();
}

/// Shows that the run is still at the same work.
pub fn refresh_status() {
    if let Some((line, started)) = &*STATUS
        && started.elapsed() > QUIET_START
        && let Ok(doing) = DOING.try_lock()
        && !doing.is_empty()
    {
        line.set_message(format!(
            "{:.1} s: {doing} (Ctrl-C stops)",
            started.elapsed().as_secs_f64()
        ));
    }
}

/// Shows how far a search has got.
pub fn show_progress(progress: Progress) {
    let least = progress.lower_bound;
    match progress.best {
        Some(best) => show_status(format_args!("at least {least} steps, best found {best}")),
        None => show_status(format_args!("at least {least} steps")),
    }
}

/// `limits`, reporting to the status line.
pub fn with_status(limits: Limits) -> Limits {
    limits.with_progress(show_progress)
}

/// Wipes the status line for good.
pub fn end_status() {
    if let Some((line, _)) = &*STATUS {
        line.finish_and_clear();
    }
}

fn around_status<T>(write: impl FnOnce() -> T) -> T {
    match &*STATUS {
        Some((line, _)) if !line.message().is_empty() => line.suspend(write),
        _ => write(),
    }
}

/// Writes a line to standard error, in colour where that is wanted. A failure there has nowhere to
/// be reported.
pub fn say(message: impl Display) {
    let _ = around_status(|| anstream::stderr().write_all(format!("{message}\n").as_bytes()));
}

/// Writes to standard output. A closed pipe ends the program quietly; any other failure is
/// reported and ends it with status 2.
pub fn print(text: impl Display) {
    if let Err(error) = try_print(&text) {
        end_status();
        if error.kind() == io::ErrorKind::BrokenPipe {
            Exit::Success.now();
        }
        say(format_args!("error: cannot write the output: {error}"));
        Exit::Refused.now();
    }
}

/// Writes to standard output, for a command whose exit status must survive a failure to do so.
pub fn try_print(text: &dyn Display) -> io::Result<()> {
    // Only text for a terminal has colour codes, which an old Windows console needs translated.
    let codes =
        if io::stdout().is_terminal() { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
    around_status(|| {
        let stream = AutoStream::new(io::stdout().lock(), codes);
        let mut output = io::BufWriter::with_capacity(1 << 16, stream);
        write!(output, "{text}")?;
        output.flush()
    })
}

/// Whether standard output is a terminal that wants colour.
pub fn wants_colour() -> bool {
    io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The columns that output may fill.
pub fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(80)
}
