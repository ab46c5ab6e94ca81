//! A whole check of one program: the judge's verdict, and then what can be learnt of its cause.
//!
//! Nothing here changes a verdict, and a cause is named only if runs bear it out. No name is better
//! than a wrong one.

mod builds;
mod evidence;
mod examine;
mod explanation;
mod prints;
mod repair;
mod spectrum;
mod suspicious;
mod symptoms;
mod tutor;

pub(crate) use builds::{Audience, Build, Undefined, examine_source};
pub(crate) use examine::{Examined, examine};
pub(crate) use explanation::{Difference, Explanation, Hint, Lesson, Mistake, Role, Suspicious};
pub(crate) use tutor::{Marked, Tutor};
