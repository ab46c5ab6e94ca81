//! A report as JSON. Its keys and values are API.

use std::collections::BTreeMap;

use gridjudge_run::Used;
use serde::Serialize;
use serde_json::{Value, json};

use super::model::{Report, Verdict};
use super::warning::Warning;
use super::words;
use crate::explain::Difference;
use crate::judge::Minimality;
use crate::printable::printable;

#[derive(Default, Serialize)]
struct Keys<'a> {
    problem: &'a str,
    source: Option<&'a str>,
    language: Option<&'a str>,
    verdict: &'a str,
    complete: Option<bool>,
    slowest_seconds: Option<f64>,
    peak_bytes: Option<u64>,
    cases: usize,
    compared: usize,
    seed: u64,
    coverage: BTreeMap<&'a str, usize>,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    minimal: Option<&'a str>,
    shrunk_from: Option<usize>,
    mistake: Option<&'a str>,
    rewarp: Option<&'a str>,
    other_expected: Option<&'a str>,
    stderr: Option<&'a str>,
    location: Option<Value>,
    variables: Option<BTreeMap<&'a str, &'a str>>,
    suspicious: Option<&'a [usize]>,
    difference: Option<Difference>,
    prints: Option<&'a str>,
    warnings: Vec<String>,
    repeat: &'a str,
}

impl Report {
    pub(crate) fn json(&self) -> serde_json::Result<String> {
        let Used { cpu, memory, .. } = self.worst;
        let unseen = self.terms.sources.iter().map(|&source| (source, 0));
        let common = Keys {
            problem: &self.problem,
            source: self.subject.source.as_deref(),
            language: self.subject.language,
            verdict: words::verdict_id(&self.verdict),
            slowest_seconds: (!cpu.is_zero()).then(|| cpu.as_micros() as f64 / 1e6),
            peak_bytes: (memory > 0).then_some(memory),
            cases: self.coverage.total(),
            compared: self.coverage.compared,
            seed: self.subject.seed,
            coverage: unseen.chain(self.coverage.sources.clone()).collect(),
            warnings: self.warnings.iter().map(Warning::text).collect(),
            location: self.location().map(|place| json!({"line": place.line, "text": place.text})),
            repeat: &self.repeat,
            ..Keys::default()
        };
        let text = serde_json::to_string(&match &self.verdict {
            Verdict::Pass(readings) => Keys {
                complete: Some(true),
                rewarp: readings.first().copied().filter(|_| readings.len() == 1),
                warnings: self.terms.pass_note.iter().cloned().chain(common.warnings).collect(),
                ..common
            },
            Verdict::Incomplete(gaps) => Keys {
                complete: Some(false),
                warnings: [words::gaps(gaps), common.warnings].concat(),
                ..common
            },
            Verdict::CompileError(rejection) => {
                Keys { coverage: BTreeMap::new(), stderr: Some(&rejection.message), ..common }
            }
            Verdict::Fail(found) => Keys {
                cases: common.cases + 1,
                compared: common.compared + usize::from(found.answer.is_some()),
                warnings: words::caveats(found).chain(common.warnings).collect(),
                input: Some(&found.input),
                expected: found.expected.as_deref(),
                actual: found.actual.as_deref(),
                minimal: Some(match found.minimality {
                    Minimality::Proven => "proven",
                    Minimality::Local => "local",
                    Minimality::Stalled | Minimality::Unfinished => "unfinished",
                }),
                shrunk_from: Some(found.first_size),
                mistake: found.explanation.mistake.as_ref().map(|mistake| mistake.id),
                rewarp: found.reading,
                other_expected: found.other_expected.as_ref().map(|(_, answer)| answer.as_str()),
                stderr: found.stderr.as_deref(),
                variables: Some(&found.explanation.variables)
                    .filter(|all| !all.is_empty())
                    .map(|all| all.iter().map(|each| (&*each.name, &*each.value)).collect()),
                suspicious: Some(&found.explanation.suspicious.lines[..])
                    .filter(|all| !all.is_empty()),
                difference: found.difference(),
                prints: found.explanation.prints.as_deref(),
                ..common
            },
        })?;
        Ok(text.chars().map(harmless).collect())
    }
}

/// JSON allows some characters raw that would drive a terminal. Their escapes mean the same.
pub(super) fn harmless(letter: char) -> String {
    let text = letter.to_string();
    if printable(&text) == text {
        return text;
    }
    text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect()
}
