//! Checking and running Python, with the real interpreter behind any version manager.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use super::{
    language::{BuildStyle, Language, Settings, Toolchain, ask},
    script::Shebang,
    workspace::{BuildError, Workspace},
};
use crate::system::{sandbox, terminal};

pub static PYTHON: Language = Language {
    name: "Python",
    endings: &["py"],
    has_sanitizers: false,
    trivial_program: Some("import collections\n"),
    find_toolchain: find,
};

const USUAL_INTERPRETER: &str = if cfg!(windows) { "python" } else { "python3" };
const KATTIS_INTERPRETER: &str = "pypy3";
/// The environment is ignored, so that `PYTHONPATH` brings in nobody's modules, and no `__pycache__` is written.
const FLAGS: [&str; 2] = ["-E", "-B"];
/// Prints the interpreter's own file, its two installations, and the folders of its modules. The first entry of
/// `sys.path` is the current folder.
const WHERE: &str =
    "import sys; print(sys.executable, sys.prefix, sys.base_prefix, *sys.path[1:], sep='\\n')";
const CHECK: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// A source runs under this name. Under its own, such as `queue.py`, it could hide a module of the library.
const COPY: &str = "solution.py";

struct Python {
    executable: PathBuf,
    files: Vec<PathBuf>,
    settings: Settings,
}

/// The interpreter in `PATH` may be a version manager's stand-in, so it is asked for the real one.
fn find(settings: &Settings) -> Result<Box<dyn Toolchain>, BuildError> {
    let mut interpreter = USUAL_INTERPRETER;
    if settings.style == BuildStyle::Kattis {
        if sandbox::find_program(Path::new(KATTIS_INTERPRETER)).is_some() {
            interpreter = KATTIS_INTERPRETER;
        } else {
            terminal::say(format_args!(
                "note: problemtools runs Python with {KATTIS_INTERPRETER}, which is not installed; {interpreter} stands in for it"
            ));
        }
    }
    let answer = ask(Command::new(interpreter).args(FLAGS).args(["-c", WHERE]))?;
    let paths: Vec<_> = answer.lines().map(PathBuf::from).collect();
    let [executable, prefix, base_prefix, modules @ ..] = &paths[..] else {
        return Err(BuildError::NoTool(format!(
            "{interpreter} does not say where it is installed"
        )));
    };
    let mut files = [sandbox::installed_in(prefix), sandbox::installed_in(base_prefix)].concat();
    files.extend(sandbox::installation_of(executable));
    files.extend_from_slice(modules);
    Ok(Box::new(Python { executable: executable.clone(), files, settings: *settings }))
}

impl Toolchain for Python {
    fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    fn build(&self, workspace: &mut Workspace<'_>) -> Result<Vec<OsString>, BuildError> {
        if self.settings.style != BuildStyle::Kattis
            && let Some(shebang) = Shebang::of(workspace)
            && !["python", "python3"].contains(&&*shebang.interpreter_name())
        {
            return shebang.command(workspace);
        }
        let copy = workspace.folder.join(workspace.write(COPY, workspace.text)?);
        let python = |rest: &[OsString]| {
            [&[self.executable.clone().into()][..], &FLAGS.map(Into::into), rest].concat()
        };
        workspace.compile(python(&["-c".into(), CHECK.into(), COPY.into()]))?;
        Ok(self.settings.with_kattis_limits(python(&[copy.into()])))
    }
}
