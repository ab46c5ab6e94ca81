//! Compares the verdicts that a file gives with ours, in constant memory.

use std::collections::VecDeque;

use crate::read::cases::Given;
use crate::read::heading::{Heading, heading};
use crate::read::{Notes, lex};

/// How many answers in a row can be compared.
const MOST_RECENT: usize = 1000;

#[derive(Default)]
pub(super) struct Answers {
    pub(super) boards: usize,
    recent: VecDeque<bool>,
    /// The latest answer, and how many boards it follows.
    given: Option<(Given, usize)>,
    /// Whether the file starts with an answer, and so gives each before its board.
    are_early: bool,
}

impl Answers {
    pub(super) fn add(&mut self, verdicts: &[bool], notes: &mut Notes) {
        self.settle(notes);
        self.boards += verdicts.len();
        self.recent.extend(&verdicts[verdicts.len().saturating_sub(MOST_RECENT)..]);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
    }

    /// Whether a line is a verdict: `1` and `0` are, under an answer's heading.
    pub(super) fn is_verdict(&self, line: &str) -> bool {
        let word = line.trim_matches([' ', '\t', '`', '"']);
        ["true", "false"].iter().any(|verdict| word.eq_ignore_ascii_case(verdict))
            || (matches!(word, "0" | "1") && self.given.is_some())
    }

    /// Takes text that is or announces an answer, and says whether it did.
    pub(super) fn take(&mut self, text: &str, line: usize, notes: &mut Notes) -> bool {
        // Garbled words may announce one too.
        let guess = || {
            let value = text[lex::label(text)..].trim();
            let value = if self.is_verdict(value) { value } else { "" };
            (lex::is_garbled(text) && !text.contains(|digit: char| digit.is_ascii_digit()))
                .then_some(Heading::Answer(value))
        };
        if let Some(Heading::Answer(value)) = heading(text).or_else(guess) {
            let word = value.split([' ', ',', '.']).next().unwrap_or_default().to_lowercase();
            let word = match word.as_str() {
                "valid" | "yes" => "true",
                "invalid" | "no" => "false",
                word => word,
            };
            self.are_early |= self.boards == 0 && self.is_verdict(word);
            self.start(line, self.are_early, notes);
            self.extend(word);
            return true;
        }
        let is_verdict = self.is_verdict(text);
        if is_verdict
            && self.given.as_ref().is_none_or(|(given, _)| given.text.len() > 6 * MOST_RECENT)
        {
            self.start(line, false, notes);
        }
        self.extend(text);
        is_verdict
    }

    /// Takes a verdict that ends the line of its board. A digit there may be anything.
    pub(super) fn take_beside(&mut self, rest: &str, line: usize, notes: &mut Notes) {
        let last =
            rest.split(|letter: char| !letter.is_alphanumeric()).rfind(|word| !word.is_empty());
        if let Some(word) = last.filter(|word| word.len() > 1 && self.is_verdict(word)) {
            self.start(line, false, notes);
            self.extend(word);
        }
    }

    pub(super) fn start(&mut self, line: usize, is_early: bool, notes: &mut Notes) {
        self.settle(notes);
        self.given =
            Some((Given { line, ..Given::default() }, self.boards + usize::from(is_early)));
    }

    pub(super) fn extend(&mut self, word: &str) {
        if self.is_verdict(word)
            && let Some((given, _)) = &mut self.given
        {
            given.text.extend([word.trim(), "\n"]);
        }
    }

    pub(super) fn settle(&mut self, notes: &mut Notes) {
        let forgotten = self.boards - self.recent.len();
        if let Some((given, boards)) = self.given.take_if(|(_, boards)| *boards <= self.boards) {
            given.check(boards, notes, |board| {
                Some(self.recent.get(board.checked_sub(forgotten)?)?.to_string())
            });
        }
    }
}
