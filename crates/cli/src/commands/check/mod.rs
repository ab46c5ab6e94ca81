//! `gridjudge check`.

mod args;
mod checker;
mod ledger;
#[cfg(test)]
mod mutants;
mod progress;
mod repeat;
mod replay;
mod sources;
mod verdict;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::{complain, is_closed_pipe, note, output};
use crate::problems::{Problem, Task};
use crate::report::{Report, Row, table};
pub(super) use args::Args;
use checker::Checker;
use ledger::{Entry, Ledger};

/// How often `--watch` looks at the files. A save counts once two looks agree on it.
const LOOK_EVERY: Duration = Duration::from_millis(100);

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        ensure!(
            self.html.is_none() || !self.is_table(),
            "--html is for one source, not for a table"
        );
        self.html.as_deref().map(output::check_picture).transpose()?;
        let checker = Checker::<P>::new(self)?;
        if self.watch {
            return watch(self, &checker);
        }
        if !self.is_table() {
            let report = checker.check(self.sources.first().map(AsRef::as_ref), None)?.report;
            show_report(self, &report)?;
            return Ok(ExitCode::from(status(&report)));
        }
        let mut ledger = Ledger::new(&checker);
        ledger.update(sources::list(&self.sources))?;
        show_table(self, &ledger.entries)?;
        let statuses = ledger.entries.iter().map(|entry| entry.report.as_ref().map_or(2, status));
        Ok(ExitCode::from(statuses.max().unwrap_or_default()))
    }
}

fn status(report: &Report) -> u8 {
    u8::from(!report.is_pass())
}

/// Only Ctrl-C ends it.
fn watch<P: Problem>(args: &Args, checker: &Checker<'_, P>) -> anyhow::Result<ExitCode> {
    for path in &args.sources {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (mut ledger, mut sources) = (Ledger::new(checker), sources::list(&args.sources));
    loop {
        ledger.update(sources.clone())?;
        let shown = match &ledger.entries[..] {
            [Entry { report: Ok(report), .. }] if !args.is_table() => show_report(args, report),
            entries => show_table(args, entries),
        };
        // The next save may put it right.
        shown.unwrap_or_else(|error| complain(&error));
        note("waiting for the next save; Ctrl-C stops\n");
        loop {
            checker.supervisor.pause(LOOK_EVERY)?;
            let before = std::mem::replace(&mut sources, sources::list(&args.sources));
            if before == sources && !ledger.is_about(&sources) {
                break;
            }
        }
    }
}

fn show_report(args: &Args, report: &Report) -> anyhow::Result<()> {
    print(&if args.json { report.json()? + "\n" } else { report.text(output::space().width) })?;
    if args.out.is_some() && report.counterexample().is_none() {
        note("there is no counterexample to save");
    }
    save_counterexample(args, report)?;
    args.html.as_ref().map_or(Ok(()), |path| output::picture(path, &report.page()?))
}

fn show_table<P: Problem>(args: &Args, entries: &[Entry<P>]) -> anyhow::Result<()> {
    ensure!(
        !entries.is_empty(),
        "there is no source in a known language in {}",
        args.sources[0].display()
    );
    let rows = entries.iter().map(|Entry { source, report, .. }| Row {
        problem: P::NAME,
        source: source.path.display().to_string(),
        report: report.as_ref().map_err(|error| format!("{error:#}")),
    });
    let rows: Vec<_> = rows.collect();
    let lines =
        || rows.iter().map(|row| Ok(row.json()? + "\n")).collect::<anyhow::Result<String>>();
    print(&if args.json { lines()? } else { table(&rows) })?;
    let mut reports = entries.iter().flat_map(|entry| &entry.report);
    reports.try_for_each(|report| save_counterexample(args, report))
}

/// The verdict stands, whether or not anyone is still reading.
fn print(text: &str) -> std::io::Result<()> {
    let printed = anstream::stdout().write_all(text.as_bytes());
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn save_counterexample(args: &Args, report: &Report) -> anyhow::Result<()> {
    let Some((folder, found)) = args.out.as_ref().zip(report.counterexample()) else {
        return Ok(());
    };
    output::counterexample(folder, [&found.input, &found.expected])
}
