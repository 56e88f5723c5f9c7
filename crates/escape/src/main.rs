//! The `escape` command.

fn main() -> std::process::ExitCode {
    wayout_harness::main_with_extras::<escape::Escape>()
}
