//! The files that make up a problem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

#[derive(Debug, Default)]
pub(crate) struct Files {
    pub(crate) description: Option<PathBuf>,
    pub(crate) reference: Option<PathBuf>,
    /// Inputs to run first. Each may have its answer beside it.
    pub(crate) samples: Vec<PathBuf>,
    pub(crate) tolerance: Option<f64>,
}

impl Files {
    /// Adds what a `.problem` file or a folder holds to what the flags have given.
    pub(crate) fn with(mut self, problem: &Path) -> anyhow::Result<Self> {
        if !problem.is_dir() {
            return Ok(Self { description: Some(problem.to_owned()), ..self });
        }
        let mut files = within(problem)?;
        let only = |role: &str, fits: &dyn Fn(&str) -> bool| {
            let name = |path: &PathBuf| {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            };
            match &files.iter().filter(|path| fits(&name(path))).collect::<Vec<_>>()[..] {
                [first, second, ..] => {
                    bail!("both {} and {} could be the {role}", first.display(), second.display())
                }
                found => Ok(found.first().map(|&path| path.clone())),
            }
        };
        self.description = only("description", &|name| name.ends_with(".problem"))?;
        if self.reference.is_none() {
            let starts = ["reference.", "brute.", "naive.", "correct_"];
            self.reference =
                only("reference", &|name| starts.iter().any(|start| name.starts_with(start)))?;
        }
        files.extend(within(&problem.join("test")).unwrap_or_default());
        let is_sample = |path: &PathBuf| {
            path.extension().is_some_and(|end| end == "in") && answer_of(path).is_some()
        };
        self.samples.extend(files.into_iter().filter(is_sample));
        Ok(self)
    }
}

/// The file that holds the answer to an input.
pub(super) fn answer_of(input: &Path) -> Option<PathBuf> {
    let mut answers = ["out", "ans"].into_iter().map(|extension| input.with_extension(extension));
    answers.find(|answer| answer != input && answer.is_file())
}

fn within(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let list = || {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()
    };
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|path| path.is_file());
    files.sort();
    Ok(files)
}
