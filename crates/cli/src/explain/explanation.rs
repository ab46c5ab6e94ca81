//! What is known of a failure's cause. What is not sure is left out.

use serde_json::Value;

use crate::draw::Scene;

#[derive(Debug, Default)]
pub(crate) struct Explanation {
    pub(crate) mistake: Option<Mistake>,
    /// The reading of the rules that the solution seems to follow, as the fairest to show.
    pub(crate) reading: usize,
    /// A line of its source, from 1.
    pub(crate) line: Option<(usize, Role)>,
    /// What a function wrote to stdout.
    pub(crate) prints: Option<String>,
    pub(crate) hints: Vec<Hint>,
    pub(crate) lesson: Lesson,
}

/// What a tutor has to say.
#[derive(Debug, Default)]
pub(crate) struct Lesson {
    pub(crate) sentences: Vec<String>,
    pub(crate) difference: Option<Difference>,
    pub(crate) line: Option<(usize, Role)>,
    pub(crate) scene: Option<Scene>,
}

/// The first entry, from 0, at which the solution leaves the right answer or the right run. A side
/// that has ended is null.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Difference {
    pub(crate) index: usize,
    pub(crate) expected: Value,
    pub(crate) actual: Value,
}

/// A mistake that people are known to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) id: &'static str,
    /// Which form of it this is, for the tutor that named it.
    pub(crate) form: &'static str,
    /// Where in the rules it lies, such as `rule C2`.
    pub(crate) place: Option<String>,
    pub(crate) advice: &'static str,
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

impl Mistake {
    pub(crate) const RECURSION_TOO_DEEP: Self = Self::symptom(
        "recursion-too-deep",
        "It is right on small inputs, and overflows its stack on a large one. Use a loop instead \
         of a call for each step, or raise the limit (in Python, sys.setrecursionlimit).",
    );
    pub(crate) const STATE_KEPT: Self = Self::symptom(
        "state-kept-between-cases",
        "It is right on each case alone, and wrong after another. Look for a global, static or \
         class-level variable, or a default argument, that is not reset.",
    );
    pub(crate) const DEBUG_OUTPUT: Self = Self::symptom(
        "debug-output",
        "It prints the right answer among other text. Remove prompts and debugging prints, or \
         send them to stderr.",
    );

    /// A mistake that shows in how a program fails, for any problem.
    const fn symptom(id: &'static str, advice: &'static str) -> Self {
        Self { id, form: "", place: None, advice }
    }

    pub(crate) fn is_symptom(&self) -> bool {
        self.form.is_empty()
    }
}
