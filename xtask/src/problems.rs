//! The problems of the workspace, which nothing lists: a problem is any crate under `crates/` with
//! a `src/main.rs`, or any example of the harness.

use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::workspace::{entries, root, stem};

/// Where a problem's code lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a crate of its own.
    Crate,
    /// In one file among the harness's examples.
    Example,
}

/// One problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundProblem {
    /// Where the problem's code lives.
    pub home: Home,
    /// The name of the problem's binary.
    pub name: String,
}

impl FoundProblem {
    /// The problem `wanted`, or all of them. A crate comes before an example of the same name.
    pub fn find(wanted: Option<&str>) -> Result<Vec<Self>> {
        let crates = entries(&root().join("crates"))?
            .into_iter()
            .filter(|it| it.join("src/main.rs").exists());
        let examples =
            entries(&examples())?.into_iter().filter(|it| it.extension() == Some("rs".as_ref()));
        let mut all =
            crates.map(|path| Self { home: Home::Crate, name: stem(&path) }).collect_vec();
        all.extend(examples.map(|path| Self { home: Home::Example, name: stem(&path) }));
        let Some(wanted) = wanted else { return Ok(all) };
        match all.iter().find(|problem| problem.name == wanted) {
            Some(problem) => Ok(vec![problem.clone()]),
            None => bail!(
                "there is no problem `{wanted}`; there are {}",
                all.iter().map(|it| &it.name).join(", ")
            ),
        }
    }

    /// The folder of the problem's `NAME.in` and `NAME.out` files.
    pub fn fixtures(&self) -> PathBuf {
        match self.home {
            Home::Crate => root().join("fixtures").join(&self.name),
            Home::Example => examples().join("fixtures").join(&self.name),
        }
    }

    /// The problem's name among [`Binaries`](crate::workspace::Binaries).
    pub fn binary(&self) -> String {
        match self.home {
            Home::Crate => self.name.clone(),
            Home::Example => format!("examples/{}", self.name),
        }
    }
}

/// The folder of the harness's examples.
pub fn examples() -> PathBuf {
    root().join("crates/harness/examples")
}
