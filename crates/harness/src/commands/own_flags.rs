//! A problem's own flags, which every command takes beside its own.
//!
//! Where two have the same name, as pushwall's `--size` and `gen --size` have, the command's wins, and
//! that one flag of the problem keeps its default.

use clap::{Arg, ArgMatches, Command, parser::ValueSource};

use crate::problem::AnyProblem;

pub struct OwnFlags<'a> {
    problem: &'a dyn AnyProblem,
    flags: Command,
}

/// What a command line says of the problem's flags.
pub struct Given {
    pub matches: ArgMatches,
    /// Whether none had to yield to the command's.
    pub are_all: bool,
    /// The words that would give them once more.
    pub words: Vec<String>,
}

impl<'a> OwnFlags<'a> {
    pub fn of(problem: &'a dyn AnyProblem) -> Self {
        Self { problem, flags: problem.add_flags(Command::new("own")) }
    }

    pub fn add_to(&self, command: Command) -> Command {
        let bare = command.clone();
        let mut left_of_its_own = bare.get_arguments().count();
        let command = self.problem.add_flags(command).mut_args(|flag| {
            if left_of_its_own > 0 {
                left_of_its_own -= 1;
                return flag;
            }
            without_clashes(flag, &bare)
        });
        // The comment on the problem's struct would replace the description.
        command.about(bare.get_about().cloned().unwrap_or_default()).long_about(None)
    }

    /// Picks them out of the `matches` of the command that was `bare` before they were added.
    pub fn given(&self, bare: &Command, matches: &ArgMatches) -> Given {
        let mut given = Given { matches: matches.clone(), are_all: true, words: Vec::new() };
        for flag in self.flags.get_arguments() {
            let id = flag.get_id().as_str();
            if bare.get_arguments().any(|other| other.get_id() == id) {
                let _ = given.matches.try_clear_id(id);
                given.are_all = false;
            } else if matches.value_source(id) == Some(ValueSource::CommandLine) {
                given.words.extend(words_of(flag, matches));
            }
        }
        given
    }
}

/// `flag` without the names that `command` has taken. With none left, it cannot be typed.
fn without_clashes(mut flag: Arg, command: &Command) -> Arg {
    if flag.is_positional() {
        return flag;
    }
    let untypable = format!("\0{}", flag.get_id());
    for other in command.get_arguments() {
        let has_its_id = flag.get_id() == other.get_id();
        if has_its_id {
            flag = flag.id(&untypable).required(false);
        }
        if has_its_id || flag.get_short() == other.get_short() {
            flag = flag.short(None);
        }
        if has_its_id || (flag.get_long().is_some() && flag.get_long() == other.get_long()) {
            flag = flag.long(&untypable);
        }
    }
    if flag.get_short().is_none() && flag.get_long().is_none_or(|long| long == untypable) {
        flag = flag.long(&untypable).hide(true);
    }
    flag
}

fn words_of(flag: &Arg, matches: &ArgMatches) -> Vec<String> {
    let name = match (flag.get_long(), flag.get_short()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(short)) => format!("-{short}"),
        (None, None) => return Vec::new(),
    };
    if !flag.get_action().takes_values() {
        return vec![name];
    }
    let values = matches.get_raw(flag.get_id().as_str()).into_iter().flatten();
    values.map(|value| format!("{name}={}", value.display())).collect()
}

#[cfg(test)]
mod tests {
    use clap::arg;

    use super::*;

    #[test]
    fn only_the_name_that_clashes_is_lost() {
        let command = Command::new("gen").arg(arg!(-s --size <SIZE>));
        let names = |flag| {
            let flag = without_clashes(flag, &command);
            (flag.get_short(), flag.get_long().filter(|_| !flag.is_hide_set()).map(str::to_owned))
        };
        assert_eq!(names(arg!(-w - -wrap)), (Some('w'), Some("wrap".into())));
        assert_eq!(names(arg!(-s - -sealed)), (None, Some("sealed".into())));
        assert_eq!(names(arg!(--size <N>)), (None, None));
    }
}
