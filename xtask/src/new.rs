//! `new`: a small, complete problem to edit.

use std::{fs, process::Stdio};

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, cargo, root};

/// Each template file, by its place under `crates/NAME` or `fixtures/NAME`.
macro_rules! template {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../template/", $path)))),*] };
}

const CRATE: &[(&str, &str)] = template![
    "Cargo.toml.in",
    "src/lib.rs",
    "src/main.rs",
    "src/maze.rs",
    "src/parse.rs",
    "src/solve.rs",
    "src/generate.rs",
    "src/draw.rs",
    "tests/properties.rs"
];
const FIXTURES: &[(&str, &str)] = template![
    "fixtures/sample.in",
    "fixtures/sample.out",
    "fixtures/walled-off.in",
    "fixtures/walled-off.out"
];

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
}

impl New {
    /// Creates the crate and its fixtures.
    pub fn run(&self) -> Result<()> {
        let name = &self.name;
        let packages = workspace::metadata(&["--filter-platform", "host-tuple"])?.packages;
        let taken: Vec<_> = packages.iter().map(|package| package.name.as_str()).collect();
        check_name(name, &taken)?;
        let folders = [("crates", CRATE), ("fixtures", FIXTURES)]
            .map(|(top, files)| (root().join(top).join(name), files));
        for (folder, _) in &folders {
            ensure!(
                folder.symlink_metadata().is_err(),
                "{} already exists; choose another name",
                folder.display()
            );
        }
        for (folder, files) in folders {
            for (path, text) in files {
                let path =
                    folder.join(path.trim_start_matches("fixtures/").replace(".toml.in", ".toml"));
                let text = text
                    .replace("problem-name", name)
                    .replace("problem_name", &name.replace('-', "_"));
                fs::create_dir_all(path.parent().unwrap_or(&folder))?;
                fs::write(&path, text)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        // The name decides the order of imports, and the next build would update the lock file anyway.
        for tidy in [&["fmt", "--package", name][..], &["update", "--workspace", "--offline"]] {
            drop(cargo().args(tidy).stderr(Stdio::null()).status());
        }
        println!(
            "Created crates/{name} and fixtures/{name}: the shortest walk through a block maze.

Next:
  cargo run -p {name} -- fixtures/{name}/sample.in
  put your rules in crates/{name}/src/maze.rs, and your cases in fixtures/{name}
  cargo xtask verify {name}

docs/extending.md goes through it."
        );
        Ok(())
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

#[cfg(test)]
mod tests {
    #[test]
    fn bad_and_taken_names_are_refused() {
        let taken = ["escape", "serde_json"];
        for name in ["ice", "ice-slide", "maze2", "a-1"] {
            assert!(super::check_name(name, &taken).is_ok(), "{name}");
        }
        for name in [
            "",
            "Ice",
            "2d",
            "a_b",
            "a--b",
            "a-",
            "../x",
            "a b",
            "loop",
            "core",
            "escape",
            "serde-json",
        ] {
            assert!(super::check_name(name, &taken).is_err(), "{name}");
        }
    }
}
