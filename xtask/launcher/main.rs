//! What `cargo xtask` runs. Windows refuses to replace a running program, so the tasks run in a
//! package of their own, which none of their builds selects.

fn main() -> std::process::ExitCode {
    xtask::task::main()
}
