//! Finds the calls in what is copied from LeetCode: bare values, or `nums = [1,2], k = 3`.

use serde_json::Value as Json;

use super::{quoted, refuse_huge};
use crate::error::Violation;
use crate::signature::Signature;

/// What follows one of these labels is not an input, up to the next `Input`.
const OTHER_LABELS: [&str; 5] = ["output", "explanation", "example", "expected", "stdout"];

/// One call: its text in the plain form, and the line that each argument was found on.
pub(crate) type Call = (String, Vec<usize>);

pub(crate) fn calls(signature: &Signature, text: &str) -> Result<Vec<Call>, Violation> {
    refuse_huge(text)?;
    let text = text.replace(['\u{a0}', '\u{feff}'], " ");
    let names: Vec<_> = signature.parameters.iter().map(|it| it.name.as_str()).collect();
    let mut calls = Vec::new();
    let mut arguments: Vec<Option<(Json, usize)>> = vec![None; names.len()];
    let (mut rest, mut line, mut counted) = (text.as_str(), 1, 0);
    let mut named = None;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        line += text[counted..text.len() - rest.len()].matches('\n').count();
        counted = text.len() - rest.len();
        let fail = |message: String| Err(Violation::new(message).at(line, None));
        let (word, after) = first_word(rest);
        let label = word.to_lowercase();
        if let Some(after) = after.trim_start().strip_prefix('=') {
            let Some(at) = names.iter().position(|name| *name == word) else {
                return fail(format!("{} is no parameter of `{signature}`", quoted(word)));
            };
            (named, rest) = (Some(at), after);
        } else if rest.is_empty() || label == "input" || OTHER_LABELS.contains(&label.as_str()) {
            let missing = arguments.iter().position(Option::is_none).unwrap_or_default();
            if arguments.iter().any(Option::is_some) || rest.is_empty() && calls.is_empty() {
                return fail(format!("the argument `{}` is missing", names[missing]));
            } else if rest.is_empty() {
                return Ok(calls);
            }
            rest = if label == "input" {
                after.trim_start_matches([' ', ':'])
            } else {
                next_input(after)
            };
        } else {
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Json>();
            let Some(Ok(json)) = values.next() else {
                return fail(format!(
                    "{} is not a JSON value",
                    quoted(rest.lines().next().unwrap_or(rest))
                ));
            };
            rest = &rest[values.byte_offset()..];
            let at =
                named.take().or(arguments.iter().position(Option::is_none)).unwrap_or_default();
            if arguments[at].replace((json, line)).is_some() {
                return fail(format!("`{}` comes again before its call is complete", names[at]));
            }
            if arguments.iter().all(Option::is_some) {
                let complete = arguments.iter_mut().filter_map(Option::take);
                calls.push(complete.map(|(json, line)| (format!("{json}\n"), line)).unzip());
            }
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// From the next line that starts with `Input`.
fn next_input(text: &str) -> &str {
    let mut lines =
        text.match_indices('\n').map(|(at, _)| text[at + 1..].trim_start_matches([' ', '\t']));
    lines.find(|line| first_word(line).0.eq_ignore_ascii_case("input")).unwrap_or_default()
}
