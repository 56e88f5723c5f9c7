//! The `overfence` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main::<overfence::Overfence>()
}
