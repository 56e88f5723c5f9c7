//! A problem's own flags, which every command takes beside its own.
//!
//! Where two have the same name, as pushwall's `--size` and `gen --size` have, the command's wins, and
//! the problem's keeps its default.

use clap::{Arg, ArgMatches, Command, parser::ValueSource};
use wayout_engine::problem::AnyProblem;

pub struct OwnFlags<'a> {
    /// A command that has only these flags.
    pub definition: Command,
    /// Makes the problem that these flags give.
    pub apply: &'a dyn Fn(&ArgMatches) -> Result<AnyProblem, clap::Error>,
}

impl OwnFlags<'_> {
    /// The problem's flags whose names `command` has not taken.
    fn beside<'a>(&'a self, command: &'a Command) -> impl Iterator<Item = &'a Arg> {
        let clash = |one: &Arg, other: &Arg| {
            one.get_id() == other.get_id()
                || (one.get_long().is_some() && one.get_long() == other.get_long())
                || (one.get_short().is_some() && one.get_short() == other.get_short())
        };
        let flags = self.definition.get_arguments();
        flags.filter(move |flag| !command.get_arguments().any(|other| clash(flag, other)))
    }

    pub(crate) fn add_to(&self, command: Command) -> Command {
        let flags: Vec<_> = self.beside(&command).cloned().collect();
        command.args(flags)
    }

    /// The words that give these flags as `matches` have them. `shared` is the command line without them.
    pub(crate) fn words_given(&self, shared: &Command, matches: &ArgMatches) -> Vec<String> {
        let (command, matches) = match matches.subcommand() {
            Some((name, matches)) => (shared.find_subcommand(name).unwrap_or(shared), matches),
            None => (shared, matches),
        };
        let mut words = Vec::new();
        for flag in self.beside(command) {
            let id = flag.get_id().as_str();
            let name = flag.get_long().map(|long| format!("--{long}"));
            let name =
                name.or(flag.get_short().map(|short| format!("-{short}"))).unwrap_or_default();
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            if flag.get_action().takes_values() {
                let values = matches.get_raw(id).into_iter().flatten();
                words.extend(values.map(|value| format!("{name}={}", value.display())));
            } else {
                let times = matches.try_get_one::<u8>(id).ok().flatten().copied().unwrap_or(1);
                words.extend(vec![name; times.into()]);
            }
        }
        words
    }

    pub(crate) fn problem_with(&self, words: &[String]) -> Result<AnyProblem, clap::Error> {
        (self.apply)(&self.definition.clone().no_binary_name(true).try_get_matches_from(words)?)
    }
}
