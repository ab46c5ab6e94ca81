//! A report as a page.

use super::model::{Counterexample, Report, Standing, Verdict};
use super::quotes::{self, Quote};
use super::warning::Warning;
use super::{advice, tokens, words};
use crate::draw::{self, Answers, Brief, Lead, Listing};
use crate::judge::{Fault, Objection};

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
            explanation: words::capitalised(&words::summary(self).join(" ")),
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
        let found = self.counterexample();
        let mut leads =
            Vec::from_iter(found.into_iter().flat_map(words::findings).map(Lead::Plain));
        leads.extend(self.location().map(|place| Lead::Code(place.title(), place.quotation())));
        leads.extend(self.variables().map(|quote| Lead::Titled(quote.name + ":", quote.text)));
        leads.extend(self.suspicious().map(|(title, lines)| Lead::Code(title, lines)));
        let mistake = found.and_then(|found| found.explanation.mistake.as_ref());
        leads.extend(mistake.map(words::mistake).map(|(title, text)| Lead::Titled(title, text)));
        leads.extend(advice::next_step(self).map(|step| Lead::Plain(format!("Next: {step}"))));
        leads.extend(self.terms.failure_note.clone().filter(|_| found.is_some()).map(Lead::Plain));
        leads
    }

    /// What the compiler or the solution said, and then all else that is quoted.
    fn blocks(&self) -> (Blocks, Blocks) {
        let blocks = |quotes: Vec<Quote>| quotes.into_iter().map(|it| (it.name, it.text)).collect();
        let mut facts: Blocks = blocks(quotes::main(self));
        if matches!(self.verdict, Verdict::CompileError(..)) {
            return (facts, Vec::new());
        }
        let repeat = [Some(self.repeat.clone()), words::dialect(self)].into_iter().flatten();
        facts.push(("Repeat".to_owned(), repeat.collect::<Vec<_>>().join("\n\n")));
        (blocks(self.counterexample().map(quotes::output).unwrap_or_default()), facts)
    }
}

/// The answers to the case that fails, or to all where no one case is wrong.
fn answers(found: &Counterexample) -> Answers {
    let names = match (found.reading, &found.other_expected) {
        (Some(reading), Some((other, _))) => {
            [reading, other].map(|name| format!("With --rewarp {name}")).into()
        }
        _ if matches!(found.objection, Some(Objection::Checker(_))) => {
            vec!["One right answer".to_owned()]
        }
        _ => vec!["Expected".to_owned()],
    };
    let own_name = "Your program".to_owned();
    if found.fault == Fault::MixesReadings {
        let other = found.other_expected.as_ref().map(|(_, text)| text);
        let texts = [found.expected.as_ref(), other, found.actual.as_ref()].into_iter().flatten();
        let lists = texts.map(|text| text.lines().map(str::to_owned).collect());
        let rows = names.into_iter().chain([own_name]).zip(lists).collect();
        return Answers { rows, difference: None };
    }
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
            let unequal = right.iter().zip(&own).position(|(right, own)| right != own);
            let index = found.difference().filter(|_| right.len() > 1).map(|it| it.index);
            index.or(unequal)
        }
        _ => None,
    };
    rows.push((own_name, own));
    Answers { rows, difference }
}

/// Its tokens. Those of a list keep their brackets, so that `[1]` does not look like `1`.
fn items(answer: &str) -> Vec<String> {
    let starts = tokens::tokens(answer).into_iter().skip(1);
    let starts = starts.map(|token| answer[..token.start].trim_end_matches('[').len());
    let edges: Vec<_> = [0].into_iter().chain(starts).chain([answer.len()]).collect();
    edges.windows(2).map(|edge| answer[edge[0]..edge[1]].trim().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn items_lose_no_character_of_an_answer() {
        for (answer, items) in [
            ("[1]", &["[1]"][..]),
            ("[]", &["[]"]),
            ("[[1,2],[],[3]]", &["[[1,", "2],[],", "[3]]"]),
            (r#"["a, b","c"]"#, &[r#"["a, b","#, r#""c"]"#]),
            ("1 2\n3\n", &["1", "2", "3"]),
        ] {
            assert_eq!(super::items(answer), items);
        }
    }
}
