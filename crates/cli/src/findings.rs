//! What the judge hands to the report: facts, with no wording.

use std::time::Duration;

use gridjudge_verify::engine::{Mistake, Rule, Walk};
use gridjudge_verify::{Coverage, Minimality, Problem};

pub(crate) use gridjudge_run::{Crash, Exit, Leniency, Used};

#[derive(Debug)]
pub(crate) struct Findings<P: Problem> {
    /// The generated cases that passed.
    pub(crate) coverage: Coverage,
    /// How many cases the search ran, given and failing ones included.
    pub(crate) cases: usize,
    /// The readings of the rules that no answer has ruled out.
    pub(crate) readings: Vec<P>,
    pub(crate) failure: Option<Failure<P>>,
    pub(crate) extent: Extent,
    pub(crate) warnings: Vec<Warning>,
    /// The text of the solution's file. A command has none.
    pub(crate) listing: Option<String>,
}

/// A source that does not compile.
#[derive(Debug)]
pub(crate) struct Rejection {
    /// The compiler's words.
    pub(crate) message: String,
    pub(crate) line: Option<usize>,
    pub(crate) listing: String,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) core_cases: usize,
    pub(crate) core_passed: usize,
    /// How many cases, of any part, were stopped without a verdict.
    pub(crate) unjudged: usize,
    /// Whether the core suite used up its minute.
    pub(crate) is_abandoned: bool,
    /// For a pass, the most that one case used.
    pub(crate) worst: Used,
}

/// The parts of a search, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The group of given cases with this index.
    Given(usize),
    Core,
    /// What the budget bought.
    Extra,
}

#[derive(Debug)]
pub(crate) struct Failure<P: Problem> {
    /// One case, or several that fail only together.
    pub(crate) cases: Vec<P::Case>,
    /// The index of the case that shows the fault.
    pub(crate) culprit: usize,
    pub(crate) fault: Fault,
    /// Whether the solution has also got these very cases right.
    pub(crate) varies: bool,
    pub(crate) found_in: Part,
    /// What the culprit was allowed.
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
    /// The right answers under each allowed reading. The one that the solution seems to follow
    /// comes first, as the fairest to show.
    pub(crate) expected: Vec<(P, Vec<P::Answer>)>,
    pub(crate) actual: String,
    pub(crate) stderr: String,
    pub(crate) minimality: Minimality,
    pub(crate) diagnosis: Option<Diagnosis>,
    pub(crate) evidence: Evidence,
}

/// A row and a column.
pub(crate) type Cell = (isize, isize);

/// What the solution was seen to do on the culprit. What is not sure is left out.
#[derive(Debug, Default)]
pub(crate) struct Evidence {
    /// Its answer as the judge's line, without any prints around it.
    pub(crate) answer: Option<String>,
    /// A line of its source, from 1.
    pub(crate) line: Option<(usize, Role)>,
    /// What a function wrote to stdout.
    pub(crate) prints: Option<String>,
    /// The cells that it cleaned or the values that it gave, in its own order.
    pub(crate) order: Option<Vec<Visit>>,
    /// Where that order leaves the right one.
    pub(crate) difference: Option<Difference>,
    /// What cannot be emptied without the failure going away: single cells, and pairs.
    pub(crate) essential: Vec<Vec<Cell>>,
    /// The right run that bears on the failure, where that is not the best one.
    pub(crate) walk: Option<Walk>,
    pub(crate) hints: Vec<Hint>,
}

/// Why a line is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Refused,
    Crashed,
    /// It was there when a limit stopped it.
    Stopped,
    Returned,
    /// It marked the first cell that differs.
    Marked,
    /// It ended a run that should have gone on.
    Ended,
}

/// One entry of an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Visit {
    /// None for a value that no cell holds, or that several do.
    pub(crate) cell: Option<Cell>,
    /// Where the answer is a list of values.
    pub(crate) value: Option<i32>,
    /// The line of the source that marked the cell.
    pub(crate) line: Option<usize>,
}

/// The first entry, from 0, at which two orders differ. An order that has ended has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    pub(crate) index: usize,
    pub(crate) expected: Option<Visit>,
    pub(crate) actual: Option<Visit>,
    /// The rule that gives the expected entry, or that ends the run.
    pub(crate) rule: Rule,
}

/// Something plain that stands between the solution and a pass, or that limits the report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    PrintsNothing,
    /// It prints nothing, and writes this file.
    WritesFile(String),
    /// It answers once the input begins with a count of 1.
    ExpectsCaseCount,
    /// Only its last answer was judged.
    PrintsAroundAnswer,
    NamingCutShort,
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
    /// Large cases outlasted this limit, which is ours and not the judge's.
    Unjudged {
        count: usize,
        least_cells: usize,
        limit: Duration,
    },
    /// A case stalled once, or failed once in a shared runtime, and then passed alone.
    Unrepeatable,
    /// What a sanitizer found, and on which input.
    Undefined {
        finding: String,
        input: String,
    },
    /// The language needs a sanitizer, and this machine has none that works.
    NoSanitizer,
    Lenient(Leniency),
    CacheUnusable(String),
    /// A compiler's warning or an error of ours, in its own words.
    Quoted(String),
}
