//! Kinds of maze to test with.

use wayout_core::{Random, Size};

/// A kind of maze, made to catch one kind of mistake.
#[derive(Debug)]
pub struct Family<M> {
    pub(crate) profile: Profile,
    pub(crate) make: fn(&mut Random, Size) -> M,
}

/// What can be said of a family without knowing its type of maze.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub name: &'static str,
    pub catches: &'static str,
    pub extent: Extent,
}

/// The sizes that a family keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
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
        Self { profile: Profile { name, catches, extent: Extent::Any }, make }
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
