//! Traces → pictures. A [`Scene`] says what there is to see; the three renderers know no rule.

mod page;
mod scene;
mod staging;
mod svg;
mod terminal;
mod words;

pub(crate) use page::page;
pub(crate) use scene::Scene;
pub(crate) use staging::Staged;
pub(crate) use svg::svg;
pub(crate) use terminal::{Space, terminal};
pub(crate) use words::HEADINGS;

/// Near the top of each page and SVG file. It marks a file that may be replaced.
pub(crate) const SIGNATURE: &str = "<!-- Drawn by gridjudge -->";

/// Someone else's text, with nothing left in it that a terminal would obey or XML would refuse.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe = |it: char| {
        (it.is_control() && it != '\n' && it != '\t')
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
