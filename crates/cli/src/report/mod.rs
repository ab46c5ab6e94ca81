//! What `check` found, as one value. Its text, its JSON and its page all derive from that.

mod evidence;
mod json;
mod page;
mod picture;
mod place;
mod table;
mod text;
mod words;

use std::time::Duration;

use gridjudge_verify::{Coverage, Minimality};

use crate::draw::Scene;
use crate::findings::{
    Diagnosis, Evidence, Extent, Failure, Fault, Findings, Rejection, Role, Warning,
};
use crate::problems::{Problem, Reading};
use place::Location;
pub(crate) use table::{Row, table};

/// How much of a program's output a report keeps. The longest right answer fits.
const MOST_OUTPUT: usize = 100_000;
const MOST_ERRORS: usize = 8000;
/// More than the rows of a room, which a solution may print to look at.
const MOST_REPEATS: usize = 50;

#[derive(Debug)]
pub(crate) struct Report {
    problem: &'static str,
    /// The solution's file, as it was given.
    source: Option<String>,
    /// Its text.
    listing: Option<String>,
    seed: u64,
    /// The command that repeats the run.
    repeat: String,
    cases: usize,
    coverage: Coverage,
    extent: Extent,
    verdict: Verdict,
    pub(crate) warnings: Vec<Warning>,
}

#[derive(Debug)]
enum Verdict {
    /// With the readings that fit every answer, where the rules have more than one.
    Pass(Vec<Reading>),
    Fail(Box<Counterexample>),
    /// With the compiler's words, and the line that they blame.
    CompileError(String, Option<usize>),
}

#[derive(Debug)]
pub(crate) struct Counterexample {
    pub(crate) input: String,
    pub(crate) expected: String,
    /// The reading that `expected` is under, where that matters.
    reading: Option<Reading>,
    /// The answer under the other reading, where it differs.
    other_expected: Option<(Reading, String)>,
    actual: Option<String>,
    stderr: Option<String>,
    fault: Fault,
    varies: bool,
    time_limit: Duration,
    memory_limit: u64,
    /// How many cases the input holds, and the index of the one that fails.
    cases: usize,
    culprit: usize,
    minimality: Minimality,
    /// What a smaller input has fewer of.
    measure: &'static str,
    diagnosis: Option<Diagnosis>,
    evidence: Evidence,
    /// Those of a board that it has judged wrongly, where boards have conflicts.
    conflicts: Option<Vec<String>>,
    scene: Scene,
}

impl Report {
    pub(crate) fn new<P: Problem>(
        source: Option<String>,
        seed: u64,
        repeat: String,
        findings: Findings<P>,
    ) -> Self {
        let Findings { coverage, cases, readings, failure, extent, warnings, listing } = findings;
        let verdict = match failure {
            Some(failure) => Verdict::Fail(Box::new(Counterexample::new(failure))),
            None => Verdict::Pass(readings.into_iter().filter_map(P::reading).collect()),
        };
        Self {
            problem: P::NAME,
            source,
            listing,
            seed,
            repeat,
            cases,
            coverage,
            extent,
            verdict,
            warnings,
        }
    }

    pub(crate) fn of_compile_error<P: Problem>(
        source: Option<String>,
        seed: u64,
        repeat: String,
        Rejection { message, line, listing }: Rejection,
    ) -> Self {
        let (coverage, verdict) =
            (Coverage::default(), Verdict::CompileError(both_ends(&message), line));
        Self {
            problem: P::NAME,
            source,
            listing: Some(listing),
            seed,
            repeat,
            cases: 0,
            coverage,
            extent: Extent::default(),
            verdict,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn is_pass(&self) -> bool {
        matches!(self.verdict, Verdict::Pass(_))
    }

    /// Whether every case of the core suite passed.
    fn is_complete(&self) -> bool {
        self.extent.core_passed == self.extent.core_cases
    }

    pub(crate) fn counterexample(&self) -> Option<&Counterexample> {
        if let Verdict::Fail(found) = &self.verdict { Some(found) } else { None }
    }

    fn location(&self) -> Option<Location<'_>> {
        let (line, role) = match &self.verdict {
            Verdict::Pass(_) => return None,
            Verdict::CompileError(_, line) => ((*line)?, Role::Refused),
            Verdict::Fail(found) => found.evidence.line?,
        };
        Location::new(self.source.as_ref()?, self.listing.as_ref()?, line, role)
    }
}

impl Counterexample {
    fn new<P: Problem>(failure: Failure<P>) -> Self {
        let scene = picture::scene(&failure);
        let Failure { cases, culprit, fault, time_limit, minimality, diagnosis, .. } = failure;
        let (problem, answers) = &failure.expected[0];
        let other_expected = failure.expected.iter().find_map(|(other, others)| {
            (others != answers).then_some((other.reading()?, P::output(others)))
        });
        let does_reading_matter = other_expected.is_some() || failure.expected.len() == 1;
        let has_answered =
            matches!(fault, Fault::WrongAnswer | Fault::MixesReadings | Fault::Garbled);
        let actual = failure.actual[..failure.actual.floor_char_boundary(MOST_OUTPUT)].trim_end();
        let stderr = failure.stderr.trim_end();
        Self {
            input: P::input(&cases),
            expected: P::output(answers),
            reading: problem.reading().filter(|_| does_reading_matter),
            other_expected,
            actual: (has_answered || !actual.is_empty()).then(|| actual.to_owned()),
            stderr: (!stderr.is_empty()).then(|| both_ends(&without_repeats(stderr))),
            conflicts: P::conflicts(&cases[culprit]).filter(|_| fault == Fault::WrongAnswer),
            fault,
            varies: failure.varies,
            time_limit,
            memory_limit: failure.memory_limit,
            cases: cases.len(),
            culprit,
            minimality,
            measure: P::MEASURE,
            diagnosis,
            scene,
            evidence: Evidence {
                prints: failure.evidence.prints.as_deref().map(both_ends),
                ..failure.evidence
            },
        }
    }
}

/// An endless recursion fills a stack trace with one line.
fn without_repeats(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').collect();
    let runs = lines.chunk_by(PartialEq::eq).map(|run| match run.len() {
        ..=MOST_REPEATS => run.join("\n"),
        count => format!("{}\n[that line {} more times]", run[0], count - 1),
    });
    runs.collect::<Vec<_>>().join("\n")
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
