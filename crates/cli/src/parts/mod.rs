//! A problem that is put together from the user's files.
//!
//! `files` finds them, and `assemble` builds each program as a `part`. The inputs come from a
//! description (`described`, `filtered`) or from generators and test data (`supplied`). `rules`
//! says which texts are legal and shrinks them, and `oracle` says which answers are right.

mod assemble;
mod checker;
mod climb;
mod compare;
mod described;
mod files;
mod filtered;
mod generator;
mod grammar;
mod input;
mod kattis;
mod listing;
mod memo;
mod oracle;
mod part;
mod protocol;
mod reference;
mod rules;
mod supplied;
mod testlib;
mod text;
mod validator;

pub(crate) use assemble::{assemble, description};
pub(crate) use files::Files;
pub(crate) use kattis::{Expectation, expectation};
pub(crate) use part::Broken;
