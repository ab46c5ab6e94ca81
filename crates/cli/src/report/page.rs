//! A report as a page.

use super::{Counterexample, Report, Verdict, evidence, words};
use crate::draw::{self, Answers, Brief, Listing};

impl Report {
    pub(crate) fn page(&self) -> anyhow::Result<String> {
        let found = self.counterexample();
        let brief =
            Brief {
                is_good: self.is_pass(),
                headline: words::headline(self),
                subject: match &self.source {
                    Some(source) => format!("{source}, for {}", self.problem),
                    None => format!("A command, for {}", self.problem),
                },
                explanation: as_sentences(&words::explanation(self)),
                answers: found.map(answers).unwrap_or_default(),
                leads: self.leads(),
                line: self
                    .location()
                    .map(|place| (evidence::location(self, place), place.text.trim().to_owned())),
                warnings: self.warnings.iter().map(words::warning).collect(),
                listing: self.source.clone().zip(self.listing.clone()).map(|(name, text)| {
                    Listing { name, text, line: self.location().map(|place| place.line) }
                }),
                facts: self.facts(),
            };
        draw::brief_page(&brief, found.map(|found| &found.scene))
    }

    /// Where it goes wrong, and what to do about that.
    fn leads(&self) -> Vec<(String, String)> {
        let said = evidence::sentences(self).into_iter().map(|text| (String::new(), text));
        let mut leads: Vec<_> = said.collect();
        leads.extend(self.counterexample().and_then(|found| found.diagnosis).map(words::diagnosis));
        leads
    }

    fn facts(&self) -> Vec<(String, String)> {
        let quotes = words::quotes(self).into_iter().map(|quote| (quote.name, quote.text));
        let mut facts: Vec<_> = quotes.collect();
        if !matches!(self.verdict, Verdict::CompileError(..)) {
            facts.push(("Repeat".to_owned(), self.repeat.clone()));
        }
        facts
    }
}

/// The explanation is written to follow the headline, and here it stands alone.
fn as_sentences(explanation: &str) -> String {
    let text = explanation.trim_start_matches([':', '.', ' ', '\n']).trim_end().replace('\n', " ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The two answers to the case that fails.
fn answers(found: &Counterexample) -> Answers {
    let items =
        |answer: &str| match answer.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some("") | None => vec![answer.to_owned()],
            Some(list) => list.split(',').map(|item| item.trim().to_owned()).collect(),
        };
    let expected = items(found.expected.lines().nth(found.culprit).unwrap_or_default());
    let printed = found.actual.as_deref().and_then(|actual| actual.lines().last());
    let own = items(found.evidence.answer.as_deref().or(printed).unwrap_or("no answer"));
    let shared = expected.iter().zip(&own).take_while(|(right, own)| right == own).count();
    let difference = (expected != own).then_some(shared);
    Answers {
        rows: vec![("Expected".to_owned(), expected), ("Your program".to_owned(), own)],
        difference,
    }
}
