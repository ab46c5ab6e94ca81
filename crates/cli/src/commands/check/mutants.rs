//! The evidence for the core suites: they must kill each mutant of a sample solution that a long
//! random run kills. `cargo test -p gridjudge --lib mutants -- --ignored --nocapture` repeats it.

use std::io::Seek;
use std::path::Path;
use std::process::Command;
use std::slice;

use clap::ValueEnum;
use gridjudge_verify::{Scope, Source, engine};
use serde_json::{Value, json};

use crate::judge;
use crate::problems::{Name, Problem, Task};

const RANDOM_CASES: usize = 10_000;

struct Experiment;

impl Task for Experiment {
    type Output = Value;

    fn run<P: Problem>(&self) -> Value {
        let text = |(_, case): (Source, P::Case)| P::input(slice::from_ref(&case));
        let core: Vec<_> = judge::core::<P>().into_iter().map(text).collect();
        let random = engine::cases::<P>(1, Scope::Judge)
            .filter(|(source, case)| *source == Source::Random && P::is_cheap(case));
        let random: Vec<_> = random.take(RANDOM_CASES).map(text).collect();
        let function = P::SIGNATURE.map(|signature| signature.name);
        let mut cases = tempfile::tempfile().unwrap();
        serde_json::to_writer(
            std::io::BufWriter::new(&cases),
            &json!({"core": core, "random": random, "name": function}),
        )
        .unwrap();
        cases.rewind().unwrap();

        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
        let mut node = Command::new("node");
        node.arg(tests.join("mutants.cjs")).arg(tests.join(format!("solutions/{}.js", P::NAME)));
        let output = node.stdin(cases).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        println!("{}: {} core cases, {result}", P::NAME, core.len());
        result
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_core_suite_kills_what_a_long_random_run_kills() {
    let results: Vec<_> = Name::value_variants().iter().map(|name| name.run(&Experiment)).collect();
    for result in results {
        assert!(result["killed"].as_u64() > Some(50), "{result}");
        assert_eq!(result["missed"], json!([]));
    }
}
