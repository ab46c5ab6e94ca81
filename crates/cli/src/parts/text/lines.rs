//! An input as lines of tokens.

use std::rc::Rc;

/// A line and a column, from 0.
pub(super) type Place = (usize, usize);

#[derive(Clone)]
pub(super) struct Text {
    pub(super) lines: Vec<Vec<Rc<str>>>,
}

impl Text {
    /// Spaces within a line may be data, so a second one in a row stays, as an empty token.
    pub(super) fn parse(text: &str) -> Self {
        let tokens = |line: &str| line.trim_end().split_terminator(' ').map(Rc::from).collect();
        Self { lines: text.lines().map(tokens).collect() }
    }

    pub(super) fn write(&self) -> String {
        self.lines.iter().map(|line| line.join(" ") + "\n").collect()
    }

    /// Its lines and tokens.
    pub(super) fn size(&self) -> usize {
        self.lines.iter().map(|line| 1 + line.len()).sum()
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(line, tokens)| (0..tokens.len()).map(move |column| (line, column)))
    }

    pub(super) fn token(&self, (line, column): Place) -> Option<&str> {
        Some(self.lines.get(line)?.get(column)?)
    }

    /// `007` is a word.
    pub(super) fn integer(&self, place: Place) -> Option<i64> {
        let token = self.token(place)?;
        let is_padded = token != "0" && token.trim_start_matches('-').starts_with(['0', '+']);
        token.parse().ok().filter(|&value| !is_padded && value != i64::MIN)
    }

    pub(super) fn natural(&self, place: Place) -> Option<usize> {
        self.integer(place).and_then(|value| u32::try_from(value).ok()).map(|value| value as usize)
    }

    pub(super) fn set(&mut self, (line, column): Place, value: impl ToString) {
        self.lines[line][column] = value.to_string().into();
    }

    pub(super) fn with(&self, values: impl IntoIterator<Item = (Place, impl ToString)>) -> Self {
        let mut text = self.clone();
        values.into_iter().for_each(|(place, value)| text.set(place, value));
        text
    }
}
