use crate::{PROBLEMS, run, stdout};

/// Users keep seeds in place of files, so these bytes must not change.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let all = PROBLEMS.map(|problem| {
        let size = if problem == "pushwall" { "6x4" } else { "5" };
        stdout(run(problem, &["gen", "--seed", "7", "--count", "7", "--size", size]))
    });
    snapbox::assert_data_eq!(all.join("\n"), snapbox::file!["snapshots/seed-7.txt"].raw());
}

/// The hashes are of the released binaries' output. A change that fails here breaks users' seeds.
#[test]
fn every_generator_is_frozen() {
    for (problem, flags, released) in [
        ("escape", "", 0x3be5_7a49_52f4_7ae1),
        ("escape", "--size=13", 0xfdcc_e74e_e73c_3a12),
        ("escape", "--format=uva851", 0x8fe1_424f_82f9_cf57),
        ("pushwall", "", 0x8728_30ae_1401_8576),
        ("pushwall", "--size=40x30", 0x0527_f8fd_4c57_f2bf),
        ("overfence", "", 0xaf0b_a7b2_9c78_241c),
        ("overfence", "--size=45x7", 0xd40a_d4c3_e4d7_8cc6),
        ("examples/walk", "", 0x5b7b_a8d2_3f52_0167),
        ("examples/walk", "--size=31x9", 0x2798_ba11_5f6d_431c),
        ("examples/keys", "", 0xbd84_cd43_4863_8e22),
        ("examples/keys", "--size=23x9", 0x1451_2c56_8593_8460),
        ("examples/fire", "", 0x2a1e_8ed7_1036_c432),
        ("examples/fire", "--size=31x9", 0x9baf_6564_28b2_7ff3),
        ("examples/boxes", "", 0x8a44_b93a_3f14_ca60),
        ("examples/boxes", "--size=22x7", 0x60a6_6756_2b93_0b01),
    ] {
        let generate = run(problem, &["gen", "--seed=3", "--count=28"]);
        let text = stdout(generate.args(flags.split_whitespace()));
        assert_eq!(fnv1a(&text), released, "{problem} {flags}");
    }
}

/// A hash that no update of a library can change.
fn fnv1a(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_case() {
    let first = run("overfence", &["gen"]).output().unwrap();
    assert!(first.status.success() && first.stdout.contains(&b'+'));
    let seed = String::from_utf8(first.stderr).unwrap().replace("seed ", "");
    assert_eq!(stdout(run("overfence", &["gen", "--seed", seed.trim()])).as_bytes(), first.stdout);
}

#[test]
fn every_family_has_an_answer_at_odd_sizes() {
    for (problem, sizes) in [
        ("escape", ["1", "2", "9"]),
        ("pushwall", ["1x1", "1x30", "40x2"]),
        ("overfence", ["1x1", "1x300", "70x17"]),
    ] {
        for size in sizes {
            let mazes =
                stdout(run(problem, &["gen", "--seed", "1", "--count", "14", "--size", size]));
            run(problem, &[])
                .args((problem == "pushwall").then_some(format!("--size={size}")))
                .stdin(mazes)
                .assert()
                .success();
        }
    }
}

#[test]
fn bad_sizes_and_families_are_usage_errors() {
    for (problem, flag) in [
        ("escape", "--size=3x4"),
        ("escape", "--size=257"),
        ("overfence", "--size=99999"),
        ("pushwall", "--family=none"),
    ] {
        run(problem, &["gen", flag]).assert().code(2).stdout_eq("");
    }
}

#[test]
fn several_cases_for_a_judge_that_takes_one_are_noted() {
    run("overfence", &["gen", "--seed=1", "--count=2"])
        .assert()
        .success()
        .stderr_eq("note: the judge takes 1 case a file[..]\n");
}
