//! Why a command could not do its work.

use std::{fmt::Display, io, path::Path};

use wayout_input::InputError;

use crate::system::{files, terminal};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}")]
    Usage(String),
    #[error("cannot {action}: {error}")]
    Io { action: String, error: io::Error },
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io {
            action: format!("write {}", files::name(path)),
            error,
        }
    }

    pub fn report(&self) {
        match self {
            Self::Input(error) => terminal::say(error.styled()),
            _ => terminal::say(format_args!("error: {self}")),
        }
    }
}

/// Writes a file so that it is either whole or as it was.
pub fn write_file(path: &Path, content: impl Display) -> Result<(), Failure> {
    files::write_whole(path, &content).map_err(Failure::writing(path))
}
