//! The command line that every problem shares.

mod check;
mod generate;
mod options;
mod show;
mod solve;
mod stress;
mod validate;

use std::{io, path::Path, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{Input, InputError, Problem, cases::Cases, terminal};

#[derive(Parser)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    max_term_width = 100
)]
struct Cli<P: Problem> {
    #[command(subcommand)]
    command: Option<Command<P>>,
    #[command(flatten)]
    solve: solve::Solve<P>,
}

#[derive(Subcommand)]
enum Command<P: Problem> {
    /// Judge someone's output, and say exactly what is wrong
    Check(check::Check<P>),
    /// Hold a file to the judge's exact format, limits and promises
    Validate(validate::Validate),
    /// Write test cases
    Gen(generate::Generate),
    /// Find an input that breaks a program, and shrink it
    Stress(stress::Stress),
    /// Draw a case and its answer: in the terminal, as SVG, or as a page that plays it
    Show(show::Show<P>),
}

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}")]
    Usage(String),
    #[error("cannot {action}: {error}")]
    Io { action: String, error: io::Error },
}

impl Failure {
    fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { action: format!("write {}", path.display()), error }
    }

    fn report(&self) {
        match self {
            Self::Input(error) => terminal::say(error.styled()),
            _ => terminal::say(format_args!("error: {self}")),
        }
    }
}

/// Runs the command line of problem `P`. This is the whole of a problem's `main`.
pub fn main<P: Problem>() -> ExitCode {
    let definition = options::offer_limits::<P>(Cli::<P>::command())
        .name(P::NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .about(P::ABOUT)
        .long_about(None)
        .after_help(format!("{}\n\n{}", P::FORMAT, solve::STATUSES))
        .mut_subcommand("gen", generate::list_families::<P>)
        .mut_subcommand("show", options::offer_limits::<P>);
    let cli =
        Cli::<P>::from_arg_matches(&definition.get_matches()).unwrap_or_else(|error| error.exit());
    // `check` and `validate` follow testlib, where 2 would blame the contestant.
    let (result, on_failure) = match cli.command {
        None => (cli.solve.run(), 2),
        Some(Command::Check(check)) => (check.run(), 3),
        Some(Command::Validate(validate)) => (validate.run::<P>(), 3),
        Some(Command::Gen(generate)) => (generate.run::<P>(), 2),
        Some(Command::Stress(stress)) => (stress.run::<P>(), 2),
        Some(Command::Show(show)) => (show.run(), 2),
    };
    terminal::end_status();
    ExitCode::from(result.unwrap_or_else(|failure| {
        failure.report();
        on_failure
    }))
}

/// Reads up to `most` cases of a file, and passes on the reader's notes.
fn read_cases<P: Problem>(
    problem: &P,
    path: &Path,
    most: usize,
) -> Result<Vec<P::Maze>, InputError> {
    let mut cases = Cases::new(Input::open(path)?, problem.reader());
    let mazes = std::iter::from_fn(|| cases.read().transpose()).take(most).collect();
    cases.input.take_notes().iter().for_each(terminal::say);
    mazes
}

/// Writes a file so that it is either whole or as it was.
fn write_whole(path: &Path, content: impl std::fmt::Display) -> Result<(), Failure> {
    use io::Write;
    let write = |file: &std::fs::File| {
        let mut file = io::BufWriter::new(file);
        write!(file, "{content}").and_then(|()| file.flush())
    };
    let replace = || {
        // A link keeps pointing where it did, and a device or a pipe is written to, not replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return write(&std::fs::File::create(&path)?);
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let draft =
            tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
        write(draft.as_file())?;
        existing
            .map_or(Ok(()), |metadata| draft.as_file().set_permissions(metadata.permissions()))?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(Failure::writing(path))
}
