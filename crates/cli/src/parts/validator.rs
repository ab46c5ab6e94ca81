//! The programs that say whether an input is legal.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use gridjudge_run::{Crash, End, Exit, Output, Request, Start};

use super::part::{Key, Part, WAIT, key, status};
use crate::judge::Case;
use crate::parallel::side_by_side;

/// What the Kattis format asks for. Elsewhere 0 will do too.
const LEGAL: i32 = 42;

pub(super) struct Validators {
    pub(super) parts: Vec<Part>,
    /// An input is legal if they all accept it with their arguments in one of these groups.
    groups: Vec<Vec<Vec<String>>>,
    is_zero_legal: bool,
    verdicts: Mutex<HashMap<Key, bool>>,
}

impl Validators {
    pub(super) fn plain(parts: Vec<Part>) -> Self {
        Self {
            groups: vec![vec![Vec::new(); parts.len()]],
            parts,
            is_zero_legal: true,
            verdicts: Mutex::default(),
        }
    }

    pub(super) fn kattis(parts: Vec<Part>, groups: Vec<Vec<Vec<String>>>) -> Self {
        Self { parts, groups, is_zero_legal: false, verdicts: Mutex::default() }
    }

    /// Whether an input is legal. The verdict is kept.
    pub(super) fn allows(&self, input: &str) -> anyhow::Result<bool> {
        if self.parts.is_empty() {
            return Ok(true);
        }
        let key = key(input);
        let known = self.verdicts.lock().unwrap().get(&key).copied();
        let is_legal =
            known.map_or_else(|| self.group_of(input).map(|group| group.is_some()), Ok)?;
        self.verdicts.lock().unwrap().insert(key, is_legal);
        Ok(is_legal)
    }

    pub(super) fn legal(&self, cases: &[Case]) -> anyhow::Result<Vec<Case>> {
        let legal = side_by_side(cases, |case| Ok(self.allows(&case.text)?.then(|| case.clone())))?;
        Ok(legal.into_iter().flatten().collect())
    }

    /// How many of the kept verdicts are refusals.
    pub(super) fn refused(&self) -> usize {
        self.verdicts.lock().unwrap().values().filter(|&&is_legal| !is_legal).count()
    }

    /// An error unless the input is legal. `origin` says where it is from.
    pub(super) fn require(&self, input: &str, origin: &str) -> anyhow::Result<()> {
        if self.allows(input)? {
            return Ok(());
        }
        match self.refusal(input, 0, Start::Fresh, WAIT)? {
            Some((part, Output { errors, answers, .. })) => Err(part.broken(
                &format!("refuses {origin}"),
                &[("Input", input), ("It says", &(answers + &errors))],
            )),
            None => Ok(()),
        }
    }

    /// The first group in which the input is legal.
    pub(super) fn group_of(&self, input: &str) -> anyhow::Result<Option<usize>> {
        for group in 0..self.groups.len() {
            match self.refusal(input, group, Start::Warm, WAIT)? {
                None => return Ok(Some(group)),
                Some((part, output)) if !is_refusal(&output.end) => {
                    return Err(part.failed(&output, input));
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }

    /// The first validator that does not accept the input. Many refuse by a failed assertion, so a
    /// crash is a refusal too.
    pub(super) fn refusal(
        &self,
        input: &str,
        group: usize,
        start: Start,
        wait: Duration,
    ) -> anyhow::Result<Option<(&Part, Output)>> {
        for (part, arguments) in self.parts.iter().zip(&self.groups[group]) {
            let output = part.run(
                Request { input: input.as_bytes(), arguments, start, ..Request::default() },
                wait,
            )?;
            let is_zero_legal = self.is_zero_legal || part.is_grammar;
            if !status(&output).is_some_and(|code| code == LEGAL || (code == 0 && is_zero_legal)) {
                return Ok(Some((part, output)));
            }
        }
        Ok(None)
    }
}

/// A failed assertion is a way to refuse. A full stack or a stray pointer says nothing of the input.
fn is_refusal(end: &End) -> bool {
    match end {
        End::Crashed(Crash { is_stack_overflow: true, .. }) => false,
        End::Crashed(Crash { exit: Exit::Signal(name), .. }) => !name.contains("SIGSEGV"),
        _ => matches!(end, End::Success | End::Crashed(_)),
    }
}
