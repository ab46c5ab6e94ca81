//! The cases of one file, and the answers that were pasted along with them.

use super::error::{Error, Notes, clipped};
use super::limits::push;
use super::words::{is_among, is_number};

pub(crate) struct Cases<T> {
    pub(crate) all: Vec<T>,
    /// The index of each one's first row.
    starts: Vec<usize>,
    pub(crate) answers: Answers,
}

/// The answers that a file gives. Their places count the rows or boards before them.
#[derive(Clone, Default)]
pub(crate) struct Answers {
    series: Vec<Series>,
    /// Whether the file starts with an answer, and so gives each before its case.
    are_early: bool,
}

/// Answers in a row, for as many cases in a row.
#[derive(Clone)]
struct Series {
    texts: Vec<String>,
    line: usize,
    place: usize,
}

impl<T> Cases<T> {
    pub(crate) fn new(all: Vec<T>, answers: Answers) -> Self {
        Self { starts: vec![0; all.len()], all, answers }
    }

    pub(crate) fn push(&mut self, start: usize, case: T) -> Result<(), Error> {
        push(&mut self.starts, start)?;
        push(&mut self.all, case)
    }

    /// Notes each given answer that differs from `solve`'s.
    pub(crate) fn check(&self, notes: &mut Notes, solve: impl Fn(&T) -> String) {
        for series in &self.answers.series {
            let cases = self.starts.partition_point(|&start| start < series.place);
            series.check(cases, notes, &|case| self.all.get(case).map(&solve));
        }
    }
}

impl Answers {
    /// An answer that is not the first under its heading continues a series.
    pub(crate) fn add(&mut self, text: &str, line: usize, place: usize, is_first: bool) {
        self.are_early |= place == 0;
        let place = place + usize::from(self.are_early);
        match self.series.last_mut().filter(|last| !is_first && last.place == place) {
            Some(series) => series.texts.push(text.to_owned()),
            None => self.series.push(Series { texts: vec![text.to_owned()], line, place }),
        }
    }

    /// For a stream: checks and forgets the answers to the first `place` boards.
    pub(crate) fn check(&mut self, place: usize, notes: &mut Notes, solve: Solve<'_>) {
        for series in self.series.extract_if(.., |series| series.place <= place) {
            series.check(series.place, notes, solve);
        }
    }
}

/// Our answer to a case, by its index.
type Solve<'a> = &'a dyn Fn(usize) -> Option<String>;

impl Series {
    fn check(&self, cases: usize, notes: &mut Notes, solve: Solve<'_>) {
        for (case, given) in (cases.saturating_sub(self.texts.len())..).zip(&self.texts) {
            if let Some(ours) = solve(case).filter(|ours| !values(given).eq(values(ours))) {
                let (line, number) = (self.line, case + 1);
                let [given, ours] = [given, &ours].map(|text| shortened(text));
                notes.push(format!(
                    "the answer given at line {line} differs from ours: it has {given} for case \
                     {number}, and ours is {ours}"
                ));
            }
        }
    }
}

/// The truth value that a word stands for.
pub(crate) fn verdict(word: &str) -> Option<bool> {
    let word = word.trim_matches(['`', '"', '.', ' ', '\t']);
    let is_true = is_among(word, "true valid yes");
    (is_true || is_among(word, "false invalid no")).then_some(is_true)
}

fn shortened(text: &str) -> String {
    clipped(text, 60).replace('\n', " ") + if text.len() > 60 { "…" } else { "" }
}

/// The first stretch of numbers or verdicts, without a judge's `#1`.
fn values(text: &str) -> impl Iterator<Item = f64> {
    let words = text.split(|next: char| !next.is_ascii_alphanumeric() && !"#+-.".contains(next));
    let values = words.filter(|word| !word.is_empty() && !word.starts_with('#')).map(|word| {
        verdict(word).map(f64::from).or_else(|| word.parse().ok().filter(|_| is_number(word)))
    });
    values.skip_while(Option::is_none).map_while(|value| value)
}
