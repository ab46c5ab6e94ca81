//! The table as CSV, for a spreadsheet that would run a formula and rewrite what looks like a date.

use super::groups::number_of;
use super::{Class, Member};
use crate::printable::{one_line, printable};

const HEADINGS: [&str; 12] = [
    "Submission",
    "Verdict",
    "Mistake",
    "Line",
    "Group",
    "Seconds",
    "MiB",
    "Input",
    "Expected",
    "Actual",
    "Notes",
    "Page",
];
/// Without it, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Class<'_> {
    pub(crate) fn sheet(&self) -> anyhow::Result<Vec<u8>> {
        // In some countries a spreadsheet would split an unquoted cell at `;`.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(HEADINGS)?;
        let groups = self.groups();
        for member in &self.members {
            writer.write_record(cells(member, number_of(member, &groups)))?;
        }
        Ok(writer.into_inner()?)
    }
}

fn cells(Member { name, page, row }: &Member<'_>, group: Option<usize>) -> [String; 12] {
    let summary = row.summary.as_ref().ok();
    let example = summary.and_then(|summary| summary.example.as_ref());
    let (verdict, notes) = match &row.summary {
        Ok(summary) => {
            let remarks = summary.remarks.iter().map(|(_, text)| text.as_str());
            (&*summary.verdict, remarks.collect::<Vec<_>>().join("\n"))
        }
        Err(why) => (if row.is_solution() { "error" } else { "skipped" }, why.reason().to_owned()),
    };
    [
        Some(as_text(&one_line(name))),
        Some(verdict.to_owned()),
        summary.and_then(|summary| Some(summary.mistake.as_ref()?.0.clone())),
        summary.and_then(|summary| summary.line).map(|line| line.to_string()),
        group.map(|number| number.to_string()),
        summary.and_then(|summary| summary.seconds()),
        summary.and_then(|summary| summary.mebibytes()).map(|count| count.to_string()),
        example.and_then(|example| example.input.as_deref()).map(as_text),
        example.and_then(|example| example.expected.as_deref()).map(as_text),
        example.and_then(|example| example.actual.as_deref()).map(as_text),
        Some(as_text(&notes)),
        page.map(str::to_owned),
    ]
    .map(Option::unwrap_or_default)
}

/// Puts `'` before what a spreadsheet might run, or read as a value that it writes another way.
fn as_text(text: &str) -> String {
    let text = printable(text);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t']);
    let is_count = text.parse::<u32>().is_ok_and(|count| count.to_string() == text);
    // A date or a number has no word in it but a month, and a file's name has its extension.
    let is_file =
        text.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let may_be_value = text.contains(|letter: char| letter.is_ascii_digit())
        && !text.starts_with('[')
        && !is_count
        && !is_file;
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_formula || may_be_value || is_truth { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked_as_text() {
        for text in ["김민수.py", "20231234_kim/Main.java", "42", "[1,2]", "YES", ""] {
            assert_eq!(as_text(text), text);
        }
        let changed = ["=A1.py", " @x", "-1", "+a", "007", "1/2", "1e5", "0.50", "May 5", "true"];
        for text in changed.into_iter().chain(["1234567890123456789"]) {
            assert_eq!(as_text(text), format!("'{text}"));
        }
    }
}
