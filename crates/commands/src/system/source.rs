//! Turning a solution's source into a command, with the flags that contests use.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{self, Path},
    process::Command,
};

use itertools::Itertools;
use wayout_input::{InputError, printable};

use super::{Failure, files};

/// So many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 40;
const NATIVE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS: [&str; 2] = ["-g", "-fsanitize=address,undefined"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    /// The language of a source file. A script that can be run as it is has none.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" if !is_script(path) => Self::Python,
            _ => return None,
        })
    }

    /// Compiles `source` into `folder`, and returns the command that runs it.
    pub fn compile(
        self,
        source: &Path,
        folder: &Path,
        sanitize: bool,
        stack: u64,
    ) -> Result<Vec<OsString>, Failure> {
        let name = files::name(source);
        let unreadable = |error| InputError::io(&name, &error);
        let text = fs::read(source).map_err(unreadable)?;
        let source = path::absolute(source).map_err(unreadable)?;
        let program = folder.join("solution").with_extension(env::consts::EXE_EXTENSION);
        let native = |variable, usual, standard| {
            let mut command = compiler(variable, usual);
            command.args(NATIVE_FLAGS).arg(standard);
            command.args(SANITIZER_FLAGS.iter().filter(|_| sanitize));
            run(command.arg(&source).args(["-lm", "-o"]).arg(&program), &name)
        };
        match self {
            Self::C => native("CC", "cc", "-std=gnu17")?,
            Self::Cpp => native("CXX", "c++", "-std=gnu++20")?,
            Self::Rust => {
                let flags = ["-O", "--edition=2021", "--crate-name=solution", "-o"];
                run(Command::new("rustc").arg(&source).args(flags).arg(&program), &name)?;
            }
            Self::Python => {
                run(Command::new(PYTHON).args(["-c", PYTHON_CHECK]).arg(&source), &name)?;
                return Ok(vec![PYTHON.into(), source.into()]);
            }
            Self::Java => {
                let class = main_class(&String::from_utf8_lossy(&text));
                let copy = folder.join(format!("{class}.java"));
                fs::write(&copy, text).map_err(Failure::writing(&copy))?;
                run(Command::new("javac").args(["-encoding", "UTF-8"]).arg(copy), &name)?;
                // Java does not heed the system's limit on the stack, and takes no more than this.
                let stack = format!("-Xss{}", stack.min(1 << 30));
                return Ok(vec![
                    "java".into(),
                    stack.into(),
                    "-DONLINE_JUDGE=true".into(),
                    "-cp".into(),
                    folder.into(),
                    class.into(),
                ]);
            }
        }
        Ok(vec![program.into()])
    }
}

fn is_script(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    cfg!(unix) && fs::read(path).is_ok_and(|text| text.starts_with(b"#!"))
}

/// The compiler that an environment variable names, perhaps with flags.
fn compiler(variable: &str, usual: &str) -> Command {
    let words = env::var(variable).ok().and_then(|text| shlex::split(&text)).unwrap_or_default();
    let mut command = Command::new(words.first().map_or(usual, String::as_str));
    command.args(words.iter().skip(1));
    command
}

/// The last class before `main` that begins a line. The file must have its name.
fn main_class(source: &str) -> String {
    let before_main = source.split("void main").next().unwrap_or_default();
    let classes = before_main.lines().filter_map(|line| {
        let (modifiers, rest) = line.split_once("class ")?;
        let is_outer = modifiers.split_whitespace().all(|word| word == "public" || word == "final");
        let name = rest.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
        is_outer.then_some((line.len() - line.trim_start().len(), name))
    });
    let least_indented = classes.rev().min_by_key(|&(indent, _)| indent);
    least_indented.map_or("Main", |(_, name)| name).to_owned()
}

fn run(command: &mut Command, source: &str) -> Result<(), Failure> {
    let compiler = files::name(command.get_program());
    let output = command.output().map_err(|error| Failure::Io {
        action: format!("run {compiler}, which {source} needs"),
        error,
    })?;
    if output.status.success() {
        return Ok(());
    }
    let lines = output.stderr.split(|&byte| byte == b'\n').take(MESSAGE_LINES);
    let message = lines.map(|line| format!("{:.300}", printable(line))).join("\n");
    Err(Failure::Usage(format!(
        "{source} does not compile with {compiler}:\n{}",
        message.trim_end()
    )))
}
