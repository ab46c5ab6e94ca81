//! A problem that is put together from the user's files: a description, a reference and samples.

mod assemble;
mod climb;
mod compare;
mod described;
mod files;
mod input;
mod memo;
mod oracle;
mod part;
mod protocol;
mod reference;

pub(crate) use assemble::{assemble, description};
pub(crate) use files::Files;
pub(crate) use part::Broken;
