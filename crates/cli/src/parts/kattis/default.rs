//! The format's default output validator.

use anyhow::{Context, bail};
use serde_json::Value;

use crate::judge::Objection;

#[derive(Debug, Default)]
pub(in crate::parts) struct DefaultValidator {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl DefaultValidator {
    pub(in crate::parts) fn new(arguments: &[String]) -> anyhow::Result<Self> {
        let (mut this, mut words) = (Self::default(), arguments.iter());
        while let Some(flag) = words.next() {
            let mut error = || {
                let error = words.next().and_then(|word| word.parse::<f64>().ok());
                error.map(Some).with_context(|| format!("the validator flag {flag} needs a number"))
            };
            match &**flag {
                "case_sensitive" => this.is_case_sensitive = true,
                "space_change_sensitive" => this.is_space_sensitive = true,
                "float_absolute_tolerance" => this.absolute = error()?,
                "float_relative_tolerance" => this.relative = error()?,
                "float_tolerance" => [this.absolute, this.relative] = [error()?; 2],
                _ => bail!("the default output validator has no flag {flag}"),
            }
        }
        Ok(this)
    }

    pub(in crate::parts) fn difference(&self, expected: &str, actual: &str) -> Option<Objection> {
        let (mut right, mut own) =
            (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
        for index in 0.. {
            match (right.next(), own.next()) {
                (None, None) => break,
                (Some(right), Some(own)) if self.is_same(right, own) => {}
                (right, own) => {
                    let (expected, actual) = (right.map(Value::from), own.map(Value::from));
                    return Some(Objection::Token { index, expected, actual, is_sorted: false });
                }
            }
        }
        let differs = self.is_space_sensitive && !gaps(expected).eq(gaps(actual));
        differs
            .then(|| Objection::Checker("the white space differs, and here it counts".to_owned()))
    }

    fn is_same(&self, expected: &str, actual: &str) -> bool {
        if expected == actual || (!self.is_case_sensitive && expected.eq_ignore_ascii_case(actual))
        {
            return true;
        }
        let [Some(expected), Some(actual)] = [expected, actual]
            .map(|token| token.parse().ok().filter(|number: &f64| number.is_finite()))
        else {
            return false;
        };
        let allowed = [self.absolute, self.relative.map(|error| error * expected.abs())];
        allowed.into_iter().flatten().any(|error| (expected - actual).abs() <= error)
    }
}

/// The white space, with an empty slice for each token.
fn gaps(text: &str) -> impl Iterator<Item = &[u8]> {
    let runs = text
        .as_bytes()
        .chunk_by(|one, other| one.is_ascii_whitespace() == other.is_ascii_whitespace());
    runs.map(|run| if run[0].is_ascii_whitespace() { run } else { &[] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_allows_just_what_it_says() {
        for (flags, expected, same, other) in [
            ("", "YES 1.0\n", "yes\n\n1.0", "yes 1"),
            ("case_sensitive", "YES", " YES\n", "yes"),
            ("space_change_sensitive", "a  b\n", "A  b\n", "a b\n"),
            ("float_absolute_tolerance 0.1", "1000", "1000.05", "1001"),
            ("float_relative_tolerance 0.1", "0.01", "1.05e-2", "0.02"),
            ("float_tolerance 0.1", "0.01 1000", "0.02 1001", "0.02 nan"),
        ] {
            let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
            let validator = DefaultValidator::new(&flags).unwrap();
            assert_eq!(validator.difference(expected, same), None, "{flags:?}");
            assert!(validator.difference(expected, other).is_some(), "{flags:?}");
        }
    }
}
