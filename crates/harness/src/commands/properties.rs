//! `properties`: what must hold of any problem, tried on tiny mazes. `cargo xtask verify` runs it.

use clap::Args;

use crate::{
    problem::AnyProblem,
    system::{Exit, terminal},
    testing::verify,
};

#[derive(Args)]
pub struct Properties {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = verify::TINY_MAZES)]
    count: usize,
}

impl Properties {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Exit {
        match verify::properties(problem, self.seed, self.count) {
            Ok(remark) => {
                terminal::print(remark);
                Exit::Success
            }
            Err(fault) => {
                terminal::say(fault);
                Exit::FailureFound
            }
        }
    }
}
