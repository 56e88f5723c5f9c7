//! All of a Kattis problem package but its tests. The validators are this very program.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
    time::Duration,
};

use itertools::Itertools;
use serde_json::Value;
use wayout_engine::problem::Problem;
use wayout_input::InputError;

use super::{folder::Entry, statement};
use crate::system::{Failure, files, terminal};

// Validators end with 42 for good and 43 for bad. Anything else is taken for their own fault.
const VALIDATE: &str = "
case $? in
0) exit 42 ;;
3) exit 43 ;;
*) exit 1 ;;
esac";
// DOMjudge makes only `build` and `run` executable, and runs `build` as a user who does not own the
// files. That user may not change a file's mode, but may replace the file.
const BUILD: &str = r#"#!/bin/sh
set -e
for file in wayout run; do
  cp "$file" "$file.copy"
  chmod 755 "$file.copy"
  mv -f "$file.copy" "$file"
done
"#;
const CHECK: &str = r#" --as-package -- "$1" - "$2" "$3/judgemessage.txt"
case $? in
0) exit 42 ;;
1 | 2) exit 43 ;;
*) exit 1 ;;
esac"#;

pub fn package(
    problem: &Problem,
    own_flags: &[String],
    accepted: &[PathBuf],
    time_limit: Duration,
) -> Result<Vec<Entry>, Failure> {
    let binary = env::current_exe().and_then(fs::read).map_err(|error| Failure::Io {
        action: "read this program, to put it in the package".into(),
        error,
    })?;
    let flags = terminal::shell_command(own_flags);
    let program = |folder: &str, command: &str, rest: &str| {
        let run = format!("#!/bin/sh\n\"$(dirname \"$0\")/wayout\" {command} {flags}{rest}\n");
        [
            Entry::program(format!("{folder}/wayout"), &binary),
            Entry::program(format!("{folder}/build"), BUILD),
            Entry::program(format!("{folder}/run"), run),
        ]
    };

    // A string in JSON is one in YAML too.
    let name = Value::from(problem.name);
    let mut entries = vec![
        Entry::text("problem.yaml", format!("name: {name}\nvalidation: custom\n")),
        Entry::text(".timelimit", format!("{}\n", time_limit.as_secs_f64())),
        Entry::text("problem_statement/problem.en.tex", statement::latex(problem)),
    ];
    entries.extend(program("input_validators/validate", "validate", VALIDATE));
    entries.extend(program("output_validators/check", "check", CHECK));
    let names = accepted.iter().map(|path| lawful_name(path)).collect_vec();
    if let Some(name) = names.iter().duplicates().next() {
        return Err(Failure::Usage(format!("two --accepted files are named {name}")));
    }
    for (path, name) in accepted.iter().zip(names) {
        let source = fs::read(path).map_err(|error| InputError::io(&files::name(path), &error))?;
        entries.push(Entry::text(format!("submissions/accepted/{name}"), source));
    }
    Ok(entries)
}

/// A name in a package has only letters, digits, `_`, `.` and `-`, and begins with a letter or a digit.
fn lawful_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|it: char| !it.is_ascii_alphanumeric() && !".-".contains(it), "_");
    if name.starts_with(char::is_alphanumeric) { name } else { format!("solution{name}") }
}

/// The name of the folder, or of the zip without its ending, is the problem's short name.
pub fn note_bad_name(path: &Path, is_zip: bool) {
    let path = path::absolute(path).unwrap_or_default();
    let name = if is_zip { path.file_stem() } else { path.file_name() };
    let mut bytes = name.unwrap_or_default().as_encoded_bytes().iter();
    if !bytes.all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        terminal::say("note: rename the package; Kattis takes only a to z and 0 to 9 in its name");
    }
}
