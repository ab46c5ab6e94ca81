//! A report as JSON. Its keys and values are API.

use std::collections::BTreeMap;

use gridjudge_verify::Source;
use serde::Serialize;

use super::{Report, Verdict, words};

#[derive(Default, Serialize)]
struct Keys<'a> {
    problem: &'a str,
    verdict: &'a str,
    cases: usize,
    seed: u64,
    coverage: BTreeMap<&'a str, usize>,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    minimal: Option<String>,
    mistake: Option<&'a str>,
    rewarp: Option<String>,
    other_expected: Option<&'a str>,
    stderr: Option<&'a str>,
    warnings: Vec<String>,
    repeat: &'a str,
}

impl Report {
    pub(crate) fn json(&self) -> serde_json::Result<String> {
        let common = Keys {
            problem: self.problem,
            verdict: words::verdict_id(&self.verdict),
            cases: self.cases,
            seed: self.seed,
            coverage: Source::ALL.map(|source| (source.name(), self.coverage.count(source))).into(),
            warnings: self.warnings.iter().map(words::warning).collect(),
            repeat: &self.repeat,
            ..Keys::default()
        };
        serde_json::to_string(&match &self.verdict {
            Verdict::Pass(readings) => match readings[..] {
                [only] => Keys { rewarp: Some(only.to_string()), ..common },
                _ => common,
            },
            Verdict::CompileError(message) => {
                Keys { coverage: BTreeMap::new(), stderr: Some(message), ..common }
            }
            Verdict::Fail(found) => Keys {
                input: Some(&found.input),
                expected: Some(&found.expected),
                actual: found.actual.as_deref(),
                minimal: Some(found.minimality.to_string()),
                mistake: found.diagnosis.map(|diagnosis| words::mistake(diagnosis).id),
                rewarp: found.reading.map(|reading| reading.to_string()),
                other_expected: found.other_expected.as_ref().map(|(_, answer)| answer.as_str()),
                stderr: found.stderr.as_deref(),
                ..common
            },
        })
    }
}
