//! How far a check has come. The bar shows only on a terminal.

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::judge::Stage;
use crate::printable::one_line;
use crate::report::Row;

/// Says that one more of a class has its verdict.
pub(super) fn line(done: usize, count: usize, row: &Row) {
    let _ =
        writeln!(io::stderr(), "[{done}/{count}] {}: {}", one_line(&row.source), row.headline());
}

pub(crate) struct Bar {
    bar: ProgressBar,
    search_started: OnceLock<Instant>,
}

impl Bar {
    pub(crate) fn new(budget: Duration, source: Option<&Path>) -> Self {
        let style = ProgressStyle::with_template("{spinner} {bar:30} {prefix}{wide_msg}")
            .expect("the template is our own");
        let bar = ProgressBar::new(budget.as_millis() as u64)
            .with_style(style)
            .with_prefix(source.map_or(String::new(), |path| one_line(path.display()) + ": "))
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar: bar.with_message("preparing"), search_started: OnceLock::new() }
    }

    /// Hides the bar while something is printed.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(crate) fn show(&self, stage: Stage) {
        self.bar.set_message(match stage {
            Stage::Searching { passed } => {
                self.bar.set_position(
                    self.search_started.get_or_init(Instant::now).elapsed().as_millis() as u64,
                );
                format!("{passed} cases passed")
            }
            Stage::Shrinking { size } => {
                format!("found a failure; shrinking it, now {size} values (Ctrl-C stops)")
            }
            Stage::Stalling => {
                "a case is slow; looking for a smaller one (Ctrl-C stops)".to_owned()
            }
            Stage::Explaining => "looking for the cause".to_owned(),
        });
    }
}
