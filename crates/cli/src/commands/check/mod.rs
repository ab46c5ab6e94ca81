//! `gridjudge check`.

mod args;
mod checker;
mod draft;
mod ledger;
mod progress;
mod repeat;
mod replay;
mod sources;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::output;
use crate::message::{complain, is_closed_pipe, note};
use crate::report::{Report, Row, Standing, Unjudged, table};
pub(super) use args::Args;
use checker::Checker;
use ledger::{Entry, Ledger};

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
        .load(&args.case, &workshop)
        .or_else(|error| draft::offer(args).and(Err(error)))?;
    let checker = Checker::new(args, &definition, &workshop)?;
    if args.watch {
        return watch(args, &checker);
    }
    if !args.is_table() {
        let report = checker.check(args.sources.first().map(AsRef::as_ref), None)?.report;
        show_report(args, &report)?;
        return Ok(status(report.standing()));
    }
    let mut ledger = Ledger::new(&checker);
    ledger.update(sources::list(&args.sources, args.lang))?;
    show_table(args, &definition.name, &ledger.entries)?;
    let reports = || ledger.entries.iter().map(|entry| &entry.report);
    Ok(match reports().flatten().map(Report::standing).max() {
        Some(worst) if !reports().any(|report| matches!(report, Err(Unjudged::Error(_)))) => {
            status(worst)
        }
        _ => ExitCode::from(2),
    })
}

fn status(standing: Standing) -> ExitCode {
    ExitCode::from(match standing {
        Standing::Passed => 0,
        Standing::Failed => 1,
        Standing::Incomplete => 3,
    })
}

/// Only Ctrl-C ends it.
fn watch(args: &Args, checker: &Checker<'_>) -> anyhow::Result<ExitCode> {
    for path in &args.sources {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (mut ledger, mut sources) = (Ledger::new(checker), sources::list(&args.sources, args.lang));
    loop {
        ledger.update(sources.clone())?;
        let shown = match &ledger.entries[..] {
            [Entry { report: Ok(report), .. }] if !args.is_table() => show_report(args, report),
            entries => show_table(args, &checker.definition.name, entries),
        };
        // The next save may put it right.
        shown.unwrap_or_else(|error| complain(&error));
        note("waiting for the next save; Ctrl-C stops\n");
        loop {
            checker.workshop.supervisor.pause(LOOK_EVERY)?;
            let before = std::mem::replace(&mut sources, sources::list(&args.sources, args.lang));
            if before == sources && !ledger.is_about(&sources) {
                break;
            }
        }
    }
}

fn show_report(args: &Args, report: &Report) -> anyhow::Result<()> {
    print(&if args.json {
        report.json()? + "\n"
    } else {
        report.text(output::space().width, args.verbose)
    })?;
    if args.out.is_some() && report.counterexample().is_none() {
        note("there is no counterexample to save");
    }
    save_counterexample(args, report);
    if let Some(path) = &args.html {
        despite_errors(report.page().and_then(|page| output::picture(path, &page)));
    }
    Ok(())
}

fn show_table(args: &Args, problem: &str, entries: &[Entry]) -> anyhow::Result<()> {
    let rows = entries.iter().map(|Entry { source, report, .. }| Row {
        problem,
        source: source.path.display().to_string(),
        report: report.as_ref(),
    });
    let rows: Vec<_> = rows.collect();
    let lines =
        || rows.iter().map(|row| Ok(row.json()? + "\n")).collect::<anyhow::Result<String>>();
    if !rows.is_empty() {
        print(&if args.json { lines()? } else { table(&rows) })?;
    }
    ensure!(
        !rows.iter().all(|row| matches!(row.report, Err(Unjudged::Skipped(_)))),
        "there is no source in a known language in {}",
        args.sources[0].display()
    );
    entries
        .iter()
        .flat_map(|entry| &entry.report)
        .for_each(|report| save_counterexample(args, report));
    Ok(())
}

/// The verdict stands, whether or not anyone is still reading.
fn print(text: &str) -> std::io::Result<()> {
    let printed = anstream::stdout().write_all(text.as_bytes());
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn save_counterexample(args: &Args, report: &Report) {
    if let Some((folder, found)) = args.out.as_ref().zip(report.counterexample()) {
        despite_errors(output::counterexample(folder, &found.input, found.expected.as_deref()));
    }
}

/// The verdict stands, whether or not it can be saved.
fn despite_errors(saved: anyhow::Result<()>) {
    saved.unwrap_or_else(|error| complain(&error));
}
