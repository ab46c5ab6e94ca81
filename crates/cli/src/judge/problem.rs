//! What the judge is given: which inputs are legal, what is right, and how both are written.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use gridjudge_run::{Kind, MAX_OUTPUT};
use serde_json::Value;

/// A case of up to this size is small: no solution should need long for it.
const SMALL_SIZE: usize = 150;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) domain: &'a dyn Domain,
    pub(crate) oracle: &'a dyn Oracle,
    pub(crate) protocol: &'a dyn Protocol,
    /// The CPU time and the bytes of memory for a compiled language, where they are known.
    pub(crate) limits: Option<(Duration, u64)>,
}

/// One legal input. Two are equal if their texts are.
#[derive(Clone)]
pub(crate) struct Case {
    /// As a program gets it, when it is alone.
    pub(crate) text: Arc<str>,
    /// About how many values it holds.
    pub(crate) size: usize,
    /// False if it is beyond the oracle, so that it can only show a crash or a broken limit.
    pub(crate) is_compared: bool,
    value: Arc<dyn Any + Send + Sync>,
}

/// Which inputs are legal, and how they get smaller.
pub(crate) trait Domain: Send + Sync {
    /// The cases that every check must get through, small ones first.
    fn core(&self) -> Draws<'_>;

    /// Further cases, for as long as the budget lasts.
    fn extra(&self, seed: u64) -> Draws<'_>;

    /// The case that has this text. The error says why it is not legal.
    fn parse(&self, text: &str) -> anyhow::Result<Case>;

    /// The smallest case that it can reach by steps that all fail.
    fn shrink(&self, case: Case, shrinking: Shrinking<'_>) -> anyhow::Result<(Case, Minimality)>;

    /// The sizes by which people know a case, such as its number of rows.
    fn sizes(&self, case: &Case) -> Vec<(String, u64)>;

    /// Where the problem has no time limit: what the slowest acceptable solution may need for a
    /// case, with a wide margin.
    fn work(&self, _case: &Case) -> Duration {
        Duration::ZERO
    }

    /// Whether a solution that is quick on other cases cannot have much to do on this one.
    fn is_trivial(&self, _case: &Case) -> bool {
        false
    }

    /// Whether a timeout on this case points to an endless loop. It gets its full time all the same.
    fn is_tiny(&self, case: &Case) -> bool {
        self.is_trivial(case)
    }

    /// One case for each test case, where a case is an input with several.
    fn apart(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// Smaller cases of the same shape, by rising size, on which to time a slow solution.
    fn growing(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// A picture of what the case's text does not show well.
    fn sketch(&self, _case: &Case) -> Option<String> {
        None
    }

    /// How a case too large to read was made, in a few words.
    fn shape(&self, _case: &Case) -> Option<String> {
        None
    }
}

/// What is right. It may be slow, or fail.
pub(crate) trait Oracle: Send + Sync {
    /// Grades each answer to the case at its index.
    fn grade(&self, cases: &[Case], answers: &[String]) -> anyhow::Result<Vec<Grade>>;

    /// The right answer, made sure of, since someone is about to be blamed. None if it is out of
    /// reach.
    fn confirm(&self, case: &Case, reading: usize) -> anyhow::Result<Option<String>>;

    /// The right answer under the first reading, for a test suite. None if it is out of reach.
    fn right_answer(&self, case: &Case) -> anyhow::Result<Option<String>> {
        self.confirm(case, 0)
    }

    /// What is wrong with a wrong answer, where the two answers do not show that at a glance.
    fn objection(&self, _case: &Case, _answer: &str) -> anyhow::Result<Option<Objection>> {
        Ok(None)
    }

    /// The time that its own programs have used so far.
    fn spent(&self) -> Duration {
        Duration::ZERO
    }

    /// In how many ways the rules can be read.
    fn readings(&self) -> usize {
        1
    }

    /// Whether the readings give different answers.
    fn is_ambiguous(&self, _case: &Case) -> bool {
        false
    }
}

/// How cases reach a solution, and how its answers come back. By default a program gets one case,
/// and all that it prints is its answer.
pub(crate) trait Protocol: Send + Sync {
    fn cases_per_input(&self) -> usize {
        1
    }

    /// The bytes that a solution may print.
    fn max_output(&self) -> u64 {
        MAX_OUTPUT
    }

    /// The text of cases that share a process.
    fn input(&self, cases: &[Case]) -> String {
        cases.iter().map(|case| &*case.text).collect()
    }

    /// The text of their answers.
    fn output(&self, answers: &[String]) -> String {
        answers.join("\n")
    }

    /// Appends a case as a function's driver reads it.
    fn encode(&self, case: &Case, bytes: &mut Vec<u8>) -> anyhow::Result<()>;

    /// The answers to the first of so many cases in a program's output, and whether that is all
    /// that it holds.
    fn answers(&self, _kind: Kind, _cases: usize, output: &str) -> (Vec<String>, bool) {
        (vec![output.to_owned()], true)
    }

    /// Where answers have a known form: the answer that this text is, to the case with this
    /// number, from 1.
    fn answer(&self, _kind: Kind, _number: usize, _text: &str) -> Option<String> {
        None
    }
}

pub(crate) type Draws<'a> = Box<dyn Iterator<Item = anyhow::Result<Draw>> + Send + 'a>;

/// One case, or several that must share a process.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// The kind of case, by which a pass counts them.
    pub(crate) source: &'static str,
    pub(crate) cases: Vec<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Right,
    /// Right under some readings, but not under the one with this index.
    RightExcept(usize),
    Wrong,
    /// It is not written as an answer is.
    Malformed,
    /// The oracle has no answer of its own.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// The first token that differs, from 0. An answer that has ended has none.
    Token {
        index: usize,
        expected: Option<Value>,
        actual: Option<Value>,
        /// Whether both answers were sorted first, since any order is allowed.
        is_sorted: bool,
    },
    /// A checker's words. Other answers than the expected one may be right.
    Checker(String),
}

/// How a domain may try smaller cases.
pub(crate) struct Shrinking<'a> {
    /// Tries cases in their order.
    pub(crate) probe: &'a mut dyn FnMut(&[Case]) -> Probe,
    /// How many cases are worth giving it at once.
    pub(crate) batch: usize,
    /// How many cases are worth trying that are no step from the failing one.
    pub(crate) others: usize,
    /// Whether a case that fails costs far more than one that passes, as a hang does.
    pub(crate) is_failure_costly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// The case with this index was the first to fail.
    Fails(usize),
    Passes,
    /// No more may be tried.
    Stop,
}

/// How small a counterexample is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Minimality {
    /// Every smaller legal input passed.
    Proven,
    /// Each step from it passed.
    Local,
    /// Many steps in a row gained nothing.
    Stalled,
    /// Shrinking used up its allowance, or could not be done.
    Unfinished,
}

impl Case {
    /// `value` is the domain's own form of it.
    pub(crate) fn new(
        text: impl Into<Arc<str>>,
        size: usize,
        value: impl Any + Send + Sync,
    ) -> Self {
        Self { text: text.into(), size, is_compared: true, value: Arc::new(value) }
    }

    pub(crate) fn value<T: Any>(&self) -> &T {
        self.value.downcast_ref().expect("a domain meets only its own cases")
    }

    pub(crate) fn is_small(&self) -> bool {
        self.size <= SMALL_SIZE
    }
}

impl Draw {
    pub(crate) fn one(source: &'static str, case: Case) -> Self {
        Self { source, cases: vec![case] }
    }
}

impl Problem<'_> {
    /// Small cases of the core suite.
    pub(crate) fn small_cases(&self, count: usize) -> anyhow::Result<Vec<Case>> {
        let is_small = |draw: &Draw| matches!(&draw.cases[..], [case] if case.is_small());
        // A domain may have few small cases, and its large ones take long to make.
        let draws = self.domain.core().take(2 * count);
        let draws = draws.filter(|draw| draw.as_ref().map_or(true, is_small)).take(count);
        draws.map(|draw| Ok(draw?.cases.remove(0))).collect()
    }
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Case {}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
