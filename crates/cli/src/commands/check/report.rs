//! What `check` found. The fields that are not skipped are the keys of `--json`, and are API.

use std::collections::BTreeMap;

use gridjudge_verify::engine::Mistake;
use gridjudge_verify::{Coverage, Source};
use serde::Serialize;

use crate::draw::{Scene, Staged};
use crate::run::{Failure, Findings, Format, Options, Outcome};

/// How much of a program's output a report keeps. The longest right answer fits.
const MOST_OUTPUT: usize = 100_000;
const MOST_ERRORS: usize = 8000;

#[derive(Debug, Default, Serialize)]
pub(super) struct Report {
    pub(super) problem: &'static str,
    pub(super) verdict: &'static str,
    pub(super) cases: usize,
    pub(super) seed: u64,
    /// The generated cases that passed, by source.
    coverage: BTreeMap<&'static str, usize>,
    pub(super) input: Option<String>,
    pub(super) expected: Option<String>,
    pub(super) actual: Option<String>,
    pub(super) minimal: Option<String>,
    mistake: Option<&'static str>,
    /// The reading of W7 that a pass followed, or that `expected` is under.
    pub(super) rewarp: Option<&'static str>,
    /// The answer under the other reading, where it differs.
    pub(super) other_expected: Option<String>,
    pub(super) stderr: Option<String>,
    pub(super) warnings: Vec<String>,
    pub(super) repeat: String,

    #[serde(skip)]
    pub(super) covered: Coverage,
    /// What went wrong, in a sentence.
    #[serde(skip)]
    pub(super) cause: String,
    #[serde(skip)]
    pub(super) diagnosis: Option<&'static Mistake>,
    #[serde(skip)]
    pub(super) scene: Option<Scene>,
}

impl Report {
    pub(super) fn of_compile_error(problem: &'static str, seed: u64, message: &str) -> Self {
        let stderr = Some(both_ends(message));
        Self { problem, verdict: "compile-error", seed, stderr, ..Self::default() }
    }

    pub(super) fn new<P: Format + Staged>(options: &Options<P>, findings: Findings<P>) -> Self {
        let Findings { coverage, cases, readings, failure, warnings } = findings;
        let mut report = Self {
            problem: P::NAME,
            verdict: "pass",
            cases,
            seed: options.seed,
            coverage: Source::ALL.map(|source| (source.name(), coverage.count(source))).into(),
            rewarp: if let [only] = readings[..] { only.reading() } else { None },
            warnings,
            covered: coverage,
            ..Self::default()
        };
        if let Some(failure) = failure {
            // The reading that the solution seems to follow is the fairest to show.
            let shown = failure
                .mistake
                .filter(|(it, _)| !it.rule.id().is_empty())
                .map(|(_, reading)| reading);
            let shown = shown.or(readings.first().copied()).and_then(Format::reading);
            let index = options.readings.iter().position(|it| it.reading() == shown).unwrap_or(0);
            report.describe(options, &failure, index);
        }
        report
    }

    pub(super) fn is_pass(&self) -> bool {
        self.verdict == "pass"
    }

    fn describe<P: Format + Staged>(
        &mut self,
        options: &Options<P>,
        failure: &Failure<P>,
        reading: usize,
    ) {
        let Failure { cases, outcome, actual, stderr, .. } = failure;
        let limit = options.time_limit.map_or(1.0, |limit| limit.as_secs_f64());
        (self.verdict, self.cause) = match outcome {
            Outcome::Crash(how) => ("crash", how.clone()),
            Outcome::Timeout | Outcome::Slow => {
                ("timeout", format!("it ran for more than {limit} s"))
            }
            Outcome::MemoryLimit => ("memory-limit", "it ran out of memory".to_owned()),
            Outcome::OutputLimit => ("output-limit", "it printed more than 8 MiB".to_owned()),
            Outcome::Garbled => {
                ("wrong-answer", "its output is not in the judge's format".to_owned())
            }
            Outcome::Answer(_) if failure.mixes_readings => (
                "wrong-answer",
                "it follows one reading of W7 on one board, and the other on another".to_owned(),
            ),
            Outcome::Answer(_) => ("wrong-answer", String::new()),
        };
        if cases.len() > 1 && !failure.mixes_readings {
            let together = format!(
                "case {} fails when these {} share a process",
                failure.culprit + 1,
                cases.len()
            );
            self.cause = if self.cause.is_empty() {
                together
            } else {
                format!("{together}: {}", self.cause)
            };
        }

        let expected = &failure.expected[reading];
        self.input = Some(P::input(cases));
        self.expected = Some(P::output(expected));
        self.other_expected =
            failure.expected.iter().find(|it| *it != expected).map(|it| P::output(it));
        self.rewarp = options.readings[reading]
            .reading()
            .filter(|_| self.other_expected.is_some() || options.readings.len() == 1);
        let actual = actual[..actual.floor_char_boundary(MOST_OUTPUT)].trim_end();
        self.actual =
            (self.verdict == "wrong-answer" || !actual.is_empty()).then(|| actual.to_owned());
        let stderr = stderr.trim_end();
        self.stderr =
            (self.verdict != "wrong-answer" && !stderr.is_empty()).then(|| both_ends(stderr));
        self.minimal = Some(failure.minimality.to_string());

        self.diagnosis = failure.mistake.map(|(mistake, _)| mistake);
        self.mistake = self.diagnosis.map(|mistake| mistake.id);
        let (problem, case) = (options.readings[reading], &cases[failure.culprit]);
        self.scene = Some(match self.diagnosis.filter(|mistake| !mistake.rule.id().is_empty()) {
            Some(mistake) => problem.scene_with(mistake.id, case),
            None => problem.scene(case),
        });
    }
}

/// Java names the error on its first line, and Python on its last.
fn both_ends(text: &str) -> String {
    if text.len() <= MOST_ERRORS {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(MOST_ERRORS / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - MOST_ERRORS / 2)..];
    format!("{head}\n…\n{tail}")
}
