//! What the judge found: facts, with no wording.

use std::time::Duration;

use gridjudge_run::{Refusal, Used};

use super::coverage::Coverage;
use super::options::Part;
use super::problem::{Case, Minimality, Objection};
use super::trial::Fault;

/// What passed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) coverage: Coverage,
    /// The readings of the rules that no answer has ruled out.
    pub(crate) readings: Vec<usize>,
    pub(crate) gaps: Gaps,
    /// Extra cases that were too much for a solution as slow as this one.
    pub(crate) too_heavy: Option<Unjudged>,
    /// Whether a case stalled once, and then passed.
    pub(crate) has_stalled: bool,
    /// Whether an output that passed had blank space before it.
    pub(crate) starts_blank: bool,
    /// Where nothing failed, the most that one case used.
    pub(crate) worst: Used,
    /// The slowest case of each order of size, with its time.
    pub(crate) times: Vec<(Case, Duration)>,
}

/// What keeps a check that found no failure from being a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gaps {
    pub(crate) unjudged: Option<Unjudged>,
    /// The core suite used up its time.
    pub(crate) is_abandoned: bool,
    /// A case that went wrong once, through nobody's fault that could be shown.
    pub(crate) unsettled: Option<Case>,
    /// The oracle had an answer for no case.
    pub(crate) is_uncompared: bool,
}

/// Cases that were stopped without a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unjudged {
    pub(crate) count: usize,
    pub(crate) min_size: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// One case, or several that fail only together.
    pub(crate) cases: Vec<Case>,
    /// The index of the case that shows the fault. None if a program with several gave no sign.
    pub(crate) culprit: Option<usize>,
    pub(crate) fault: Fault,
    /// Whether the solution has also got these very cases right.
    pub(crate) varies: bool,
    pub(crate) found_in: Part,
    /// The seed of the runs in which it fails.
    pub(crate) seed: u64,
    /// What the failing case was allowed.
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
    /// The right answers under each reading, where the oracle has them.
    pub(crate) expected: Vec<Option<Vec<String>>>,
    /// Those of the first cases, as far as it gave any.
    pub(crate) answers: Vec<String>,
    pub(crate) objection: Option<Objection>,
    pub(crate) output: String,
    pub(crate) stderr: String,
    pub(crate) refused: Option<Refusal>,
    pub(crate) minimality: Minimality,
    /// Its size when it was confirmed.
    pub(crate) first_size: usize,
    /// For a timeout, smaller cases that it answered, with its times.
    pub(crate) times: Vec<(Case, Duration)>,
    /// Whether the user has asked for the report at once.
    pub(crate) is_hurried: bool,
}

impl Gaps {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Unjudged {
    pub(super) fn add(so_far: &mut Option<Self>, case: &Case) {
        let Self { count, min_size } = so_far.unwrap_or(Self { count: 0, min_size: usize::MAX });
        *so_far = Some(Self { count: count + 1, min_size: min_size.min(case.size) });
    }
}

impl Failure {
    /// The index of the case to show: the one at fault, or else the last.
    pub(crate) fn shown(&self) -> usize {
        self.culprit.unwrap_or(self.cases.len() - 1)
    }

    pub(crate) fn case(&self) -> &Case {
        &self.cases[self.shown()]
    }

    /// Its answer to that case, if it has the form of one.
    pub(crate) fn answer(&self) -> Option<&str> {
        let has_answered = matches!(self.fault, Fault::WrongAnswer | Fault::MixesReadings);
        self.answers.get(self.shown()).filter(|_| has_answered).map(String::as_str)
    }
}
