//! The cases of one file, and the answers that were pasted along with them.

use super::decode::NOT_UTF_8;
use super::error::clipped;
use super::{Error, Notes, lex, push};

#[derive(Debug)]
pub(crate) struct Cases<T> {
    pub(crate) all: Vec<T>,
    /// Where each starts in the text.
    starts: Vec<usize>,
    pub(crate) given: Vec<Given>,
}

/// An answer that the file gives, or one on each line for as many cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub(crate) text: String,
    pub(crate) line: usize,
    /// Where it stands in the text.
    pub(crate) at: usize,
    /// Whether it stands before its case.
    pub(crate) is_early: bool,
    /// Whether its heading is garbled, so that only its shape says that it is an answer.
    pub(crate) is_guess: bool,
}

impl<T> Cases<T> {
    pub(crate) fn new(all: Vec<T>, given: Vec<Given>) -> Self {
        Self { starts: vec![0; all.len()], all, given }
    }

    pub(crate) fn push(&mut self, start: usize, case: T) -> Result<(), Error> {
        push(&mut self.starts, start)?;
        push(&mut self.all, case)
    }

    /// Notes each given answer that differs from `solve`'s.
    pub(crate) fn check(
        &self,
        notes: &mut Notes,
        solve: impl Fn(&T) -> String,
    ) -> Result<(), Error> {
        for given in &self.given {
            let cases = self.starts.partition_point(|&start| start < given.at);
            let solve = |case: usize| self.all.get(case).map(&solve);
            let length = |text: &str| values(text).count();
            let first = given.text.lines().next().filter(|_| given.is_guess);
            if first.is_some_and(|first| {
                solve(cases.saturating_sub(1)).is_some_and(|ours| {
                    ![length(first), length(&given.text)].contains(&length(&ours))
                })
            }) {
                let message = format!(
                    "line {}: this heading cannot be read, and no answer follows it",
                    given.line
                );
                return Err(Error::new(message).help(NOT_UTF_8));
            }
            given.check(cases + usize::from(given.is_early), notes, solve);
        }
        Ok(())
    }
}

impl Given {
    /// Compares it with the answers to the last of the first `cases` cases.
    pub(crate) fn check(
        &self,
        cases: usize,
        notes: &mut Notes,
        solve: impl Fn(usize) -> Option<String>,
    ) {
        let mut answers: Vec<&str> = self.text.lines().collect();
        if answers.len() > cases {
            answers = vec![&self.text];
        }
        for (case, given) in (cases.saturating_sub(answers.len())..).zip(answers) {
            let Some(ours) = solve(case).filter(|ours| !values(given).eq(values(ours))) else {
                continue;
            };
            let [given, ours] = [given, &ours].map(|text| {
                let shown = clipped(text, 60);
                shown.replace('\n', " ") + if shown.len() < text.len() { "…" } else { "" }
            });
            let (line, number) = (self.line, case + 1);
            notes.push(format!(
                "the answer given at line {line} differs from ours: it has {given} for case \
                 {number}, and ours is {ours}"
            ));
        }
    }
}

/// The first stretch of numbers or verdicts, without a judge's `#1`.
pub(crate) fn values(text: &str) -> impl Iterator<Item = f64> {
    let is_value =
        |character: char| character.is_ascii_alphanumeric() || "#+-.".contains(character);
    let words = text.split(move |character| !is_value(character));
    let values =
        words.filter(|word| !word.is_empty() && !word.starts_with('#')).map(|word| match word {
            "true" | "True" | "TRUE" => Some(1.0),
            "false" | "False" | "FALSE" => Some(0.0),
            _ => word.parse().ok().filter(|_| lex::is_number(word)),
        });
    values.skip_while(Option::is_none).map_while(|value| value)
}
