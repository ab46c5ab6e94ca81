//! Which Python a `.py` file is in. Its text alone decides, before any run.

use super::{PYPY, PYTHON, PYTHON_2};
use crate::languages::Language;
use crate::quoting;
use crate::source::{Source, regex};

/// These patterns see each string as a run of `"`.
const ONLY_3: &str = concat!(
    r#"\bdef \w+\([^)]*\)\s*->|\bdef \w+\([^)=]*:|\bnonlocal\b|:=|\bf""#,
    r"|(?m:^)[ \t]*@cache\b|\blru_cache\b|\byield from\b|\b(from|import) typing\b",
    r"|\bprint\(.*\b(end|sep)=|[\[{]\*\w|, *\*\w+ *=[^=]|\b(min|max)\(.*\bdefault=",
    r"|\bmath\.(inf|gcd|lcm|comb|isqrt|log2|prod)\b|\bitertools\.(accumulate|pairwise|zip_longest)\b"
);
/// Python 2 would evaluate the line.
const READS_AS_3: &str = r"\binput\(\)\.(r?strip|split)";
const SYNTAX_OF_2: &str = concat!(
    r#"(?m:^|:)[ \t]*print[ \t]+[\w">]|<>|\blambda *\("#,
    r"|\bdef \w+\([\w\s,]*\(|\bexcept \w+ *, *\w+ *:"
);
const NAMES_OF_2: &str =
    r"\b(xrange|raw_input|unichr)\(|\.(iter(items|keys|values)|has_key)\(|\bsys\.maxint\b";
/// A file that defines such a name, or asks for the version, is meant for both.
const PORTED: &str = concat!(
    r"\b(xrange|raw_input|unichr) *(,[\w ,]*)?=[^=]|\bas (xrange|raw_input)\b|\bversion_info\b",
    r"|\bdef (xrange|raw_input|unichr|iter(items|keys|values)|has_key)\b|\bexcept NameError\b"
);
/// What Python 3 says of Python 2's lists, built-ins and division.
const COMPLAINTS: &str = concat!(
    r"Error: .*('|type )(map|filter|zip|range|dict_keys|dict_values|dict_items)\b",
    r"|name '(cmp|long|unicode|basestring|xrange|raw_input)' is not|'cmp' is an invalid",
    r"|sort\(\) takes no positional|No module named '(Queue|StringIO|cStringIO|sets)'",
    r"|\b(izip|imap|ifilter)|TabError|Missing parentheses in call",
    r"|must be integers or slices, not float",
);

pub(super) fn decide(text: &str) -> &'static Language {
    let source = Source::new(text, quoting::PYTHON);
    let code = source.filled('"');
    let has = |pattern| regex(pattern).is_match(&code);
    if has(r"(?m)^(from|import( [\w., ]*,)?) *(__pypy__|pypyjit)\b") {
        return &PYPY;
    }
    let first_line = regex(r"\A#!.*(python|pypy)([23])").captures(text);
    let declared = first_line.as_ref().map(|found| &found[2]);
    let reads_as_3 = has(READS_AS_3) && !has(r"\binput *=|\bdef input\b");
    if declared == Some("3")
        || has(ONLY_3) && !has(r"\b__future__\b.*\bprint_function\b")
        || reads_as_3
    {
        return &PYTHON;
    }
    // LeetCode's template also has a docstring, which people delete.
    let is_template = has(r"\bclass Solution\(object\)");
    let is_2 = declared.is_some() || has(SYNTAX_OF_2) || has(NAMES_OF_2) && !has(PORTED);
    if is_2 || is_template { &PYTHON_2 } else { &PYTHON }
}

pub(super) fn hint(message: &str) -> Option<&'static Language> {
    regex(COMPLAINTS).is_match(message).then_some(&PYTHON_2)
}

/// For a file that had only LeetCode's template to show that it is Python 2.
pub(super) fn hint_2(message: &str) -> Option<&'static Language> {
    let lacks = r"SyntaxError|'module' object has no attribute|cannot import name|name '(inf|accumulate|pairwise|zip_longest|gcd|comb|isqrt|cache|List)' is not";
    regex(lacks).is_match(message).then_some(&PYTHON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_sign_decides_for_another_python() {
        for (text, expected) in [
            ("print n", "python2"),
            ("if n: print 'a'", "python2"),
            ("for i in xrange(9): pass", "python2"),
            ("def f(self, (r, c)): pass", "python2"),
            ("class Solution(object): pass", "python2"),
            ("#!/usr/bin/python2\nx = 1", "python2"),
            ("import sys, __pypy__", "pypy"),
            ("try:\n    import pypyjit\nexcept ImportError: pass", "python"),
            ("def f(self, b): return b / 3", "python"),
            ("class Solution(object):\n  def f(self, b: list): pass", "python"),
            ("#!/usr/bin/env python3\nclass Solution(object): pass", "python"),
            ("x = '''\nprint n''' # xrange(9)", "python"),
            ("n, m = input().split()\nprint n", "python"),
            ("xrange = range\nprint (xrange(2))", "python"),
            ("xrange, yrange = f()\nmaxint = self.maxint", "python"),
        ] {
            assert_eq!(decide(text).name(), expected, "{text}");
        }
    }

    #[test]
    fn a_failure_may_hint_at_python_2() {
        let lazy = "TypeError: 'zip' object is not subscriptable";
        assert_eq!(PYTHON.hint(lazy).map(Language::name), Some("python2"));
        assert!(PYTHON_2.hint(lazy).is_none() && PYTHON.hint("IndexError").is_none());
    }
}
