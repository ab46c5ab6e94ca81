//! The verdicts of several files, kept up to date as they are saved.
//!
//! Each file is first checked alone, so that its verdict does not depend on its neighbours' order.
//! Those that pass then get every counterexample that any of the files has had.

use super::checker::{Checked, Checker};
use super::sources::Source;
use crate::judge::Case;
use crate::parts::Broken;
use crate::report::{Report, Standing, Unjudged};
use gridjudge_run::Interrupted;

pub(super) struct Ledger<'a> {
    checker: &'a Checker<'a>,
    pub(super) entries: Vec<Entry>,
    counterexamples: Vec<Vec<Case>>,
}

pub(super) struct Entry {
    pub(super) source: Source,
    pub(super) report: Result<Report, Unjudged>,
    /// What it last failed on, in this version or an earlier one.
    last: Option<Vec<Case>>,
    /// How many of the ledger's counterexamples it has been given.
    tried: usize,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(checker: &'a Checker<'a>) -> Self {
        Self { checker, entries: Vec::new(), counterexamples: Vec::new() }
    }

    pub(super) fn is_about(&self, sources: &[Source]) -> bool {
        self.entries.iter().map(|entry| &entry.source).eq(sources)
    }

    /// Checks the sources that are new or have been saved, and forgets those that are gone.
    pub(super) fn update(&mut self, sources: Vec<Source>) -> anyhow::Result<()> {
        let mut earlier = std::mem::take(&mut self.entries);
        for source in sources {
            let place = earlier.iter().position(|entry| entry.source.path == source.path);
            let entry = match place.map(|place| earlier.swap_remove(place)) {
                Some(entry) if entry.source == source => entry,
                _ if source.unjudged.is_some() => {
                    let report = Err(source.unjudged.clone().expect("it has just been seen"));
                    Entry { source, report, last: None, tried: 0 }
                }
                old => {
                    let last = old.and_then(|entry| entry.last);
                    let checked = self.checker.check(Some(&source.path), last.as_ref());
                    self.entry(source, checked, last)?
                }
            };
            self.entries.push(entry);
        }
        // A new failure may shrink to a counterexample that the others have not had.
        while let Some(place) = self.entries.iter().position(|entry| self.is_behind(entry)) {
            let Entry { source, tried, .. } = &self.entries[place];
            match self.checker.try_on(&source.path, &self.counterexamples[*tried..]) {
                Ok(checked) if checked.report.standing() != Standing::Failed => {
                    self.entries[place].tried = self.counterexamples.len();
                }
                failed => self.entries[place] = self.entry(source.clone(), failed, None)?,
            }
        }
        Ok(())
    }

    fn is_behind(&self, entry: &Entry) -> bool {
        entry.tried < self.counterexamples.len()
            && entry.report.as_ref().is_ok_and(|report| report.standing() != Standing::Failed)
    }

    fn entry(
        &mut self,
        source: Source,
        checked: anyhow::Result<Checked>,
        last: Option<Vec<Case>>,
    ) -> anyhow::Result<Entry> {
        let (report, found) = match checked {
            Err(error) if error.is::<Interrupted>() || error.is::<Broken>() => return Err(error),
            Err(error) => (Err(Unjudged::Error(format!("{error:#}"))), None),
            Ok(Checked { is_hurried: true, .. }) => anyhow::bail!(Interrupted),
            Ok(Checked { report, counterexample, .. }) => (Ok(report), counterexample),
        };
        if let Some(cases) = found.as_ref().filter(|cases| !self.counterexamples.contains(cases)) {
            self.counterexamples.push(cases.clone());
        }
        Ok(Entry { source, report, last: found.or(last), tried: 0 })
    }
}
