//! The `pushwall` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main::<pushwall::Pushwall>()
}
