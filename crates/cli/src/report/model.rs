//! The facts of one report.

use std::path::PathBuf;
use std::time::Duration;

use gridjudge_run::{Refusal, Site, Used};

use super::place::Location;
use super::warning::Warning;
use super::{error, figures};
use crate::definition::{Definition, Terms};
use crate::explain::{Difference, Examined, Explanation, Role, Suspicious};
use crate::judge::{Case, Coverage, Failure, Fault, Gaps, Minimality, Objection};

/// How much of a program's output a report keeps.
const MAX_OUTPUT: usize = 100_000;
const MAX_ERRORS: usize = 8000;
/// More than the rows of a grid, which a solution may print to look at.
const MAX_REPEATS: usize = 50;
/// A shorter limit may stop a program that is only slow, however trivial its input.
const MIN_ENDLESS: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Report {
    pub(super) problem: String,
    pub(super) terms: Terms,
    pub(super) subject: Subject,
    pub(super) coverage: Coverage,
    pub(super) worst: Used,
    pub(super) verdict: Verdict,
    /// The command that repeats the run.
    pub(crate) repeat: String,
    pub(crate) warnings: Vec<Warning>,
}

/// What was checked. A command has no source, text or language.
#[derive(Debug, Default)]
pub(crate) struct Subject {
    /// The solution's file, as it was given.
    pub(crate) source: Option<String>,
    pub(crate) listing: Option<String>,
    pub(crate) language: Option<&'static str>,
    /// The language, if the file could have been run in another dialect of it.
    pub(crate) dialect: Option<&'static str>,
    pub(crate) seed: u64,
}

/// A source that does not compile.
#[derive(Debug)]
pub(crate) struct Rejection {
    /// The compiler's words.
    pub(crate) message: String,
    pub(crate) line: Option<usize>,
}

/// In the order in which one file's standing decides the exit status of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Passed,
    Incomplete,
    Failed,
}

#[derive(Debug)]
pub(super) enum Verdict {
    /// With the readings that fit every answer, where the rules have more than one.
    Pass(Vec<&'static str>),
    Incomplete(Gaps),
    Fail(Box<Counterexample>),
    CompileError(Rejection),
}

#[derive(Debug)]
pub(crate) struct Counterexample {
    pub(crate) input: String,
    /// None where the input is beyond the oracle.
    pub(crate) expected: Option<String>,
    /// The file that holds an input too long to show.
    pub(crate) saved: Option<PathBuf>,
    /// The reading that `expected` is under, where that matters.
    pub(super) reading: Option<&'static str>,
    /// The answer under the other reading, where it differs.
    pub(super) other_expected: Option<(&'static str, String)>,
    pub(super) actual: Option<String>,
    /// The right answers to the failing case under those readings, and the solution's own.
    pub(super) right_answers: Vec<String>,
    pub(super) answer: Option<String>,
    pub(super) objection: Option<Objection>,
    pub(super) stderr: Option<String>,
    /// The error that its stderr names, if it stopped with one.
    pub(super) error: Option<String>,
    pub(super) refused: Option<Refusal>,
    pub(super) fault: Fault,
    pub(super) varies: bool,
    pub(super) time_limit: Duration,
    pub(super) memory_limit: u64,
    pub(super) output_limit: u64,
    /// Whether its problem asks for a function.
    pub(super) is_function: bool,
    /// How many cases the input holds, and the index of the one that fails.
    pub(super) cases: usize,
    pub(super) culprit: Option<usize>,
    pub(super) minimality: Minimality,
    /// The size of the failure that was found first.
    pub(super) first_size: usize,
    /// The sizes of the failing case, and how it was made.
    pub(super) sizes: String,
    pub(super) shape: Option<String>,
    /// Whether no solution can have much to do on it.
    pub(super) is_trivial: bool,
    pub(super) sketch: Option<String>,
    /// For a timeout, the sizes of smaller cases with its times on them.
    pub(super) times: Vec<(String, Duration)>,
    pub(super) explanation: Explanation,
}

impl Report {
    pub(crate) fn new(definition: &Definition, subject: Subject, examined: Examined) -> Self {
        let Examined { findings, failure } = examined;
        let names = &definition.terms.readings;
        let mut warnings = Vec::new();
        let verdict = match failure {
            Some((failure, explanation)) => {
                Verdict::Fail(Box::new(Counterexample::new(definition, failure, explanation)))
            }
            None if !findings.gaps.is_empty() => Verdict::Incomplete(findings.gaps),
            None => {
                warnings.extend(findings.too_heavy.map(Warning::TooHeavy));
                warnings.extend(findings.has_stalled.then_some(Warning::Stalled));
                let is_refused = findings.starts_blank && definition.site == Site::Baekjoon;
                warnings.extend(is_refused.then_some(Warning::StartsBlank));
                Verdict::Pass(
                    findings.readings.iter().filter_map(|&at| names.get(at).copied()).collect(),
                )
            }
        };
        let (coverage, worst) = (findings.coverage, findings.worst);
        Self { coverage, worst, warnings, ..Self::of(definition, subject, verdict) }
    }

    pub(crate) fn rejected(
        definition: &Definition,
        subject: Subject,
        rejection: Rejection,
    ) -> Self {
        let message = both_ends(&rejection.message);
        Self::of(definition, subject, Verdict::CompileError(Rejection { message, ..rejection }))
    }

    fn of(definition: &Definition, subject: Subject, verdict: Verdict) -> Self {
        Self {
            problem: definition.name.clone(),
            terms: definition.terms.clone(),
            subject,
            coverage: Coverage::default(),
            worst: Used::default(),
            verdict,
            repeat: String::new(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        match self.verdict {
            Verdict::Pass(_) => Standing::Passed,
            Verdict::Incomplete(_) => Standing::Incomplete,
            Verdict::Fail(_) | Verdict::CompileError(_) => Standing::Failed,
        }
    }

    pub(crate) fn counterexample(&self) -> Option<&Counterexample> {
        if let Verdict::Fail(found) = &self.verdict { Some(found) } else { None }
    }

    pub(crate) fn counterexample_mut(&mut self) -> Option<&mut Counterexample> {
        if let Verdict::Fail(found) = &mut self.verdict { Some(found) } else { None }
    }

    /// A title, and the suspicious lines, unless they would only repeat its location.
    pub(super) fn suspicious(&self) -> Option<(String, Vec<(usize, String)>)> {
        let (suspicious, listing) =
            (&self.counterexample()?.explanation.suspicious, self.subject.listing.as_ref()?);
        let Suspicious { lines, passed_when_edited } = suspicious;
        let quoted = (1..).zip(listing.lines()).filter(|(line, _)| lines.contains(line));
        let quoted = quoted.map(|(line, text)| (line, text.trim().to_owned())).collect();
        let location = self.location().map(|place| place.line);
        let is_news =
            passed_when_edited.is_some() || lines.iter().any(|&line| Some(line) != location);
        is_news.then(|| (suspicious_title(suspicious), quoted))
    }

    pub(super) fn location(&self) -> Option<Location<'_>> {
        let (line, role) = match &self.verdict {
            Verdict::Pass(_) | Verdict::Incomplete(_) => return None,
            Verdict::CompileError(rejection) => (rejection.line?, Role::Refused),
            Verdict::Fail(found) => found.explanation.line.or(found.explanation.lesson.line)?,
        };
        Location::new(self.subject.source.as_ref()?, self.subject.listing.as_ref()?, line, role)
    }
}

impl Counterexample {
    fn new(definition: &Definition, failure: Failure, mut explanation: Explanation) -> Self {
        let Definition { domain, protocol, terms, .. } = definition;
        let (followed, shown) = (explanation.reading, failure.shown());
        let expected = failure.expected[followed].as_ref();
        let other = (failure.expected.iter().enumerate()).find_map(|(at, other)| {
            Some((at, other.as_ref().filter(|other| Some(*other) != expected)?))
        });
        let does_reading_matter = other.is_some() || failure.expected.len() == 1;
        let has_answered =
            matches!(failure.fault, Fault::WrongAnswer | Fault::MixesReadings | Fault::Malformed);
        let actual = failure.output[..failure.output.floor_char_boundary(MAX_OUTPUT)].trim_end();
        let stderr = failure.stderr.trim_end();
        let sizes = |case: &Case| figures::sizes(&domain.sizes(case));
        explanation.prints = explanation.prints.as_deref().map(both_ends);
        Self {
            input: protocol.input(&failure.cases),
            expected: expected.map(|answers| protocol.output(answers).trim_end().to_owned()),
            saved: None,
            reading: terms.readings.get(followed).copied().filter(|_| does_reading_matter),
            other_expected: other
                .map(|(at, answers)| (terms.readings[at], protocol.output(answers))),
            actual: (has_answered || !actual.is_empty()).then(|| actual.to_owned()),
            right_answers: (expected.into_iter().chain(other.map(|(_, answers)| answers)))
                .map(|answers| answers[shown].clone())
                .collect(),
            answer: failure.answer().map(str::to_owned),
            stderr: (!stderr.is_empty()).then(|| both_ends(&without_repeats(stderr))),
            varies: failure.varies,
            time_limit: failure.time_limit,
            memory_limit: failure.memory_limit,
            output_limit: protocol.max_output(),
            is_function: definition.signature.is_some(),
            cases: failure.cases.len(),
            culprit: failure.culprit,
            minimality: failure.minimality,
            first_size: failure.first_size,
            sizes: sizes(failure.case()),
            shape: domain.shape(failure.case()),
            is_trivial: failure.fault == Fault::Timeout
                && failure.time_limit >= MIN_ENDLESS
                && failure.cases.iter().all(|case| domain.is_tiny(case)),
            error: error::error_in(stderr),
            sketch: domain.sketch(failure.case()),
            times: failure.times.iter().map(|(case, time)| (sizes(case), *time)).collect(),
            explanation,
            objection: failure.objection,
            refused: failure.refused,
            fault: failure.fault,
        }
    }

    /// Whether its input is too long to be read in a report.
    pub(crate) fn is_long(&self) -> bool {
        self.input.len() > 20_000
            || (self.explanation.lesson.scene.is_none() && self.input.len() > 2000)
    }

    pub(super) fn difference(&self) -> Option<Difference> {
        match self.objection.clone() {
            Some(Objection::Token { index, expected, actual, .. }) => {
                Some(Difference { index, expected: expected.into(), actual: actual.into() })
            }
            _ => self.explanation.lesson.difference.clone(),
        }
    }
}

fn suspicious_title(Suspicious { lines, passed_when_edited }: &Suspicious) -> String {
    let (title, place) = match lines.len() {
        1 => ("Suspicious line", "it"),
        _ => ("Suspicious lines", "any one"),
    };
    match passed_when_edited {
        Some(count) => {
            format!(
                "{title}. With a small change to {place}, this input and {} more pass",
                count - 1
            )
        }
        None => format!("{title}, where failing and passing inputs differ most (a guess)"),
    }
}

/// An endless recursion fills a stack trace with one line.
fn without_repeats(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').collect();
    let runs = lines.chunk_by(PartialEq::eq).map(|run| match run.len() {
        ..=MAX_REPEATS => run.join("\n"),
        count => format!("{}\n[that line {} more times]", run[0], count - 1),
    });
    runs.collect::<Vec<_>>().join("\n")
}

/// Java names the error on its first line, and Python on its last.
fn both_ends(text: &str) -> String {
    if text.len() <= MAX_ERRORS {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(MAX_ERRORS / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - MAX_ERRORS / 2)..];
    format!("{head}\n…\n{tail}")
}
