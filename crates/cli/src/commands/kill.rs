//! `gridjudge gen --kill`: a few small inputs on which many wrong solutions fail.
//!
//! Each solution's failure is found and shrunk as in a check. Every solution is then given every
//! counterexample, and those are kept that are needed to fail them all.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use gridjudge_run::{CompileError, Interrupted, Language, Program, Settings, Site, Solution};

use super::check::{Bar, Stopwatch, sources};
use crate::definition::Definition;
use crate::judge::{self, Case, Limits, Options, Tester, Timing};
use crate::parallel;
use crate::printable::one_line;
use crate::report::Unjudged;
use crate::workshop::{self, Workshop};

/// Cases that share a process, with their answers if those are known.
#[derive(Clone)]
pub(super) struct Test {
    pub(super) source: &'static str,
    pub(super) cases: Vec<Case>,
    pub(super) answers: Option<Vec<String>>,
}

pub(super) struct Kills {
    pub(super) tests: Vec<Test>,
    /// For each test, the indices of the solutions that fail on it.
    killed: Vec<BTreeSet<usize>>,
    solutions: Vec<PathBuf>,
    /// The files that could not be run, and why.
    unjudged: Vec<(PathBuf, String)>,
}

pub(super) fn find(
    definition: &Definition,
    paths: &[PathBuf],
    (seed, budget): (u64, Duration),
    workshop: &Workshop,
) -> anyhow::Result<Kills> {
    if let (Err(why), true) = (gridjudge_run::guard_status(), workshop.is_guarded) {
        anyhow::bail!(
            "solutions cannot be guarded here, as {why}; if you trust all of them, add --no-guard"
        );
    }
    let (mut solutions, mut programs, mut unjudged) = (Vec::new(), Vec::new(), Vec::new());
    for source in sources::list(paths, None) {
        let built = match source.unjudged {
            Some(Unjudged::Skipped(_)) => continue,
            Some(Unjudged::Error(error)) => Err(anyhow!(error)),
            None | Some(Unjudged::Waiting) => build(&source.path, definition, workshop),
        };
        match built {
            Ok(program) => {
                solutions.push(source.path);
                programs.push(program);
            }
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) if error.is::<CompileError>() => {
                unjudged.push((source.path, "it does not compile".to_owned()));
            }
            Err(error) => unjudged.push((source.path, format!("{error:#}"))),
        }
    }
    let why = unjudged
        .first()
        .map_or(String::new(), |(path, why)| format!(" ({}: {why})", path.display()));
    ensure!(
        !programs.is_empty(),
        "there is no solution that can be run in {}{why}",
        paths[0].display()
    );

    let workers = parallel::workers();
    let first = definition.given.clone();
    let options = Options {
        seed,
        budget,
        time_limit: None,
        memory_limit: None,
        first,
        has_core: true,
        workers,
    };
    let problem = definition.problem();
    let limits = programs.iter().map(|program| Limits::new(program, problem, &options));
    let limits = limits.collect::<anyhow::Result<Vec<_>>>()?;
    let testers = programs
        .iter()
        .zip(&limits)
        .map(|(program, limits)| Tester::new(program, problem, &options, limits));
    let (mut testers, mut tests) = (testers.collect::<Vec<_>>(), Vec::<Test>::new());
    for (tester, path) in testers.iter_mut().zip(&solutions) {
        let found = counterexample(tester, &Bar::new(budget, Some(path)))?;
        tests.extend(found.filter(|new| tests.iter().all(|old| old.cases != new.cases)));
        tester.runner.restart_warm();
    }
    tests.sort_by_key(|test| test.cases.iter().map(|case| case.text.len()).sum::<usize>());
    let mut killed = vec![BTreeSet::new(); tests.len()];
    for (test, killed) in tests.iter().zip(&mut killed) {
        for (index, tester) in testers.iter().enumerate() {
            killed.extend(tester.failure(&test.cases, Timing::Confirm)?.map(|_| index));
        }
    }
    let (tests, killed) = cover(&killed)
        .into_iter()
        .map(|index| (tests[index].clone(), killed[index].clone()))
        .unzip();
    Ok(Kills { tests, killed, solutions, unjudged })
}

impl Kills {
    /// `paths` are where the tests were written.
    pub(super) fn print(&self, paths: &[PathBuf]) -> io::Result<()> {
        let (mut out, name) =
            (io::stdout().lock(), |index: &usize| one_line(self.solutions[*index].display()));
        for ((path, test), killed) in paths.iter().zip(&self.tests).zip(&self.killed) {
            let remark = if test.answers.is_none() {
                " (it has no answer, as it is beyond the reference)"
            } else {
                ""
            };
            writeln!(
                out,
                "{} kills {}{remark}",
                one_line(path.display()),
                killed.iter().map(name).collect::<Vec<_>>().join(", ")
            )?;
        }
        for index in (0..self.solutions.len())
            .filter(|index| !self.killed.iter().any(|killed| killed.contains(index)))
        {
            writeln!(out, "{} survives", name(&index))?;
        }
        self.unjudged.iter().try_for_each(|(path, why)| {
            writeln!(out, "{} was not run: {}", one_line(path.display()), one_line(why))
        })
    }
}

fn build(path: &Path, definition: &Definition, workshop: &Workshop) -> anyhow::Result<Program> {
    let text = workshop::source(path)?;
    let language =
        Language::decide(path, &text).ok_or_else(|| Language::unknown(path, &definition.name))?;
    let (function, site) = (definition.signature.clone(), definition.site);
    let settings =
        Settings { function, site, is_guarded: workshop.is_guarded, ..Settings::default() };
    let solution = Solution::new(path, &text, language, &settings, &workshop.cache)?;
    solution.build(site == Site::LeetCode && solution.can_be_sanitized()?)
}

/// The tester takes the seed with which it failed.
fn counterexample(tester: &mut Tester<'_>, bar: &Bar) -> anyhow::Result<Option<Test>> {
    let watcher = &|stage| bar.show(stage);
    let (findings, conviction) = judge::search(*tester, &Stopwatch(Instant::now()), watcher)?;
    let Some(conviction) = conviction else { return Ok(None) };
    let mut failure = judge::conclude(*tester, &findings, conviction, watcher)?;
    ensure!(!failure.is_hurried, Interrupted);
    tester.seed = failure.seed;
    // A test must not fail a right solution that reads the rules in another way.
    let is_fair = !failure.cases.iter().any(|case| tester.problem.oracle.is_ambiguous(case));
    Ok(is_fair.then(|| Test {
        source: "kill",
        cases: failure.cases,
        answers: failure.expected.remove(0),
    }))
}

/// The indices of a few sets that hold all that any holds. Of equals, the first is taken.
fn cover(sets: &[BTreeSet<usize>]) -> BTreeSet<usize> {
    let held = |chosen: &BTreeSet<usize>| {
        chosen.iter().flat_map(|&index| &sets[index]).copied().collect::<BTreeSet<_>>()
    };
    let (all, mut chosen) = (held(&(0..sets.len()).collect()), BTreeSet::new());
    while held(&chosen) != all {
        let so_far = held(&chosen);
        chosen.extend((0..sets.len()).min_by_key(|&index| {
            Reverse((sets[index].difference(&so_far).count(), sets[index].len()))
        }));
    }
    // Later choices may have made an earlier one needless.
    for index in chosen.clone().into_iter().rev() {
        chosen.remove(&index);
        chosen.extend((held(&chosen) != all).then_some(index));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_has_no_needless_set() {
        let sets = [vec![0], vec![1, 2, 3, 4], vec![0, 1, 2], vec![3, 4, 5], vec![]]
            .map(BTreeSet::from_iter);
        assert_eq!(cover(&sets).len(), 2);
    }
}
