//! The `escape` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main::<escape::Escape>()
}
