//! `gridjudge gen`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure};

use super::kill::{self, Test};
use super::output;
use super::problem::ProblemArgs;
use crate::definition::Definition;
use crate::judge::{Draw, Draws};
use crate::message::note;
use crate::workshop::Workshop;

/// The suite is left short when so many cases in a row are not new, or have no answer.
const MAX_MISSES: usize = 10_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge gen cleaner --out test && oj test -c 'python3 my_solution.py'
  gridjudge gen knapsack.problem --reference brute.py --out tests --kill wrong/")]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The folder for NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many cases to write
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the cases that `check` tries after its core suite
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write only a few small cases, on which all of these solutions fail; may be repeated
    #[arg(long, value_name = "DIR", conflicts_with = "count")]
    kill: Vec<PathBuf>,
    /// With --kill: how long to search for each solution's failure, after the core suite [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "kill", value_parser = super::check::budget)]
    budget: Option<Duration>,
    /// Replace files that have the same names
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let workshop = args.problem.workshop()?;
    let definition = args.problem.load(&[], None, &workshop)?;
    if args.kill.is_empty() {
        let tests = suite(&definition, args.seed, args.count as usize, &workshop)?;
        ensure!(!tests.is_empty(), "no input has an answer, so nothing was written");
        write(args, &definition, &tests)?;
        if tests.len() < args.count as usize {
            note("the problem gave no more inputs that are new and have an answer");
        }
    } else {
        let budget = args.budget.unwrap_or(Duration::from_secs(10));
        let kills = kill::find(&definition, &args.kill, (args.seed, budget), &workshop)?;
        kills.print(&write(args, &definition, &kills.tests)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn suite(
    definition: &Definition,
    seed: u64,
    count: usize,
    workshop: &Workshop,
) -> anyhow::Result<Vec<Test>> {
    let Definition { domain, oracle, given, .. } = definition;
    let core = domain.core().collect::<anyhow::Result<Vec<_>>>()?;
    // A built-in problem's extra cases are of every other kind. Elsewhere, half of the suite is
    // spread over the core, which alone has the smallest and the largest inputs.
    let stride = core.len().div_ceil(count.div_ceil(2)).max(1);
    let is_first = |(index, draw): &(usize, Draw)| match definition.tutor {
        Some(_) => draw.source == "published",
        None => draw.source == "sample" || index % stride == 0,
    };
    let (first, rest): (Vec<_>, Vec<_>) = core.into_iter().enumerate().partition(is_first);
    let given = given.iter().map(|cases| Draw { source: "sample", cases: cases.clone() });
    let parts: [Draws<'_>; 3] = [
        Box::new(given.chain(first.into_iter().map(|(_, draw)| draw)).map(Ok)),
        domain.extra(seed),
        Box::new(rest.into_iter().map(|(_, draw)| Ok(draw))),
    ];
    let (mut tests, mut seen) = (Vec::new(), HashSet::new());
    for mut draws in parts {
        let mut misses = 0;
        while tests.len() < count
            && misses < MAX_MISSES
            && let Some(Draw { source, cases }) = draws.next().transpose()?
        {
            workshop.supervisor.pause(Duration::ZERO)?;
            for case in cases {
                misses += 1;
                if seen.insert(case.clone())
                    && !oracle.is_ambiguous(&case)
                    && let Some(answer) = oracle.right_answer(&case)?
                {
                    tests.push(Test { source, answers: Some(vec![answer]), cases: vec![case] });
                    misses = 0;
                }
            }
        }
    }
    tests.truncate(count);
    Ok(tests)
}

/// Returns the paths of the inputs.
fn write(args: &Args, definition: &Definition, tests: &[Test]) -> anyhow::Result<Vec<PathBuf>> {
    let width = args.count.to_string().len().max(3);
    let names: Vec<_> = (1..)
        .zip(tests)
        .map(|(number, test)| format!("{number:0width$}-{}", test.source))
        .collect();
    let mut paths = names.iter().flat_map(|name| output::case_paths(&args.out, name));
    if let Some(taken) = paths.find(|path| !args.force && path.symlink_metadata().is_ok()) {
        bail!("{} exists, so nothing was written; --force replaces it", taken.display());
    }
    let protocol = &definition.protocol;
    for (name, Test { cases, answers, .. }) in names.iter().zip(tests) {
        let answer = answers.as_deref().map(|answers| protocol.output(answers));
        output::case(&args.out, name, (&protocol.input(cases), answer.as_deref()), args.force)?;
    }
    note(format_args!(
        "wrote {} {} to {}",
        tests.len(),
        if tests.len() == 1 { "case" } else { "cases" },
        args.out.display()
    ));
    Ok(names.iter().map(|name| args.out.join(format!("{name}.in"))).collect())
}
