//! Cases a second with a generator, a reference and a solution, beside online-judge-tools.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use gridjudge_verify::timing::Row;

use crate::gridjudge;
use crate::table::Report;

const SECONDS: &str = "10";
const PEER_CASES: u32 = 100;

pub(crate) fn run(report: &mut Report) {
    let problem = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/problems/fair-split");
    let folder = tempfile::tempdir().unwrap();
    for name in ["gen.py", "brute.py", "solutions/sums.py"].map(Path::new) {
        fs::copy(problem.join(name), folder.path().join(name.file_name().unwrap())).unwrap();
    }
    // Neither pays for a launcher shim.
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap().trim().to_owned();

    let (mut check, started) = (gridjudge(), Instant::now());
    check.args(["check", ".", "sums.py", "--json", "--no-cache", "--budget", SECONDS]);
    let output = check
        .env("GRIDJUDGE_PYTHON", &python)
        .current_dir(&folder)
        .stderr(Stdio::inherit())
        .output();
    let seconds = started.elapsed().as_secs_f64();
    let verdict: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(verdict["verdict"], "pass");
    let own = verdict["compared"].as_f64().unwrap() / seconds;

    let (jobs, count) =
        (thread::available_parallelism().unwrap().to_string(), PEER_CASES.to_string());
    let [generator, reference, solution] =
        ["gen.py", "brute.py", "sums.py"].map(|name| format!("{python} {name}"));
    let oj = |words: &[&str]| {
        let mut oj = Command::new("oj");
        let log = File::create(folder.path().join("log")).unwrap();
        oj.args(words).current_dir(&folder).stdout(log.try_clone().unwrap()).stderr(log);
        let status = oj.status().expect("this needs `pip install online-judge-tools`");
        assert!(status.success(), "{}", fs::read_to_string(folder.path().join("log")).unwrap());
    };
    oj(&["test", "--help"]);
    let started = Instant::now();
    oj(&["generate-input", "--jobs", &jobs, &generator, &count]);
    oj(&["generate-output", "--jobs", &jobs, "--command", &reference]);
    oj(&["test", "--jobs", &jobs, "--command", &solution]);
    let peer = f64::from(PEER_CASES) / started.elapsed().as_secs_f64();
    assert_eq!(fs::read_dir(folder.path().join("test")).unwrap().count(), 2 * PEER_CASES as usize);

    let row = Row {
        input: "Three Python programs".to_owned(),
        figures: vec![("check", own), ("online-judge-tools", peer)],
    };
    report.ratio(
        "`check` with a generator: speed over online-judge-tools",
        row.ratio("check", "online-judge-tools"),
    );
    report.table("A generator, a reference and a solution", "cases a second", &[row]);
}
