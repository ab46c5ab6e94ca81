//! The files that make up a problem: from flags, from a folder, or from a Kattis package.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use gridjudge_run::{Language, Site};

use super::kattis::Package;
use super::listing::{self, name};

/// A file that ends so is no program. Any other may be one, in a language that we do not have.
const NO_PROGRAMS: [&str; 15] = [
    "", "ans", "bak", "class", "exe", "h", "hpp", "in", "log", "md", "o", "out", "problem", "txt",
    "yaml",
];

#[derive(Debug, Default)]
pub(crate) struct Files {
    pub(crate) description: Option<PathBuf>,
    /// The first is the reference, and the second must agree with it.
    pub(crate) references: Vec<PathBuf>,
    pub(crate) generators: Vec<PathBuf>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    /// Inputs to run first. Each may have its answer beside it.
    pub(crate) samples: Vec<PathBuf>,
    pub(crate) tolerance: Option<f64>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) stated: Stated,
}

/// What only a folder can give.
#[derive(Debug, Default)]
pub(crate) struct Stated {
    /// Programs that each print one fixed input.
    pub(super) printers: Vec<PathBuf>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<u64>,
    pub(super) site: Site,
    pub(super) has_no_input: bool,
    pub(super) package: Option<Package>,
}

impl Files {
    /// Adds what a `.problem` file or a folder holds to what the flags have given.
    pub(crate) fn with(mut self, problem: &Path) -> anyhow::Result<Self> {
        if !problem.is_dir() {
            self.description = Some(problem.to_owned());
        } else if problem.join("problem.yaml").is_file() {
            self.stated.package = Some(Package::read(problem)?);
        } else {
            self.add_folder(problem)?;
        }
        Ok(self)
    }

    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        let mut files = listing::entries(folder)?;
        files.retain(|path| path.is_file());
        let programs = |starts: &[&str]| programs(&files, starts);
        if let Some(path) = programs(&["interactor."]).first() {
            bail!(
                "{} makes the problem interactive, and gridjudge cannot judge those",
                path.display()
            );
        }
        let descriptions = files.iter().filter(|path| name(path).ends_with(".problem"));
        self.description = only("description", descriptions.cloned().collect())?;
        if self.references.is_empty() {
            self.references
                .extend(only("reference", programs(&["reference.", "brute.", "naive."]))?);
            self.references.extend(programs(&["correct_", "correct."]));
        }
        if self.generators.is_empty() {
            self.generators = programs(&["generator", "gen."]);
        }
        for (part, role) in [(&mut self.validator, "validator"), (&mut self.checker, "checker")] {
            if part.is_none() {
                *part = only(role, programs(&[&format!("{role}.")]))?;
            }
        }
        self.stated.printers = programs(&["singlegen"]);

        // testcase.ac has inputs without answers, where elsewhere those are somebody's scraps.
        let metadata = Some(folder.join("metadata.yaml")).filter(|path| path.is_file());
        let is_archive = metadata.is_some() || !programs(&["correct_"]).is_empty();
        let is_sample = |path: &PathBuf| match name(path) {
            name if name.contains(".out") => false,
            name if is_archive => {
                name.starts_with("testcase") || name.ends_with(".in") || name.contains(".in.")
            }
            name => name.ends_with(".in") && answer_of(path).is_some(),
        };
        let tests = listing::entries(&folder.join("test"))?;
        let samples: Vec<_> = files.iter().cloned().chain(tests).filter(is_sample).collect();
        self.samples.extend(samples);
        metadata.map_or(Ok(()), |path| self.add_metadata(&path))
    }

    fn add_metadata(&mut self, path: &Path) -> anyhow::Result<()> {
        let metadata = listing::yaml(path)?;
        let number = |key| listing::number(&metadata[key], path, key);
        self.stated.time_limit =
            number("timeLimitMs")?.map(|time| Duration::from_secs_f64(time / 1e3));
        self.stated.memory_limit = number("memoryLimitMb")?.map(listing::mebibytes);
        self.stated.has_no_input = metadata["outputOnly"].as_bool() == Some(true);
        if metadata["externalLink"].as_str().is_some_and(|link| link.contains("acmicpc.net")) {
            self.stated.site = Site::Baekjoon;
        }
        ensure!(
            metadata["isSpecialJudge"].as_bool() != Some(true)
                || self.checker.is_some()
                || self.tolerance.is_some(),
            "{} says that several answers are right, and the folder has no checker: give --checker or --tolerance",
            path.display()
        );
        Ok(())
    }
}

/// The file that holds the answer to an input.
pub(super) fn answer_of(input: &Path) -> Option<PathBuf> {
    let inner = input.with_file_name(name(input).replacen(".in.", ".out.", 1));
    let mut answers = [input.with_extension("out"), input.with_extension("ans"), inner].into_iter();
    answers.find(|answer| answer != input && fs::metadata(answer).is_ok_and(|data| data.is_file()))
}

/// Those whose names start so. One in an unknown language counts only if there is no other.
fn programs(files: &[PathBuf], starts: &[&str]) -> Vec<PathBuf> {
    let fits = |path: &&PathBuf| starts.iter().any(|start| name(path).starts_with(start));
    let (known, mut others): (Vec<_>, Vec<_>) = files
        .iter()
        .filter(fits)
        .cloned()
        .partition(|path| Language::named(&listing::extension(path)).is_some());
    others.retain(|path| {
        !NO_PROGRAMS.contains(&&*listing::extension(path)) && !name(path).ends_with('~')
    });
    listing::compiled_first(if known.is_empty() { others } else { known })
}

fn only(role: &str, mut found: Vec<PathBuf>) -> anyhow::Result<Option<PathBuf>> {
    match &found[..] {
        [first, second, ..] => {
            bail!("both {} and {} could be the {role}", first.display(), second.display())
        }
        _ => Ok(found.pop()),
    }
}
