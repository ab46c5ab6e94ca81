//! A [`Scene`] → text for a terminal, an SVG picture or a page. No renderer knows a rule.

mod page;
pub(crate) mod scene;
mod svg;
mod terminal;

pub(crate) use page::{Answers, Brief, Lead, Listing, brief_page, page};
pub(crate) use scene::Scene;
pub(crate) use svg::svg;
pub(crate) use terminal::{Space, terminal};

use crate::printable::printable;

/// Near the top of each page and SVG file. It marks a file that may be replaced.
pub(crate) const SIGNATURE: &str = "<!-- Drawn by gridjudge -->";

pub(crate) const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

pub(crate) fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
