//! What `check` found, as one value. Its text, its JSON and its page all derive from that.

mod figures;
mod json;
mod model;
mod page;
mod place;
mod table;
mod text;
mod warning;
mod words;

pub(crate) use model::{Rejection, Report, Standing, Subject};
pub(crate) use table::{Row, Unjudged, table};
pub(crate) use warning::Warning;
