//! Generators, validators, checkers, and folders that hold them.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, has_compiler_for};

/// The problem is to print the greatest of N numbers.
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.choice([4, 5, 30, 30])\n\
    print(n)\nprint(*random.choices([7, 900], k=3), *[500] * (n - 3))";
const VALID: &str = "assert len(a) == n >= 1 and all(1 <= x <= 1000 for x in a)\n";

fn write(desk: &Desk, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        desk.write(name, text.replace("READ;", READ).replace("VALID;", VALID));
    }
}

/// None if the test is skipped.
fn desk(files: &[(&str, &str)]) -> Option<Desk> {
    let desk = Desk::new();
    write(&desk, &[("right.py", "READ;print(max(a))"), ("first.py", "READ;print(a[0])")]);
    write(&desk, files);
    has_compiler_for("py").then_some(desk)
}

fn generated(files: &[(&str, &str)]) -> Option<Desk> {
    desk(&[&[("p/gen.py", GENERATOR), ("p/brute.py", "READ;print(sorted(a)[-1])")], files].concat())
}

fn warnings(report: &Value) -> String {
    assert_eq!(report["verdict"], "pass", "{report:#}");
    report["warnings"].to_string()
}

#[test]
fn a_validator_lets_the_text_be_shrunk() {
    let Some(desk) = generated(&[("p/validator.py", "READ;VALID;")]) else { return };
    assert_eq!(desk.check("p first.py")["input"], "2\n1 2\n");
}

#[test]
#[ignore = "slow"]
fn without_a_validator_only_generated_inputs_are_shown() {
    let Some(desk) = generated(&[("v.py", "READ;VALID;")]) else { return };
    let report = desk.check("p first.py");
    assert_eq!(report["input"], "4\n7 7 7 500\n");
    assert_eq!(desk.check("p first.py --validator v.py")["input"], "2\n1 2\n");
    // The shrunk input is saved, but the generator never made it.
    assert_eq!(desk.check("p first.py")["input"], report["input"]);
}

#[test]
#[ignore = "slow"]
fn a_part_that_fails_is_named_and_no_solution_is_blamed() {
    for (role, text, words) in [
        ("generator", "1 / 0", "the generator x.py crashed"),
        ("generator", "pass", "the generator x.py prints nothing"),
        ("generator", "import time\ntime.sleep(99)", "the generator x.py did not end"),
        ("generator", "print(", "the generator x.py"),
        (
            "validator",
            "READ;assert n < 30",
            "the validator x.py refuses the input of the generator",
        ),
        ("validator", "f = lambda: f()\nf()", "the validator x.py crashed"),
        ("checker", "exit(1)", "the checker x.py refuses the reference's answer"),
        ("checker", "exit(3)", "the checker x.py finds fault with itself"),
        (
            "checker",
            "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()",
            "the checker x.py crashed",
        ),
        (
            "reference",
            "import time\nREAD;time.sleep(99 * (a != [7, 7, 7, 500]))\nprint(500)",
            "the reference x.py is too slow",
        ),
    ] {
        let Some(desk) = generated(&[("x.py", text)]) else { return };
        let solution = if role == "reference" { "right.py" } else { "first.py" };
        desk.run(&format!("check p {solution} --{role} x.py")).assert_refused(words);
    }
}

#[test]
fn a_checker_decides_which_answers_are_right() {
    let checker = "import sys\ni, o, a = (open(path).read().split() for path in sys.argv[1:])\n\
        if i[int(o[0])] != i[int(a[0])]: sys.exit('not the greatest')";
    let Some(desk) = desk(&[
        ("p/checker.py", checker),
        ("p/test/sample-1.in", "3\n9 1 9\n"),
        ("p/test/sample-1.out", "1\n"),
        ("last.py", "print(3)"),
        ("second.py", "print(2)"),
    ]) else {
        return;
    };
    assert!(warnings(&desk.check("p last.py")).contains("Only the samples"));
    let ran = desk.run("check p second.py");
    assert!(ran.status == 1 && ran.out.contains("not the greatest"), "{ran:?}");
}

#[test]
#[ignore = "slow"]
fn a_generator_may_ignore_its_seed() {
    let Some(desk) = generated(&[
        ("same.py", "print('1\\n5')"),
        ("own.py", &GENERATOR.replace("random.seed(sys.argv[1])", "")),
    ]) else {
        return;
    };
    assert!(
        warnings(&desk.check("p first.py --generator same.py")).contains("prints the same input")
    );
    assert_eq!(
        desk.check("p first.py --generator same.py --generator own.py")["verdict"],
        "wrong-answer"
    );
}

#[test]
#[ignore = "slow"]
fn a_validator_narrows_a_description() {
    let Some(desk) = desk(&[
        ("p/max.problem", "N\na[N]\n\n1 <= N <= 8\n1 <= a <= 9\n"),
        ("p/brute.py", "READ;assert sum(a) % 2 == 0\nprint(max(a))"),
        ("p/validator.py", "READ;assert sum(a) % 2 == 0"),
        ("rare.py", "READ;assert a == [2]"),
    ]) else {
        return;
    };
    warnings(&desk.check("p right.py --budget 0"));
    assert_eq!(desk.check("p first.py")["input"], "2\n1 3\n");
    desk.run("check p right.py --validator rare.py").assert_refused("too few");
}

#[test]
fn an_archive_folder_gives_its_limits_and_fixed_cases() {
    let Some(desk) = desk(&[
        ("p/metadata.yaml", "title: \"Max\"\ntimeLimitMs: 1000\nmemoryLimitMb: 8\n"),
        ("p/correct_a.py", "READ;print(max(a))"),
        ("p/additional_1.in", "1\n5\n"),
        ("p/singlegen_big.py", "print('2\\n3 4')"),
        ("hungry.py", "a = b'x' * (120 << 20)\nprint(5)"),
    ]) else {
        return;
    };
    assert_eq!(desk.check("p right.py")["compared"], 2);
    assert_eq!(desk.check("p first.py")["input"], "2\n3 4\n");
    if cfg!(target_os = "linux") {
        assert_eq!(desk.check("p hungry.py")["verdict"], "memory-limit");
    }
    write(&desk, &[("p/validator.cpp", "#include \"testlib.h\"\n")]);
    desk.run("check p right.py").assert_refused("put a copy");
    write(&desk, &[("p/metadata.yaml", "isSpecialJudge: true")]);
    desk.run("check p right.py").assert_refused("no checker");
}

#[test]
fn a_kattis_package_is_judged_by_its_own_conventions() {
    let large = format!("300\n{}999\n", "55 ".repeat(299));
    let validator = "import sys\nREAD;VALID;assert n >= int(sys.argv[1])\nsys.exit(42)";
    let Some(desk) = desk(&[
        ("p/problem.yaml", "validator_flags: float_tolerance 1e-3\n"),
        ("p/data/testdata.yaml", "input_validator_flags: 3\n"),
        ("p/data/sample/1.in", "3\n3 2 1\n"),
        ("p/data/sample/1.ans", "3.0001\n"),
        ("p/data/secret/group/1.in", &large),
        ("p/data/secret/group/1.ans", "999\n"),
        ("p/input_validators/v/v.py", validator),
        ("p/submissions/accepted/a.py", "READ;print(max(a))"),
    ]) else {
        return;
    };
    assert_eq!(desk.check("p right.py")["compared"], 2);
    let report = desk.check("p first.py");
    assert!(report["input"] == "3\n1 1 2\n" && report["shrunk_from"] == 301, "{report:#}");

    desk.write("p/input_validators/v/v.py", "import missing");
    desk.run("check p first.py --no-cache").assert_refused("v.py refuses the failing input");
    write(&desk, &[("p/input_validators/v/v.py", validator)]);

    let output = "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too low')\n\
        sys.exit(42 if float(input()) + float(sys.argv[4]) >= float(open(sys.argv[2]).read()) else 43)";
    write(
        &desk,
        &[
            ("p/problem.yaml", "problem_format_version: 2025-09\nlimits:\n  time_limit: 1.5\n"),
            ("p/data/sample/test_group.yaml", "output_validator_args: [0.5]"),
            ("p/data/secret/group/1.yaml", "output_validator_args: ['1000']"),
            ("p/output_validator/check.py", output),
            ("low.py", "print(2)"),
        ],
    );
    warnings(&desk.check("p first.py"));
    let ran = desk.run("check p low.py");
    assert!(ran.status == 1 && ran.out.contains("too low"), "{ran:?}");

    for (yaml, kind) in [
        ("validation: custom interactive", "interactive"),
        ("type: [scoring, multi-pass]", "multi-pass"),
    ] {
        desk.write("p/problem.yaml", yaml).run("check p right.py").assert_refused(kind);
    }
}

#[test]
#[cfg(unix)]
fn a_checktestdata_validator_is_run_by_the_machines_interpreter() {
    use std::os::unix::fs::PermissionsExt;

    let Some(desk) = desk(&[
        ("p/problem.yaml", "limits:\n  time_limit: 1\n"),
        ("p/data/secret/1.in", "4\n5 6 7 8\n"),
        ("p/data/secret/1.ans", "8\n"),
        ("p/submissions/accepted/a.py", "READ;print(max(a))"),
        // The stand-in takes a script to be Python.
        ("bin/checktestdata", "#!/bin/sh\nexec \"${GRIDJUDGE_PYTHON:-python3}\" \"$1\"\n"),
        ("p/input_validators/v.ctd", "READ;VALID;"),
    ]) else {
        return;
    };
    fs::set_permissions(desk.path("bin/checktestdata"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let ran = crate::support::finish(desk.command("check p first.py").env("PATH", path), "");
    assert!(ran.out.contains("Input:\n  2\n  1 2\n"), "{ran:?}");
}

#[test]
#[ignore = "slow"]
fn gen_writes_answers_and_few_inputs_that_kill() {
    let Some(desk) = generated(&[
        ("p/validator.py", "READ;VALID;"),
        ("wrong/first.py", "READ;print(a[0])"),
        ("wrong/least.py", "READ;print(min(a))"),
        ("wrong/right.py", "READ;print(max(a))"),
    ]) else {
        return;
    };
    desk.run("gen p --out all --count 5").success();
    let input = desk.read("all/005-generated.in");
    let greatest = input.split_whitespace().skip(1).map(|word| word.parse::<u32>().unwrap()).max();
    assert_eq!(desk.read("all/005-generated.out").trim().parse().ok(), greatest);

    let out = desk.run("gen p --out few --kill wrong --budget 0").success().replace('\\', "/");
    assert_eq!(
        out,
        "few/001-kill.in kills wrong/first.py, wrong/least.py\nwrong/right.py survives\n"
    );
    assert_eq!([desk.read("few/001-kill.in"), desk.read("few/001-kill.out")], ["2\n1 2\n", "2\n"]);
}

#[test]
#[ignore = "slow"]
fn the_manual_starts_with_a_command_that_works() {
    let Some(desk) = desk(&[]) else { return };
    let root = crate::support::in_package("../..");
    let page = fs::read_to_string(root.join("docs/parts.md")).unwrap();
    let command = page.lines().find_map(|line| line.strip_prefix("gridjudge ")).unwrap();
    let ran =
        crate::support::finish(desk.command(&format!("{command} --json")).current_dir(root), "");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(
        page.contains(&format!("```text\n{}```", report["input"].as_str().unwrap())),
        "{ran:?}"
    );
}
