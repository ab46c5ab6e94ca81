//! Where in two answers their first difference stands.

use std::ops::Range;

use regex_lite::Regex;
use serde_json::Value;

use super::model::Counterexample;
use crate::judge::Objection;

/// The places of a text's words, or of the scalars in a list.
pub(super) fn tokens(answer: &str) -> Vec<Range<usize>> {
    let pattern = if answer.starts_with('[') { r#""(?:\\.|[^"\\])*"|[^\s,\[\]]+"# } else { r"\S+" };
    Regex::new(pattern).expect("it is our own").find_iter(answer).map(|it| it.range()).collect()
}

/// The token that differs, in the expected text and in the solution's own. Each is None unless the
/// text has that very token at that index.
pub(super) fn marks(found: &Counterexample) -> [Option<Range<usize>>; 2] {
    let is_sorted = matches!(found.objection, Some(Objection::Token { is_sorted: true, .. }));
    let Some(difference) = found.difference().filter(|_| !is_sorted && found.cases == 1) else {
        return [None, None];
    };
    let sides = [(&found.expected, difference.expected), (&found.actual, difference.actual)];
    sides.map(|(text, value)| {
        let text = text.as_deref()?;
        let place = tokens(text).get(difference.index)?.clone();
        let token = &text[place.clone()];
        let is_it = value == token || token.parse::<Value>().is_ok_and(|own| own == value);
        (is_it && token != text).then_some(place)
    })
}

pub(super) fn sentence(found: &Counterexample) -> Option<String> {
    let Some(Objection::Token { index, expected, actual, is_sorted }) = &found.objection else {
        return None;
    };
    let [right, own] = [&found.expected, &found.actual].map(|text| text.as_deref().unwrap_or(""));
    if own.is_empty() || (tokens(right).len() <= 1 && tokens(own).len() <= 1) {
        return None;
    }
    let token = |token: &Option<Value>| match token {
        Some(Value::String(text)) => format!("`{text:.60}`"),
        Some(value) => format!("`{:.60}`", value.to_string()),
        None => "nothing more".to_owned(),
    };
    let start = if *is_sorted { "With both answers sorted, the" } else { "The" };
    let place = marks(found)[1].clone().filter(|_| own.contains('\n'));
    let line = place.map_or(String::new(), |place| {
        format!(", on line {} of your output", own[..place.start].split('\n').count())
    });
    Some(format!(
        "{start} first difference is at value {}{line}: expected {}, but got {}.",
        index + 1,
        token(expected),
        token(actual)
    ))
}
