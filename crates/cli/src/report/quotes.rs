//! The texts that a report shows as they are.

use std::ops::Range;

use super::figures::number;
use super::model::{Counterexample, Report, Verdict};
use super::{tokens, words};
use crate::explain::Role;
use crate::judge::Objection;

/// An input is worth seeing whole. Much output would push it off the screen.
const MAX_INPUT_LINES: usize = 54;
const MAX_LINES: usize = 14;

pub(super) struct Quote {
    pub(super) name: String,
    pub(super) text: String,
    /// The bytes to point at.
    pub(super) mark: Option<Range<usize>>,
    pub(super) max_lines: usize,
    /// How to see all of it, if it is shortened.
    pub(super) hint: &'static str,
}

impl Quote {
    pub(super) fn new(name: &str, text: &str) -> Self {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end() };
        let (name, text) = (name.to_owned(), text.to_owned());
        Self { name, text, mark: None, max_lines: MAX_LINES, hint: "; --verbose shows more" }
    }
}

/// The input and both answers, or what the compiler says.
pub(super) fn main(report: &Report) -> Vec<Quote> {
    let found = match &report.verdict {
        Verdict::Pass(_) | Verdict::Incomplete(_) => return Vec::new(),
        Verdict::CompileError(rejection) => {
            let quote = Quote::new("The compiler says", &rejection.message);
            return vec![Quote { max_lines: 2 * MAX_LINES, ..quote }];
        }
        Verdict::Fail(found) => found,
    };
    let whole = |name, text: &str| Quote { max_lines: MAX_INPUT_LINES, ..Quote::new(name, text) };
    let input = if found.is_long() { &outline(found) } else { &found.input };
    let mut quotes = vec![Quote { hint: "; --out DIR saves them all", ..whole("Input", input) }];
    quotes.extend(found.sketch.as_ref().map(|sketch| whole("The input, drawn", sketch)));
    let [right, own] = tokens::marks(found);
    match (&found.expected, found.reading, &found.other_expected) {
        (Some(expected), Some(reading), Some((other, other_expected))) => quotes.extend([
            Quote::new(&format!("Expected with --rewarp {reading}"), expected),
            Quote::new(&format!("Expected with --rewarp {other}"), other_expected),
        ]),
        (Some(expected), ..) if matches!(found.objection, Some(Objection::Checker(_))) => {
            quotes.push(Quote::new("One right answer", expected));
        }
        (Some(expected), ..) => {
            quotes.push(Quote { mark: right, ..Quote::new("Expected", expected) });
        }
        (None, ..) => {}
    }
    let actual = found.actual.as_ref();
    quotes.extend(actual.map(|actual| Quote { mark: own, ..Quote::new("Actual", actual) }));
    if let Some(Objection::Checker(words)) = &found.objection {
        quotes.push(Quote::new("The checker says", words));
    }
    quotes.extend(times(found));
    quotes
}

/// What it wrote beside its answer.
pub(super) fn output(found: &Counterexample) -> Vec<Quote> {
    let texts =
        [("Your program printed", &found.explanation.prints), ("Error output", &found.stderr)];
    texts.into_iter().filter_map(|(name, text)| Some(Quote::new(name, text.as_ref()?))).collect()
}

/// Its times at growing sizes, up to where the limit is crossed.
fn times(found: &Counterexample) -> Option<Quote> {
    let row = |time: String, sizes: &str| format!("{time:>12}  at {sizes}\n");
    let rows = found.times.iter();
    let rows = rows.map(|(sizes, time)| row(format!("{:.2} s", time.as_secs_f64()), sizes));
    let last = row(format!("over {}", words::seconds(found.time_limit)), &found.sizes);
    let text: String = rows.chain([last]).collect();
    (!found.times.is_empty()).then(|| Quote::new("Your program's times", &text))
}

/// Stands for an input that is too long to read.
fn outline(found: &Counterexample) -> String {
    let place = match &found.saved {
        Some(path) => format!("saved as {}", path.display()),
        None => "--out DIR saves it".to_owned(),
    };
    let (shape, bytes) = (found.shape.clone(), format!("{} bytes", number(found.input.len())));
    let parts = [found.sizes.clone(), shape.unwrap_or_default(), bytes, place];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
}

impl Report {
    /// The values at its location.
    pub(super) fn variables(&self) -> Option<Quote> {
        let explanation = &self.counterexample()?.explanation;
        let lines: Vec<_> = explanation.variables.iter().map(words::variable).collect();
        let name = match explanation.line {
            _ if explanation.repeats => {
                "All that the loop reads comes back to the same values, so it cannot end"
            }
            Some((_, Role::Looping { .. })) => "Its values, in the rounds that were watched",
            _ => "Values there",
        };
        (!lines.is_empty()).then(|| Quote::new(name, &lines.join("\n")))
    }

    /// What to bear in mind about a failure.
    pub(super) fn notes(&self) -> Vec<String> {
        let note = self.terms.failure_note.clone().filter(|_| self.counterexample().is_some());
        note.into_iter().chain(words::dialect(self)).collect()
    }
}
