//! What is known of a failure's cause. What is not sure is left out.

use gridjudge_run::Variable;
use serde_json::Value;

use crate::draw::Scene;

#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    pub(crate) mistake: Option<Mistake>,
    /// The reading of the rules that the solution seems to follow, as the fairest to show.
    pub(crate) reading: usize,
    /// A line of its source, from 1.
    pub(crate) line: Option<(usize, Role)>,
    /// The values at that line.
    pub(crate) variables: Vec<Variable>,
    /// Whether a loop was seen to come back to a state that it had been in.
    pub(crate) repeats: bool,
    pub(crate) suspicious: Suspicious,
    /// What a function wrote to stdout.
    pub(crate) prints: Option<String>,
    pub(crate) hints: Vec<Hint>,
    pub(crate) lesson: Lesson,
}

/// Up to three lines that may hold the fault.
#[derive(Clone, Debug, Default)]
pub(crate) struct Suspicious {
    pub(crate) lines: Vec<usize>,
    /// Where a small edit to each line mends the failure: how many inputs it then passed. Otherwise
    /// they are only the lines that best tell failing inputs from passing ones.
    pub(crate) passed_when_edited: Option<usize>,
}

/// What a tutor has to say.
#[derive(Clone, Debug, Default)]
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
    /// The rule that it breaks, with its number and its words.
    pub(crate) rule: Option<String>,
    pub(crate) advice: &'static str,
}

/// Why a line is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Refused,
    Crashed,
    /// It was there when a limit stopped it.
    Stopped,
    /// It starts a loop that went round and round.
    Looping {
        last: usize,
    },
    /// A sanitizer or Valgrind found a fault there.
    Undefined,
    Returned,
    /// It marked the first cell that differs.
    Marked,
    /// It is a jump after which no cell was marked, though more should have been.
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
    /// The right answer is among other text, on this input and on others.
    SurroundsAnswer,
    /// What a sanitizer found in a second run.
    Undefined(String),
    /// Valgrind saw the use of a value that was never set, whose memory is from this line.
    UnsetValue {
        made_at: Option<usize>,
    },
    /// A function in C never set `*returnSize`.
    UnsetSize,
    /// The first number that differs is the right one, cut to 32 bits.
    Wrapped,
    /// Its answer is the right one, apart from white space.
    Spacing,
    TooSlowToName,
}

impl Mistake {
    pub(crate) const RECURSION_TOO_DEEP: Self = Self::symptom(
        "recursion-too-deep",
        "Your program is right on small inputs, and its calls go too deep on a large one. Use a \
         loop instead of a call for each step, or raise the limit (in Python, \
         sys.setrecursionlimit).",
    );
    pub(crate) const STATE_KEPT: Self = Self::symptom(
        "state-kept-between-cases",
        "Your program is right on each case alone, and wrong after another. Look for a global, \
         static or class-level variable, or a default argument, that is not reset, and for \
         input of the earlier case that is left unread.",
    );
    pub(crate) const DEBUG_OUTPUT: Self = Self::symptom(
        "debug-output",
        "Your program prints the right answer among other text. Remove prompts and debugging \
         prints, or send them to stderr.",
    );

    /// A mistake that shows in how a program fails, for any problem.
    const fn symptom(id: &'static str, advice: &'static str) -> Self {
        Self { id, form: "", rule: None, advice }
    }

    pub(crate) fn is_symptom(&self) -> bool {
        self.form.is_empty()
    }
}
