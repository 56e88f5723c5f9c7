//! Turning a solution's source into a command, with the flags that contests use.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
    process::Command,
};

use itertools::Itertools;
use wayout_input::{InputError, printable};

use super::{Failure, files, java::JavaSource, terminal};

/// So many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 40;
const NATIVE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS: [&str; 2] = ["-g", "-fsanitize=address,undefined"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// The endings of the other languages that judges take.
const OTHER_ENDINGS: [&str; 24] = [
    "cs", "d", "dart", "f90", "fs", "go", "hs", "jl", "js", "kt", "lisp", "lua", "ml", "nim",
    "pas", "php", "pl", "pp", "rb", "scala", "swift", "ts", "vb", "zig",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    /// One that we do not build.
    Other,
}

/// A compiler of C or of C++.
struct Native {
    language: &'static str,
    usual_compiler: &'static str,
    compiler_variable: &'static str,
    flags_variable: &'static str,
    /// The newest first. Code from older judges calls `gets`, and has globals named `data` or `end`.
    standards: &'static [&'static str],
}

const C: Native = Native {
    language: "c",
    usual_compiler: "cc",
    compiler_variable: "CC",
    flags_variable: "CFLAGS",
    standards: &["-std=gnu17", "-std=gnu99", "-std=gnu89"],
};
const CPP: Native = Native {
    language: "c++",
    usual_compiler: "c++",
    compiler_variable: "CXX",
    flags_variable: "CXXFLAGS",
    standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98"],
};

impl Language {
    /// `None` if the file's ending is not that of a source.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?;
        Some(match ending.to_ascii_lowercase().as_str() {
            "c" if ending == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            ending if OTHER_ENDINGS.contains(&ending) => Self::Other,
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
        let (name, text) = (files::name(source), files::read(source)?);
        let source = path::absolute(source).map_err(|error| InputError::io(&name, &error))?;
        let program = folder.join("solution").with_extension(env::consts::EXE_EXTENSION);
        match self {
            Self::C => C.compile(&source, &name, &program, sanitize)?,
            Self::Cpp => CPP.compile(&source, &name, &program, sanitize)?,
            Self::Rust => {
                let flags = ["-O", "--edition=2021", "--crate-name=solution", "-o"];
                run(Command::new("rustc").arg(&source).args(flags).arg(&program), &name)?;
            }
            Self::Python | Self::Other if is_script(&source, &text) => {
                return Ok(vec![source.into()]);
            }
            Self::Python => {
                run(Command::new(PYTHON).args(["-c", PYTHON_CHECK]).arg(&source), &name)?;
                return Ok(vec![PYTHON.into(), source.into()]);
            }
            Self::Java => return compile_java(&text, &name, folder, stack),
            Self::Other => {
                let cause = "only C, C++, Rust, Java and Python are built here\n  = help: build it \
                    yourself, and give stress the program, as in `-- ./solution`, or the interpreter and the \
                    file, as in `-- node solution.js`";
                return Err(Failure::NoStart { name, cause: cause.into() });
            }
        }
        Ok(vec![program.into()])
    }
}

/// The sources in a folder and in the folders under it, in order.
pub fn find(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut sources = Vec::new();
    for path in files::entries(folder)? {
        if path.is_dir() && !path.is_symlink() {
            sources.extend(find(&path)?);
        } else if Language::of(&path).is_some() {
            sources.push(path);
        } else {
            terminal::say(format_args!("note: left out {}, which is no source", files::name(path)));
        }
    }
    Ok(sources)
}

/// Whether it can be run as it is. One saved on Windows cannot, nor one whose interpreter is elsewhere here.
#[cfg_attr(not(unix), expect(unused_variables))]
fn is_script(path: &Path, text: &[u8]) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let Some(line) = text.split('\n').next().and_then(|line| line.strip_prefix("#!")) else {
        return false;
    };
    let interpreter = line.split_whitespace().next().unwrap_or_default();
    cfg!(unix) && !line.ends_with('\r') && Path::new(interpreter).exists()
}

impl Native {
    fn compile(
        &self,
        source: &Path,
        name: &str,
        program: &Path,
        sanitize: bool,
    ) -> Result<(), Failure> {
        let words = |variable| {
            env::var(variable).ok().and_then(|text| shlex::split(&text)).unwrap_or_default()
        };
        // The compiler may be several words, as `ccache g++` is. The user's flags come after ours, and so win.
        let mut compiler = words(self.compiler_variable);
        let first_flag = compiler.iter().position(|word| word.starts_with('-'));
        let mut flags = compiler.split_off(first_flag.unwrap_or(compiler.len()));
        flags.extend(words(self.flags_variable));
        let compile_under = |standard: Option<&str>| {
            let mut command =
                Command::new(compiler.first().map_or(self.usual_compiler, String::as_str));
            command.args(compiler.iter().skip(1)).args(NATIVE_FLAGS).args(standard);
            command.args(SANITIZER_FLAGS.iter().filter(|_| sanitize));
            command.args(["-x", self.language]).arg(source).args(["-x", "none"]);
            run(command.args(&flags).args(["-lm", "-o"]).arg(program), name)
        };
        if flags.iter().any(|flag| flag.contains("-std=") || flag == "-ansi") {
            return compile_under(None);
        }
        let newest = compile_under(Some(self.standards[0]));
        if matches!(newest, Err(Failure::Compile { .. })) {
            for standard in &self.standards[1..] {
                if compile_under(Some(standard)).is_ok() {
                    terminal::say(format_args!(
                        "note: {name} does not compile with {}, and is built with {standard}",
                        self.standards[0]
                    ));
                    return Ok(());
                }
            }
        }
        newest
    }
}

fn compile_java(
    bytes: &[u8],
    name: &str,
    folder: &Path,
    stack: u64,
) -> Result<Vec<OsString>, Failure> {
    let source = JavaSource::new(bytes);
    let copy = folder.join(&source.file_name);
    fs::write(&copy, &source.text).map_err(Failure::writing(&copy))?;
    let flags = ["-encoding", "UTF-8", "-d", "."];
    run(Command::new("javac").current_dir(folder).args(flags).arg(&source.file_name), name)?;
    // Java does not heed the system's limit on the stack, and takes no more than this.
    let stack = format!("-Xss{}", stack.min(1 << 30));
    Ok(vec![
        "java".into(),
        stack.into(),
        "-DONLINE_JUDGE=true".into(),
        "-cp".into(),
        folder.into(),
        source.main_class.into(),
    ])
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
    Err(Failure::Compile { name: source.into(), compiler, message: message.trim_end().into() })
}
