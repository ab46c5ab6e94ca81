//! A program of the user's that helps to judge, such as the reference. If it fails, the check ends,
//! and no solution is blamed.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridjudge_run::{
    CompileError, Crash, End, Exit, Interrupted, Language, Output, Program, Progress, Request,
    Runner, Settings, Signature, Solution,
};

use super::{grammar, testlib};
use crate::function;
use crate::printable::shortened;
use crate::workshop::{self, Workshop};

/// No part may hold more.
pub(super) const MAX_MEMORY: u64 = 2 << 30;
/// A generator, a validator or a checker that takes longer hangs.
pub(super) const WAIT: Duration = Duration::from_secs(10);
/// What each byte of its input adds to that.
const TIME_PER_BYTE: Duration = Duration::from_micros(2);
/// How much of an input or of stderr an error shows.
const MAX_SHOWN_LINES: usize = 20;
const MAX_SHOWN_COLUMNS: usize = 200;

pub(super) struct Part {
    /// Its role and its file, as in `the reference brute.py`.
    pub(super) name: String,
    pub(super) program: Program,
    pub(super) is_grammar: bool,
    /// How its function differs from the described one, which may be why it fails.
    disagreement: Option<String>,
}

/// Stands for a text that is not worth keeping.
pub(super) type Key = (usize, u64);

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
        if role.ends_with("validator") && grammar::is_grammar(path) {
            let program =
                grammar::program(path).with_context(|| format!("{name} cannot be run"))?;
            return Ok(Self { name, program, is_grammar: true, disagreement: None });
        }
        let language = Language::decide(path, &text).with_context(|| {
            format!("the name of {name} does not show a language that gridjudge has")
        })?;
        let disagreement =
            function.as_ref().and_then(|function| function::disagreement(path, function));
        let testlib =
            testlib::folder(path, &text).with_context(|| format!("{name} cannot be built"))?;
        let includes = Vec::from_iter(testlib);
        let settings =
            Settings { function, includes, is_guarded: workshop.is_guarded, ..Settings::default() };
        let solution = Solution::new(path, &text, language, &settings, &workshop.cache);
        match solution.and_then(|solution| solution.build(false)) {
            Ok(program) => Ok(Self { name, program, is_grammar: false, disagreement }),
            Err(error) if error.is::<Interrupted>() => Err(error),
            Err(error) => Err(match error.downcast() {
                Ok(CompileError(message)) => {
                    anyhow!("{name} does not compile:\n{}", disagreement.unwrap_or(message))
                }
                Err(error) => error.context(format!("{name} cannot be built")),
            }),
        }
    }

    /// One process, which gets more time for more input.
    pub(super) fn run(&self, request: Request<'_>, wait: Duration) -> anyhow::Result<Output> {
        let bytes =
            request.files.iter().fold(request.input.len(), |sum, (_, file)| sum + file.len());
        let limit = wait + TIME_PER_BYTE * bytes as u32;
        self.program.run(request, &|Progress { used, .. }| {
            let over = (used.memory > MAX_MEMORY).then_some(End::OutOfMemory);
            over.or((used.time > limit).then_some(End::OutOfTime))
        })
    }

    /// `did` says what it did wrong. The blocks follow, each under its name.
    pub(super) fn broken(&self, did: &str, blocks: &[(&str, &str)]) -> anyhow::Error {
        let cause = [("A likely cause", self.disagreement.as_deref().unwrap_or_default())];
        Broken::error(&format!("{} {did}", self.name), &[blocks, &cause].concat())
    }

    /// The error for a run that did not end well.
    pub(super) fn failed(&self, output: &Output, input: &str) -> anyhow::Error {
        self.failed_on(output, ("Input", input))
    }

    /// The same, with a name for what it was given.
    pub(super) fn failed_on(&self, output: &Output, given: (&str, &str)) -> anyhow::Error {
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
        self.broken(&(did + guard), &[given, ("Its stderr", &output.errors)])
    }
}

impl Broken {
    pub(super) fn error(trouble: &str, blocks: &[(&str, &str)]) -> anyhow::Error {
        let blocks = blocks.iter().filter(|(_, text)| !text.is_empty());
        let blocks: String =
            blocks.map(|(name, text)| format!("\n{name}:{}", excerpt(text))).collect();
        Self(format!("{trouble}, so no solution is judged{blocks}")).into()
    }
}

/// None unless the process ended by itself.
pub(super) fn status(output: &Output) -> Option<i32> {
    match &output.end {
        End::Success => Some(0),
        End::Crashed(Crash { exit: Exit::Status(status), .. }) => Some(*status),
        _ => None,
    }
}

pub(super) fn key(text: &str) -> Key {
    (text.len(), BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
}

/// Indented lines. Of a long text, the middle is left out.
fn excerpt(text: &str) -> String {
    let line = |line: &str| format!("\n  {}", shortened(line, MAX_SHOWN_COLUMNS));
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
