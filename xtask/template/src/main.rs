//! The `problem-name` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main::<problem_name::Puzzle>()
}
