//! What became of some cases.

use std::time::Duration;

use gridjudge_run::{Crash, End, Exit, Kind, Origin, Refusal, Used};

use super::problem::{Case, Grade, Protocol};

/// There are fewer outcomes than cases if the process stopped early.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) cases: Vec<Case>,
    pub(crate) outcomes: Vec<Outcome>,
    /// Those of the first cases, as far as it gave any.
    pub(crate) answers: Vec<String>,
    /// All that it printed, or that its function returned.
    pub(crate) output: String,
    pub(crate) stderr: String,
    pub(crate) refused: Option<Refusal>,
    /// Of its last process.
    pub(crate) used: Used,
    pub(crate) origin: Origin,
    pub(crate) seed: u64,
    /// Whether it ran as on a real judge: in a fresh process, with the full limits.
    pub(crate) is_conclusive: bool,
    /// The time and index of the slowest case, as far as that can be told.
    pub(crate) slowest: (Duration, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Right,
    /// Right under some readings of the rules, but not under the one with this index.
    RightExcept(usize),
    /// It answered within its limits, and the answer was not compared.
    Ran,
    /// It was stopped before its time was up, since we wait no longer.
    Unjudged,
    Fault(Fault),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    WrongAnswer,
    /// Each answer is right under some reading, but no reading fits them all.
    MixesReadings,
    /// The output is not written as an answer is.
    Malformed,
    Crash(Crash),
    /// A function ended its process.
    NoReturn,
    Timeout,
    MemoryLimit,
    OutputLimit,
}

impl Trial {
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.cases.iter().zip(&self.outcomes)
    }

    /// The first case that is wrong under every reading, with its index.
    pub(crate) fn fault(&self) -> Option<(usize, &Fault)> {
        let mut outcomes = self.outcomes.iter().enumerate();
        outcomes.find_map(|(index, outcome)| Some((index, outcome.fault()?)))
    }

    /// Whether each of so many readings is ruled out.
    pub(crate) fn fails(&self, readings: usize) -> bool {
        self.fault().is_some()
            || (0..readings).all(|reading| self.outcomes.contains(&Outcome::RightExcept(reading)))
    }
}

impl Outcome {
    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Self::Fault(fault) = self { Some(fault) } else { None }
    }

    pub(crate) fn is_fault(&self) -> bool {
        self.fault().is_some()
    }

    pub(crate) fn is_timeout(&self) -> bool {
        *self == Self::Fault(Fault::Timeout)
    }

    /// Whether it went over a limit, which the same run may just keep the next time.
    pub(crate) fn is_over_limit(&self) -> bool {
        matches!(self, Self::Fault(Fault::Timeout | Fault::MemoryLimit))
    }

    /// Whether it gave an answer in the right form, right or wrong.
    pub(crate) fn is_answer(&self) -> bool {
        *self != Self::Unjudged && self.fault().is_none_or(|fault| *fault == Fault::WrongAnswer)
    }
}

impl Fault {
    pub(crate) fn sanitizer_finding(&self) -> Option<&str> {
        match self {
            Self::Crash(Crash { exit: Exit::Sanitizer(finding), .. }) => Some(finding),
            _ => None,
        }
    }
}

impl From<Grade> for Outcome {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Right => Self::Right,
            Grade::RightExcept(reading) => Self::RightExcept(reading),
            Grade::Wrong => Self::Fault(Fault::WrongAnswer),
            Grade::Malformed => Self::Fault(Fault::Malformed),
            Grade::Unknown => Self::Ran,
        }
    }
}

/// The answers to the first cases of a process, and what went wrong with the next one.
pub(super) fn read(
    protocol: &dyn Protocol,
    kind: Kind,
    cases: usize,
    output: &str,
    end: &End,
) -> (Vec<String>, Option<Fault>) {
    let (mut answers, is_all) = match kind {
        Kind::Function => {
            let lines = output.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
            (lines.skip(1).take(cases).map(|line| line.trim_end().to_owned()).collect(), true)
        }
        _ => protocol.answers(kind, cases, output),
    };
    let is_complete = answers.len() == cases;
    let fault = match end {
        End::OutOfMemory => Fault::MemoryLimit,
        _ if is_complete && kind == Kind::Function => return (answers, None),
        // A program that was cut may have been in the middle of an answer.
        End::Cut if kind != Kind::Function => return (Vec::new(), None),
        End::Cut => return (answers, None),
        End::Success if kind == Kind::Function => Fault::NoReturn,
        End::Success if is_complete && is_all => return (answers, None),
        End::Success => Fault::Malformed,
        End::Crashed(crash) => Fault::Crash(crash.clone()),
        End::OutOfTime => Fault::Timeout,
        End::TooMuchOutput => Fault::OutputLimit,
    };
    answers.truncate(cases - 1);
    (answers, Some(fault))
}
