//! The command line that every problem shares.

mod check;
mod generate;
mod options;
mod own_flags;
mod pack;
mod properties;
mod show;
mod solve;
mod stress;
mod testlib;
mod validate;

use std::{env, ffi::OsString};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use itertools::Itertools;
use wayout_input::printable;

use self::own_flags::OwnFlags;
use crate::{
    problem::AnyProblem,
    system::{Exit, Failure, terminal},
};

#[derive(Parser)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    max_term_width = 100
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    /// Judge someone's output, and say exactly what is wrong
    Check(check::Check),
    /// Hold a file to the judge's exact format, limits and promises
    Validate(validate::Validate),
    /// Write test cases
    Gen(generate::Generate),
    /// Write a set of tests that defeats wrong programs, ready for a judge
    Pack(pack::Pack),
    /// Find an input that breaks a program, and shrink it
    Stress(stress::Stress),
    /// Draw a case and its answer: in the terminal, as SVG, or as a page that plays it
    Show(show::Show),
    #[command(hide = true)]
    Properties(properties::Properties),
}

/// Runs the command line of a problem, which is given with its default flags.
pub fn run(default: &dyn AnyProblem) -> Exit {
    let mut words = env::args_os().collect_vec();
    // `check` and `validate` follow testlib, where 2 would blame the contestant.
    let is_testlib = words.get(1).is_some_and(|word| word == "check" || word == "validate");
    let on_failure = if is_testlib { Exit::JuryFault } else { Exit::Refused };
    if is_testlib {
        testlib::spell_flags_with_two_dashes(&mut words);
    }
    let exit = match parse_and_run(default, &words) {
        Ok(Ok(exit)) => exit,
        Ok(Err(failure)) => {
            terminal::end_status();
            failure.report();
            on_failure
        }
        Err(usage) if usage.use_stderr() => {
            let prefix = if is_testlib { "FAIL " } else { "" };
            let message =
                usage.to_string().lines().map(|line| printable(line.as_bytes())).join("\n");
            terminal::say(format_args!("{prefix}{message}"));
            on_failure
        }
        Err(help) => help.exit(),
    };
    terminal::end_status();
    exit
}

fn parse_and_run(
    default: &dyn AnyProblem,
    words: &[OsString],
) -> Result<Result<Exit, Failure>, clap::Error> {
    let (own_flags, bare) = (OwnFlags::of(default), definition(default));
    let with_own_flags = |command| own_flags.add_to(command);
    let full = with_own_flags(bare.clone()).mut_subcommands(with_own_flags);
    let matches = full.try_get_matches_from(words)?;
    let given = match matches.subcommand() {
        Some((name, given)) => own_flags.given(bare.find_subcommand(name).unwrap_or(&bare), given),
        None => own_flags.given(&bare, &matches),
    };
    let problem = &*default.with_flags(&given.matches, given.are_all)?;

    let cli = Cli::from_arg_matches(&matches)?;
    Ok(match cli.command {
        None => cli.solve.run(problem),
        Some(Command::Check(check)) => check.run(problem),
        Some(Command::Validate(validate)) => validate.run(problem),
        Some(Command::Gen(generate)) => generate.run(problem),
        Some(Command::Pack(pack)) => pack.run(problem, &given.words),
        Some(Command::Stress(stress)) => stress.run(problem),
        Some(Command::Show(show)) => show.run(problem),
        Some(Command::Properties(properties)) => Ok(properties.run(problem)),
    })
}

fn definition(problem: &dyn AnyProblem) -> clap::Command {
    let facts = problem.facts();
    options::offer_limits(Cli::command(), &facts)
        .name(facts.name)
        .version(env!("CARGO_PKG_VERSION"))
        .about(facts.about)
        .after_help(
            format!("{}\n\n{}", facts.format, solve::statuses(&problem.judge()))
                .trim_start()
                .to_owned(),
        )
        .mut_subcommand("gen", |command| generate::list_families(command, &facts))
        .mut_subcommand("show", |command| options::offer_limits(command, &facts))
}
