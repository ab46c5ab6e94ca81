//! All that is kept of one submission's check, and the key under which it still holds.

use std::collections::{BTreeSet, HashMap};
use std::{env, fs};

use gridjudge_run::{Language, digest, toolchain};
use serde::{Deserialize, Serialize};

use super::checker::{Checked, Checker};
use super::replay::Stored;
use super::sources::Source;
use crate::report::Summary;
use crate::workshop;

#[derive(Deserialize, Serialize)]
pub(super) struct Record {
    /// None if it must not be used again.
    pub(super) key: Option<String>,
    pub(super) summary: Summary,
    pub(super) json: String,
    pub(super) page: Option<String>,
    pub(super) counterexample: Option<Stored>,
    /// The counterexample's input and right answer, as `--out` saves them.
    pub(super) files: Option<(String, Option<String>)>,
    /// The digests of the others' counterexamples that it has passed.
    pub(super) passed: BTreeSet<String>,
}

/// Makes digests of everything that can change a verdict or its page.
pub(super) struct Keys<'a> {
    checker: &'a Checker<'a>,
    /// Of what is the same for all sources.
    common: Option<String>,
    /// By the title of the language.
    toolchains: HashMap<&'static str, Option<String>>,
}

impl Record {
    /// It gets a page if it has a `name` to go by there.
    pub(super) fn new(checked: Checked, name: Option<&str>) -> anyhow::Result<Self> {
        let Checked { report, counterexample, .. } = checked;
        Ok(Self {
            key: None,
            summary: Summary::new(&report),
            json: report.json()?,
            counterexample: counterexample.as_deref().map(Stored::new),
            files: report
                .counterexample()
                .map(|found| (found.input.clone(), found.expected.clone())),
            passed: BTreeSet::new(),
            page: name.map(|name| report.feedback(name)).transpose()?,
        })
    }
}

impl<'a> Keys<'a> {
    pub(super) fn new(checker: &'a Checker<'a>) -> Self {
        // Two builds of gridjudge may have one version.
        let build = env::current_exe().and_then(fs::metadata);
        let build = build.and_then(|file| Ok((file.len(), file.modified()?))).ok();
        let common = build.map(|build| {
            format!("{} {build:?} {}", env!("CARGO_PKG_VERSION"), checker.fingerprint())
        });
        Self { checker, common, toolchains: HashMap::new() }
    }

    /// None if any of it cannot be known.
    pub(super) fn of(&mut self, source: &Source, name: &str) -> Option<String> {
        let Source { path, companions, .. } = source;
        let decided = || Language::decide(path, &workshop::source(path).ok()?);
        let language = self.checker.args.lang.or_else(decided)?;
        let tools =
            self.toolchains.entry(language.title).or_insert_with(|| toolchain(language).ok());
        let files = [path].into_iter().chain(companions);
        let files = files.map(|file| Some((file, digest(&fs::read(file).ok()?))));
        let files: Vec<_> = files.collect::<Option<_>>()?;
        let all = (self.common.as_ref()?, language.title, tools.as_ref()?, name, files);
        Some(digest(format!("{all:?}").as_bytes()))
    }
}
