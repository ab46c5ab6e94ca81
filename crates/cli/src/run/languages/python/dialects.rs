//! A `.py` file is first run as Python 3. This decides whether the result there is the whole truth.

use super::{PYPY, PYTHON_2, SKIPPED};
use crate::run::languages::{Alternative, Setback};
use crate::run::source::regex;

const ONLY_3: &str = r#"\bdef \w+\([^)]*\)\s*->|\bdef \w+\([^)=]*:|\bnonlocal\b|:=|\bf""#;
/// Python 2 would evaluate the line.
const READS_AS_3: &str = r"\binput\(\)\.(r?strip|split)";
const ONLY_2: &str = r#"\b(xrange|raw_input|unichr)\b|\.(iter(items|keys|values)|has_key|maxint)\b|(?m:^|:)[ \t]*print[ \t]+[\w"\[>-]|<>|\blambda *\(|\bdef \w+\([\w\s,]*\(|\bexcept \w+ *, *\w+ *:"#;
/// What Python 3 says of Python 2's lists and built-ins.
const COMPLAINTS: &str = concat!(
    r"Error: .*('|type )(map|filter|zip|range|dict_keys|dict_values|dict_items)\b",
    r"|name '(cmp|long|unicode|basestring)' is not|'cmp' is an invalid|sort\(\) takes no positional",
    r"|No module named '(Queue|StringIO|cStringIO|sets)'|\b(izip|imap|ifilter)|TabError",
);
/// LeetCode's templates for Python 2.
const TEMPLATE: &str = r"class Solution\(object\)|# *@param";

pub(super) fn alternative(
    text: &str,
    is_function: bool,
    result: Result<(), Setback<'_>>,
) -> Option<Alternative> {
    let pypy = |is_needed| Alternative {
        language: &PYPY,
        is_needed,
        is_declared: is_needed,
        can_overrule: true,
    };
    let message = match result {
        Ok(()) => "",
        Err(Setback::Slow) => return Some(pypy(false)),
        Err(Setback::Failed(message)) => message,
    };
    if regex("No module named '(__pypy__|pypyjit)'").is_match(message) {
        return Some(pypy(true));
    }
    let emptied =
        |found: &regex_lite::Captures<'_>| if found[0].starts_with('#') { "" } else { "\"\"" };
    let code = regex(SKIPPED).replace_all(text, emptied);
    let has = |pattern| regex(pattern).is_match(&code);
    if has(ONLY_3) || has(READS_AS_3) && !has(r"\binput *=|\bdef input\b") {
        return None;
    }
    // A file that defines these names has been ported.
    let is_ported = has(r"\b(xrange|raw_input) *=[^=]");
    let is_declared = has(ONLY_2) && !is_ported || regex(r"\A#!.*python2").is_match(text);
    let has_template = is_function && regex(TEMPLATE).is_match(text);
    let floored =
        regex(r"//|\b(int|floor)\( *(\w+|\([\w +*]+\)) */ *\w+ *\)").replace_all(&code, "");
    let divides = is_function && floored.contains('/') && !has("__future__.*division");
    let doubt = Alternative {
        language: &PYTHON_2,
        is_needed: false,
        is_declared: false,
        can_overrule: false,
    };
    if result.is_ok() {
        return (has_template && divides).then_some(doubt);
    }
    let complains = regex(COMPLAINTS).is_match(message);
    let is_needed = is_declared || divides || has_template && complains;
    (is_needed || has_template || complains).then_some(Alternative {
        is_needed,
        is_declared: is_declared || has_template && is_needed,
        // In a program, a `map` without `list` is far more often a slip in Python 3.
        can_overrule: is_needed || is_function,
        ..doubt
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_2_is_needed_only_where_it_may_change_the_verdict() {
        let lazy = "TypeError: 'zip' object is not subscriptable";
        for (text, is_function, message, expected) in [
            ("print n", false, "", Some(true)),
            ("for i in xrange(9): pass", true, "", Some(true)),
            ("def f(self, b): return b / 3", true, "", Some(true)),
            ("class Solution(object): pass", true, lazy, Some(true)),
            ("class Solution(object): x = int(i / 3) + j // 3", true, "", Some(false)),
            ("def f(self, b): pass", true, lazy, Some(false)),
            ("def f(self, (r, c)): pass", true, "", Some(true)),
            ("def f(self, b): pass", true, "TabError", Some(false)),
            ("def f(b, c=(1, 2)): return int((b + 1) / 3)", true, "", None),
            ("def f(self, b: list): return b / 3", true, "", None),
            ("def f(b): return 'a / b' # xrange", true, "", None),
            ("n, m = input().split()\nprint n", false, "", None),
            ("xrange = range\nprint (n / 2)", false, "", None),
        ] {
            let found = alternative(text, is_function, Err(Setback::Failed(message)));
            assert_eq!(found.map(|found| found.is_needed), expected, "{text}");
        }
    }
}
