//! The folder of `--report`. It replaces or deletes a file only if that is as we left it.
//!
//! A CSV file has no room for a signature, and a teacher may well have typed marks into it. So each
//! file's digest goes into a log before the file is written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridjudge_run::digest;

use super::record::Record;
use crate::files;
use crate::report::{Class, SHEET};

pub(super) const PAGES: &str = "feedback";
const INDEX: &str = "index.html";
/// Holds the log, the seed and the records.
const STATE: &str = ".gridjudge";

pub(super) struct ReportFolder {
    root: PathBuf,
    /// The lines of the log: a digest, and then a file's path from the root.
    written: BTreeSet<String>,
}

impl ReportFolder {
    pub(super) fn open(root: &Path) -> anyhow::Result<Self> {
        let mut folder = Self { root: root.to_owned(), written: BTreeSet::new() };
        let log = fs::read_to_string(folder.state("written")).unwrap_or_default();
        folder.written = log.lines().map(str::to_owned).collect();
        [INDEX, SHEET].into_iter().try_for_each(|name| folder.ensure_free(name))?;
        for inner in [root.join(PAGES), folder.state("records")] {
            fs::create_dir_all(&inner)
                .with_context(|| format!("cannot make {}", inner.display()))?;
        }
        Ok(folder)
    }

    /// That of the last run.
    pub(super) fn seed(&self) -> Option<u64> {
        fs::read_to_string(self.state("seed")).ok()?.parse().ok()
    }

    pub(super) fn keep_seed(&self, seed: u64) -> anyhow::Result<()> {
        files::replace(&self.state("seed"), seed.to_string().as_bytes())
    }

    /// Losing a record loses nothing but time.
    pub(super) fn record(&self, source: &Path) -> Option<Record> {
        serde_json::from_slice(&fs::read(self.record_path(source)).ok()?).ok()
    }

    pub(super) fn keep_record(&self, source: &Path, record: &Record) -> anyhow::Result<()> {
        files::replace(&self.record_path(source), &serde_json::to_vec(record)?)
    }

    pub(super) fn ensure_free(&self, name: &str) -> anyhow::Result<()> {
        let path = self.root.join(name);
        ensure!(
            path.symlink_metadata().is_err() || self.own_line(name).is_some(),
            "{} was not written by gridjudge, or has been changed since; move it, or choose \
             another folder",
            path.display()
        );
        Ok(())
    }

    pub(super) fn write(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        let line = log_line(name, bytes);
        if self.own_line(name).as_ref() == Some(&line) {
            return Ok(());
        }
        self.ensure_free(name)?;
        let path = self.root.join(name);
        // A line that a full disk has cut must not spoil the next one.
        let log = File::options().create(true).append(true).open(self.state("written"));
        log.and_then(|mut log| log.write_all(format!("\n{line}").as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.written.insert(line);
        files::replace(&path, bytes)
    }

    /// Writes the index and the spreadsheet, and returns the path of the index.
    pub(super) fn publish(&mut self, class: &Class<'_>) -> anyhow::Result<PathBuf> {
        self.write(INDEX, class.index().as_bytes())?;
        self.write(SHEET, &class.sheet()?)?;
        Ok(self.root.join(INDEX))
    }

    /// Deletes our other pages, and the records of other sources, which would be out of date.
    pub(super) fn keep_only(&mut self, pages: &[&str], sources: &[&Path]) -> anyhow::Result<()> {
        let names = self.written.iter().filter_map(|line| Some(line.split_once(' ')?.1));
        let mut lines = BTreeSet::new();
        for name in names.collect::<BTreeSet<_>>() {
            let Some(line) = self.own_line(name) else { continue };
            if Path::new(name).parent() == Some(Path::new(PAGES)) && !pages.contains(&name) {
                fs::remove_file(self.root.join(name))?;
            } else {
                lines.insert(line);
            }
        }
        let wanted: BTreeSet<_> = sources.iter().map(|source| self.record_path(source)).collect();
        for entry in fs::read_dir(self.state("records"))?.flatten() {
            if !wanted.contains(&entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        let log = Vec::from_iter(lines.iter().map(String::as_str)).join("\n");
        files::replace(&self.state("written"), log.as_bytes())?;
        self.written = lines;
        Ok(())
    }

    /// The line that the log has for a file as it is now.
    fn own_line(&self, name: &str) -> Option<String> {
        let path = self.root.join(name);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        Some(log_line(name, &fs::read(path).ok()?)).filter(|line| self.written.contains(line))
    }

    fn state(&self, name: &str) -> PathBuf {
        self.root.join(STATE).join(name)
    }

    fn record_path(&self, source: &Path) -> PathBuf {
        self.state("records").join(digest(source.as_os_str().as_encoded_bytes()))
    }
}

fn log_line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}", digest(bytes))
}
