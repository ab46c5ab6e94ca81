//! What the four problems have in common, shared with the `gridjudge` command, which pins this crate's exact
//! version. It is not API.
//!
//! A *candidate* is any closure that gives a [`Reply`] to cases.

pub(crate) mod cases;
pub(crate) mod coverage;
pub(crate) mod detail;
mod diagnose;
mod jobs;
mod reply;
mod rule;
mod shrink;
mod walk;

pub(crate) use cases::long_suite;
pub use cases::{cases, suite};
pub use diagnose::{Mistake, diagnose};
pub(crate) use jobs::edits;
pub use jobs::{
    Answers, Cases, Comeback, Describe, Edits, Explain, Generate, Phrase, Shrink, first_difference,
};
pub use reply::{Reply, attempt, confirmed, watch};
pub use rule::Rule;
pub use shrink::{Probe, Shrinker};
pub(crate) use shrink::{Unfinished, shrink_calls};
pub use walk::{Step, Walk};
