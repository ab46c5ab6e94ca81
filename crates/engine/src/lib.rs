#![doc = include_str!("../README.md")]

mod cases;
mod choices;
mod clock;
mod compare;
mod domain;
mod float;
mod mutate;
mod oracle;
mod panics;
mod random;
mod range;
mod record;
mod scheduler;
mod shrink;
mod source;
mod stack;
#[cfg(feature = "proptest")]
mod strategy;
mod watch;

pub use cases::{Cases, Stage};
pub use choices::{Choices, MAX_CHOICES};
pub use compare::{Compare, Coverage, Failure, Fault, Needs};
pub use domain::{Domain, Drawn, Step};
pub use oracle::{Oracle, OracleError};
pub use panics::{Panic, catch};
pub use record::Record;
pub use shrink::{Minimality, Probe, Shrinker, Shrunk};
pub use shrink::{descend, failing_suffix, shrink_sequence, simplify_sequence};
#[cfg(feature = "proptest")]
pub use strategy::strategy;
pub use watch::{Shrinking, Watch};
