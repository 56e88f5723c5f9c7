//! The tasks as a binary that tests and benchmarks start, for its rivals.

fn main() -> std::process::ExitCode {
    xtask::task::main()
}
