//! Which Python a `.py` file is in. Its text alone decides, before any run.

use super::{PYPY, PYTHON, PYTHON_2, SKIPPED};
use crate::languages::Language;
use crate::source::regex;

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
/// LeetCode's template for Python 2.
const TEMPLATE: &str = r"(?s)class Solution\(object\).*:r?type";

pub(super) fn decide(text: &str) -> &'static Language {
    let emptied =
        |found: &regex_lite::Captures<'_>| if found[0].starts_with('#') { "" } else { "\"\"" };
    let code = regex(SKIPPED).replace_all(text, emptied);
    let has = |pattern| regex(pattern).is_match(&code);
    if has(r"(?m)^(import|from) (__pypy__|pypyjit)\b") {
        return &PYPY;
    }
    if has(ONLY_3) || has(READS_AS_3) && !has(r"\binput *=|\bdef input\b") {
        return &PYTHON;
    }
    // A file that defines these names has been ported.
    let is_ported = has(r"\b(xrange|raw_input) *=[^=]");
    let is_declared = regex(r"\A#!.*python2").is_match(text) || regex(TEMPLATE).is_match(text);
    if is_declared || has(ONLY_2) && !is_ported { &PYTHON_2 } else { &PYTHON }
}

pub(super) fn hint(message: &str) -> Option<&'static Language> {
    regex(COMPLAINTS).is_match(message).then_some(&PYTHON_2)
}
