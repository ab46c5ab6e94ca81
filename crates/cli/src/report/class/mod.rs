//! The report of a class: an index and a spreadsheet for the teacher, and a page for each author.

mod feedback;
mod groups;
mod index;
mod sheet;

use super::summary::Row;
use crate::draw::{SIGNATURE, escaped};
pub(crate) use feedback::unjudged_page;

/// The spreadsheet's file, beside the index.
pub(crate) const SHEET: &str = "results.csv";

pub(crate) struct Class<'a> {
    pub(crate) problem: &'a str,
    /// What the author of the problem should bear in mind about each failure.
    pub(crate) failure_note: Option<&'a str>,
    pub(crate) members: Vec<Member<'a>>,
}

pub(crate) struct Member<'a> {
    /// Its path, without the folders that all members share.
    pub(crate) name: &'a str,
    /// The path of its page, from the index. It needs no escapes to be a link.
    pub(crate) page: Option<&'a str>,
    pub(crate) row: &'a Row,
}

fn document(title: &str, body: &str) -> String {
    format!(
        include_str!("class.html"),
        signature = SIGNATURE,
        title = escaped(title),
        style = include_str!("class.css"),
        body = body,
    )
}
