//! A problem package in the Kattis format, legacy or of 2023 and later.

mod default;
mod expectation;
mod timing;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridjudge_run::Language;
use yaml_rust2::Yaml;

use super::grammar;
use super::listing::{self, entries, extension, name};
pub(super) use default::DefaultValidator;
pub(crate) use expectation::{Expectation, expectation};

/// What the specification calls typical, in MiB.
const DEFAULT_MEMORY: f64 = 2048.0;
/// It also ends a cycle of links.
const MAX_DEPTH: usize = 16;

#[derive(Debug)]
pub(super) struct Package {
    /// The samples, and then the secret data by rising size. A linked file comes once.
    pub(super) tests: Vec<Test>,
    /// Empty if one of them is no program that we can run.
    pub(super) input_validators: Vec<PathBuf>,
    /// For each group of tests, the arguments of each input validator. The last group comes first,
    /// as it usually allows the most.
    pub(super) groups: Vec<Vec<Vec<String>>>,
    pub(super) output_validators: Vec<PathBuf>,
    /// What those get for an input that is no test.
    pub(super) output_arguments: Vec<String>,
    pub(super) memory_limit: u64,
    pub(super) is_scored: bool,
    accepted: Vec<PathBuf>,
    time_limit: Option<Duration>,
    /// The time limit's ratio to the slowest accepted submission.
    multiplier: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Test {
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
    pub(super) is_sample: bool,
    /// For the output validators.
    pub(super) arguments: Vec<String>,
    pub(super) bytes: u64,
}

/// The validators' arguments, which a group or a test inherits.
#[derive(Clone)]
struct Arguments {
    input: Yaml,
    output: Yaml,
}

impl Package {
    pub(super) fn read(root: &Path) -> anyhow::Result<Self> {
        let file = root.join("problem.yaml");
        let problem = listing::yaml(&file)?;
        let kinds = [words(&problem["type"]), words(&problem["validation"])].concat();
        let is = |kind: &str| kinds.iter().any(|other| other == kind);
        if let Some(kind) =
            ["interactive", "multi-pass", "submit-answer"].into_iter().find(|kind| is(kind))
        {
            bail!(
                "{} says that the problem is {kind}, and gridjudge cannot judge those",
                file.display()
            );
        }
        let included = root.join("include");
        ensure!(
            entries(&included)?.is_empty(),
            "gridjudge cannot build solutions with the code in {}",
            included.display()
        );
        let is_legacy = problem["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"));

        let inputs = [
            entries(&root.join("input_validators"))?,
            entries(&root.join("input_format_validators"))?,
        ]
        .concat();
        let mut outputs =
            Vec::from_iter(Some(root.join("output_validator")).filter(|path| path.is_dir()));
        if outputs.is_empty() && (is("custom") || !is_legacy) {
            outputs = entries(&root.join("output_validators"))?;
        }
        ensure!(
            !is("custom") || !outputs.is_empty(),
            "{} asks for an output validator, and there is none",
            file.display()
        );
        let runnable = |path: &PathBuf| {
            source_of(path).with_context(|| {
                format!("{} is no program that gridjudge can build", path.display())
            })
        };

        let (mut found, none) = (Vec::new(), Arguments { input: Yaml::Null, output: Yaml::Null });
        let inherited = none.with(&root.join("data/testdata.yaml"))?;
        for group in ["sample", "secret"] {
            walk(&root.join("data").join(group), &inherited, 0, &mut found)?;
        }
        let (mut tests, mut groups, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (input, arguments) in found {
            let group: Vec<_> =
                inputs.iter().map(|validator| words_for(&arguments.input, validator)).collect();
            groups.retain(|other| *other != group);
            groups.insert(0, group);
            let own = outputs.first().map_or_else(
                || words(&arguments.output),
                |first| words_for(&arguments.output, first),
            );
            let (answer, arguments) =
                (input.with_extension("ans"), [words(&problem["validator_flags"]), own].concat());
            let size = |path: &Path| {
                fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))
            };
            let (bytes, _) = (size(&input)?.len(), size(&answer)?);
            if seen.insert((fs::canonicalize(&input)?, arguments.clone())) {
                let is_sample = input.starts_with(root.join("data/sample"));
                tests.push(Test { input, answer, is_sample, arguments, bytes });
            }
        }
        let output_arguments = tests
            .last()
            .with_context(|| format!("{} holds no test data", root.display()))?
            .arguments
            .clone();
        tests.sort_by_key(|test| (!test.is_sample, test.bytes));

        let limits = &problem["limits"];
        let number = |within: &Yaml, key| listing::number(&within[key], &file, key);
        let multiplier = match is_legacy {
            true => number(limits, "time_multiplier")?.unwrap_or(5.0),
            false => number(&limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(2.0),
        };
        let accepted = entries(&root.join("submissions/accepted"))?;
        Ok(Self {
            tests,
            input_validators: inputs
                .iter()
                .map(|path| validator(path))
                .collect::<Option<_>>()
                .unwrap_or_default(),
            groups,
            output_validators: outputs.iter().map(runnable).collect::<anyhow::Result<_>>()?,
            output_arguments,
            memory_limit: listing::mebibytes(number(limits, "memory")?.unwrap_or(DEFAULT_MEMORY)),
            is_scored: is("scoring"),
            accepted: listing::compiled_first(
                accepted.iter().filter_map(|path| source_of(path)).collect(),
            ),
            time_limit: number(limits, "time_limit")?.map(Duration::from_secs_f64),
            multiplier,
        })
    }
}

impl Arguments {
    /// As a file of settings changes them, if it exists.
    fn with(&self, file: &Path) -> anyhow::Result<Self> {
        let settings = listing::yaml(file)?;
        ensure!(
            words(&settings["args"]).is_empty(),
            "gridjudge cannot give solutions the args in {}",
            file.display()
        );
        let setting = |kind: &str, inherited: &Yaml| {
            let given = ["flags", "args"].map(|end| &settings[&*format!("{kind}_validator_{end}")]);
            given.into_iter().find(|value| !value.is_badvalue()).unwrap_or(inherited).clone()
        };
        Ok(Self { input: setting("input", &self.input), output: setting("output", &self.output) })
    }
}

fn walk(
    group: &Path,
    inherited: &Arguments,
    depth: usize,
    found: &mut Vec<(PathBuf, Arguments)>,
) -> anyhow::Result<()> {
    ensure!(depth < MAX_DEPTH, "{} lies too deep in the test data", group.display());
    let arguments =
        inherited.with(&group.join("testdata.yaml"))?.with(&group.join("test_group.yaml"))?;
    for path in entries(group)? {
        match &*extension(&path) {
            "files" => bail!("gridjudge cannot give solutions the files in {}", path.display()),
            _ if path.is_dir() => walk(&path, &arguments, depth + 1, found)?,
            "in" => found.push((path.clone(), arguments.with(&path.with_extension("yaml"))?)),
            _ => {}
        }
    }
    Ok(())
}

/// None if it cannot be run here.
fn validator(path: &Path) -> Option<PathBuf> {
    match grammar::is_grammar(path) {
        true => grammar::program(path).ok().map(|_| path.to_owned()),
        false => source_of(path),
    }
}

/// A program is a file, or a folder with one source or with one that is named as the main one.
fn source_of(program: &Path) -> Option<PathBuf> {
    let mut sources =
        if program.is_dir() { entries(program).ok()? } else { vec![program.to_owned()] };
    sources.retain(|path| Language::named(&extension(path)).is_some());
    if sources.len() > 1 {
        let mains = ["main.", "__main__.", &format!("{}.", name(program))];
        sources
            .retain(|path| mains.iter().any(|start| name(path).to_lowercase().starts_with(start)));
    }
    sources.into_iter().next()
}

/// Arguments, written as one string or as a list.
fn words(value: &Yaml) -> Vec<String> {
    let word = |value: &Yaml| match value {
        Yaml::String(word) | Yaml::Real(word) => Some(word.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    };
    match value {
        Yaml::Array(items) => items.iter().filter_map(word).collect(),
        _ => word(value).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}

/// Arguments may also be given by the name of their validator.
fn words_for(value: &Yaml, validator: &Path) -> Vec<String> {
    let names = [name(validator), name(&validator.with_extension(""))];
    match value["name"].as_str() {
        Some(named) if names.iter().any(|name| name == named) => words(&value["flags"]),
        _ => words(
            names
                .iter()
                .map(|name| &value[&**name])
                .find(|own| !own.is_badvalue())
                .unwrap_or(value),
        ),
    }
}
