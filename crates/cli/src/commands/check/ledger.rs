//! The verdicts of several files, kept up to date as they are saved.
//!
//! Each file is first checked alone, so that its verdict does not depend on its neighbours' order.
//! Those that pass then get every counterexample that any of the files has had. A report is written
//! out as soon as it is made, and only its summary stays in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{iter, mem};

use gridjudge_run::{Interrupted, digest};

use super::checker::{Checked, Checker};
use super::names::{self, Names};
use super::progress;
use super::record::{Keys, Record};
use super::report_folder::ReportFolder;
use super::sources::Source;
use crate::commands::output;
use crate::judge::Case;
use crate::message::{despite_errors, note};
use crate::parts::{self, Broken};
use crate::report::{Class, Member, Row, Standing, Unjudged, unjudged_page};

pub(super) struct Ledger<'a> {
    checker: &'a Checker<'a>,
    folder: Option<ReportFolder>,
    pub(super) entries: Vec<Entry>,
    /// By their digests.
    counterexamples: BTreeMap<String, Vec<Case>>,
}

pub(super) struct Entry {
    pub(super) source: Source,
    pub(super) row: Row,
    /// Its report, if `--json` is to print that.
    pub(super) json: Option<String>,
    names: Names,
    has_page: bool,
    /// The digests of what it last failed on, in this version or an earlier one, and of the
    /// counterexamples that it has passed.
    last: Option<String>,
    passed: BTreeSet<String>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(checker: &'a Checker<'a>, folder: Option<ReportFolder>) -> Self {
        Self { checker, folder, entries: Vec::new(), counterexamples: BTreeMap::new() }
    }

    /// Lists the sources in place of the earlier ones. Those that are new or have been saved wait.
    pub(super) fn enter(&mut self, sources: Vec<Source>) -> anyhow::Result<()> {
        let paths: Vec<_> = sources.iter().map(|source| source.path.as_path()).collect();
        let names = names::of(&self.checker.args.sources, &paths);
        let earlier = mem::take(&mut self.entries).into_iter();
        let mut earlier: BTreeMap<_, _> = earlier.map(|it| (it.source.path.clone(), it)).collect();
        for (source, names) in iter::zip(sources, names) {
            let entry = match earlier.remove(&source.path) {
                Some(entry) if entry.source == source && entry.names == names => entry,
                old => Entry::new(source, names, old.and_then(|entry| entry.last)),
            };
            if let Some(folder) = self.folder.as_ref().filter(|_| entry.row.is_solution()) {
                folder.ensure_free(&entry.names.page)?;
            }
            self.entries.push(entry);
        }
        Ok(())
    }

    /// Judges those that wait, and writes the report of the class, however far it has come.
    pub(super) fn settle(&mut self) -> anyhow::Result<()> {
        let judged = self.judge_all();
        let is_broken = judged.as_ref().is_err_and(|error| error.is::<Broken>());
        for index in 0..self.entries.len() {
            let is_behind = !self.untried(&self.entries[index]).is_empty();
            let entry = &mut self.entries[index];
            entry.row.is_behind = is_behind;
            if is_broken && entry.row.summary.is_ok() {
                *entry = Entry::new(entry.source.clone(), entry.names.clone(), entry.last.take());
            }
            if let Entry {
                row: Row { source, summary: Err(Unjudged::Error(why)), .. },
                names,
                ..
            } = &self.entries[index]
            {
                self.write_page(index, &unjudged_page(source, &names.short, why));
            }
        }
        despite_errors(self.publish());
        judged
    }

    fn judge_all(&mut self) -> anyhow::Result<()> {
        let mut keys = Keys::new(self.checker);
        let mut waiting: Vec<_> = (0..self.entries.len()).collect();
        waiting.retain(|&index| matches!(self.entries[index].row.summary, Err(Unjudged::Waiting)));
        let count = waiting.len();
        waiting.retain(|&index| self.recall(index, &mut keys).is_none());
        if waiting.len() < count {
            note(format_args!(
                "unchanged since the last run: {} of {count}",
                count - waiting.len()
            ));
        }
        for (done, &index) in (1..).zip(&waiting) {
            let key = self.key(index, &mut keys);
            let Entry { source, last, .. } = &self.entries[index];
            let last = last.as_ref().and_then(|last| self.counterexamples.get(last));
            let checked = self.checker.check(Some(&source.path), last, &|_| {});
            self.accept(index, checked, key, &mut keys)?;
            if self.folder.is_some() {
                progress::line(done, waiting.len(), &self.entries[index].row);
            }
        }
        // A new failure may shrink to a counterexample that the others have not had.
        while let Some(index) = self.entries.iter().position(|it| !self.untried(it).is_empty()) {
            let key = self.key(index, &mut keys);
            let entry = &self.entries[index];
            let (digests, cases): (Vec<_>, Vec<_>) = self.untried(entry).into_iter().unzip();
            match self.checker.try_on(&entry.source.path, &cases) {
                Ok(checked) if checked.report.standing() != Standing::Failed => {
                    self.note_passed(index, digests);
                }
                failed => self.accept(index, failed, key, &mut keys)?,
            }
        }
        Ok(())
    }

    /// The counterexamples that an entry must still be given.
    fn untried(&self, entry: &Entry) -> Vec<(String, Vec<Case>)> {
        let is_open = entry.row.standing().is_some_and(|standing| standing != Standing::Failed);
        let all = self.counterexamples.iter().take_while(|_| is_open);
        let untried = all.filter(|(digest, _)| !entry.passed.contains(*digest));
        untried.map(|(digest, cases)| (digest.clone(), cases.clone())).collect()
    }

    /// None unless records are in use.
    fn key(&self, index: usize, keys: &mut Keys<'_>) -> Option<String> {
        self.folder.as_ref().filter(|_| !self.checker.args.problem.no_cache)?;
        keys.of(&self.entries[index].source, &self.entries[index].names.short)
    }

    /// Takes an entry's verdict from an earlier run, if that still holds.
    fn recall(&mut self, index: usize, keys: &mut Keys<'_>) -> Option<()> {
        let record = self.folder.as_ref()?.record(&self.entries[index].source.path)?;
        self.key(index, keys).filter(|key| record.key.as_ref() == Some(key))?;
        let stored = record.counterexample.as_ref();
        let cases = stored.map(|stored| stored.cases(&*self.checker.definition.domain));
        self.fill(index, record, cases.transpose().ok()?);
        Some(())
    }

    /// `key` is from before the check.
    fn accept(
        &mut self,
        index: usize,
        checked: anyhow::Result<Checked>,
        key: Option<String>,
        keys: &mut Keys<'_>,
    ) -> anyhow::Result<()> {
        let checked = match checked {
            Ok(Checked { is_hurried: true, .. }) => anyhow::bail!(Interrupted),
            Ok(checked) => checked,
            Err(error) if error.is::<Interrupted>() || error.is::<Broken>() => return Err(error),
            Err(error) => {
                let entry = &mut self.entries[index];
                (entry.row.summary, entry.json) =
                    (Err(Unjudged::Error(format!("{error:#}"))), None);
                return Ok(());
            }
        };
        let is_final = checked.report.standing() != Standing::Incomplete;
        let (entry, cases) = (&self.entries[index], checked.counterexample.clone());
        let mut record = Record::new(checked, self.folder.as_ref().map(|_| &*entry.names.short))?;
        // It may have been saved while it was judged.
        record.key = key.filter(|key| is_final && self.key(index, keys).as_ref() == Some(key));
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.checker.args.problem.no_cache) {
            despite_errors(folder.keep_record(&entry.source.path, &record));
        }
        self.fill(index, record, cases);
        Ok(())
    }

    fn fill(&mut self, index: usize, record: Record, counterexample: Option<Vec<Case>>) {
        let (args, entry) = (self.checker.args, &mut self.entries[index]);
        (entry.row.summary, entry.passed) = (Ok(record.summary), record.passed);
        entry.json = args.json.then_some(record.json);
        if let Some(cases) = counterexample {
            let texts: Vec<_> = cases.iter().map(|case| (&*case.text, case.is_compared)).collect();
            let digest = digest(format!("{texts:?}").as_bytes());
            self.counterexamples.entry(digest.clone()).or_insert(cases);
            entry.last = Some(digest);
        }
        if let (Some(folder), Some((input, expected))) = (&args.out, &record.files) {
            despite_errors(output::counterexample(folder, input, expected.as_deref()));
        }
        if let Some(page) = &record.page {
            self.write_page(index, page);
        }
    }

    fn note_passed(&mut self, index: usize, digests: Vec<String>) {
        let Entry { source, passed, .. } = &mut self.entries[index];
        passed.extend(digests);
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.checker.args.problem.no_cache)
            && let Some(record) = folder.record(&source.path)
        {
            let record = Record { passed: passed.clone(), ..record };
            despite_errors(folder.keep_record(&source.path, &record));
        }
    }

    fn write_page(&mut self, index: usize, page: &str) {
        if let Some(folder) = &mut self.folder {
            let entry = &mut self.entries[index];
            let written = folder.write(&entry.names.page, page.as_bytes());
            entry.has_page = written.is_ok();
            despite_errors(written);
        }
    }

    fn publish(&mut self) -> anyhow::Result<()> {
        let Some(folder) = &mut self.folder else { return Ok(()) };
        let members = self.entries.iter().map(|Entry { names, has_page, row, .. }| Member {
            name: &names.short,
            page: has_page.then_some(&*names.page),
            row,
        });
        let definition = self.checker.definition;
        let failure_note = definition.terms.failure_note.as_deref();
        let class = Class { problem: &definition.name, failure_note, members: members.collect() };
        let index = folder.publish(&class)?;
        let pages: Vec<_> = class.members.iter().filter_map(|member| member.page).collect();
        let sources: Vec<&Path> = self.entries.iter().map(|entry| &*entry.source.path).collect();
        folder.keep_only(&pages, &sources)?;
        note(format_args!("wrote {}", index.display()));
        Ok(())
    }
}

impl Entry {
    fn new(source: Source, names: Names, last: Option<String>) -> Self {
        let summary = Err(source.unjudged.clone().unwrap_or(Unjudged::Waiting));
        let expectation = parts::expectation(&source.path);
        let row = Row {
            source: source.path.display().to_string(),
            summary,
            is_behind: false,
            expectation,
        };
        Self { source, row, json: None, names, has_page: false, last, passed: BTreeSet::new() }
    }
}
