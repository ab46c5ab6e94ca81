//! What a table keeps of a report. It is small, so a table may have any number of rows.

use std::time::Duration;

use gridjudge_run::digest;
use serde::{Deserialize, Serialize};

use super::model::{Counterexample, Report, Standing, Verdict};
use super::warning::Warning;
use super::words;
use crate::parts::Expectation;
use crate::printable::shortened;

/// The bytes of an input that is kept whole, and the characters that are kept of an answer.
const MAX_INPUT: usize = 2000;
const MAX_ANSWER: usize = 300;

/// Is said of a table that has an unfinished row.
pub(super) const STOPPED: &str =
    "The check was stopped early. Those that passed may still fail on the others' counterexamples.";

/// One file of a table.
#[derive(Debug)]
pub(crate) struct Row {
    /// Its path, as it was given.
    pub(crate) source: String,
    pub(crate) summary: Result<Summary, Unjudged>,
    /// Whether the check was stopped before it was given all the others' counterexamples.
    pub(crate) is_behind: bool,
    /// What its folder in a Kattis package says that it should get.
    pub(crate) expectation: Option<Expectation>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Summary {
    /// As in JSON.
    pub(super) verdict: String,
    pub(super) headline: String,
    /// The id of a known mistake, and the advice for it.
    pub(super) mistake: Option<(String, String)>,
    pub(super) line: Option<usize>,
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// What does not fit in a cell and must not go unsaid, each after its kind.
    pub(super) remarks: Vec<(String, String)>,
    pub(super) repeat: String,
    pub(super) example: Option<Example>,
}

/// A counterexample, with long texts left out or cut.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Example {
    pub(super) input: Option<String>,
    pub(super) input_bytes: usize,
    pub(super) expected: Option<String>,
    pub(super) actual: Option<String>,
    /// Of the whole input and of the tokens of the whole answer.
    pub(super) digest: String,
}

/// Why a file has no report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unjudged {
    /// It is no solution.
    Skipped(String),
    /// It should have been judged.
    Error(String),
    /// Its turn has not come.
    Waiting,
}

impl Row {
    pub(crate) fn standing(&self) -> Option<Standing> {
        Some(match &*self.summary.as_ref().ok()?.verdict {
            "pass" => Standing::Passed,
            "incomplete" => Standing::Incomplete,
            _ => Standing::Failed,
        })
    }

    pub(crate) fn is_solution(&self) -> bool {
        !matches!(self.summary, Err(Unjudged::Skipped(_)))
    }

    /// The name of its folder, and whether its verdict fits that. One that was not judged does not.
    pub(super) fn expected(&self) -> Option<(&'static str, bool)> {
        let expectation = self.expectation.filter(|_| self.is_solution())?;
        let fits = self.summary.as_ref().is_ok_and(|summary| expectation.allows(&summary.verdict));
        Some((expectation.folder, fits))
    }

    /// `report` is the JSON of its report, if it has one.
    pub(crate) fn json(&self, problem: &str, report: Option<&str>) -> String {
        let mut object = match &self.summary {
            Ok(_) => report.unwrap_or("{}").to_owned(),
            Err(unjudged) => unjudged.json(problem, &self.source),
        };
        if let Some((folder, fits)) = self.expected() {
            object.pop();
            object += &format!(r#","expected_verdict":"{folder}","as_expected":{fits}}}"#);
        }
        object
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.is_behind || matches!(self.summary, Err(Unjudged::Waiting))
    }

    pub(crate) fn headline(&self) -> &str {
        match &self.summary {
            Ok(summary) => &summary.headline,
            Err(Unjudged::Skipped(_)) => "Skipped",
            Err(_) => "Not judged",
        }
    }
}

impl Summary {
    pub(crate) fn new(report: &Report) -> Self {
        let found = report.counterexample();
        let mistake = found.and_then(|found| found.explanation.mistake.as_ref());
        let gaps = match &report.verdict {
            Verdict::Incomplete(gaps) => words::gaps(gaps),
            _ => Vec::new(),
        };
        let refusal = found.and_then(|found| found.refused.as_ref()).map(words::refusal);
        let warnings = refusal.into_iter().chain(report.warnings.iter().map(Warning::text));
        let gaps = gaps.into_iter().map(|text| ("incomplete".to_owned(), text));
        Self {
            verdict: words::verdict_id(&report.verdict).to_owned(),
            headline: words::headline(report),
            mistake: mistake.map(|mistake| (mistake.id.to_owned(), words::mistake(mistake).1)),
            line: report.location().map(|place| place.line),
            cpu: report.worst.cpu,
            memory: report.worst.memory,
            remarks: gaps.chain(warnings.map(|text| ("warning".to_owned(), text))).collect(),
            repeat: report.repeat.clone(),
            example: found.map(Example::new),
        }
    }

    /// Its mistake and its line, as far as they are known.
    pub(super) fn cause(&self) -> String {
        let mistake = self.mistake.iter().map(|(id, _)| id.clone());
        mistake.chain(self.line.map(|line| format!("line {line}"))).collect::<Vec<_>>().join(", ")
    }

    /// Of its slowest case.
    pub(super) fn seconds(&self) -> Option<String> {
        (!self.cpu.is_zero()).then(|| format!("{:.3}", self.cpu.as_secs_f64()))
    }

    pub(super) fn mebibytes(&self) -> Option<u64> {
        (self.memory > 0).then(|| self.memory.div_ceil(1 << 20))
    }
}

impl Example {
    fn new(Counterexample { input, expected, actual, .. }: &Counterexample) -> Self {
        let cut = |text: &String| shortened(text, MAX_ANSWER);
        let tokens: Vec<_> = actual.iter().flat_map(|text| text.split_whitespace()).collect();
        Self {
            input: (input.len() <= MAX_INPUT).then(|| input.trim_end().to_owned()),
            input_bytes: input.len(),
            expected: expected.as_ref().map(cut),
            actual: actual.as_ref().map(cut),
            digest: digest(format!("{input}\0{}", tokens.join(" ")).as_bytes()),
        }
    }
}

impl Unjudged {
    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::Skipped(reason) | Self::Error(reason) => reason,
            Self::Waiting => "the check was stopped before it was done",
        }
    }

    /// What stands for its report in JSON.
    fn json(&self, problem: &str, source: &str) -> String {
        let (verdict, key) = match self {
            Self::Skipped(_) => ("skipped", "reason"),
            _ => ("error", "error"),
        };
        let keys = serde_json::json!(
            {"problem": problem, "source": source, "verdict": verdict, key: self.reason()}
        );
        keys.to_string().chars().map(super::json::harmless).collect()
    }
}
