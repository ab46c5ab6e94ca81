//! The error that a runtime names in a solution's stderr.

use regex_lite::Regex;

/// The line in which a runtime names an error.
const ERROR: &str = concat!(
    r#"(?m)^(?:Exception in thread ".*" |Caused by: |Uncaught )?(?:[a-z_][\w.]*\.)?"#,
    r"(\w*(?:Error|Exception|StopIteration)(?::.*)?)$|panicked at .*:\n(.*)|^panic: (.*)",
    r"|Fatal error: (.*)|^terminate called .* of '(.*)'|(Assertion .* failed)",
);
const MAX_ERROR: usize = 160;

/// The last error that a runtime names in a solution's stderr.
pub(super) fn error_in(stderr: &str) -> Option<String> {
    let pattern = Regex::new(ERROR).expect("it is our own");
    let found = pattern.captures_iter(stderr).last()?;
    Some(format!("{:.MAX_ERROR$}", found.iter().skip(1).flatten().next()?.as_str().trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_has_its_error_named() {
        for (stderr, error) in [
            ("Traceback:\n  a[9]\nIndexError: list index", Some("IndexError: list index")),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat A.f(A.java:1)",
                Some("StackOverflowError"),
            ),
            ("a.js:1\n\nTypeError: no length\n    at f (a.js:1:2)", Some("TypeError: no length")),
            ("thread 'main' panicked at a.rs:2:5:\nby zero\nnote: run", Some("by zero")),
            ("terminate called after throwing an instance of 'std::x'", Some("std::x")),
            ("counting Error: lines\nthe answer is near", None),
        ] {
            assert_eq!(error_in(stderr).as_deref(), error, "{stderr}");
        }
    }
}
