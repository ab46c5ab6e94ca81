//! Files → a problem that the judge can take.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use gridjudge_description::{Description, Element};
use gridjudge_run::{Signature, Site, digest};

use super::checker::Checker;
use super::compare::Comparison;
use super::described::Described;
use super::files::{Files, answer_of};
use super::filtered::Filtered;
use super::generator::Generators;
use super::kattis::DefaultValidator;
use super::oracle::{Answers, Sample};
use super::part::Part;
use super::protocol::{self, Plain};
use super::reference::Reference;
use super::rules::{Rules, plain};
use super::supplied::Supplied;
use super::validator::Validators;
use super::{grammar, listing};
use crate::definition::{Definition, Terms};
use crate::judge::{Case, Domain};
use crate::message::Reported;
use crate::parallel::side_by_side;
use crate::printable::one_line;
use crate::workshop::{self, Workshop};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 256 << 20;
/// How long the reference is given for a described input. Slower ones are not worth comparing.
const DESCRIBED_WAIT: Duration = Duration::from_millis(400);
/// LeetCode's, for a function that returns real numbers.
const DOUBLE_TOLERANCE: f64 = 1e-5;

/// Every program of a problem, built.
struct Programs {
    references: Vec<Reference>,
    generators: Vec<Part>,
    printers: Vec<Part>,
    validators: Validators,
    checkers: Vec<Part>,
}

/// `problem` is the file or folder that the user named.
pub(crate) fn assemble(
    problem: &Path,
    mut files: Files,
    workshop: &Workshop,
) -> anyhow::Result<Definition> {
    let (description, text) = files.description.as_deref().map(description).transpose()?.unzip();
    let signature = description.as_ref().and_then(Description::function).map(protocol::signature);
    let limits = limits(&mut files, description.as_ref(), workshop)?;
    let Files { stated, .. } = &files;
    let is_described = description.is_some() && files.generators.is_empty();
    let needs_reference = is_described
        || !files.generators.is_empty()
        || !stated.printers.is_empty()
        || stated.has_no_input;
    ensure!(
        !needs_reference || !files.references.is_empty(),
        "name a trusted solution with --reference; it may be slow"
    );
    ensure!(
        needs_reference || !files.samples.is_empty() || stated.package.is_some(),
        "{} holds no .problem file, generator or sample, so there is no input to try",
        problem.display()
    );

    let wait = if is_described { DESCRIBED_WAIT } else { limits.0.max(DEFAULT_TIME) };
    let programs = build(&files, signature.as_ref(), wait, workshop)?;
    let fingerprints = programs.generators.iter().map(|part| part.program.fingerprint());
    // Where nothing can tell whether a saved input is legal, it must be these generators' own.
    let is_vetted = description.is_some() || !programs.validators.parts.is_empty();
    let origin: String = fingerprints.filter(|_| !is_vetted).chain(text.as_deref()).collect();
    let place = fs::canonicalize(files.description.as_deref().unwrap_or(problem))?;

    let fingerprint = fingerprint(&files, &programs, (text.as_deref(), limits))?;

    let comparison = comparison(description.as_ref(), files.tolerance);
    let (checker, arguments) = checker(&files, programs.checkers, comparison)?;
    let oracle = Arc::new(Answers::new(programs.references, checker, arguments.clone()));
    let validators = Arc::new(programs.validators);
    let described = description.map(|description| {
        Described::new(description, oracle.reference.clone(), validators.clone())
    });
    let rules = Arc::new(Rules { described, validators, oracle: oracle.clone() });
    let sample = |path: &PathBuf| sample(path, &rules, comparison, &arguments);
    let mut given = side_by_side(&files.samples, sample)?;
    given.extend(stated.has_no_input.then(|| vec![plain("")]));

    let mut terms = terms(&files, &rules, is_described);
    let domain: Arc<dyn Domain> = if is_described {
        Arc::new(Filtered(rules))
    } else {
        let generators = Generators::new(programs.generators, rules.clone(), workshop)?;
        let notes: Vec<_> = terms.pass_note.take().into_iter().chain(generators.notes()).collect();
        terms.pass_note = (!notes.is_empty()).then(|| notes.join(" "));
        let mut tests =
            stated.package.as_ref().map_or_else(Vec::new, |package| package.tests.clone());
        tests.iter_mut().for_each(|test| test.arguments.extend(tolerance_flags(&files)));
        Arc::new(Supplied { rules, generators, printers: programs.printers, tests })
    };
    if given.is_empty() && stated.package.is_none() {
        oracle.check_that_it_prints(&*domain)?;
    }
    Ok(Definition {
        name: problem.display().to_string(),
        key: digest(format!("{}{origin}", place.display()).as_bytes()),
        fingerprint,
        domain,
        oracle,
        protocol: Arc::new(Plain(signature.clone())),
        tutor: None,
        limits: Some(limits),
        site: if signature.is_some() { Site::LeetCode } else { stated.site },
        signature,
        given,
        terms,
    })
}

/// A `.problem` file, and its text.
pub(crate) fn description(path: &Path) -> anyhow::Result<(Description, String)> {
    let text = workshop::source(path)?;
    let description = Description::parse(&text)
        .map_err(|error| Reported(error.render(&one_line(path.display()))))?;
    Ok((description, text))
}

/// Timing a package's submissions also shows which to take as references.
fn limits(
    files: &mut Files,
    description: Option<&Description>,
    workshop: &Workshop,
) -> anyhow::Result<(Duration, u64)> {
    if let Some(package) = &files.stated.package {
        let (time, accepted) = package.time_limit(files.time_limit, workshop)?;
        if files.references.is_empty() {
            files.references = accepted;
        }
        return Ok((time, package.memory_limit));
    }
    let time = description.and_then(Description::time_limit).or(files.stated.time_limit);
    let memory = description.and_then(Description::memory_limit).or(files.stated.memory_limit);
    Ok((time.unwrap_or(DEFAULT_TIME), memory.unwrap_or(DEFAULT_MEMORY)))
}

fn build(
    files: &Files,
    signature: Option<&Signature>,
    wait: Duration,
    workshop: &Workshop,
) -> anyhow::Result<Programs> {
    let parts = |role, paths: &[PathBuf]| {
        side_by_side(paths, |path| Part::build(role, path, None, workshop))
    };
    let package = files.stated.package.as_ref();
    let validators = || match package.filter(|_| files.validator.is_none()) {
        Some(package) => Ok(Validators::kattis(
            parts("input validator", &package.input_validators)?,
            package.groups.clone(),
        )),
        None => parts("validator", files.validator.as_slice()).map(Validators::plain),
    };
    let checkers = || match package.filter(|_| files.checker.is_none()) {
        Some(package) => parts("output validator", &package.output_validators),
        None => parts("checker", files.checker.as_slice()),
    };
    let references = &files.references[..files.references.len().min(2)];
    let references = || {
        side_by_side(references, |path| Reference::build(path, signature.cloned(), wait, workshop))
    };
    thread::scope(|scope| {
        let (references, validators, checkers) =
            (scope.spawn(references), scope.spawn(validators), scope.spawn(checkers));
        let (generators, printers) =
            (parts("generator", &files.generators), parts("generator", &files.stated.printers));
        Ok(Programs {
            references: references.join().unwrap()?,
            validators: validators.join().unwrap()?,
            checkers: checkers.join().unwrap()?,
            generators: generators?,
            printers: printers?,
        })
    })
}

/// A package's data may be huge, so for that the times of its files stand in.
fn fingerprint(files: &Files, programs: &Programs, settings: impl Debug) -> anyhow::Result<String> {
    let Programs { references, generators, printers, validators, checkers } = programs;
    let parts = [generators, printers, &validators.parts, checkers].into_iter().flatten();
    let parts = references.iter().map(|reference| &reference.part).chain(parts);
    let mut facts: Vec<_> = parts.map(|part| part.program.fingerprint().to_owned()).collect();
    for path in
        files.samples.iter().flat_map(|input| [Some(input.clone()), answer_of(input)]).flatten()
    {
        facts.push(digest(listing::data(&path)?.as_bytes()));
    }
    let tests = files.stated.package.iter().flat_map(|package| &package.tests);
    let saved = |path: &PathBuf| format!("{:?}", path.metadata().and_then(|data| data.modified()));
    facts.extend(tests.flat_map(|test| [&test.input, &test.answer]).map(saved));
    Ok(digest(format!("{files:?}{settings:?}{facts:?}").as_bytes()))
}

/// Also returns its arguments for an input that is no test of a package.
fn checker(
    files: &Files,
    mut parts: Vec<Part>,
    comparison: Comparison,
) -> anyhow::Result<(Checker, Vec<String>)> {
    ensure!(
        parts.is_empty() || files.tolerance.is_none(),
        "--tolerance has no effect, as a checker judges the answers"
    );
    let Some(package) = files.stated.package.as_ref().filter(|_| files.checker.is_none()) else {
        return Ok((
            parts.pop().map(Box::new).map_or(Checker::Comparison(comparison), Checker::Testlib),
            Vec::new(),
        ));
    };
    for test in package.tests.iter().filter(|_| parts.is_empty()) {
        DefaultValidator::new(&test.arguments)
            .with_context(|| format!("cannot judge {}", test.input.display()))?;
    }
    Ok((
        Checker::Kattis(parts),
        [package.output_arguments.clone(), tolerance_flags(files)].concat(),
    ))
}

fn tolerance_flags(files: &Files) -> Vec<String> {
    files
        .tolerance
        .iter()
        .flat_map(|error| ["float_tolerance".to_owned(), error.to_string()])
        .collect()
}

fn comparison(description: Option<&Description>, tolerance: Option<f64>) -> Comparison {
    let Some(description) = description else {
        return Comparison { tolerance, ..Comparison::default() };
    };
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
fn sample(
    path: &Path,
    rules: &Rules,
    comparison: Comparison,
    arguments: &[String],
) -> anyhow::Result<Vec<Case>> {
    let name = path.display().to_string();
    let cases = rules.saved(&listing::data(path)?, &name)?;
    let [out, ans] = ["out", "ans"].map(|extension| path.with_extension(extension));
    if out.is_file() && ans.is_file() {
        ensure!(
            comparison.difference(&listing::data(&ans)?, &listing::data(&out)?).is_none(),
            "{} and {} differ, and either could be the answer to {name}; remove one",
            out.display(),
            ans.display()
        );
    }
    match answer_of(path) {
        Some(path) if comparison.are_values => {
            let text = listing::data(&path)?;
            let answers: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
            ensure!(
                answers.len() == cases.len(),
                "{} has {} answers for {} calls",
                path.display(),
                answers.len(),
                cases.len()
            );
            cases.iter().zip(answers).for_each(|(case, answer)| {
                rules.oracle.learn(case, Sample::Text(answer.to_owned()));
            });
        }
        Some(path) => rules.oracle.learn(&cases[0], Sample::File(path, arguments.to_vec())),
        None => {}
    }
    cases.iter().try_for_each(|case| rules.oracle.check_reference(case, &name))?;
    Ok(cases)
}

fn terms(files: &Files, rules: &Rules, is_described: bool) -> Terms {
    let hold = "Check this input against the statement. If it is not allowed, add the rule to";
    let failure_note = match (rules.validators.parts.first(), &files.description) {
        (Some(validator), _) => format!("{hold} {}.", validator.name),
        (None, Some(path)) => format!("{hold} {}.", path.display()),
        (None, None) if files.stated.package.is_some() => {
            format!("This input is not shrunk, as gridjudge cannot run all of the package's input validators ({}).", grammar::INSTALL)
        }
        (None, None) => "Only the inputs of a generator or a sample are known to be legal. With a validator or a description, this one would be shrunk.".to_owned(),
    };
    let pass_note = match &files.stated.package {
        _ if is_described || !files.generators.is_empty() || files.stated.has_no_input => None,
        Some(package) if package.is_scored => {
            Some("Only the package's test data was run, and no score is computed.")
        }
        Some(_) => Some("Only the package's test data was run."),
        None => Some(
            "Only the samples were run. A description or a generator, with a reference, would try many more inputs.",
        ),
    };
    Terms {
        measure: "tokens",
        failure_note: Some(failure_note),
        pass_note: pass_note.map(str::to_owned),
        ..Terms::default()
    }
}
