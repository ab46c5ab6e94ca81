//! `gridjudge check`.

mod args;
mod checker;
mod draft;
mod ledger;
mod names;
mod progress;
mod record;
mod repeat;
mod replay;
mod report_folder;
pub(super) mod sources;

use std::cell::OnceCell;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use gridjudge_run::Interrupted;

use super::output;
use crate::judge::Case;
use crate::message::{despite_errors, is_closed_pipe, note};
use crate::parts::Broken;
use crate::report::{Report, Standing, table};
pub(super) use args::{Args, budget};
pub(super) use checker::Stopwatch;
use checker::{Checked, Checker};
use ledger::{Entry, Ledger};
pub(super) use progress::Bar;
use report_folder::ReportFolder;
use sources::Source;

/// How often `--watch` looks at the files. A save counts once two looks agree on it.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    if args.sources.is_empty() && args.command.is_empty() {
        draft::offer(args)?;
        anyhow::bail!(
            "name a solution after the problem, as in `gridjudge check cleaner solution.py`"
        );
    }
    ensure!(args.html.is_none() || !args.is_table(), "--html is for one source, not for a table");
    args.html.as_deref().map(output::check_picture).transpose()?;
    if let (Err(why), false, []) =
        (gridjudge_run::guard_status(), args.problem.no_guard, &args.command[..])
    {
        ensure!(
            !args.is_table(),
            "solutions cannot be guarded here, as {why}; if you trust all of them, add --no-guard"
        );
        note(format_args!("the solution runs unguarded, with your rights, as {why}"));
    }
    let workshop = args.problem.workshop()?;
    let definition = args
        .problem
        .load(&args.case, args.time_limit, &workshop)
        .or_else(|error| draft::offer(args).and(Err(error)))?;
    let folder = args.report.as_deref().map(ReportFolder::open).transpose()?;
    let last_seed = folder.as_ref().filter(|_| !args.problem.no_cache).and_then(ReportFolder::seed);
    let checker = Checker::new(args, &definition, &workshop, args.seed.or(last_seed))?;
    if let Some(folder) = &folder {
        despite_errors(folder.keep_seed(checker.seed()));
    }
    let mut ledger = Ledger::new(&checker, folder);
    match (args.is_table(), args.watch) {
        (false, false) => check_one(&checker, &mut None),
        (true, false) => check_all(&checker, &mut ledger, args.list()),
        (false, true) => {
            let mut last = None;
            watch(&checker, |_| check_one(&checker, &mut last))
        }
        (true, true) => watch(&checker, |sources| check_all(&checker, &mut ledger, sources)),
    }
}

/// `last` is what the solution last failed on.
fn check_one(checker: &Checker<'_>, last: &mut Option<Vec<Case>>) -> anyhow::Result<ExitCode> {
    let source = checker.args.sources.first().map(AsRef::as_ref);
    let (Args { json, verbose, .. }, opened) = (checker.args, OnceCell::new());
    let open = |report: &Report| match json {
        true => Ok(()),
        false => print(&report.opening(*verbose)),
    };
    let preview = |report: &Report| drop(opened.set(open(report)));
    let Checked { report, counterexample, is_hurried } =
        checker.check(source, last.as_ref(), &preview)?;
    ensure!(!(is_hurried && checker.args.watch), Interrupted);
    *last = counterexample.or(last.take());
    opened.into_inner().unwrap_or_else(|| open(&report))?;
    finish_report(checker.args, &report)?;
    Ok(status(report.standing()))
}

fn check_all(
    checker: &Checker<'_>,
    ledger: &mut Ledger<'_>,
    sources: Vec<Source>,
) -> anyhow::Result<ExitCode> {
    ledger.enter(sources)?;
    let has_solution = ledger.entries.iter().any(|entry| entry.row.is_solution());
    let settled = if has_solution { ledger.settle() } else { Ok(()) };
    if !settled.as_ref().is_err_and(|error| !error.is::<Interrupted>()) {
        show_table(checker, &ledger.entries)?;
    }
    settled?;
    let first = checker.args.sources[0].display();
    ensure!(has_solution, "there is no source in a known language in {first}");
    let solutions = ledger.entries.iter().filter(|entry| entry.row.is_solution());
    let standings: Option<Vec<_>> = solutions.map(|entry| entry.row.standing()).collect();
    Ok(standings.and_then(|all| all.into_iter().max()).map_or(ExitCode::from(2), status))
}

fn status(standing: Standing) -> ExitCode {
    ExitCode::from(match standing {
        Standing::Passed => 0,
        Standing::Failed => 1,
        Standing::Incomplete => 3,
    })
}

/// Only Ctrl-C ends it, or a part of the problem that is broken.
fn watch(
    Checker { args, workshop, .. }: &Checker<'_>,
    mut check: impl FnMut(Vec<Source>) -> anyhow::Result<ExitCode>,
) -> anyhow::Result<ExitCode> {
    for path in &args.sources {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut sources = args.list();
    loop {
        let checked = sources.clone();
        match check(checked.clone()) {
            Err(error) if error.is::<Interrupted>() || error.is::<Broken>() => return Err(error),
            // The next save may put it right.
            ended => despite_errors(ended.map(drop)),
        }
        note("waiting for the next save; Ctrl-C stops\n");
        loop {
            workshop.supervisor.pause(LOOK_EVERY)?;
            let before = std::mem::replace(&mut sources, args.list());
            if before == sources && sources != checked {
                break;
            }
        }
    }
}

/// The opening of its text has been printed.
fn finish_report(args: &Args, report: &Report) -> anyhow::Result<()> {
    print(&if args.json {
        report.json()? + "\n"
    } else {
        report.closing(output::space().width, args.verbose)
    })?;
    match (&args.out, report.counterexample()) {
        (Some(folder), Some(found)) => {
            despite_errors(output::counterexample(folder, &found.input, found.expected.as_deref()));
        }
        (Some(_), None) => note("there is no counterexample to save"),
        (None, _) => {}
    }
    if let Some(path) = &args.html {
        despite_errors(report.page().and_then(|page| output::picture(path, &page)));
    }
    Ok(())
}

fn show_table(checker: &Checker<'_>, entries: &[Entry]) -> std::io::Result<()> {
    if !checker.args.json {
        let rows: Vec<_> = entries.iter().map(|entry| &entry.row).collect();
        return if rows.is_empty() { Ok(()) } else { print(&table(&rows)) };
    }
    entries.iter().try_for_each(|Entry { row, json, .. }| {
        print(&(row.json(&checker.definition.name, json.as_deref()) + "\n"))
    })
}

/// The verdict stands, whether or not anyone is still reading.
fn print(text: &str) -> std::io::Result<()> {
    let printed = anstream::stdout().write_all(text.as_bytes());
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
