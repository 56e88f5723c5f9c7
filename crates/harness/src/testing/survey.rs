//! What is found out about a problem once, before any test is made.

use std::sync::OnceLock;

use wayout_core::{Limits, Random, Size};
use wayout_format::GridMaze;

use super::{Case, Witness, Workshop};
use crate::{problem::AnyProblem, system::Failure};

pub struct Survey<'a> {
    pub problem: &'a dyn AnyProblem,
    seed: u64,
    limits: &'a Limits,
    /// The judge's sizes, from the least at which a maze was made.
    pub sizes: Vec<Size>,
    simplest: Case,
    corridors: Vec<Random>,
    witnesses: OnceLock<Vec<Witness>>,
}

impl<'a> Survey<'a> {
    /// It fails if no maze can be made.
    pub fn new(
        problem: &'a dyn AnyProblem,
        seed: u64,
        limits: &'a Limits,
    ) -> Result<Self, Failure> {
        let mut workshop = Workshop::new(problem, Random::new(seed, u64::MAX), limits);
        let mut sizes = problem.judge().sizes();
        let simplest = workshop.first_case(&sizes)?;
        sizes.retain(|size| size.area() >= simplest.maze.size.area());
        let corridors = match simplest.maze.grid() {
            Some(maze) => workshop.best_corridors(maze.format())?,
            None => Vec::new(),
        };
        Ok(Self { problem, seed, limits, sizes, simplest, corridors, witnesses: OnceLock::new() })
    }

    /// Each `stream` has random numbers of its own.
    pub fn workshop(&self, stream: u64) -> Workshop<'_> {
        let mut workshop = Workshop::new(self.problem, Random::new(self.seed, stream), self.limits);
        workshop.format = self.simplest.maze.grid().map(GridMaze::format);
        workshop.corridors = &self.corridors;
        workshop
    }

    /// They are searched for when first needed.
    pub fn witnesses(&self) -> Result<&[Witness], Failure> {
        if let Some(witnesses) = self.witnesses.get() {
            return Ok(witnesses);
        }
        let found = self.workshop(u64::MAX - 1).witnesses(&self.sizes)?;
        Ok(self.witnesses.get_or_init(|| found))
    }
}
