//! A report as a page.

use super::model::{Counterexample, Report, Standing, Verdict};
use super::warning::Warning;
use super::words;
use crate::draw::{self, Answers, Brief, Lead, Listing};
use crate::judge::Objection;

/// Texts, each after its name.
type Blocks = Vec<(String, String)>;

impl Report {
    pub(crate) fn page(&self) -> anyhow::Result<String> {
        self.edited_page(|_| {})
    }

    pub(super) fn edited_page(&self, edit: impl FnOnce(&mut Brief)) -> anyhow::Result<String> {
        let found = self.counterexample();
        let listing =
            |(name, text)| Listing { name, text, line: self.location().map(|place| place.line) };
        let (errors, facts) = self.blocks();
        let mut brief = Brief {
            is_good: self.standing() == Standing::Passed,
            headline: words::headline(self),
            subject: format!(
                "{}, for {}",
                self.subject.source.as_deref().unwrap_or("A command"),
                self.problem
            ),
            explanation: as_sentences(&words::explanation(self)),
            answers: found.map(answers).unwrap_or_default(),
            leads: self.leads(),
            warnings: self.warnings.iter().map(Warning::text).collect(),
            errors,
            listing: self.subject.source.clone().zip(self.subject.listing.clone()).map(listing),
            facts,
        };
        edit(&mut brief);
        draw::brief_page(&brief, found.and_then(|found| found.explanation.lesson.scene.as_ref()))
    }

    /// Where it goes wrong, and what to do about that.
    fn leads(&self) -> Vec<Lead> {
        let line = self.location().map(|place| Lead::Code(place.title(), place.quotation()));
        let mistake = self.counterexample().and_then(|found| found.explanation.mistake.as_ref());
        let advice = mistake.map(words::mistake).map(|(title, text)| Lead::Titled(title, text));
        words::sentences(self).into_iter().map(Lead::Plain).chain(line).chain(advice).collect()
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
    let names = match (found.reading, &found.other_expected) {
        (Some(reading), Some((other, _))) => {
            [reading, other].map(|name| format!("With --rewarp {name}")).into()
        }
        _ => vec!["Expected".to_owned()],
    };
    let mut rows: Vec<_> =
        names.into_iter().zip(found.right_answers.iter().map(|answer| items(answer))).collect();
    let printed = found.actual.as_deref().filter(|text| !text.is_empty());
    let own = match (&found.answer, printed) {
        (Some(answer), _) => items(answer),
        (None, Some(text)) if found.cases == 1 => vec![text.lines().collect::<Vec<_>>().join("⏎")],
        (None, _) => vec!["no answer".to_owned()],
    };
    // What is no answer is not compared with one.
    let difference = match (&found.objection, rows.first()) {
        (Some(Objection::Token { index, is_sorted: false, .. }), _) => Some(*index),
        (None, Some((_, right))) if found.answer.is_some() && *right != own => {
            Some(right.iter().zip(&own).take_while(|(right, own)| right == own).count())
        }
        _ => None,
    };
    rows.push(("Your program".to_owned(), own));
    Answers { rows, difference }
}

/// Its tokens. Those of a list keep their brackets, so that `[1]` does not look like `1`.
fn items(answer: &str) -> Vec<String> {
    match answer.starts_with('[') {
        true => answer.split(',').map(|item| item.trim().to_owned()).collect(),
        false => answer.split_whitespace().map(str::to_owned).collect(),
    }
}
