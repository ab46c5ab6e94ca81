//! How a language's compiler and runtime point into the user's file.

use crate::edits::Editor;
use crate::marks::Marker;
use crate::os::Nudge;
use crate::source::{Source, regex};
use crate::trace::Tracer;

const MAX_MATCHES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    /// Patterns for compile errors, crashes and printed stacks, in which `FILE` stands for the
    /// solution's name and the first group is a line. The first pattern that matches decides.
    pub(crate) lines: &'static [&'static str],
    /// The signal on which its runtime writes its stack to stderr.
    pub(crate) nudge: Option<Nudge>,
    /// Variables that make it do so. They are set only for runs that are observed.
    pub(crate) environment: &'static [(&'static str, &'static str)],
    pub(crate) tracer: Option<Tracer>,
    pub(crate) editor: Option<Editor>,
    pub(crate) observer: Option<Observer>,
    /// Where there is no observer: a copy of a source that writes a `Snapshot` of one line.
    pub(crate) noter: Option<fn(&Source, usize) -> Option<String>>,
    /// None if its writes cannot be reported.
    pub(crate) marker: Option<Marker>,
}

/// Code that its runtime loads before the solution, and that writes a `Snapshot`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Observer {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    /// The list of folders in which the runtime finds it.
    pub(crate) path_variable: Option<&'static str>,
    pub(crate) sees_repeats: bool,
}

impl Clues {
    pub(super) const NONE: Self = Self {
        lines: &[],
        nudge: None,
        environment: &[],
        tracer: None,
        editor: None,
        observer: None,
        noter: None,
        marker: None,
    };

    /// The lines of the file that a message blames, from 1, with the likeliest first.
    pub(crate) fn blamed(&self, file: &str, message: &str) -> Vec<usize> {
        // A compiler may have copied the file's name from an `#include`.
        let file = format!(r"(?:\./)?{}", regex_lite::escape(file));
        let lines = self.lines.iter().flat_map(|pattern| {
            let pattern = regex(&pattern.replace("FILE", &file));
            let found = pattern.captures_iter(message).take(MAX_MATCHES);
            found.filter_map(|found| found[1].parse().ok()).collect::<Vec<_>>()
        });
        lines.collect()
    }
}
