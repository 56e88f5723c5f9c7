//! `stress` on source files. A language whose compiler is not installed is left out.

use std::process;

use snapbox::cmd::Command;

use crate::{Scratch, run, stress::AMPLE_TIME};

fn is_installed(compiler: &str) -> bool {
    process::Command::new(compiler).arg("--help").output().is_ok()
}

/// `overfence stress` on one test, whose answer is 1.
fn stress(scratch: &Scratch, flags: &[&str], name: &str, source: &str) -> Command {
    scratch.file(name, source);
    scratch.file("1.in", "1 1\n+ +\n| |\n+ +\n");
    run("overfence", &["stress", AMPLE_TIME, "--tests=1.in"])
        .args(flags)
        .args(["--", name])
        .current_dir(scratch.path(""))
}

#[test]
fn each_language_is_compiled_and_judged() {
    let java =
        "public class Maze { public static void main(String[] a) { System.out.println(@); } }";
    for (compiler, name, source) in [
        ("cc", "a.c", "#include <stdio.h>\nint main() { printf(\"%d\", @); }"),
        ("c++", "my a.cpp", "#include <cstdio>\nint main() { printf(\"%d\", @); }"),
        ("rustc", "a-1.rs", "fn main() { println!(\"{}\", @) }"),
        ("javac", "a.java", java),
        ("python3", "a.py", "print(@)"),
    ] {
        if !is_installed(compiler) {
            continue;
        }
        let scratch = Scratch::new();
        let with = |value| stress(&scratch, &[], name, &source.replace('@', value)).assert();
        with("1").success();
        with(")").code(2).stderr_eq(format!("error: {name} does not compile with [..]:\n...\n"));
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_missing_compiler_is_named() {
    stress(&Scratch::new(), &[], "a.cpp", "")
        .env("CXX", "no-such-compiler -O1")
        .assert()
        .code(2)
        .stderr_eq("error: cannot run no-such-compiler, which a.cpp needs[..]\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_sanitizers_report_is_a_failure_even_with_the_right_answer() {
    let source = "#include <stdio.h>\nint main(int n) { volatile int sum = 2147483647; sum += n; puts(\"1\"); }";
    let scratch = Scratch::new();
    stress(&scratch, &[], "a.c", source).assert().success();
    stress(&scratch, &["--sanitize"], "a.c", source)
        .assert()
        .code(1)
        .stdout_eq("...\nThe sanitizer's report:\n[..]signed integer overflow[..]\n...\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_a_judges() {
    run("examples/rooms", &["stress", "--seed=1", "--count=20", AMPLE_TIME])
        .args(["--", "xtask/tests/solutions/rooms.cpp"])
        .assert()
        .success();
}
