//! The inputs that are timed: fixtures, the boards in `xtask/bench/`, and mazes generated from a seed.

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};

use crate::{
    problems::Problem,
    regular::Regular,
    workspace::{self, Binaries, root},
};

pub struct Workload {
    pub name: String,
    pub flags: Vec<String>,
    /// Left out unless asked for by name.
    pub takes_minutes: bool,
    source: Source,
}

enum Source {
    File(PathBuf),
    /// The mazes of a file that ends in `0 0`, so many times over.
    Repeated(PathBuf, usize),
    Regular(Regular, usize),
    Generated {
        family: &'static str,
        size: &'static str,
    },
}

impl Workload {
    fn new(name: String, source: Source) -> Self {
        Self { name, flags: Vec::new(), takes_minutes: false, source }
    }

    pub fn file(path: PathBuf) -> Self {
        Self::new(workspace::stem(&path), Source::File(path))
    }

    fn generated(family: &'static str, size: &'static str) -> Self {
        Self::new(format!("{family}-{size}"), Source::Generated { family, size })
    }

    /// The input file. One that has to be made is kept for the next run.
    pub fn prepare(&self, binaries: &Binaries, problem: &str) -> Result<PathBuf> {
        let kept = binaries.cache(problem).join(format!("{problem}-{}.in", self.name));
        let draft = kept.with_extension("draft");
        fs::create_dir_all(binaries.cache(problem))?;
        match &self.source {
            Source::File(path) => return Ok(path.clone()),
            _ if kept.exists() => return Ok(kept),
            Source::Repeated(path, times) => {
                let text = fs::read_to_string(path)?;
                fs::write(
                    &draft,
                    text.strip_suffix("0 0\n").unwrap_or(&text).repeat(*times) + "0 0\n",
                )?;
            }
            Source::Regular(family, side) => fs::write(&draft, family.board(*side))?,
            Source::Generated { family, size } => {
                let mut generate = binaries.command(problem);
                generate.args(["gen", "--seed", "1", "--family", family, "--size", size]);
                ensure!(
                    generate.stdout(fs::File::create(&draft)?).status()?.success(),
                    "{generate:?} failed"
                );
            }
        }
        fs::rename(draft, &kept)?;
        Ok(kept)
    }
}

pub fn of(problem: &Problem) -> Result<Vec<Workload>> {
    let fixtures = problem.fixtures();
    let fixture = |name| Workload::file(fixtures.join(format!("{name}.in")));
    let inputs = |folder: PathBuf| -> Result<Vec<_>> {
        let files = workspace::entries(&folder)?.into_iter();
        Ok(files
            .filter(|path| path.extension().is_some_and(|end| end == "in"))
            .map(Workload::file)
            .collect())
    };
    Ok(match &*problem.binary() {
        "escape" => {
            let boards =
                inputs(root().join("xtask/bench/escape"))?.into_iter().map(|board| Workload {
                    takes_minutes: board.name.contains("-18-") || board.name.contains("-20-"),
                    ..board
                });
            // Each as large as can be proven.
            let regular = [
                (Regular::Spiral, 255),
                (Regular::Snake, 255),
                (Regular::Comb, 255),
                (Regular::Field, 255),
                (Regular::Rooms, 19),
                (Regular::Perfect, 23),
            ]
            .map(|(family, side)| {
                Workload::new(
                    format!("regular-{family:?}-{side}").to_lowercase(),
                    Source::Regular(family, side),
                )
            });
            [fixture("mixed-500"), fixture("long-answers")]
                .into_iter()
                .chain(regular)
                .chain(boards)
                .collect()
        }
        "pushwall" => {
            let batch = Workload::new(
                "mixed-100000".into(),
                Source::Repeated(fixtures.join("mixed-2000.in"), 50),
            );
            let large = itertools::iproduct!(
                ["1000x1000", "4096x4096"],
                ["few-gaps", "dense", "longest-corridor"]
            )
            .map(|(size, family)| Workload {
                flags: vec!["--size".into(), size.into()],
                ..Workload::generated(family, size)
            });
            [batch, fixture("no-way-out")].into_iter().chain(large).collect()
        }
        "overfence" => {
            let kinds = ["carved", "loops", "open", "longest-corridor"];
            let squares = itertools::iproduct!(["1000x1000", "3000x3000", "10000x10000"], kinds);
            let strips = [("1x1000000", "carved"), ("1000000x1", "carved")];
            squares.chain(strips).map(|(size, family)| Workload::generated(family, size)).collect()
        }
        _ => inputs(fixtures)?,
    })
}
