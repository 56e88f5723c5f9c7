//! Kinds of maze to test with.

use wayout_core::{Random, Size};
use wayout_format::{GridFormat, GridMaze, Terrain};

/// A kind of maze, made to catch one kind of mistake.
#[derive(Debug)]
pub struct Family<M> {
    pub(crate) profile: Profile,
    maker: Maker<M>,
}

#[derive(Debug)]
enum Maker<M> {
    Own(fn(&mut Random, Size) -> M),
    /// It knows only the format, so its mazes may break the judge's other promises.
    Grid {
        format: &'static GridFormat,
        terrain: Terrain,
        wrap: fn(GridMaze) -> M,
    },
}

impl<M: From<GridMaze>> Family<M> {
    /// Families that suit any grid. The list is frozen, as `gen` takes them in turn.
    pub const fn of_grid(format: &'static GridFormat) -> [Self; 7] {
        [
            Self::on(
                format,
                Terrain::Scattered,
                "smallest",
                "the least sizes: cases with nothing to do",
            )
            .smallest(),
            Self::on(
                format,
                Terrain::Open,
                "open",
                "no walls: ties, and queues that take a state twice",
            ),
            Self::on(
                format,
                Terrain::Scattered,
                "scattered",
                "walls at random: detours and dead ends",
            ),
            Self::on(
                format,
                Terrain::Crowded,
                "crowded",
                "many marks: too little kept in the state",
            ),
            Self::on(
                format,
                Terrain::Corridors,
                "corridors",
                "a carved maze: going back over one's steps",
            ),
            Self::on(
                format,
                Terrain::Snake,
                "long-answer",
                "one long corridor: small counters and buffers",
            ),
            Self::on(format, Terrain::Scattered, "largest", "the largest size: small arrays")
                .largest(),
        ]
    }

    /// Random mazes of a format on this terrain.
    pub const fn on(
        format: &'static GridFormat,
        terrain: Terrain,
        name: &'static str,
        catches: &'static str,
    ) -> Self {
        let maker = Maker::Grid { format, terrain, wrap: M::from };
        Self::made_by(maker, name, catches)
    }
}

/// What can be said of a family without knowing its type of maze.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub name: &'static str,
    pub catches: &'static str,
    pub extent: Extent,
    /// Whether `gen` makes it without being asked.
    pub takes_turns: bool,
    /// The ground, if it is made from the format alone. Otherwise its author vouches for the promises.
    pub terrain: Option<Terrain>,
}

/// The sizes that a family keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Any,
    Smallest,
    Largest,
}

impl<M> Family<M> {
    /// `make` is given any size, from 1×1 up, and is asked again if its maze has no answer. At the
    /// judge's sizes, the maze must keep the judge's other promises.
    pub const fn new(
        name: &'static str,
        catches: &'static str,
        make: fn(&mut Random, Size) -> M,
    ) -> Self {
        Self::made_by(Maker::Own(make), name, catches)
    }

    const fn made_by(maker: Maker<M>, name: &'static str, catches: &'static str) -> Self {
        let terrain = match maker {
            Maker::Own(_) => None,
            Maker::Grid { terrain, .. } => Some(terrain),
        };
        Self {
            profile: Profile { name, catches, extent: Extent::Any, takes_turns: true, terrain },
            maker,
        }
    }

    /// `gen` makes it only for `--family`, so that adding it changes the bytes of no seed. `stress`
    /// and `pack` use it like any other.
    pub const fn only_by_name(mut self) -> Self {
        self.profile.takes_turns = false;
        self
    }

    /// Keeps to the three smallest sizes of the judge, unless a size is asked for.
    pub const fn smallest(mut self) -> Self {
        self.profile.extent = Extent::Smallest;
        self
    }

    /// Keeps to the largest size on offer.
    pub const fn largest(mut self) -> Self {
        self.profile.extent = Extent::Largest;
        self
    }

    pub(crate) fn make(&self, random: &mut Random, size: Size) -> M {
        match self.maker {
            Maker::Own(make) => make(random, size),
            Maker::Grid { format, terrain, wrap } => wrap(format.random(random, size, terrain)),
        }
    }
}

impl Extent {
    /// Its part of `sizes`, which are in ascending order.
    pub fn of(self, sizes: &[Size]) -> &[Size] {
        match self {
            Self::Any => sizes,
            Self::Smallest => &sizes[..sizes.len().min(3)],
            Self::Largest => &sizes[sizes.len() - 1..],
        }
    }
}
