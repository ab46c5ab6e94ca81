//! How a language's compiler and runtime point into the user's file.

use crate::run::marks::Marker;
use crate::run::os::Nudge;
use crate::run::source::regex;

#[derive(Debug)]
pub(in crate::run) struct Clues {
    /// Patterns for compile errors, crashes and printed stacks, in which `FILE` stands for the
    /// solution's name and the first group is a line. The first pattern that matches decides.
    pub(in crate::run) lines: &'static [&'static str],
    /// The signal on which its runtime writes its stack to stderr.
    pub(in crate::run) nudge: Option<Nudge>,
    /// Variables that make it do so. They are set only for runs that are observed.
    pub(in crate::run) environment: &'static [(&'static str, &'static str)],
    /// None if its writes cannot be reported.
    pub(in crate::run) marker: Option<Marker>,
}

impl Clues {
    /// The line of the file that a message blames, from 1.
    pub(in crate::run) fn line(&self, file: &str, message: &str) -> Option<usize> {
        let file = regex_lite::escape(file);
        // A compiler may have copied the file's name from an `#include`.
        let file = format!(r"(?:\./)?{file}");
        let patterns = self.lines.iter().map(|pattern| regex(&pattern.replace("FILE", &file)));
        patterns.into_iter().find_map(|pattern| pattern.captures(message)?[1].parse().ok())
    }
}
