//! A program of the user's that helps to judge, such as the reference. If it fails, the check ends,
//! and no solution is blamed.

use std::fmt;
use std::path::Path;

use anyhow::{Context, anyhow};
use gridjudge_run::{
    CompileError, End, Exit, Interrupted, Language, Output, Program, Settings, Signature, Solution,
};

use crate::function;
use crate::workshop::{self, Workshop};

/// No part may hold more.
pub(super) const MAX_MEMORY: u64 = 2 << 30;
/// How much of an input or of stderr an error shows.
const MAX_SHOWN_LINES: usize = 20;
const MAX_SHOWN_COLUMNS: usize = 200;

pub(super) struct Part {
    /// Its role and its file, as in `the reference brute.py`.
    name: String,
    pub(super) program: Program,
    /// How its function differs from the described one, which may be why it fails.
    disagreement: Option<String>,
}

/// The error of a part. It concerns every solution alike.
#[derive(Debug)]
pub(crate) struct Broken(String);

impl Part {
    pub(super) fn build(
        role: &str,
        path: &Path,
        function: Option<Signature>,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let (name, text) = (format!("the {role} {}", path.display()), workshop::source(path)?);
        let language = Language::decide(path, &text).with_context(|| {
            format!("the name of {name} does not show a language that gridjudge has")
        })?;
        let disagreement =
            function.as_ref().and_then(|function| function::disagreement(path, function));
        let settings =
            Settings { function, is_guarded: workshop.is_guarded, ..Settings::default() };
        let solution = Solution::new(path, &text, language, &settings, &workshop.cache);
        match solution.and_then(|solution| solution.build(false)) {
            Ok(program) => Ok(Self { name, program, disagreement }),
            Err(error) if error.is::<Interrupted>() => Err(error),
            Err(error) => Err(match error.downcast() {
                Ok(CompileError(message)) => {
                    anyhow!("{name} does not compile:\n{}", disagreement.unwrap_or(message))
                }
                Err(error) => error.context(format!("{name} cannot be built")),
            }),
        }
    }

    /// `did` says what it did wrong. The blocks follow, each under its name.
    pub(super) fn broken(&self, did: &str, blocks: &[(&str, &str)]) -> anyhow::Error {
        let cause = [("A likely cause", self.disagreement.as_deref().unwrap_or_default())];
        let blocks = blocks.iter().chain(&cause).filter(|(_, text)| !text.is_empty());
        let blocks: String =
            blocks.map(|(name, text)| format!("\n{name}:{}", excerpt(text))).collect();
        Broken(format!("{} {did}, so no solution is judged{blocks}", self.name)).into()
    }

    /// The error for a run that did not end well.
    pub(super) fn failed(&self, output: &Output, input: &str) -> anyhow::Error {
        let did = match &output.end {
            End::Success => "gave no answer".to_owned(),
            End::Crashed(crash) => match &crash.exit {
                Exit::Status(status) => format!("crashed with exit status {status}"),
                Exit::Signal(cause) | Exit::Sanitizer(cause) => format!("crashed with {cause}"),
            },
            End::OutOfTime | End::Cut => {
                format!("did not end in {:.0} s", output.used.time.as_secs_f64())
            }
            End::OutOfMemory => "ran out of memory".to_owned(),
            End::TooMuchOutput => "printed too much".to_owned(),
        };
        let guard = if output.refused.is_some() {
            " when the guard refused it (see --no-guard)"
        } else {
            ""
        };
        self.broken(&(did + guard), &[("Input", input), ("Its stderr", &output.errors)])
    }
}

/// Indented lines. Of a long text, the middle is left out.
fn excerpt(text: &str) -> String {
    let line = |line: &str| match line.char_indices().nth(MAX_SHOWN_COLUMNS) {
        Some((end, _)) => format!("\n  {} …", &line[..end]),
        None => format!("\n  {line}"),
    };
    let mut lines: Vec<_> = text.trim_end().lines().map(line).collect();
    if lines.len() > MAX_SHOWN_LINES {
        let middle = MAX_SHOWN_LINES / 2..lines.len() - MAX_SHOWN_LINES / 2;
        lines.splice(middle.clone(), [format!("\n  … {} more lines", middle.len())]);
    }
    lines.concat()
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Broken {}
