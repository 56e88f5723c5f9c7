//! Starting a program in a scratch folder, and telling when it has not started. That is never a verdict.

use std::{
    env,
    ffi::{OsStr, OsString},
    io,
    path::{self, Path},
    process::{Command, ExitStatus, Stdio},
};

use itertools::Itertools;
use wayout_input::printable;

use super::{Failure, files, source::Language};

/// The command, with the environment that judges give it.
pub fn command(words: &[OsString], memory_limit: u64) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    // Right programs leave their memory for the system to free.
    if env::var_os("ASAN_OPTIONS").is_none() {
        command.env("ASAN_OPTIONS", "detect_leaks=0");
    }
    command.envs(class_path().map(|path| ("CLASSPATH", path)));
    command.env("JAVA_TOOL_OPTIONS", java_options(words, memory_limit));
    command
}

/// Unless it is told of the limit, Java lets its garbage grow past it. A quarter is left for Java itself.
fn java_options(words: &[OsString], memory_limit: u64) -> String {
    let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
    let mut flags = words.iter().filter_map(|word| word.to_str()).chain(own.split(' '));
    let has_collector = flags.any(|flag| flag.starts_with("-XX:+Use") && flag.ends_with("GC"));
    let collector = if has_collector { "" } else { "-XX:+UseSerialGC" };
    format!("-Xmx{}k {collector} {own}", memory_limit / 1024 / 4 * 3)
}

/// Java's class path as it is in this folder, so that `java Main` also works in the scratch folder.
fn class_path() -> Option<OsString> {
    let usual = env::var_os("CLASSPATH").unwrap_or_else(|| ".".into());
    env::join_paths(
        env::split_paths(&usual).flat_map(|entry| path::absolute(Path::new(".").join(entry))),
    )
    .ok()
}

/// An interpreter starts even if it has nothing to run, and then fails as a crash does.
pub fn check_interpreter(name: &str, words: &[OsString], memory_limit: u64) -> Result<(), Failure> {
    if let Some(script) = words[1..].iter().find(|word| !word.as_encoded_bytes().starts_with(b"-"))
        && let script = Path::new(script)
        && (Language::of(script).is_some() || files::ends_in(script, &["sh", "jar"]))
        && !script.as_os_str().as_encoded_bytes().contains(&b' ')
        && !script.exists()
    {
        return Err(no_start(name, format!("there is no file {}", files::name(script))));
    }
    if Path::new(&words[0]).file_stem().is_some_and(|program| program == "java") {
        let java = |flag: &str, rest: &[OsString]| {
            let words = [&[words[0].clone(), flag.into()], rest].concat();
            command(&words, memory_limit).stdin(Stdio::null()).output()
        };
        // A Java that knows the second flag knows the first.
        if let Ok(trial) = java("--dry-run", &words[1..])
            && !trial.status.success()
            && java("--version", &[]).is_ok_and(|output| output.status.success())
        {
            return Err(with_its_words(name, &[trial.stderr, trial.stdout].concat()));
        }
    }
    Ok(())
}

/// Shells, `env` and the loader of libraries end with these statuses, for a program that they cannot start.
pub fn says_no_start(status: ExitStatus) -> bool {
    matches!(status.code(), Some(126 | 127))
}

pub fn with_its_words(name: &str, errors: &[u8]) -> Failure {
    const LINES: usize = 6;
    let lines = errors.trim_ascii().split(|&byte| byte == b'\n').take(LINES).map(printable);
    no_start(name, format!("it did not start\n  {}", lines.format("\n  ")))
}

/// Why the system could not run `program`, and how to fix that.
pub fn refused_by_system(program: &OsStr, error: &io::Error) -> Failure {
    let (path, name) = (Path::new(program), files::name(program));
    let is_bare_name = path.components().count() == 1;
    let fix = match error.kind() {
        _ if files::ends_in(path, &["class"]) => "give its source, or `java Main`".to_owned(),
        io::ErrorKind::NotFound if path.is_file() && is_bare_name => {
            format!("a program in this folder is started as ./{name}")
        }
        io::ErrorKind::PermissionDenied if path.is_file() => {
            format!("make it executable: chmod +x {name}")
        }
        _ if name.contains(' ') => {
            "no shell reads COMMAND, so leave out the quotes round it".to_owned()
        }
        _ => return no_start(&name, error.to_string()),
    };
    no_start(&name, format!("{error}\n  = help: {fix}"))
}

fn no_start(name: &str, cause: String) -> Failure {
    Failure::NoStart { name: name.to_owned(), cause }
}
