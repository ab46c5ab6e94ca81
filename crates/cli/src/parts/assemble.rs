//! Files → a problem that the judge can take.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridjudge_description::{Description, Element};
use gridjudge_run::{Site, digest};

use super::compare::Comparison;
use super::described::Described;
use super::files::{Files, answer_of};
use super::oracle::Answers;
use super::protocol::{self, Plain};
use super::reference::Reference;
use crate::definition::{Definition, Terms};
use crate::judge::Case;
use crate::message::Reported;
use crate::printable::one_line;
use crate::read::decode;
use crate::workshop::{self, Workshop};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 256 << 20;
/// How long the reference is given for a described input. Slower ones are not worth comparing.
const DESCRIBED_WAIT: Duration = Duration::from_millis(400);
/// LeetCode's, for a function that returns real numbers.
const DOUBLE_TOLERANCE: f64 = 1e-5;
const MAX_SAMPLE: u64 = 256 << 20;

/// `problem` is the file or folder that the user named.
pub(crate) fn assemble(
    problem: &Path,
    files: &Files,
    workshop: &Workshop,
) -> anyhow::Result<Definition> {
    let path = files
        .description
        .as_ref()
        .with_context(|| format!("{} holds no .problem file", problem.display()))?;
    let (description, text) = description(path)?;
    let reference = files
        .reference
        .as_ref()
        .context("name a trusted solution with --reference; it may be slow")?;
    let signature = description.function().map(protocol::signature);
    let limits = (
        description.time_limit().unwrap_or(DEFAULT_TIME),
        description.memory_limit().unwrap_or(DEFAULT_MEMORY),
    );
    let comparison = comparison(&description, files.tolerance);

    let reference =
        Some(Arc::new(Reference::build(reference, signature.clone(), DESCRIBED_WAIT, workshop)?));
    let program =
        reference.as_ref().map(|reference| reference.part.program.fingerprint().to_owned());
    let domain = Described::new(description, reference.clone());
    let mut oracle = Answers { reference, samples: HashMap::new(), comparison };
    let given = files.samples.iter().map(|path| sample(path, &domain, &mut oracle));
    let given = given.collect::<anyhow::Result<_>>()?;

    let mut samples: Vec<_> = oracle.samples.iter().map(|(case, it)| (&*case.text, it)).collect();
    samples.sort();
    let fingerprint = digest(format!("{text}{program:?}{samples:?}").as_bytes());
    let place = fs::canonicalize(path)?.display().to_string();
    let note = "Hold this input against the statement: if it breaks a guarantee there, add that to";
    Ok(Definition {
        fingerprint,
        name: problem.display().to_string(),
        key: digest((place + &text).as_bytes()),
        domain: Arc::new(domain),
        oracle: Arc::new(oracle),
        protocol: Arc::new(Plain(signature.clone())),
        tutor: None,
        limits: Some(limits),
        site: if signature.is_some() { Site::LeetCode } else { Site::Other },
        signature,
        given,
        terms: Terms {
            measure: "tokens",
            failure_note: Some(format!("{note} {}.", path.display())),
            ..Terms::default()
        },
    })
}

/// A `.problem` file, and its text.
pub(crate) fn description(path: &Path) -> anyhow::Result<(Description, String)> {
    let text = workshop::source(path)?;
    let description = Description::parse(&text)
        .map_err(|error| Reported(error.render(&one_line(path.display()))))?;
    Ok((description, text))
}

fn comparison(description: &Description, tolerance: Option<f64>) -> Comparison {
    let (stated, function) = (description.comparison(), description.function());
    let answer = function
        .and_then(|function| function.result.or(function.parameters.first().map(|first| first.ty)));
    let usual = answer.filter(|answer| answer.element == Element::Double).map(|_| DOUBLE_TOLERANCE);
    Comparison {
        tolerance: tolerance.or(stated.tolerance).or(usual),
        any_case: stated.any_case,
        any_order: stated.any_order,
        are_values: function.is_some(),
    }
}

/// The cases of a file. The oracle learns their answers, if a file beside it has them.
fn sample(path: &Path, domain: &Described, oracle: &mut Answers) -> anyhow::Result<Vec<Case>> {
    let name = path.display().to_string();
    let cases =
        domain.read(&text(path)?).with_context(|| format!("{name} breaks the description"))?;
    if let Some(path) = answer_of(path) {
        let text = text(&path)?;
        let answers: Vec<_> = match oracle.comparison.are_values {
            true => text.lines().filter(|line| !line.trim().is_empty()).collect(),
            false => vec![&*text],
        };
        if answers.len() != cases.len() {
            bail!("{} has {} answers for {} calls", path.display(), answers.len(), cases.len());
        }
        oracle.samples.extend(cases.iter().cloned().zip(answers.into_iter().map(str::to_owned)));
    }
    cases.iter().try_for_each(|case| oracle.check_reference(case, &name))?;
    Ok(cases)
}

fn text(path: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    let read = File::open(path)
        .and_then(|file| decode::utf8(file).take(MAX_SAMPLE + 1).read_to_string(&mut text));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MAX_SAMPLE, "{} is longer than the limit of 256 MiB", path.display());
    Ok(text)
}
