//! A report as a page.

use super::{Counterexample, Report, Verdict, evidence, words};
use crate::draw::{self, Answers, Brief, Lead, Listing};
use crate::findings::Fault;

/// Texts, each after its name.
type Blocks = Vec<(String, String)>;

impl Report {
    pub(crate) fn page(&self) -> anyhow::Result<String> {
        let found = self.counterexample();
        let listing =
            |(name, text)| Listing { name, text, line: self.location().map(|place| place.line) };
        let (errors, facts) = self.blocks();
        let brief = Brief {
            is_good: self.is_pass(),
            headline: words::headline(self),
            subject: format!(
                "{}, for {}",
                self.source.as_deref().unwrap_or("A command"),
                self.problem
            ),
            explanation: as_sentences(&words::explanation(self)),
            answers: found.map(answers).unwrap_or_default(),
            leads: self.leads(),
            warnings: self.warnings.iter().map(words::warning).collect(),
            errors,
            listing: self.source.clone().zip(self.listing.clone()).map(listing),
            facts,
        };
        draw::brief_page(&brief, found.map(|found| &found.scene))
    }

    /// Where it goes wrong, and what to do about that.
    fn leads(&self) -> Vec<Lead> {
        let line = self.location().map(|place| Lead::Code(place.title(), place.quotation()));
        let diagnosis = self.counterexample().and_then(|found| found.diagnosis);
        let advice = diagnosis.map(words::diagnosis).map(|(title, text)| Lead::Titled(title, text));
        evidence::sentences(self).into_iter().map(Lead::Plain).chain(line).chain(advice).collect()
    }

    /// What the compiler or the runtime said, and then all else that is quoted.
    fn blocks(&self) -> (Blocks, Blocks) {
        let mut quotes: Blocks =
            words::quotes(self).into_iter().map(|quote| (quote.name, quote.text)).collect();
        if matches!(self.verdict, Verdict::CompileError(..)) {
            return (quotes, Vec::new());
        }
        quotes.push(("Repeat".to_owned(), self.repeat.clone()));
        let stderr = self.counterexample().and_then(|found| found.stderr.as_ref());
        quotes.into_iter().partition(|(_, text)| Some(text) == stderr)
    }
}

/// The explanation is written to follow the headline, and here it stands alone.
fn as_sentences(explanation: &str) -> String {
    let text = explanation.trim_start_matches([':', '.', ' ', '\n']).trim_end().replace('\n', " ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The answers to the case that fails.
fn answers(found: &Counterexample) -> Answers {
    let right = |answers: &str| items(answers.lines().nth(found.culprit).unwrap_or_default());
    let expected = right(&found.expected);
    let answer = found.evidence.answer.as_deref().filter(|_| found.fault != Fault::Garbled);
    // What is no answer is not compared with one.
    let difference = answer
        .map(items)
        .filter(|own| *own != expected)
        .map(|own| expected.iter().zip(&own).take_while(|(right, own)| right == own).count());
    let printed = found.actual.as_deref().filter(|text| !text.is_empty());
    let own = match (answer, printed) {
        (Some(answer), _) => items(answer),
        (None, Some(text)) if found.cases == 1 => vec![text.lines().collect::<Vec<_>>().join("⏎")],
        (None, _) => vec!["no answer".to_owned()],
    };
    let mut rows = match (found.reading, &found.other_expected) {
        (Some(reading), Some((other, answers))) => vec![
            (format!("With --rewarp {reading}"), expected),
            (format!("With --rewarp {other}"), right(answers)),
        ],
        _ => vec![("Expected".to_owned(), expected)],
    };
    rows.push(("Your program".to_owned(), own));
    Answers { rows, difference }
}

fn items(answer: &str) -> Vec<String> {
    match answer.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some("") | None => vec![answer.to_owned()],
        Some(list) => list.split(',').map(|item| item.trim().to_owned()).collect(),
    }
}
