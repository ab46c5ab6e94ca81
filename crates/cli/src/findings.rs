//! What the judge hands to the report: facts, with no wording.

use std::time::Duration;

use gridjudge_verify::engine::Mistake;
use gridjudge_verify::{Coverage, Minimality, Problem, Source};

pub(crate) use crate::runner::{Crash, Exit};

#[derive(Debug)]
pub(crate) struct Findings<P: Problem> {
    /// The generated cases that passed.
    pub(crate) coverage: Coverage,
    /// How many cases the search ran, given and failing ones included.
    pub(crate) cases: usize,
    /// The readings of the rules that no answer has ruled out.
    pub(crate) readings: Vec<P>,
    pub(crate) failure: Option<Failure<P>>,
    pub(crate) warnings: Vec<Warning>,
}

#[derive(Debug)]
pub(crate) struct Failure<P: Problem> {
    /// One case, or several that fail only together.
    pub(crate) cases: Vec<P::Case>,
    /// The index of the case that shows the fault.
    pub(crate) culprit: usize,
    pub(crate) fault: Fault,
    /// The time that the culprit was allowed.
    pub(crate) time_limit: Duration,
    /// The right answers under each allowed reading. The one that the solution seems to follow
    /// comes first, as the fairest to show.
    pub(crate) expected: Vec<(P, Vec<P::Answer>)>,
    pub(crate) actual: String,
    pub(crate) stderr: String,
    pub(crate) minimality: Minimality,
    pub(crate) diagnosis: Option<Diagnosis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    WrongAnswer,
    /// Each answer is right under some reading, but no reading fits them all.
    MixesReadings,
    /// The output is not an answer in the judge's format.
    Garbled,
    Crash(Crash),
    /// A function ended its process.
    NoReturn,
    Timeout,
    MemoryLimit,
    OutputLimit,
}

/// The cause of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagnosis {
    /// It behaves as this mistake in the rules does.
    Mistake(&'static Mistake),
    RecursionTooDeep,
    StateKeptBetweenCases,
    DebugOutput,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    /// Large cases outlasted their share of the budget, and were not judged.
    Unjudged {
        count: usize,
        least_cells: usize,
    },
    /// A case failed once, and passed when it was run again.
    Unrepeatable,
    /// The budget reached no case from these sources.
    Unreached(Vec<Source>),
    /// The naive reference was too slow to confirm the expected answer.
    Unconfirmed,
    CacheUnusable(String),
    /// A compiler's warning or an error of ours, in its own words.
    Quoted(String),
}
