//! `gridjudge check` on described problems: its speed beside a shell loop, its counterexamples
//! beside the smallest that are known, and the cost of large inputs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use gridjudge_description::Description;
use gridjudge_verify::timing::Row;
use serde_json::Value;

use crate::table::Report;
use crate::{gridjudge, peak_bytes};

const SECONDS: &str = "5";
const LOOP_CASES: u32 = 200;

pub(crate) fn run(report: &mut Report) {
    rates(report);
    counterexamples(report);
    large_inputs(report);
}

fn problems() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/problems")
}

/// The report, and the seconds that it took.
fn check(folder: &Path, cache: &Path, words: &[&str]) -> (Value, f64) {
    let (started, mut check) = (Instant::now(), gridjudge());
    check
        .current_dir(folder)
        .env("GRIDJUDGE_CACHE", cache)
        .args(["check", "--json", "--seed", "1"]);
    let output = check.args(words).stderr(Stdio::inherit()).output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed().as_secs_f64())
}

fn rates(report: &mut Report) {
    let (folder, scratch) = (problems().join("loop"), tempfile::tempdir().unwrap());
    for name in ["sum", "gen"] {
        let (source, mut compiler) = (folder.join(format!("{name}.cpp")), Command::new("g++"));
        assert!(
            compiler
                .arg("-O2")
                .arg(source)
                .arg("-o")
                .arg(scratch.path().join(name))
                .status()
                .unwrap()
                .success()
        );
        fs::copy(folder.join(format!("{name}.py")), scratch.path().join(format!("{name}.py")))
            .unwrap();
    }
    let ours = |problem: &str, source: &str| {
        let words = |budget| [problem, source, "--reference", source, "--budget", budget];
        // The first run builds. The reference's answers are not carried over from it.
        check(&folder, scratch.path(), &words("0"));
        fs::remove_dir_all(scratch.path().join("answers")).unwrap();
        let (report, seconds) = check(&folder, scratch.path(), &words(SECONDS));
        assert_eq!(report["verdict"], "pass");
        ("check", report["compared"].as_f64().unwrap() / seconds)
    };
    let shell = |generator: &str, program: &str| {
        let script = format!(
            "for i in $(seq {LOOP_CASES}); do {generator} $i > in; {program} < in > a; \
             {program} < in > b; cmp a b || exit 1; done"
        );
        let started = Instant::now();
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .current_dir(&scratch)
                .status()
                .unwrap()
                .success()
        );
        ("loop", f64::from(LOOP_CASES) / started.elapsed().as_secs_f64())
    };
    // The loop gets the interpreter itself, and no launcher shim.
    let python = std::env::var("GRIDJUDGE_PYTHON").unwrap_or("python3".to_owned());
    let python =
        Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output().unwrap();
    let python = |file: &str| format!("{} {file}", str::from_utf8(&python.stdout).unwrap().trim());
    let native = ours("sum.problem", "sum.cpp");
    let rows = [
        (
            "Python",
            vec![ours("sum.problem", "sum.py"), shell(&python("gen.py"), &python("sum.py"))],
        ),
        ("C++, generator in Python", vec![native, shell(&python("gen.py"), "./sum")]),
        ("C++, generator in C++", vec![native, shell("./gen", "./sum")]),
        ("Python function", vec![ours("total.problem", "total.py")]),
    ];
    let rows = rows.map(|(input, figures)| Row { input: input.to_owned(), figures });
    for row in &rows {
        report.ratio(
            &format!("Described problem, {}: speed over a shell loop", row.input),
            row.ratio("check", "loop"),
        );
    }
    report.table("A described problem", "cases a second", &rows);
}

fn counterexamples(report: &mut Report) {
    let (mut rows, mut python_times) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(problems().join("index.tsv")).unwrap().lines().skip(1) {
        let [problem, kind, solution, verdict, smallest, ..] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("the index has a short line: {line}");
        };
        let cache = tempfile::tempdir().unwrap();
        let (found, seconds) =
            check(&problems().join(problem), cache.path(), &[".", solution, "--budget", "0"]);
        assert_eq!(found["verdict"], verdict, "{line}");
        let mut figures = vec![("seconds", seconds)];
        if let (Ok(smallest), Some(input)) = (smallest.parse(), found["input"].as_str()) {
            let tokens = match kind {
                "function" => {
                    input.lines().map(|line| scalars(&serde_json::from_str(line).unwrap())).sum()
                }
                _ => input.split_whitespace().count(),
            };
            figures.extend([("tokens", tokens as f64), ("smallest known", smallest)]);
            python_times.extend(solution.ends_with(".py").then_some(seconds));
        }
        rows.push(Row {
            input: format!("{problem}, {}: {verdict}", &solution["solutions/".len()..]),
            figures,
        });
    }
    python_times.sort_by(f64::total_cmp);
    let figures = vec![("seconds", python_times[python_times.len() / 2])];
    rows.push(Row { input: "the median to a Python counterexample".to_owned(), figures });
    report.table("Verdicts on described problems", "from an empty cache", &rows);
}

fn scalars(value: &Value) -> usize {
    value.as_array().map_or(1, |items| items.iter().map(scalars).sum())
}

fn large_inputs(report: &mut Report) {
    let mut rows = Vec::new();
    for (name, values_per_item, text) in [
        ("list", 1, "N\na[N]\n\n1 <= N <= MAX\n1 <= a <= 10^9"),
        ("tree", 2, "N\nN-1 lines: u v\n\n1 <= N <= MAX\n1 <= u, v <= N\ntree u v"),
    ] {
        let [small, large] = [100_000, 1_000_000].map(|values: usize| {
            let description =
                Description::parse(&text.replace("MAX", &(values / values_per_item).to_string()))
                    .unwrap();
            let make = || description.largest(1).next().unwrap();
            let started = Instant::now();
            assert!(make().tokens + 1 >= values);
            let figures = vec![
                ("milliseconds", 1e3 * started.elapsed().as_secs_f64()),
                ("MB", peak_bytes(make) / 1e6),
            ];
            Row { input: format!("a {name} of {values} values"), figures }
        });
        let growth = |figure| Some(large.get(figure)? / small.get(figure)?);
        report.ratio(
            &format!("Making a {name}: time for ten times the values"),
            growth("milliseconds"),
        );
        report.ratio(&format!("Making a {name}: memory for ten times the values"), growth("MB"));
        rows.extend([small, large]);
    }
    report.table("Making a large input", "one input", &rows);
}
