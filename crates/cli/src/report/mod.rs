//! What `check` found, as one value. Its text, its JSON and its page all derive from that.

mod advice;
mod class;
mod error;
mod figures;
mod json;
mod model;
mod page;
mod place;
mod quotes;
mod summary;
mod table;
mod text;
mod tokens;
mod warning;
mod words;

pub(crate) use class::{Class, Member, SHEET, unjudged_page};
pub(crate) use model::{Rejection, Report, Standing, Subject};
pub(crate) use summary::{Row, Summary, Unjudged};
pub(crate) use table::table;
pub(crate) use warning::Warning;
