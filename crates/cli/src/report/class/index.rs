//! The teacher's page.

use super::groups::{Failing, Group, number_of};
use super::{Class, Member, SHEET, document};
use crate::draw::escaped;
use crate::printable::one_line;
use crate::report::model::Standing;
use crate::report::summary::{STOPPED, Unjudged};
use crate::report::table::score;

impl Class<'_> {
    pub(crate) fn index(&self) -> String {
        let groups = self.groups();
        let (solutions, others): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|member| member.row.is_solution());
        let (passed, count) = score(&Vec::from_iter(solutions.iter().map(|member| member.row)));
        let title = format!("{passed} of {count} passed");
        let mut parts = vec![self.header(&title)];
        if !groups.is_empty() {
            parts.push("<h2>Submissions that fail alike</h2>".to_owned());
            parts.extend((1..).zip(&groups).map(|(number, it)| group(number, it)));
            parts.extend(self.failure_note.map(soft));
        }
        let rows: String = solutions.iter().map(|member| row(member, &groups)).collect();
        parts.push(format!(
            "<h2>All submissions</h2>\n<section><table>\n<thead><tr><th>Submission</th>\
             <th>Verdict</th><th>Details</th></tr></thead>\n<tbody>\n{rows}</tbody></table></section>"
        ));
        if !others.is_empty() {
            let items: String = others.into_iter().map(skipped).collect();
            parts.push(format!("<h2>Skipped files</h2>\n<section><ul>\n{items}</ul></section>"));
        }
        document(&format!("{}: {title}", self.problem), &parts.join("\n"))
    }

    fn header(&self, title: &str) -> String {
        let stopped = match self.members.iter().any(|member| member.row.is_unfinished()) {
            true => {
                format!("<p class=\"unsure\">{STOPPED} The same command goes on from here.</p>")
            }
            false => String::new(),
        };
        format!(
            "<header><h1>{title}</h1>{}{stopped}<p>One that passed may still fail on an input that was not tried. Each name leads to the page \
             for its author. <a href=\"{SHEET}\">{SHEET}</a> has the table.</p></header>",
            soft(self.problem)
        )
    }
}

fn group(number: usize, Group { members }: &Group<'_>) -> String {
    let Failing { member, summary, example } = &members[0];
    let (likeness, advice, author) = match &summary.mistake {
        Some((id, advice)) => (format!("the mistake {id}"), soft(advice), one_line(member.name)),
        None => {
            let likeness = match &*summary.verdict {
                "wrong-answer" => "the same wrong answer to the same input".to_owned(),
                _ => format!("{} on the same input", summary.headline.to_lowercase()),
            };
            (likeness, String::new(), "each".to_owned())
        }
    };
    let too_long = format!("({} bytes; see the page of {})", example.input_bytes, member.name);
    let texts = [
        ("Input".to_owned(), Some(example.input.as_ref().unwrap_or(&too_long))),
        ("Expected".to_owned(), example.expected.as_ref()),
        (format!("Output of {author}"), example.actual.as_ref()),
    ];
    let figure = |(title, text): (String, Option<&String>)| {
        let text = escaped(text.map(|text| if text.is_empty() { "(nothing)" } else { text })?);
        Some(format!("<div><h4>{}</h4><pre tabindex=\"0\">\n{text}</pre></div>", escaped(&title)))
    };
    let names = members.iter().map(|failing| format!("<li>{}</li>", link(failing.member)));
    format!(
        "<section class=\"group\" id=\"group-{number}\"><h3>Group {number}: {} submissions, {}</h3>\
         {advice}\n<div class=\"texts\">{}</div>\n<ul class=\"names\">{}</ul></section>",
        members.len(),
        escaped(&likeness),
        String::from_iter(texts.into_iter().filter_map(figure)),
        String::from_iter(names),
    )
}

fn row(member: &Member<'_>, groups: &[Group<'_>]) -> String {
    let class = match member.row.standing() {
        Some(Standing::Passed) => "good",
        Some(Standing::Failed) => "bad",
        _ => "unsure",
    };
    let details = match &member.row.summary {
        Ok(summary) => {
            let facts = [
                number_of(member, groups)
                    .map(|at| format!("<a href=\"#group-{at}\">group {at}</a>")),
                Some(escaped(&summary.cause())).filter(|cause| !cause.is_empty()),
                summary.seconds().map(|seconds| seconds + "&nbsp;s"),
                summary.mebibytes().map(|count| format!("{count}&nbsp;MiB")),
            ];
            let remarks =
                summary.remarks.iter().map(|(kind, text)| soft(&format!("{kind}: {text}")));
            Vec::from_iter(facts.into_iter().flatten()).join(", ") + &String::from_iter(remarks)
        }
        Err(unjudged) => soft(unjudged.reason()),
    };
    let (name, verdict) = (link(member), escaped(member.row.headline()));
    format!("<tr><td>{name}</td><td class=\"{class}\">{verdict}</td><td>{details}</td></tr>\n")
}

fn skipped(Member { name, row, .. }: &Member<'_>) -> String {
    let reason = row.summary.as_ref().err().map_or("", Unjudged::reason);
    format!("<li>{}: {}</li>\n", escaped(&one_line(name)), escaped(reason))
}

fn link(member: &Member<'_>) -> String {
    let name = escaped(&one_line(member.name));
    match member.page {
        Some(page) => format!("<a href=\"{}\">{name}</a>", escaped(page)),
        None => name,
    }
}

fn soft(text: &str) -> String {
    format!("<p class=\"soft\">{}</p>", escaped(text))
}
