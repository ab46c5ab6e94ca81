//! The generic machinery, shared with the `gridjudge` command, which pins this crate's exact
//! version. It is not API.
//!
//! A *candidate* is any closure that gives a [`Reply`] to cases.

pub(crate) mod cases;
mod diagnose;
mod reply;
mod rule;
pub(crate) mod shrink;
mod walk;

pub use cases::cases;
pub use diagnose::{Mistake, diagnose};
pub use reply::{Reply, attempt};
pub use rule::Rule;
pub use shrink::{Probe, Shrinker};
pub use walk::{Step, Walk};
