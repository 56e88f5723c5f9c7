//! Talking to the user: messages, output, progress and Ctrl-C.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process,
    sync::{Arc, LazyLock, atomic::AtomicBool},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use wayout_core::Limits;

/// The one status line. It exists only on a terminal, and draws nothing until it has a message.
static STATUS: LazyLock<Option<(ProgressBar, Instant)>> = LazyLock::new(|| {
    let style =
        ProgressStyle::with_template("{msg}").ok().filter(|_| io::stderr().is_terminal())?;
    Some((ProgressBar::no_length().with_style(style), Instant::now()))
});

/// Quick runs finish before any status shows.
const QUIET_START: Duration = Duration::from_millis(500);

/// Shows what a long run is doing, if a terminal is watching.
pub(crate) fn show_status(doing: impl Display) {
    if let Some((line, started)) = &*STATUS
        && started.elapsed() > QUIET_START
    {
        line.set_message(format!(
            "{:.1} s: {doing} (Ctrl-C stops)",
            started.elapsed().as_secs_f64()
        ));
    }
}

/// `limits`, reporting to the status line.
pub(crate) fn with_status(limits: Limits) -> Limits {
    limits.with_progress(|progress| match progress.best {
        Some(best) => {
            show_status(format_args!("at least {} steps, best found {best}", progress.lower_bound));
        }
        None => show_status(format_args!("at least {} steps", progress.lower_bound)),
    })
}

/// Wipes the status line for good.
pub(crate) fn end_status() {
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
pub(crate) fn say(message: impl Display) {
    let _ = around_status(|| anstream::stderr().write_all(format!("{message}\n").as_bytes()));
}

/// Writes to standard output. A closed pipe ends the program quietly; any other failure is
/// reported and ends it with status 2.
pub(crate) fn print(text: impl Display) {
    let written = around_status(|| {
        let mut output = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write!(output, "{text}").and_then(|()| output.flush())
    });
    if let Err(error) = written {
        end_status();
        if error.kind() == io::ErrorKind::BrokenPipe {
            process::exit(0);
        }
        say(format_args!("error: cannot write the output: {error}"));
        process::exit(2);
    }
}

/// Whether standard output is a terminal that wants colour.
pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// The columns that output may fill.
pub(crate) fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(80)
}

/// A flag that Ctrl-C, or a request to terminate, now sets instead of ending the process.
pub(crate) fn catch_interrupts() -> Arc<AtomicBool> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let interrupted = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        // Should this fail, the signal keeps its usual effect, which also stops the run.
        let _ = signal_hook::flag::register(signal, Arc::clone(&interrupted));
    }
    interrupted
}

/// `1 step`, `2 steps`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
