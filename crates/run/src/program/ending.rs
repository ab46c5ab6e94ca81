//! A status and stderr → how the solution ended, or an error if this machine is to blame.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{bail, ensure};

use super::Program;
use crate::runner::{Crash, End, Exit, Kind};
use crate::source::regex;
use crate::{languages, os, process};

const KILLED: i32 = -9;

impl Program {
    pub(super) fn end_of(&self, status: i32, answers: &str, errors: &str) -> anyhow::Result<End> {
        if status == 0 {
            return Ok(End::Success);
        }
        let suspects = self.language.as_ref().map_or(languages::ALL, std::slice::from_ref);
        let says = |patterns: &[&str]| patterns.iter().any(|pattern| errors.contains(pattern));
        let mut troubles = suspects.iter().flat_map(|language| language.cannot_start);
        let lines = || answers.lines().chain(errors.lines());
        if let Some(line) = troubles.find_map(|words| lines().find(|line| line.contains(words))) {
            bail!("the solution cannot be run on this machine{}: {line}", limit_note());
        }
        self.language
            .map(|language| language.excuse(errors, &self.version, self.site))
            .transpose()?;
        ensure!(
            !cfg!(unix) || status != KILLED,
            "something else killed the solution; this machine may be out of memory"
        );
        if suspects.iter().any(|language| says(language.out_of_memory)) {
            ensure!(
                os::address_space().is_none(),
                "the solution ran out of memory{}",
                limit_note()
            );
            return Ok(End::OutOfMemory);
        }
        Ok(End::Crashed(Crash {
            exit: self.sanitizer_finding(errors).map_or(process::exit(status), Exit::Sanitizer),
            is_stack_overflow: os::STACK_OVERFLOW == Some(status)
                || suspects.iter().any(|language| says(language.stack_overflow)),
        }))
    }

    /// What a sanitizer found, and the first place in the user's file that it names.
    fn sanitizer_finding(&self, errors: &str) -> Option<String> {
        let pattern = regex(r"SUMMARY: AddressSanitizer: ([\w-]+)|: runtime error: (.*)");
        let found = pattern.captures(errors).filter(|_| self.is_sanitized)?;
        let finding = found.get(1).or(found.get(2))?.as_str();
        let place = regex(&format!(r"{}:\d+", regex_lite::escape(&self.shown_name)));
        Some(match place.find(errors) {
            Some(place) => format!("{finding} at {}", place.as_str()),
            None => finding.to_owned(),
        })
    }

    /// Makes messages point at the user's file, not at our copy.
    pub(super) fn in_users_terms(&self, message: &str, folder: &Path) -> String {
        let Some((copy, _)) = self.setup.files.first().filter(|_| !message.is_empty()) else {
            return message.to_owned();
        };
        // A sanitizer's map of memory helps nobody here.
        let mut message = message.split("Shadow bytes around").next().unwrap_or(message).to_owned();
        for folder in [fs::canonicalize(folder).unwrap_or(folder.to_owned()), folder.to_owned()] {
            message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        // Debugging data names the folder that it was built in.
        let built =
            regex(&format!(r"(^|\s)((?:\w:)?/[^:\n]*/|\.[/\\]){}", regex_lite::escape(copy)));
        message = built.replace_all(&message, format!("${{1}}{copy}")).into_owned();
        if self.setup.kind == Kind::Function {
            message = without_driver(&message, copy);
        }
        // Python 2 quotes the byte-order mark that we gave it.
        message.replace('\u{feff}', "").replace(copy, &self.shown_name)
    }
}

/// Drops what is said of the driver, except that its errors are laid at the solution's door.
fn without_driver(message: &str, copy: &str) -> String {
    const DRIVER: &str = r"(?:\S*/)?\b(?:call|GridjudgeCall)\.\w+:";
    // A compiler quotes the line below, behind a margin.
    const QUOTE: &str = r"(?:[ \d]+\|.*\n)*";
    let error = regex(&format!(r"(?m)^{DRIVER}[\d:]* (error: .*\n){QUOTE}"));
    let frames = r"^\s+at (?:java\.base/(?:jdk\.internal|java\.lang)\.reflect\.|.*node:internal/)";
    let other = regex(&format!(r"(?m)(?:^.*{DRIVER}|{frames}).*\n{QUOTE}"));
    other.replace_all(&error.replace_all(message, format!("{copy}: $1")), "").into_owned()
}

/// Runtimes reserve far more addresses than they use, so a limit on those breaks right programs.
pub(super) fn limit_note() -> String {
    os::address_space().map_or(String::new(), |bytes| {
        format!(" under `ulimit -v {}`, which may need raising", bytes >> 10)
    })
}
