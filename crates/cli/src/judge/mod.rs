//! Finds a failure, confirms it and makes it small, for any problem.
//!
//! A case goes one way. `schedule` draws it from the domain, and `tester` runs the program on it
//! within `limits` and has the oracle grade the answer, which gives a `trial`. `search` counts what
//! passes, `confirm` decides what a bad trial proves, `shrink` makes it small, and `conclude` states
//! it. These hold throughout:
//!
//! 1. **Our own shortcuts convict nobody.** Warm starts and short time limits only raise suspicion.
//!    What is reported failed in a fresh process with the full limits, exactly as it is shown, or
//!    else the solution was seen to get it both right and wrong under the same conditions. Only a
//!    loop that was seen to repeat its state gets less time.
//! 2. **Only legal inputs are judged.** Every case, shrunk ones too, comes from the domain.
//! 3. **One reading of the rules must fit every answer.** A case is wrong if it fits none. So are
//!    several cases together, if each reading is ruled out by one of them.
//! 4. **No case that was started is dropped.** It passes, it fails, or it is counted as unjudged.
//! 5. **The clock decides only how many extra cases run.** Batches are counted in their order,
//!    whichever ends first, and all other bounds count runs or the solution's own time.
//! 6. **An answer that was wrong once is never a pass.** It is laid to the solution or to our warm
//!    runtime by further runs, or else the check is incomplete.
//! 7. **The expected answer is confirmed** by the oracle before anyone is blamed.
//! 8. **An error of the runner, the domain or the oracle is never a verdict.** It ends the check.
//!
//! Processes and time come only from a `Runner` and a [`Clock`], so tests can script both.

mod conclude;
mod confirm;
mod coverage;
mod findings;
mod limits;
mod options;
mod problem;
mod schedule;
mod search;
mod shrink;
mod tally;
mod tester;
mod trial;

pub(crate) use conclude::conclude;
pub(crate) use confirm::Conviction;
pub(crate) use coverage::{Coverage, Size};
pub(crate) use findings::{Failure, Findings, Gaps, Unjudged};
pub(crate) use limits::{Limits, MAX_WAIT, Timing};
pub(crate) use options::{Clock, Options, Part, Stage, Watcher};
pub(crate) use problem::{
    Case, Domain, Draw, Draws, Grade, Minimality, Objection, Oracle, Probe, Problem, Protocol,
    Shrinking,
};
pub(crate) use search::search;
pub(crate) use tester::Tester;
pub(crate) use trial::{Fault, Outcome};
