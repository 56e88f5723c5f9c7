//! Kinds of maze to test with.

use wayout_core::{Random, Size};

use super::AnyMaze;
use crate::format::{GridFormat, GridMaze, Terrain};

/// A kind of maze, made to catch one kind of mistake.
#[derive(Debug)]
pub struct Family<M> {
    name: &'static str,
    catches: &'static str,
    extent: Extent,
    source: Source<M>,
}

#[derive(Debug)]
enum Source<M> {
    Function(fn(&mut Random, Size) -> M),
    Terrain(&'static GridFormat, Terrain),
}

/// The sizes that a family keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Any,
    Smallest,
    Largest,
}

impl Family<GridMaze> {
    /// Families that suit any grid.
    pub const fn of_grid(grid: &'static GridFormat) -> [Self; 7] {
        use Terrain::{Corridors, Crowded, Open, Scattered, Snake};
        [
            Self::on(grid, Scattered, "smallest", "the least sizes: cases with nothing to do")
                .smallest(),
            Self::on(grid, Open, "open", "no walls: ties, and queues that take a state twice"),
            Self::on(grid, Scattered, "scattered", "walls at random: detours and dead ends"),
            Self::on(grid, Crowded, "crowded", "many marks: too little kept in the state"),
            Self::on(grid, Corridors, "corridors", "a carved maze: going back over one's steps"),
            Self::on(grid, Snake, "long-answer", "one long corridor: small counters and buffers"),
            Self::on(grid, Scattered, "largest", "the largest size: small arrays").largest(),
        ]
    }

    /// Random mazes of a format on this terrain.
    pub const fn on(
        format: &'static GridFormat,
        terrain: Terrain,
        name: &'static str,
        catches: &'static str,
    ) -> Self {
        Self { name, catches, extent: Extent::Any, source: Source::Terrain(format, terrain) }
    }
}

impl<M> Family<M> {
    /// A family whose mazes come from the function `make`, which is given any size from 1×1 up. A maze that the judge
    /// could not send is changed until it could, or else `make` is asked again.
    pub const fn new(
        name: &'static str,
        catches: &'static str,
        make: fn(&mut Random, Size) -> M,
    ) -> Self {
        Self { name, catches, extent: Extent::Any, source: Source::Function(make) }
    }

    /// Keeps the family to the three smallest sizes of the judge, unless a size is asked for.
    pub const fn smallest(mut self) -> Self {
        self.extent = Extent::Smallest;
        self
    }

    /// Keeps the family to the largest size on offer.
    pub const fn largest(mut self) -> Self {
        self.extent = Extent::Largest;
        self
    }
}

/// A [`Family`] whose type of maze is erased.
pub struct AnyFamily {
    pub name: &'static str,
    pub catches: &'static str,
    pub extent: Extent,
    /// The format whose random mazes the family has, unless a function makes them.
    pub grid: Option<&'static GridFormat>,
    pub make: Box<MakeMaze>,
}

type MakeMaze = dyn Fn(&mut Random, Size) -> AnyMaze + Sync;

impl AnyFamily {
    pub fn new<M: 'static>(family: &Family<M>, erase: fn(M) -> AnyMaze) -> Self {
        let make: Box<MakeMaze> = match family.source {
            Source::Function(make) => Box::new(move |random, size| erase(make(random, size))),
            Source::Terrain(format, terrain) => {
                Box::new(move |random, size| format.random(random, size, terrain).into())
            }
        };
        let grid = if let Source::Terrain(format, _) = family.source { Some(format) } else { None };
        Self { name: family.name, catches: family.catches, extent: family.extent, grid, make }
    }

    pub fn of_grids(families: &[Family<GridMaze>]) -> Vec<Self> {
        families.iter().map(|family| Self::new(family, AnyMaze::from)).collect()
    }
}

impl Extent {
    /// The part of `sizes`, which are in ascending order, that lies in this extent.
    pub fn of(self, sizes: &[Size]) -> &[Size] {
        match self {
            Self::Any => sizes,
            Self::Smallest => &sizes[..sizes.len().min(3)],
            Self::Largest => &sizes[sizes.len() - 1..],
        }
    }
}
