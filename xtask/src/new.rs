//! `new`: a small, complete problem to edit.

use std::{fs, process::Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::{
    problems::{FoundProblem, Home, examples},
    workspace::{cargo, root},
};

const MANIFEST: &str = r#"[package]
name = "NAME"
description = "A Wayout maze problem"
version.workspace = true
edition.workspace = true
rust-version.workspace = true
license.workspace = true

[dependencies]
wayout-core.workspace = true
wayout-harness.workspace = true

[lints]
workspace = true
"#;

/// Names that Rust, Cargo or Windows keep for themselves.
const RESERVED: &str = "abstract alloc as async aux await become box break build con const continue core crate deps do \
    dyn else enum examples extern false final fn for gen if impl in incremental let loop macro match mod move mut nul \
    override priv prn proc-macro pub ref return self static std struct super test trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// The arguments of `new`.
#[derive(clap::Args)]
pub struct New {
    /// Lower-case letters, digits and hyphens, as in ice-slide
    name: String,
    /// The example to start from: the name of a file in crates/harness/examples
    #[arg(long, value_name = "EXAMPLE", default_value = "walk")]
    from: String,
}

impl New {
    /// Creates the crate and its fixtures.
    pub fn run(&self) -> Result<()> {
        let name = &self.name;
        let lock = fs::read_to_string(root().join("Cargo.lock"))?;
        let taken = lock
            .lines()
            .filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'))
            .collect_vec();
        check_name(name, &taken)?;
        let example = self.example()?;
        let (folder, fixtures) =
            (root().join("crates").join(name), root().join("fixtures").join(name));
        for new in [&folder, &fixtures] {
            ensure!(
                new.symlink_metadata().is_err(),
                "{} already exists; choose another name",
                new.display()
            );
        }

        let declared = |name| format!("NAME: &str = \"{name}\"");
        let source = fs::read_to_string(examples().join(format!("{}.rs", example.name)))?;
        fs::create_dir_all(folder.join("src"))?;
        fs::write(
            folder.join("src/main.rs"),
            source.replace(&declared(&example.name), &declared(name)),
        )?;
        fs::write(folder.join("Cargo.toml"), MANIFEST.replace("NAME", name))?;
        fs::copy(root().join("LICENSE"), folder.join("LICENSE"))?;
        fs::create_dir_all(&fixtures)?;
        for file in ["sample.in", "sample.out"] {
            fs::copy(example.fixtures().join(file), fixtures.join(file))?;
        }
        // If the update fails, the next build updates the lock file anyway.
        drop(cargo().args(["update", "--workspace", "--offline"]).stderr(Stdio::null()).status());
        println!(
            "Created crates/{name} and fixtures/{name}, as a copy of the example `{}`.

Next:
  cargo run -p {name} -- fixtures/{name}/sample.in
  put your rules in crates/{name}/src/main.rs, and your cases in fixtures/{name}
  cargo xtask verify {name}

docs/extending.md goes through it.",
            example.name
        );
        Ok(())
    }

    fn example(&self) -> Result<FoundProblem> {
        let mut all = FoundProblem::find(None)?;
        all.retain(|problem| problem.home == Home::Example);
        let names = all.iter().map(|example| &example.name).join(", ");
        let found = all.into_iter().find(|example| example.name == self.from);
        found.with_context(|| format!("there is no example {:?}; there are {names}", self.from))
    }
}

fn check_name(name: &str, taken: &[&str]) -> Result<()> {
    let is_part = |part: &str| {
        !part.is_empty() && part.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.len() <= 64
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.split('-').all(is_part),
        "{name:?} is not a good name: start with a letter, and use up to 64 lower-case letters, digits and single hyphens"
    );
    ensure!(
        !RESERVED.split(' ').any(|reserved| reserved == name),
        "`{name}` is reserved; choose another name"
    );
    let is_taken = taken.iter().any(|other| other.replace('_', "-") == name);
    ensure!(!is_taken, "the workspace already has or uses a package `{name}`; choose another name");
    Ok(())
}
