//! What a check reports when it fails.

use std::error::Error;
use std::fmt::{self, Debug};
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use super::call::{self, Calls};
use super::coverage::Coverage;
use crate::panics::Panic;
use crate::shrink::Minimality;

/// A shrunk case, and what went wrong on it. `Debug` prints the same report as `Display`, so
/// `unwrap` is a good way to fail a test.
pub struct Failure<Case, Answer>(pub(super) Box<Report<Case, Answer>>);

pub(super) struct Report<Case, Answer> {
    /// The last one fails.
    calls: Calls<Case>,
    fault: Fault<Answer>,
    needs: Needs,
    minimality: Minimality,
    line: Option<String>,
    pub(super) saved: Option<PathBuf>,
    pub(super) coverage: Option<Coverage>,
}

/// What went wrong. Shrinking never turns one kind into another, nor moves a panic to another line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault<Answer> {
    /// The oracle did not accept the solution's answer.
    Wrong {
        /// The oracle's answer.
        expected: Answer,
        /// The solution's.
        actual: Answer,
    },
    /// The solution panicked.
    Panic(Panic),
    /// The solution had given no answer after running or sleeping for this long.
    Hang(Duration),
    /// The oracle failed, panicked or hung. This says nothing about the solution.
    Oracle(String),
}

/// What it takes to repeat a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// The case fails as the first call on a new thread, also after unrelated calls on other threads.
    CaseAlone,
    /// It passes alone, and fails after [`Failure::earlier_cases`].
    EarlierCalls,
    /// It fails alone, but not every time.
    Chance,
    /// It depends on state that cannot be reset, or on rare chance.
    Unknown,
}

/// The characters of a value that are printed.
const MAX_SHOWN: usize = 2000;
const MAX_SHOWN_RUNS: usize = 20;

impl<Case, Answer> Failure<Case, Answer> {
    /// The case that fails.
    pub fn case(&self) -> &Case {
        &self.0.calls[self.0.calls.len() - 1].case
    }

    /// The calls that must come before it, in order. There are none for most failures.
    pub fn earlier_cases(&self) -> impl ExactSizeIterator<Item = &Case> {
        self.0.calls[..self.0.calls.len() - 1].iter().map(|call| &call.case)
    }

    /// What went wrong.
    pub fn fault(&self) -> &Fault<Answer> {
        &self.0.fault
    }

    /// What it takes to repeat it.
    pub fn needs(&self) -> Needs {
        self.0.needs
    }

    /// Whether shrinking came to its end.
    pub fn minimality(&self) -> Minimality {
        self.0.minimality
    }

    /// The text that repeats it, for `GRIDJUDGE_REPLAY` or [`Compare::replay`](crate::Compare::replay).
    /// A domain's own example has none, and is tried every time.
    pub fn replay_line(&self) -> Option<&str> {
        self.0.line.as_deref()
    }

    pub(super) fn new(
        calls: Calls<Case>,
        fault: Fault<Answer>,
        (needs, minimality): (Needs, Minimality),
        line: Option<String>,
    ) -> Self {
        Self(Box::new(Report {
            calls,
            fault,
            needs,
            minimality,
            line,
            saved: None,
            coverage: None,
        }))
    }
}

impl<Answer> Fault<Answer> {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Panic(ours), Self::Panic(theirs)) => ours.location == theirs.location,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}

impl<Case: Debug, Answer: Debug> fmt::Display for Failure<Case, Answer> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { calls, fault, needs, minimality, line, saved, coverage } = &*self.0;
        match fault {
            Fault::Wrong { .. } => writeln!(f, "The solution gave a wrong answer."),
            Fault::Panic(panic) => writeln!(f, "The solution panicked: {panic}"),
            Fault::Hang(time) => writeln!(f, "The solution gave no answer in {time:.1?}."),
            Fault::Oracle(error) => {
                writeln!(f, "The oracle failed, so the solution was not judged: {error}")
            }
        }?;
        let runs: Vec<_> = call::runs(&calls[..calls.len() - 1]).collect();
        for (times, call) in runs.iter().take(MAX_SHOWN_RUNS) {
            let times = if *times > 1 { format!(" ({times} times)") } else { String::new() };
            writeln!(f, "  after:    {}{times}", shown(&format!("{:?}", call.case), 0))?;
        }
        if let Some(rest) = runs.get(MAX_SHOWN_RUNS..).filter(|rest| !rest.is_empty()) {
            writeln!(f, "  after:    {} more calls", rest.iter().map(|run| run.0).sum::<usize>())?;
        }
        writeln!(f, "  case:     {}", shown(&format!("{:?}", self.case()), 0))?;
        if let Fault::Wrong { expected, actual } = fault {
            let (expected, actual) = (format!("{expected:?}"), format!("{actual:?}"));
            let alike = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
            writeln!(
                f,
                "  expected: {}\n  actual:   {}",
                shown(&expected, alike),
                shown(&actual, alike)
            )?;
        }
        f.write_str(match needs {
            Needs::CaseAlone => "",
            Needs::EarlierCalls => "The case passes alone, so state is kept from one call to the next.\n",
            Needs::Chance => "The case fails only at times.\n",
            Needs::Unknown => "It may pass alone. It depends on state that cannot be reset, such as a static, or on chance.\n",
        })?;
        if *minimality == Minimality::Unfinished {
            writeln!(f, "Shrinking did not finish, so a smaller case may fail too.")?;
        }
        if let Some(coverage) = coverage {
            writeln!(f, "Found after {} cases, with seed {}.", coverage.cases(), coverage.seed)?;
        }
        if let Some(file) = saved {
            writeln!(f, "It is saved in {}, and is tried first next time.", file.display())?;
        }
        match line {
            Some(line) if line.len() <= MAX_SHOWN || saved.is_none() => {
                write!(f, "Repeat it with GRIDJUDGE_REPLAY={line}")
            }
            Some(_) => {
                write!(f, "Repeat it with GRIDJUDGE_REPLAY set to the first line of that file.")
            }
            None => {
                write!(f, "It comes from the domain's own examples, which are tried every time.")
            }
        }
    }
}

impl<Case: Debug, Answer: Debug> Debug for Failure<Case, Answer> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<Case: Debug, Answer: Debug> Error for Failure<Case, Answer> {}

/// A long text is cut down to its ends and the part around the character at `focus`.
fn shown(text: &str, focus: usize) -> String {
    let length = text.chars().count();
    if length <= MAX_SHOWN {
        return text.to_owned();
    }
    let is_near = |at: usize| [0, focus, length].iter().any(|&mark| at.abs_diff(mark) < 100);
    let kept = text.chars().enumerate().filter_map(|(at, letter)| match is_near(at) {
        true => Some(letter),
        false => is_near(at - 1).then_some('…'),
    });
    format!("{} ({length} characters)", kept.collect::<String>())
}
