//! A report as JSON. Its keys and values are API.

use std::collections::BTreeMap;

use gridjudge_verify::Source;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Report, Verdict, words};
use crate::findings::{Difference, Used, Visit};
use crate::printable::printable;

#[derive(Default, Serialize)]
struct Keys<'a> {
    problem: &'a str,
    source: Option<&'a str>,
    verdict: &'a str,
    complete: Option<bool>,
    slowest_seconds: Option<f64>,
    peak_bytes: Option<u64>,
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
    location: Option<Value>,
    difference: Option<Value>,
    prints: Option<&'a str>,
    warnings: Vec<String>,
    repeat: &'a str,
}

impl Report {
    pub(crate) fn json(&self) -> serde_json::Result<String> {
        let Used { cpu, memory, .. } = self.extent.worst;
        let common = Keys {
            source: self.source.as_deref(),
            complete: self.is_pass().then(|| self.is_complete()),
            slowest_seconds: (!cpu.is_zero()).then(|| cpu.as_micros() as f64 / 1e6),
            peak_bytes: (memory > 0).then_some(memory),
            problem: self.problem,
            verdict: words::verdict_id(&self.verdict),
            cases: self.cases,
            seed: self.seed,
            coverage: Source::ALL.map(|source| (source.name(), self.coverage.count(source))).into(),
            warnings: self.warnings.iter().map(words::warning).collect(),
            location: self.location().map(|place| json!({"line": place.line, "text": place.text})),
            repeat: &self.repeat,
            ..Keys::default()
        };
        let text = serde_json::to_string(&match &self.verdict {
            Verdict::Pass(readings) => match readings[..] {
                [only] => Keys { rewarp: Some(only.to_string()), ..common },
                _ => common,
            },
            Verdict::CompileError(message, _) => {
                Keys { coverage: BTreeMap::new(), stderr: Some(message), ..common }
            }
            Verdict::Fail(found) => Keys {
                warnings: words::caveats(found).chain(common.warnings).collect(),
                input: Some(&found.input),
                expected: Some(&found.expected),
                actual: found.actual.as_deref(),
                minimal: Some(found.minimality.to_string()),
                mistake: found.diagnosis.map(|diagnosis| words::mistake(diagnosis).id),
                rewarp: found.reading.map(|reading| reading.to_string()),
                other_expected: found.other_expected.as_ref().map(|(_, answer)| answer.as_str()),
                stderr: found.stderr.as_deref(),
                difference: found.evidence.difference.map(difference),
                prints: found.evidence.prints.as_deref(),
                ..common
            },
        })?;
        Ok(text.chars().map(harmless).collect())
    }
}

fn difference(Difference { index, expected, actual, .. }: Difference) -> Value {
    let entry = |visit: Visit| visit.value.map_or(json!(visit.cell), Value::from);
    json!({"index": index, "expected": expected.map(entry), "actual": actual.map(entry)})
}

/// JSON allows some characters raw that would drive a terminal. Their escapes mean the same.
pub(super) fn harmless(letter: char) -> String {
    let text = letter.to_string();
    if printable(&text) == text {
        return text;
    }
    text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect()
}
