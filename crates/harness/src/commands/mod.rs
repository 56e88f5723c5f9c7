//! The command line that every problem shares.

mod check;
mod failure;
mod generate;
mod options;
mod pack;
mod properties;
mod show;
mod solve;
mod stress;
mod testlib;
mod validate;

use std::{env, ffi::OsString};

use clap::{
    Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource,
};
use itertools::Itertools;
use wayout_input::printable;

use crate::{erased::AnyProblem, exit::Exit, terminal};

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
) -> Result<Result<Exit, failure::Failure>, clap::Error> {
    let mut definition = definition(default);
    let own_flags = default.add_flags(clap::Command::new("own"));
    let mut without_own_flags = Vec::new();
    for command in definition.get_subcommands_mut() {
        if has_clash(command, &own_flags) {
            without_own_flags.push(command.get_name().to_owned());
        } else {
            *command = add_flags(default, std::mem::take(command));
        }
    }
    let matches = add_flags(default, definition).try_get_matches_from(words)?;
    let flagged = match matches.subcommand() {
        Some((name, _)) if without_own_flags.iter().any(|other| other == name) => None,
        Some((_, flags)) => Some(default.with_flags(flags)?),
        None => Some(default.with_flags(&matches)?),
    };
    let problem = flagged.as_deref().unwrap_or(default);

    let cli = Cli::from_arg_matches(&matches)?;
    Ok(match cli.command {
        None => cli.solve.run(problem),
        Some(Command::Check(check)) => check.run(problem),
        Some(Command::Validate(validate)) => validate.run(problem),
        Some(Command::Gen(generate)) => generate.run(problem),
        Some(Command::Pack(pack)) => {
            let given = matches.subcommand().map(|(_, given)| given);
            let words =
                given.filter(|_| flagged.is_some()).map(|given| words_of(&own_flags, given));
            pack.run(problem, &words.unwrap_or_default())
        }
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

/// Adds the problem's own flags, without the description that their struct's comment would bring.
fn add_flags(problem: &dyn AnyProblem, command: clap::Command) -> clap::Command {
    let about = command.get_about().cloned().unwrap_or_default();
    problem.add_flags(command).about(about).long_about(None)
}

/// Whether the two have a flag of the same name, as pushwall's `--size` and `gen --size` are.
fn has_clash(command: &clap::Command, other: &clap::Command) -> bool {
    let is_alike = |(a, b): (&Arg, &Arg)| {
        a.get_id() == b.get_id()
            || (a.get_long().is_some() && a.get_long() == b.get_long())
            || (a.get_short().is_some() && a.get_short() == b.get_short())
    };
    let others = other.get_arguments().collect_vec();
    command.get_arguments().cartesian_product(others).any(is_alike)
}

/// The words that give those of `flags` that are in `given` once more.
fn words_of(flags: &clap::Command, given: &ArgMatches) -> Vec<String> {
    let mut words = Vec::new();
    for flag in flags.get_arguments() {
        let id = flag.get_id().as_str();
        let name = match (flag.get_long(), flag.get_short()) {
            _ if given.value_source(id) != Some(ValueSource::CommandLine) => continue,
            (Some(long), _) => format!("--{long}"),
            (None, Some(short)) => format!("-{short}"),
            (None, None) => continue,
        };
        if flag.get_action().takes_values() {
            let values = given.get_raw(id).into_iter().flatten();
            words.extend(values.map(|value| format!("{name}={}", value.display())));
        } else {
            words.push(name);
        }
    }
    words
}
