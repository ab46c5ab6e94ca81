//! Cases a second in `gridjudge check`, against a loop that starts one process for each case, and
//! the time to a verdict on wrong solutions.

use gridjudge_verify::timing::Row;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::gridjudge;
use crate::table::Report;

const SECONDS: u32 = 10;
const LOOP_TIME: Duration = Duration::from_secs(2);

/// A language, its extension, and how the loop starts its program and its function in the build.
const LANGUAGES: [[&str; 4]; 5] = [
    ["Python", "py", "python3 solution.py", "python3 call.py bool char[][] isValidSudoku"],
    ["C++", "cpp", "./solution", "./solution"],
    [
        "Java",
        "java",
        "java -cp classes Boj14503",
        "java -cp classes GridjudgeCall bool char[][] Solution isValidSudoku",
    ],
    ["JavaScript", "js", "node solution.cjs", "node call.cjs bool char[][] isValidSudoku"],
    ["Rust", "rs", "./solution", "./solution"],
];

/// A kind of fault, a right solution, an edit that gives it the fault, and the verdict.
const FAULTS: [[&str; 5]; 6] = [
    ["Python, wrong on a tiny input", "cleaner.py", "(d + 3)", "(d + 1)", "wrong-answer"],
    ["Python function, wrong on a tiny input", "sudoku.py", "columns[c], ", "", "wrong-answer"],
    ["Python, a crash", "cleaner.py", "count += 1", "count += room[9][0]", "crash"],
    ["Python, an endless loop", "cleaner.py", "count += 1", "while n: count += 1", "timeout"],
    ["Python, recursion too deep", "cleaner_recursive.py", "100000", "1000", "crash"],
    [
        "C++, wrong from a score of 2,500",
        "warp-robot.cpp",
        "t, best",
        "t, min(best, 2499)",
        "wrong-answer",
    ],
];

pub(crate) fn run(report: &mut Report) {
    let mut rows = Vec::new();
    for [language, extension, program, function] in LANGUAGES {
        let [program, function] = [("cleaner", program), ("sudoku", function)]
            .map(|(problem, start)| race(language, problem, extension, start));
        if language == "Python" {
            report.ratio(
                "`check`, Python program: speed over the loop",
                program.ratio("check", "loop"),
            );
        }
        report.ratio(
            &format!("`check`, {language} function: speed over the loop"),
            function.ratio("check", "loop"),
        );
        rows.extend([program, function]);
    }
    report.table("The check command", "cases a second", &rows);
    report.table("Time to a verdict, with nothing cached", "seconds", &FAULTS.map(verdict));
}

/// From the command's start to the end of its report, for three seeds.
fn verdict([fault, file, old, new, verdict]: [&str; 5]) -> Row {
    let solutions = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/cli/tests/solutions");
    let (folder, right) = (tempfile::tempdir().unwrap(), fs::read_to_string(solutions.join(file)));
    fs::write(folder.path().join(file), right.unwrap().replace(old, new)).unwrap();
    let problem = file.split(['.', '_']).next().unwrap();
    let mut times = ["1", "2", "3"].map(|seed| {
        let (mut check, started) = (gridjudge(), Instant::now());
        check.args(["check", problem, file, "--json", "--no-cache", "--seed", seed]);
        let output = check.current_dir(&folder).stderr(Stdio::inherit()).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["verdict"], verdict, "{fault}");
        started.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    Row { input: fault.to_owned(), figures: vec![("median", times[1]), ("slowest", times[2])] }
}

fn race(language: &str, problem: &str, extension: &str, start: &str) -> Row {
    let cache = tempfile::tempdir().unwrap();
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = package.join(format!("../crates/cli/tests/solutions/{problem}.{extension}"));
    let mut check = gridjudge();
    check
        .args(["check", problem, "--json", "--seed", "1", "--budget", &SECONDS.to_string()])
        .arg(source);
    let output =
        check.env("GRIDJUDGE_CACHE", cache.path()).stderr(Stdio::inherit()).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["verdict"], "pass");

    // The loop gets the same build, and one small case.
    let is_solution = |folder: &PathBuf| {
        let is_sample = fs::metadata(folder.join("solution.cpp")).is_ok_and(|file| file.len() < 20);
        folder.join("build.log").exists() && !is_sample
    };
    let builds = fs::read_dir(cache.path().join("builds")).unwrap().flatten();
    let builds = builds.map(|entry| entry.path()).filter(is_solution);
    let build = builds.min_by_key(|folder| fs::metadata(folder).unwrap().modified().ok()).unwrap();
    let row = || [9].into_iter().chain([i32::from(b'.'); 9]);
    let blank_board = [9].into_iter().chain((0..9).flat_map(|_| row()));
    fs::write(build.join("cases"), blank_board.flat_map(i32::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    fs::write(build.join("answers"), "").unwrap();
    let room = package.join("../crates/verify/published/cleaner/official-2.in");
    let rate = |words: &[&str]| {
        let (started, mut runs) = (Instant::now(), 0);
        while started.elapsed() < LOOP_TIME {
            let output = Command::new(words[0])
                .args(&words[1..])
                .current_dir(&build)
                .stdin(File::open(&room).unwrap())
                .output()
                .unwrap();
            assert!(
                output.stdout == b"57\n"
                    || fs::read(build.join("answers")).unwrap().ends_with(b"true\n")
            );
            runs += 1;
        }
        f64::from(runs) / started.elapsed().as_secs_f64()
    };

    let mut figures = vec![("check", report["cases"].as_f64().unwrap() / f64::from(SECONDS))];
    let words: Vec<_> = start.split(' ').collect();
    if words[0] == "python3" {
        let real = Command::new("python3")
            .args(["-c", "import sys; print(sys.executable)"])
            .output()
            .unwrap()
            .stdout;
        figures.push((
            "loop",
            rate(&[&[str::from_utf8(&real).unwrap().trim()], &words[1..]].concat()),
        ));
        figures.push(("loop, with any launcher shim", rate(&words)));
    } else {
        figures.push(("loop", rate(&words)));
    }
    Row { input: format!("{language}, {problem}"), figures }
}
