//! The words of a page: what is read first, and what is looked up below the picture.

use super::prose;
use crate::draw::escaped;

/// Of long answers, this many items are shown on each side of the difference.
const ITEMS_AROUND: usize = 50;
const MAX_ITEM: usize = 40;
const MAX_LINE: usize = 120;

#[derive(Debug)]
pub(crate) struct Brief {
    pub(crate) is_good: bool,
    pub(crate) headline: String,
    /// What the headline is about.
    pub(crate) subject: String,
    pub(crate) explanation: String,
    pub(crate) answers: Answers,
    pub(crate) leads: Vec<Lead>,
    pub(crate) warnings: Vec<String>,
    /// Headed blocks of text, shown as they are, above and below the listing.
    pub(crate) errors: Vec<(String, String)>,
    pub(crate) listing: Option<Listing>,
    pub(crate) facts: Vec<(String, String)>,
}

/// A paragraph below the answers.
#[derive(Debug)]
pub(crate) enum Lead {
    Plain(String),
    Titled(String, String),
    /// A title, and the numbered lines of code that it introduces.
    Code(String, Vec<(usize, String)>),
}

/// Named lists, which are set item above item.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    pub(crate) rows: Vec<(String, Vec<String>)>,
    /// The index of the items to mark.
    pub(crate) difference: Option<usize>,
}

/// A file, with numbered lines.
#[derive(Debug)]
pub(crate) struct Listing {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The line to mark, from 1.
    pub(crate) line: Option<usize>,
}

impl Brief {
    pub(super) fn top(&self) -> String {
        let warning =
            |text: &String| format!(r#"<p class="warning"><b>Warning:</b> {}</p>"#, escaped(text));
        format!(
            "<header class=\"{}\">\n<h1>{}</h1><p class=\"subject\">{}</p>\n<p class=\"why\">{}</p>\n{}\n{}{}</header>",
            if self.is_good { "good" } else { "bad" },
            escaped(&self.headline),
            escaped(&self.subject),
            prose(&self.explanation),
            self.answers.table(),
            self.leads.iter().map(Lead::paragraph).collect::<String>(),
            self.warnings.iter().map(warning).collect::<String>(),
        )
    }

    pub(super) fn rest(&self) -> String {
        let block = |(name, text): &(String, String)| section(name, "", &escaped(text));
        let sections = (self.errors.iter().map(block))
            .chain(self.listing.iter().map(Listing::section))
            .chain(self.facts.iter().map(block));
        format!(r#"<div class="facts">{}</div>"#, sections.collect::<String>())
    }
}

impl Lead {
    fn paragraph(&self) -> String {
        let markup = match self {
            Self::Plain(text) => prose(text),
            Self::Titled(title, text) => format!("<b>{}</b> {}", prose(title), prose(text)),
            Self::Code(title, lines) => {
                let line = |(number, code): &(usize, String)| {
                    format!(r#"<span data-line="{number}">{}</span>"#, cut(code, MAX_LINE))
                };
                format!(
                    "<b>{}</b><code>{}</code>",
                    escaped(title),
                    String::from_iter(lines.iter().map(line))
                )
            }
        };
        format!(r#"<p class="lead">{markup}</p>"#)
    }
}

impl Answers {
    fn table(&self) -> String {
        let Some(longest) = self.rows.iter().map(|(_, items)| items.len()).max() else {
            return String::new();
        };
        let middle = self.difference.unwrap_or(0);
        let shown = middle.saturating_sub(ITEMS_AROUND)..longest.min(middle + ITEMS_AROUND);
        let more = |is_more: bool| if is_more { "<td>…</td>" } else { "" };
        let row = |(name, items): &(String, Vec<String>)| {
            let cell = |index: usize| {
                let item = cut(items.get(index).map_or("", String::as_str), MAX_ITEM);
                let class = if self.difference == Some(index) { r#" class="spot""# } else { "" };
                format!("<td{class}>{item}</td>")
            };
            // A row that is no list would only widen the first column.
            if let ([words], None, 2..) = (&items[..], self.difference, longest) {
                let (name, words) = (escaped(name), cut(words, MAX_ITEM));
                return format!(
                    r#"<tr><th scope="row">{name}</th><td colspan="{ITEMS_AROUND}">{words}</td></tr>"#
                );
            }
            format!(
                r#"<tr><th scope="row">{}</th>{}{}{}</tr>"#,
                escaped(name),
                more(shown.start > 0),
                shown.clone().map(cell).collect::<String>(),
                more(shown.end < items.len())
            )
        };
        let rows: String = self.rows.iter().map(row).collect();
        format!(r#"<div class="answers" tabindex="0"><table>{rows}</table></div>"#)
    }
}

impl Listing {
    fn section(&self) -> String {
        let line = |(number, line): (usize, &str)| {
            let class = if self.line == Some(number) { r#" class="spot""# } else { "" };
            format!("<span data-line=\"{number}\"{class}>{}\n</span>", escaped(line))
        };
        let lines: String = (1..).zip(self.text.lines()).map(line).collect();
        section(&self.name, "source", &format!("<code>{lines}</code>"))
    }
}

/// The start of a text, as markup.
fn cut(text: &str, max: usize) -> String {
    escaped(&crate::printable::shortened(text, max))
}

fn section(name: &str, class: &str, markup: &str) -> String {
    let name = escaped(name);
    format!(
        "<section class=\"{class}\"><h2>{name}</h2><pre tabindex=\"0\">\n{markup}</pre></section>"
    )
}
