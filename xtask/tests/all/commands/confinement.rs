//! What a source that `stress` builds can and cannot reach. The files and the listener are the tests' own.

use std::{fs, net::TcpListener};

use super::sources::stress;
use crate::{Scratch, skip};

/// A program in C that prints the right answer, 1, only if `condition` holds.
fn right_if(condition: &str) -> String {
    let headers =
        ["arpa/inet.h", "signal.h", "stdio.h", "unistd.h"].map(|it| format!("#include <{it}>\n"));
    format!("{}int main() {{ printf(\"%d\\n\", ({condition}) ? 1 : 2); }}", headers.concat())
}

/// Grading says so itself where the system cannot confine a program.
fn can_confine() -> bool {
    let graded = stress(&Scratch::new(), &["--json"], "a.go", "").output().unwrap();
    let can = !String::from_utf8_lossy(&graded.stderr).contains("cannot confine");
    if !can {
        skip("this system has no Landlock");
    }
    can
}

#[test]
fn a_program_reaches_only_its_own_folder() {
    if !can_confine() {
        return;
    }
    let (scratch, listener) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let [answer, grades] =
        ["1.out", "grades.csv"].map(|name| scratch.file(name, "1\n").display().to_string());
    let new = scratch.path("new").display().to_string();
    let address = format!(
        "&(struct sockaddr_in) {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}}",
        listener.local_addr().unwrap().port()
    );
    let conditions = [
        r#"fopen("mine", "w") && fopen("/dev/stdin", "r") && fopen("/dev/stderr", "a")"#.to_owned(),
        format!(r#"!fopen("{answer}", "r") && !fopen("{grades}", "r")"#),
        format!(r#"!fopen("{new}", "w") && truncate("{grades}", 0) && remove("{grades}")"#),
        format!(r#"symlink("{answer}", "soft") && link("{answer}", "hard")"#),
        format!("connect(socket(AF_INET, SOCK_STREAM, 0), (void *) {address}, 16)"),
    ];
    for condition in conditions {
        let run = stress(&scratch, &[], "a.c", &right_if(&condition)).output().unwrap();
        assert!(run.status.success(), "{condition}: {run:?}");
    }
    assert_eq!(fs::read_to_string(grades).unwrap(), "1\n");
}

#[test]
fn an_answer_cannot_be_included_even_from_a_folder_of_headers() {
    if !can_confine() {
        return;
    }
    let scratch = Scratch::new();
    let answer = scratch.file("1.out", "1\n");
    scratch.file("one.inc", "1\n");
    let including = |name: &str| {
        let source = right_if(&format!("\n#include \"{name}\"\n"));
        stress(&scratch, &[], "a.c", &source).env("CFLAGS", "-I.").assert()
    };
    including("one.inc").success();
    for name in ["1.out", answer.to_str().unwrap()] {
        including(name).code(2).stderr_eq("error: a.c does not compile[..]\n...\n");
    }
}
