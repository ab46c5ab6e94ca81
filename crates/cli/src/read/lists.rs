//! Matches brackets, and looks through the code and the JSON objects that wrap a list.

use super::Error;
use super::heading::{self, Heading};
use super::lex::{self, Kind, Token};

const MOST_DEPTH: usize = 8;

#[derive(Default)]
pub(crate) struct Lists {
    open: Vec<Bracket>,
    /// Brackets that labels and titles left open, as in `solve(mat =`.
    spare: usize,
    /// Whether an outermost object has had data, as in JSON Lines.
    has_records: bool,
    /// While in a member whose key is known: its object's depth, and what its words are.
    member: Option<(usize, Step)>,
}

#[derive(Default)]
struct Bracket {
    byte: u8,
    at: usize,
    lists: usize,
    has_data: bool,
    /// Whether the latest object in it had data.
    last_object: Option<bool>,
    /// An object, or a list of them.
    is_wrapper: bool,
}

/// What a token means where it stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Word,
    Separator(u8),
    Open,
    CloseRow,
    CloseGrid,
    /// A member of an object starts.
    Key,
    /// A word of an answer. It is early if its object's case is still to come.
    Answer {
        is_early: bool,
    },
    Skip,
}

impl Lists {
    /// Where the innermost open bracket stands.
    pub(crate) fn unclosed(&self) -> Option<usize> {
        self.open.last().map(|bracket| bracket.at)
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// How many lists are open, objects aside.
    pub(crate) fn depth(&self) -> usize {
        self.open.iter().filter(|bracket| !bracket.is_wrapper).count()
    }

    /// Whether the innermost open bracket is an object's.
    pub(crate) fn is_in_object(&self) -> bool {
        self.open.last().is_some_and(|last| last.is_wrapper)
    }

    /// Whether a line starts a JSON object or goes on with one. Its keys are no labels.
    pub(crate) fn is_object(&self, line: &str) -> bool {
        let first = lex::tokens(line, 0..line.len()).find(|token| token.kind != Kind::Open);
        self.open.iter().any(|bracket| bracket.is_wrapper)
            || first.is_some_and(|Token { kind, span }| {
                kind == Kind::Key && (self.is_open() || line[..span.start].contains('{'))
            })
    }

    /// Passes over a label or a title.
    pub(crate) fn skip(&mut self, text: &str) {
        let opened = text.matches(['[', '{', '(']).count();
        self.spare = (self.spare + opened).saturating_sub(text.matches([']', '}', ')']).count());
    }

    pub(crate) fn saw_data(&mut self) {
        self.open.iter_mut().for_each(|bracket| bracket.has_data = true);
    }

    #[inline]
    pub(crate) fn step(&mut self, text: &str, token: &Token) -> Result<Step, Error> {
        Ok(match (token.kind, self.member) {
            (Kind::Word, Some((_, step))) => step,
            (Kind::Word, _) if self.is_in_object() => Step::Skip,
            (Kind::Word, _) => Step::Word,
            (Kind::Separator(byte), _) => {
                self.member.take_if(|(depth, _)| *depth == self.open.len());
                Step::Separator(byte)
            }
            (Kind::Key, _) => self.key(&text[token.span.clone()]),
            (Kind::Open, _) => self.push(text, token.span.start)?,
            (Kind::Close, _) => self.pop(text, token.span.start)?,
        })
    }

    fn key(&mut self, key: &str) -> Step {
        let Some(&Bracket { byte: b'{', has_data, .. }) = self.open.last() else {
            return Step::Word;
        };
        self.open.iter_mut().for_each(|bracket| bracket.is_wrapper = true);
        let step = match heading::heading(key) {
            Some(Heading::Answer(_)) => Some(Step::Answer { is_early: !has_data }),
            _ if heading::names_grid(key) => Some(Step::Word),
            _ => (key != "rows" && heading::describes_data(key, 2)).then_some(Step::Skip),
        };
        self.member = step.map(|step| (self.open.len(), step));
        Step::Key
    }

    fn push(&mut self, text: &str, at: usize) -> Result<Step, Error> {
        if self.open.len() == MOST_DEPTH {
            let message = format!("lists nest deeper than the limit of {MOST_DEPTH}");
            return Err(Error::at(text, at..at + 1, message).past_limit());
        }
        // A list of lists is data, whatever its key.
        self.member.take_if(|(depth, _)| *depth < self.open.len());
        self.open.last_mut().into_iter().for_each(|outer| outer.lists += 1);
        let byte = text.as_bytes()[at];
        self.open.push(Bracket { byte, at, ..Bracket::default() });
        Ok(Step::Open)
    }

    /// Holds an object that has just ended against the one before it, so that no case vanishes.
    fn check_object(&mut self, has_data: bool) -> Result<(), &'static str> {
        let before = match self.open.last_mut() {
            Some(list) => list.last_object.replace(has_data).filter(|_| list.byte == b'['),
            None => std::mem::replace(&mut self.has_records, has_data).then_some(true),
        };
        match (before, has_data) {
            (Some(true), false) => {
                Err("the object that ends here holds no case, unlike the one before it")
            }
            (Some(false), true) => Err("the object before the one that ends here holds no case"),
            _ => Ok(()),
        }
    }

    fn pop(&mut self, text: &str, at: usize) -> Result<Step, Error> {
        let Some(Bracket { byte, lists, has_data, is_wrapper, .. }) = self.open.pop() else {
            let stray = || Error::at(text, at..at + 1, "this bracket closes no list");
            self.spare = self.spare.checked_sub(1).ok_or_else(stray)?;
            return Ok(Step::CloseGrid);
        };
        let partner = if byte == b'(' { ')' } else { char::from(byte + 2) };
        if !text[at..].starts_with(partner) {
            let expected = format!("the bracket `{partner}` to match `{}`", char::from(byte));
            return Err(Error::expected(text, at..at + 1, &expected));
        }
        if byte == b'{' && is_wrapper {
            self.check_object(has_data).map_err(|message| Error::at(text, at..at + 1, message))?;
        }
        self.member.take_if(|(depth, _)| *depth > self.open.len());
        Ok(match lists {
            _ if self.member.is_some_and(|(_, step)| step != Step::Word) => Step::Skip,
            0 if !is_wrapper => Step::CloseRow,
            // A row such as `array([1, 2])`.
            1 if byte == b'(' && self.is_open() => Step::Skip,
            _ => Step::CloseGrid,
        })
    }
}
