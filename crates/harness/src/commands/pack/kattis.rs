//! All of a Kattis problem package but its tests. The validators are this very program.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use itertools::Itertools;
use serde_json::Value;
use wayout_input::InputError;

use super::{folder::Entry, statement};
use crate::{
    problem::AnyProblem,
    system::{Failure, Shell, files, terminal},
};

// Validators end with 42 for good and 43 for bad. Anything else is taken for their own fault.
const VALIDATE: &str = "
case $? in
0) exit 42 ;;
3) exit 43 ;;
*) exit 1 ;;
esac";
const CHECK: &str = r#" -- "$1" - "$2" "$3/judgemessage.txt"
case $? in
0) exit 42 ;;
1 | 2) exit 43 ;;
*) exit 1 ;;
esac"#;

pub fn package(
    problem: &dyn AnyProblem,
    own_flags: &[String],
    accepted: &[PathBuf],
) -> Result<Vec<Entry>, Failure> {
    let binary = env::current_exe()
        .and_then(fs::read)
        .map_err(|error| Failure::Io {
            action: "read this program, to put it in the package".into(),
            error,
        })?;
    let flags = Shell::Posix.command(own_flags);
    let program = |folder: &str, command: &str, rest: &str| {
        let run = format!("#!/bin/sh\n\"$(dirname \"$0\")/wayout\" {command} {flags}{rest}\n");
        [
            Entry::program(format!("{folder}/wayout"), &binary),
            // An archive may lose the permissions, and without a `build` the `run` is ignored.
            Entry::program(
                format!("{folder}/build"),
                "#!/bin/sh\nchmod +x wayout run\n",
            ),
            Entry::program(format!("{folder}/run"), run),
        ]
    };

    // A string in JSON is one in YAML too.
    let name = Value::from(problem.facts().name);
    let mut entries = vec![
        Entry::text(
            "problem.yaml",
            format!("name: {name}\nvalidation: custom\n"),
        ),
        Entry::text(
            "problem_statement/problem.en.tex",
            statement::latex(problem),
        ),
    ];
    entries.extend(program("input_validators/validate", "validate", VALIDATE));
    entries.extend(program("output_validators/check", "check", CHECK));
    if accepted.is_empty() {
        entries.extend(program("submissions/accepted/wayout", "--threads 1", ""));
    }
    if let Some(name) = accepted
        .iter()
        .filter_map(|path| path.file_name())
        .duplicates()
        .next()
    {
        let name = files::name(name);
        return Err(Failure::Usage(format!(
            "two --accepted files are named {name}"
        )));
    }
    for path in accepted {
        let source = fs::read(path).map_err(|error| InputError::io(&files::name(path), &error))?;
        let place = Path::new("submissions/accepted").join(path.file_name().unwrap_or_default());
        entries.push(Entry::text(place, source));
    }
    Ok(entries)
}

/// The folder's name is the problem's short name.
pub fn note_bad_name(folder: &Path) {
    let folder = path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if !name
        .iter()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        terminal::say("note: rename the folder; Kattis takes only a to z and 0 to 9 in its name");
    }
}
