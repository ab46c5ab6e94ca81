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
    r"|\bmath\.(inf|gcd|lcm|comb|isqrt|log2|prod)\b|\bitertools\.(accumulate|pairwise|zip_longest)\b",
    r"|\bsuper\(\)|\bprint\(\*|\basync def\b|\bfor (\w+, *)*\*\w|\bfunctools\.cache\b"
);
/// Python 2 would evaluate the line.
const READS_AS_3: &str = r"\binput\(\)\.(r?strip|split)";
const SYNTAX_OF_2: &str = concat!(
    r#"(?m:^|:)[ \t]*print[ \t]+[\w">]|<>|\blambda *\("#,
    r"|\bdef \w+\([\w\s,]*\(|\bexcept \w+ *, *\w+ *:"
);
const BUILT_INS_OF_2: [&str; 3] = ["xrange", "raw_input", "unichr"];
const MEMBERS_OF_2: &str = r"\.(iter(items|keys|values)|has_key)\(|\bsys\.maxint\b";
/// The ways in which a file defines a `NAME`, or tries whether Python has it.
const DEFINES: &str = concat!(
    r"\bNAME *(,[\w ,]*)?=[^=]|\b(as|def|class) NAME\b|\b(for|lambda|import) \(?(\w+, *)*NAME\b",
    r"|\bdef \w+\(([^)]*,)?[\s*]*NAME\b|(?m:^)[ \t]*NAME *:|\btry:\s*([\w, ]+= *)?NAME\b"
);
/// Such a file is meant for both.
const PORTED: &str = concat!(
    r"\bversion_info\b|\bsys\.version\b|\bPY[23]\b|\bexcept NameError\b",
    r"|\bdef (iter(items|keys|values)|has_key)\b"
);
/// What Python 3 says of Python 2's lists, built-ins and division.
const COMPLAINTS: &str = concat!(
    r"Error: .*('|type )(map|filter|zip|range|dict_keys|dict_values|dict_items)\b",
    r"|name '(cmp|long|unicode|basestring|xrange|raw_input)' is not|'cmp' is an invalid",
    r"|sort\(\) takes no positional|No module named '(Queue|StringIO|cStringIO|sets)'",
    r"|\b(izip|imap|ifilter)|TabError|Missing parentheses in call",
    r"|must be integers or slices, not float",
);
/// What Python 2 says of what came after it.
const COMPLAINTS_OF_2: &str = concat!(
    r"SyntaxError|'module' object has no attribute|cannot import name|No module named",
    r"|name '(inf|accumulate|pairwise|zip_longest|gcd|lcm|comb|isqrt|cache|List|Optional)' is not",
    r"|has no attribute '(copy|clear|bit_count|to_bytes|from_bytes|maketrans|move_to_end|total",
    r"|remove(pre|suf)fix|is(ascii|decimal|numeric))'|takes no keyword arg|unexpected keyword arg",
);

pub(super) fn decide(text: &str) -> &'static Language {
    let source = Source::new(text, quoting::PYTHON);
    let code = source.filled('"');
    let has = |pattern: &str| regex(pattern).is_match(&code);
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
    // Without the docstring, `(object)` is as likely a habit.
    let is_template = has(r"\bclass Solution\(object\)") && regex(r":type \w+:").is_match(text);
    let is_built_in =
        |name: &&str| has(&format!(r"(^|[^.\w]){name}\b")) && !has(&DEFINES.replace("NAME", name));
    let has_names = has(MEMBERS_OF_2) || BUILT_INS_OF_2.iter().any(is_built_in);
    let is_2 = declared.is_some() || has(SYNTAX_OF_2) || has_names && !has(PORTED);
    if is_2 || is_template { &PYTHON_2 } else { &PYTHON }
}

pub(super) fn hint(message: &str) -> Option<&'static Language> {
    regex(COMPLAINTS).is_match(message).then_some(&PYTHON_2)
}

/// For a file that had only LeetCode's template to show that it is Python 2.
pub(super) fn hint_2(message: &str) -> Option<&'static Language> {
    regex(COMPLAINTS_OF_2).is_match(message).then_some(&PYTHON)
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
            ("class Solution(object): pass", "python"),
            ("class Solution(object):\n def f(self, a):\n  ':type a: int'", "python2"),
            ("class Solution(object):\n def f(self, a):\n  ':type a: int'\n  b, *c = a", "python"),
            ("range = xrange", "python2"),
            ("range, input = xrange, raw_input\ninput().split()", "python2"),
            ("def f(range=xrange): pass", "python2"),
            ("raw_input = f()\nfor i in xrange(9): pass", "python2"),
            ("def f(a, raw_input): return raw_input, a.xrange", "python"),
            ("for i, xrange in a: f(xrange)", "python"),
            ("from six.moves import xrange\nxrange(9)", "python"),
            ("try: input = raw_input\nexcept: pass", "python"),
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

    #[test]
    fn a_failure_may_hint_at_python_3() {
        let newer = "AttributeError: 'list' object has no attribute 'copy'";
        assert_eq!(PYTHON_2.hint(newer).map(Language::name), Some("python"));
        assert!(PYTHON_2.hint(&newer.replace("copy", "push")).is_none());
    }
}
