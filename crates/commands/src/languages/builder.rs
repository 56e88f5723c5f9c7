//! Building sources, each in a folder of its own.
//!
//! A language's toolchain is found when its first source comes, and must then build and run a trivial program. So
//! whatever goes wrong with a source afterwards is the source's own fault.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use tempfile::TempDir;
use wayout_core::Limits;
use wayout_engine::problem::Error;

use super::{
    language::{Language, Settings, Toolchain},
    workspace::{BuildError, COMPILER, Workspace, first_lines},
};
use crate::system::{
    Failure, files,
    program::{Files, Program},
    sandbox::Sandbox,
    terminal,
};

/// A source that has been built.
pub struct Built {
    pub program: Program,
    /// The folder holds the program's files, and vanishes with this value.
    _folder: Option<TempDir>,
}

impl From<Program> for Built {
    fn from(program: Program) -> Self {
        Self { program, _folder: None }
    }
}

struct Installed {
    toolchain: Box<dyn Toolchain>,
    sandbox: Sandbox,
}

/// A language, and once it has been needed, its toolchain or the reason that there is none.
struct Slot {
    language: &'static Language,
    installed: OnceLock<Result<Installed, String>>,
}

pub struct Builder<'a> {
    settings: Settings,
    /// The tests and the sources, which no program may read even where they lie inside a toolchain.
    secrets: Vec<PathBuf>,
    /// The limits expire when the user interrupts.
    limits: &'a Limits,
    slots: Vec<Slot>,
}

impl<'a> Builder<'a> {
    pub fn new(
        languages: &[&'static Language],
        settings: Settings,
        secrets: Vec<PathBuf>,
        limits: &'a Limits,
    ) -> Self {
        let slots = languages.iter().map(|language| Slot { language, installed: OnceLock::new() });
        Self { settings, secrets, limits, slots: slots.collect() }
    }

    /// Builds `source`, which is in `language`.
    pub fn build(&self, source: &Path, language: &Language) -> Result<Built, Failure> {
        let (name, text) = (files::name(source), files::read(source)?);
        let slot = self.slots.iter().find(|slot| slot.language.name == language.name);
        let slot = slot.expect("the builder was given every language");
        let installed = slot.installed.get_or_init(|| {
            self.install(language).map_err(|error| match error {
                BuildError::NoTool(cause) => cause,
                BuildError::Refused { compiler, message } => {
                    format!("{compiler} cannot build even a trivial program:\n{message}")
                }
                BuildError::Other(failure) => failure.to_string(),
            })
        });
        if self.limits.expired() {
            return Err(Error::Interrupted.into());
        }
        let built = match installed {
            Ok(installed) => self.build_with(installed, source, &text),
            Err(cause) => Err(BuildError::NoTool(cause.clone())),
        };
        built.map_err(|error| match error {
            BuildError::Refused { compiler, message } => {
                Failure::Compile { name, compiler, message }
            }
            BuildError::NoTool(cause) => Failure::NoStart { name, cause },
            BuildError::Other(failure) => failure,
        })
    }

    fn install(&self, language: &Language) -> Result<Installed, BuildError> {
        let toolchain = (language.find_toolchain)(&self.settings)?;
        let installed =
            Installed { sandbox: Sandbox::new(toolchain.files(), &self.secrets), toolchain };
        if let Some(text) = language.trivial_program {
            let name = Path::new("trivial").with_extension(language.endings[0]);
            let built = self.build_with(&installed, &name, text.as_bytes())?;
            let run = built.program.run(b"", &Files::default(), COMPILER, self.limits)?;
            if run.failure.is_some() {
                let said = String::from_utf8_lossy(&run.output.unwrap_or_default()).into_owned();
                return Err(BuildError::NoTool(format!(
                    "even a trivial program in {} fails here:\n{}",
                    language.name,
                    first_lines(&(said + &run.errors.text()))
                )));
            }
        }
        Ok(installed)
    }

    fn build_with(
        &self,
        installed: &Installed,
        source: &Path,
        text: &[u8],
    ) -> Result<Built, BuildError> {
        let (name, folder) = (files::name(source), tempfile::tempdir().map_err(Failure::scratch)?);
        let mut workspace =
            Workspace::new(source, text, folder.path(), &installed.sandbox, self.limits);
        let words = installed.toolchain.build(&mut workspace)?;
        if let Some(note) = workspace.note {
            terminal::say(format_args!("note: {name} {note}"));
        }
        let sandbox = Some(installed.sandbox.with_readable(folder.path()));
        Ok(Built { program: Program { name, words, sandbox }, _folder: Some(folder) })
    }
}
