//! One folder for each language: how a solution in it is built and started, and how it fails.

mod c;
mod clues;
mod cpp;
mod function;
mod go;
mod java;
mod javascript;
mod kotlin;
mod lacks;
mod python;
mod rust;
mod swift;
mod typescript;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::companions::{Companion, Imports, Siblings};
use super::declared::{self, Declared, Style};
use super::quoting::{self, Quoting};
use super::source::Source;
use crate::runner::{Handicap, Leniency, Origin};
use crate::{Settings, Signature};
use clues::Clues;
pub(crate) use lacks::release;
use lacks::{Lack, Release};

pub(crate) static ALL: &[&Language] = &[
    &python::PYTHON,
    &cpp::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &rust::RUST,
    &c::C,
    &go::GO,
    &typescript::TYPESCRIPT,
    &kotlin::KOTLIN,
    &swift::SWIFT,
    &python::PYTHON_2,
    &python::PYPY,
];

/// Stands for the folder of the finished build, in the words of a command.
pub(crate) const BUILT: &str = "<built>";
/// Stands for the folder of what is [`Precompiled`], in the words of a build.
pub(crate) const SHARED: &str = "<shared>";

/// Python orders sets of strings by it.
pub(crate) const HASH_SEED: &str = "PYTHONHASHSEED";

/// All that is particular to one language or dialect.
#[derive(Debug)]
pub struct Language {
    /// As a report names it.
    pub title: &'static str,
    /// The name for `--lang`, then its file extensions.
    names: &'static [&'static str],
    /// The compiler or interpreter is the first of these on the `PATH` that works, or the variable's value.
    pub(crate) tools: &'static [&'static str],
    pub(crate) variable: &'static str,
    pub(crate) install: &'static str,
    /// Arguments that make the tool print its version. If the first line is a program's path,
    /// that program is used from then on, which sees through launcher shims. With none, the tool's
    /// date stands for its version.
    pub(crate) probe: &'static [&'static str],
    /// The first release that our own code runs on.
    pub(crate) oldest: Release,
    pub(crate) quoting: Quoting,
    pub(crate) style: Style,
    /// Whether each start takes tens of milliseconds.
    pub(crate) starts_slowly: bool,
    pub(crate) handicap: Handicap,
    /// Variables that are set for each build and run. An empty one is removed.
    pub(crate) environment: &'static [(&'static str, &'static str)],
    /// The variable that takes a run's seed.
    pub(crate) seed_variable: Option<&'static str>,
    /// A cache in which its compiler must write: its variable, and its name among the user's caches.
    pub(crate) cache: Option<(&'static str, &'static str)>,
    /// What its runtime writes to stderr when memory runs out, and when the stack overflows.
    pub(crate) out_of_memory: &'static [&'static str],
    pub(crate) stack_overflow: &'static [&'static str],
    /// What it writes when this machine keeps it from starting at all.
    pub(crate) cannot_start: &'static [&'static str],
    pub(crate) clues: Clues,
    /// None if the language checks its own memory accesses.
    pub(crate) sanitizer: Option<Sanitizer>,
    lacks: &'static [Lack],
    /// Those that some judges have, and Baekjoon does not.
    libraries: &'static [Lack],
    /// None if files beside the source are not looked for.
    pub(crate) imports: Option<Imports>,
    pub(crate) siblings: Option<Siblings>,
    /// A language whose tool its builds need too.
    pub(crate) partner: Option<&'static Self>,
    pub(crate) translation: Option<Translation>,
    /// The dialect that a source is plainly in. None if the language has only one.
    dialect: Option<fn(&str) -> &'static Self>,
    /// The dialect that a failure's words suggest.
    hint: fn(&str) -> Option<&'static Self>,
    pub(crate) recipe: fn(Job<'_>) -> anyhow::Result<Recipe>,
}

/// What a language has unless it says otherwise.
const PLAIN: Language = Language {
    title: "",
    names: &[],
    tools: &[],
    variable: "",
    install: "",
    probe: &["--version"],
    oldest: (0, 0),
    quoting: quoting::C,
    style: Style::TypeFirst,
    starts_slowly: false,
    handicap: Handicap::OTHER,
    environment: &[],
    seed_variable: None,
    cache: None,
    out_of_memory: &[],
    stack_overflow: &[],
    cannot_start: &["error while loading shared libraries"],
    clues: Clues::NONE,
    sanitizer: None,
    lacks: &[],
    libraries: &[],
    imports: None,
    siblings: None,
    partner: None,
    translation: None,
    dialect: None,
    hint: |_| None,
    recipe: |_| Ok(Recipe::default()),
};

/// Its build makes a source in another language, with the same lines, which is what is judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Translation {
    pub(crate) target: &'static Language,
    /// Of the files that the build takes, and of those that it makes.
    pub(crate) extensions: (&'static str, &'static str),
    pub(crate) read: fn(&Path) -> anyhow::Result<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sanitizer {
    /// A program that does nothing, which shows whether the sanitizer works here.
    pub(crate) sample: &'static str,
    /// A variable that spares it a slow report, for runs that are never shown.
    pub(crate) unseen: (&'static str, &'static str),
}

#[derive(Debug)]
pub(crate) struct Job<'a> {
    pub(crate) source: Source,
    /// Where the user keeps it.
    pub(crate) folder: &'a Path,
    /// Other sources to give to the compiler.
    pub(crate) siblings: &'a [String],
    /// Those, and the files that it imports.
    pub(crate) companions: &'a [Companion],
    pub(crate) tool: &'a str,
    /// The tool of its language's partner, if it has one.
    pub(crate) partner: &'a str,
    /// None for a program that reads stdin.
    pub(crate) function: Option<&'a Signature>,
    /// What the tool printed for its probe.
    pub(crate) version: &'a str,
    pub(crate) is_sanitized: bool,
    /// Whether it is to run edits of the source.
    pub(crate) is_edited: bool,
    pub(crate) settings: &'a Settings,
}

/// The source does not compile. This holds the compiler's words.
#[derive(Debug)]
pub struct CompileError(pub String);

#[derive(Debug, Default)]
pub(crate) struct Recipe {
    /// These are in the working folder for the build and for each run. The first is the solution.
    pub(crate) files: Vec<(&'static str, String)>,
    /// Tried in turn, until one succeeds.
    pub(crate) builds: Vec<Vec<String>>,
    /// What it means if none before this index does.
    pub(crate) fallback: Option<(usize, Leniency)>,
    /// Matches the errors that no later one can cure.
    pub(crate) final_errors: Option<&'static str>,
    /// A flag without which a build is tried again, if it fails and blames no line.
    pub(crate) dispensable: Option<&'static str>,
    /// Matches the errors in spite of which a build is whole.
    pub(crate) harmless_errors: Option<&'static str>,
    /// Follows a build, and compiles only code of ours.
    pub(crate) finish: Option<Vec<String>>,
    pub(crate) run: Vec<String>,
    /// Set for each run, beside the language's own variables.
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// Starts a runtime that does a run for each line it is sent; `program/warm.rs` has the protocol.
    pub(crate) warm: Option<(Origin, Vec<String>)>,
    pub(crate) precompiled: Option<Precompiled>,
    pub(crate) leniencies: Vec<Leniency>,
    /// Matches the warnings that can explain a failure.
    pub(crate) useful_warnings: Option<&'static str>,
}

/// A build that many solutions share.
#[derive(Debug)]
pub(crate) struct Precompiled {
    pub(crate) files: Vec<(&'static str, String)>,
    pub(crate) build: Vec<String>,
}

impl Language {
    /// The name of each language, with its other names.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        ALL.iter().map(|language| (language.names[0], &language.names[1..]))
    }

    /// As `--lang` takes it.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Whether a file with its extension could have been run in another dialect.
    pub fn has_dialects(&self) -> bool {
        self.dialect.is_some()
    }

    /// "Python, C++ or Rust".
    pub fn titles() -> String {
        let titles: Vec<_> = ALL.iter().map(|language| language.title).collect();
        let (others, last) = titles.split_at(titles.len() - 1);
        format!("{} or {}", others.join(", "), last[0])
    }

    /// By its name or one of its extensions.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter()
            .copied()
            .find(|language| language.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// The line of a source that its compiler's message blames. What we put after the source is
    /// blamed only for something unfinished, which its last line then stands for.
    pub fn refused_line(&self, file: &str, text: &str, message: &str) -> Option<usize> {
        let (blamed, last) = (self.clues.blamed(file, message), text.trim_end().lines().count());
        blamed.iter().copied().find(|&line| line <= last).or(blamed.first().map(|_| last))
    }

    /// A source's language, from its extension and from plain signs of a dialect such as Python 2.
    pub fn decide(path: &Path, text: &str) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let language = Self::named(extension)?;
        // `.py3` has said which.
        let dialect = language.dialect.filter(|_| extension.eq_ignore_ascii_case("py"));
        Some(dialect.map_or(language, |decide| decide(text)))
    }

    /// What to say of a source whose language cannot be decided.
    pub fn unknown(path: &Path, problem: &str) -> anyhow::Error {
        let names: Vec<_> = Self::names().map(|(name, _)| name).collect();
        anyhow::anyhow!(
            "cannot tell the language of {}: pass --lang {}\nFor another language, give the \
             command that runs it on stdin, as in:\n  gridjudge check {problem} -- {}",
            path.display(),
            names.join("|"),
            likely_command(path)
        )
    }

    /// The language that a source may be meant for, given what its compiler or runtime said.
    pub fn hint(&self, message: &str) -> Option<&'static Self> {
        (self.hint)(message)
    }

    /// The signature that a source gives the function of a name, or else the one that a judge would
    /// call. None if it states no types, or one that we do not have.
    pub fn signature_in(&self, text: &str, name: Option<&str>) -> Option<Declared> {
        Declared::find(&Source::new(text, self.quoting), self.style, name)
    }

    /// The name of its class, if a source answers a design problem: a class of several methods, with
    /// no `Solution` and no `main`.
    pub fn design_class(&self, text: &str) -> Option<String> {
        declared::design_class(&Source::new(text, self.quoting), self.style)
    }

    /// The files beside a source that it imports, or that must be built with it.
    pub fn companions(&self, path: &Path, text: &str) -> Vec<PathBuf> {
        let source = Source::new(text, self.quoting);
        let mut files = self
            .imports
            .map_or(Vec::new(), |imports| imports.gather(source.clone(), path, |_| false).1);
        if let Some(siblings) = self.siblings {
            files.extend(siblings.gather(&source, &files, path).0);
        }
        files.into_iter().map(|file| file.path).collect()
    }
}

/// How a file in a language that we do not know is usually run.
fn likely_command(path: &Path) -> String {
    let runner = match path.extension().unwrap_or_default().to_str() {
        Some("rb") => "ruby",
        Some("pl") => "perl",
        Some("sh") => "bash",
        Some("jl") => "julia",
        Some("hs") => "runghc",
        Some("exs") => "elixir",
        Some("r" | "R") => "Rscript",
        Some("cs") => "dotnet run",
        Some(same @ ("php" | "lua" | "dart" | "scala")) => same,
        _ => return "./your-built-program".to_owned(),
    };
    let path = path.display().to_string();
    format!("{runner} {}", shlex::try_quote(&path).unwrap_or_default())
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A program, then arguments that hold no spaces of their own.
fn command(program: &str, arguments: &str) -> Vec<String> {
    [program].into_iter().chain(arguments.split_whitespace()).map(str::to_owned).collect()
}

/// A command, and then more arguments, which may hold spaces.
fn followed_by(command: Vec<String>, arguments: &[String]) -> Vec<String> {
    [&command, arguments].concat()
}

fn executable() -> String {
    format!("solution{}", std::env::consts::EXE_SUFFIX)
}
