//! Whether two answers are the same: token by token, or as the values that a function returns.

use std::cmp::Ordering;

use serde_json::Value;

use crate::judge::Objection;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Comparison {
    /// The absolute or relative error that a number may have.
    pub(super) tolerance: Option<f64>,
    pub(super) any_case: bool,
    /// Of the lines, or of a returned list's items.
    pub(super) any_order: bool,
    /// Whether answers are JSON values.
    pub(super) are_values: bool,
}

impl Comparison {
    /// Whether a text can be an answer at all.
    pub(super) fn is_well_formed(self, answer: &str) -> bool {
        !self.are_values || serde_json::from_str::<serde::de::IgnoredAny>(answer).is_ok()
    }

    /// None if they are the same.
    pub(super) fn difference(self, expected: &str, actual: &str) -> Option<Objection> {
        if expected == actual {
            return None;
        }
        let mut index = 0;
        let (expected, actual) = match self.are_values {
            true => self.first_difference(
                Some(&self.value(expected)),
                Some(&self.value(actual)),
                &mut index,
            )?,
            false => {
                let (mut expected, mut actual) = (self.tokens(expected), self.tokens(actual));
                loop {
                    match (expected.next(), actual.next()) {
                        (None, None) => return None,
                        (Some(right), Some(own)) if self.is_same_token(right, own) => index += 1,
                        (right, own) => break (right.map(Value::from), own.map(Value::from)),
                    }
                }
            }
        };
        Some(Objection::Token { index, expected, actual, is_sorted: self.any_order })
    }

    fn tokens<'a>(self, text: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        if !self.any_order {
            return Box::new(text.split_ascii_whitespace());
        }
        let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let mut lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        lines.sort_by(|one, other| by_items(one, other, |one, other| self.token_order(one, other)));
        Box::new(lines.into_iter().flatten())
    }

    /// Numbers go by their value, so that two which are close end up in the same place.
    fn token_order(self, one: &str, other: &str) -> Ordering {
        let key = |token| number(token).filter(|_| self.tolerance.is_some());
        match (key(one), key(other)) {
            (Some(one), Some(other)) => one.total_cmp(&other),
            (None, None) if self.any_case => one.to_lowercase().cmp(&other.to_lowercase()),
            (None, None) => (one.len(), one).cmp(&(other.len(), other)),
            (one, other) => one.is_some().cmp(&other.is_some()),
        }
    }

    fn is_same_token(self, expected: &str, actual: &str) -> bool {
        self.is_same_text(expected, actual) || self.is_close(number(expected), number(actual))
    }

    fn is_same_text(self, expected: &str, actual: &str) -> bool {
        expected == actual || (self.any_case && expected.to_lowercase() == actual.to_lowercase())
    }

    fn is_close(self, expected: Option<f64>, actual: Option<f64>) -> bool {
        let (Some(error), Some(expected), Some(actual)) = (self.tolerance, expected, actual) else {
            return false;
        };
        // An error of exactly the tolerance is allowed, though binary fractions miss it by a hair.
        let scale = expected.abs().max(1.0);
        (expected - actual).abs() <= (error + 2.0 * f64::EPSILON) * scale
    }

    fn value(self, text: &str) -> Value {
        let mut value = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        if let (Value::Array(items), true) = (&mut value, self.any_order) {
            items.sort_by(|one, other| self.value_order(one, other));
        }
        value
    }

    fn value_order(self, one: &Value, other: &Value) -> Ordering {
        let key = |value: &Value| (value.is_array(), value.as_f64(), value.as_i64());
        match (one, other) {
            (Value::Array(one), Value::Array(other)) => {
                by_items(one, other, |a, b| self.value_order(a, b))
            }
            (Value::String(one), Value::String(other)) if self.any_case => {
                one.to_lowercase().cmp(&other.to_lowercase())
            }
            _ => (key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal))
                .then_with(|| one.to_string().cmp(&other.to_string())),
        }
    }

    /// `index` counts the scalars that are the same before it.
    fn first_difference(
        self,
        expected: Option<&Value>,
        actual: Option<&Value>,
        index: &mut usize,
    ) -> Option<(Option<Value>, Option<Value>)> {
        let is_same = match (expected, actual) {
            (Some(Value::Array(right)), Some(Value::Array(own))) => {
                let mut places = 0..right.len().max(own.len());
                return places
                    .find_map(|at| self.first_difference(right.get(at), own.get(at), index));
            }
            (Some(Value::String(right)), Some(Value::String(own))) => self.is_same_text(right, own),
            (Some(right), Some(own)) => right == own || self.is_close(right.as_f64(), own.as_f64()),
            _ => false,
        };
        *index += usize::from(is_same);
        (!is_same).then(|| (expected.cloned(), actual.cloned()))
    }
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

fn by_items<T>(one: &[T], other: &[T], order: impl Fn(&T, &T) -> Ordering) -> Ordering {
    let first =
        one.iter().zip(other).map(|(one, other)| order(one, other)).find(|order| order.is_ne());
    first.unwrap_or(one.len().cmp(&other.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXACT: Comparison =
        Comparison { tolerance: None, any_case: false, any_order: false, are_values: false };
    const CLOSE: Comparison = Comparison { tolerance: Some(1e-6), ..EXACT };
    const VALUES: Comparison = Comparison { are_values: true, ..EXACT };

    #[test]
    fn each_way_to_compare_allows_just_what_it_says() {
        for (comparison, expected, same, other) in [
            (EXACT, "1 2\n3\n", "1\r\n2  3", "1 2 03"),
            (EXACT, "YES", " YES\n\n", "yes"),
            (EXACT, "", "\n", "0"),
            (CLOSE, "0.500000 a", "0.500001 a", "0.500002 a"),
            (CLOSE, "1000000000", "1.0000009e9", "1000001100"),
            (CLOSE, "0", "-0.0", "nan"),
            (Comparison { any_case: true, ..EXACT }, "YES", "yEs", "no"),
            (
                Comparison { any_order: true, ..EXACT },
                "1 2\n3 4\n1 2",
                "3 4\n\n1 2\n1  2",
                "2 1\n3 4\n1 2",
            ),
            (Comparison { any_order: true, ..CLOSE }, "9.9999999\n2", "2\n10", "2\n2"),
            (VALUES, "[[1],[2]]", "[[1], [2]]", "[[1,2]]"),
            (VALUES, "[1]", "[ 1 ]", "1"),
            (VALUES, "9007199254740993", "9007199254740993 ", "9007199254740992"),
            (VALUES, r#""a b""#, r#""\u0061 b""#, r#""a  b""#),
            (Comparison { any_order: true, ..VALUES }, "[[1,2],[3]]", "[[3],[1,2]]", "[[2,1],[3]]"),
            (Comparison { are_values: true, ..CLOSE }, "[2.0]", "[2]", "[2.1]"),
        ] {
            assert_eq!(comparison.difference(expected, same), None, "{expected} and {same}");
            assert!(comparison.difference(expected, other).is_some(), "{expected} and {other}");
        }
    }

    #[test]
    fn the_first_token_that_differs_is_named() {
        let token = |index, expected: Option<Value>, actual| {
            Some(Objection::Token { index, expected, actual, is_sorted: false })
        };
        assert_eq!(EXACT.difference("1 2\n3", "1 2"), token(2, Some("3".into()), None));
        assert_eq!(
            VALUES.difference("[[1,2],[3]]", "[[1,2],[4]]"),
            token(2, Some(3.into()), Some(4.into()))
        );
    }
}
