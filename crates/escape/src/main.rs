//! The `escape` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main_for_judges::<escape::Escape>()
}
