//! The page that is handed to a submission's author. It names nothing on the teacher's machine, since
//! any path there, even the reference's, may hold another person's name.

use std::path::Path;

use super::document;
use crate::draw::escaped;
use crate::report::model::Report;
use crate::report::warning::Warning;
use crate::report::words;

/// A browser is slow to lay out more.
const MAX_INPUT: usize = 4 << 20;

impl Report {
    /// `name` stands for the source's path.
    pub(crate) fn feedback(mut self, name: &str) -> anyhow::Result<String> {
        let problem = std::path::absolute(Path::new(&self.problem))?;
        self.problem = problem.file_stem().unwrap_or_default().display().to_string();
        self.terms.failure_note = None;
        self.warnings.retain(|warning| !matches!(warning, Warning::Cache(_)));
        let long_input = self.counterexample_mut().filter(|found| found.is_long()).map(|found| {
            found.saved = None;
            found.input.clone()
        });
        let page = self.edited_page(|brief| {
            brief.facts.retain(|(title, _)| title != "Repeat");
            brief.facts.extend(words::dialect(&self).map(|text| ("Language".to_owned(), text)));
            if let Some(input) = long_input.filter(|input| input.len() <= MAX_INPUT) {
                brief.facts.retain(|(title, _)| title != "Input");
                brief.facts.insert(0, ("Input".to_owned(), input));
            }
        })?;
        Ok(renamed(&page, self.subject.source.as_deref().unwrap_or(name), name))
    }
}

/// The page of a submission that could not be judged.
pub(crate) fn unjudged_page(source: &str, name: &str, reason: &str) -> String {
    let body = format!(
        "<header><h1 class=\"unsure\">Not judged</h1><p class=\"soft\">{}</p></header>\n\
         <section><p>This says nothing about whether your program is right.</p><pre>{}</pre></section>",
        escaped(name),
        renamed(&escaped(reason), source, name)
    );
    document(&format!("Not judged: {name}"), &body)
}

fn renamed(markup: &str, source: &str, name: &str) -> String {
    // A source that was given as `Main.java` has no folders to hide.
    match source.len() > name.len() {
        true => markup.replace(&escaped(source), &escaped(name)),
        false => markup.to_owned(),
    }
}
