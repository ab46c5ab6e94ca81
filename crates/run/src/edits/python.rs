//! The edits of a Python source.

use super::{Edit, Syntax, of_tokens, variables};
use crate::source::{Source, regex};

const SYNTAX: Syntax = Syntax {
    swaps: &[
        ("/", &["//"]),
        ("//", &["/", "%"]),
        ("%", &["//"]),
        ("==", &["="]),
        ("not", &[""]),
        ("True", &["False"]),
        ("False", &["True"]),
        ("if", &["while", "if not", "elif"]),
        ("elif", &["if", "elif not"]),
        ("while", &["if"]),
        ("pop", &["popleft"]),
        ("popleft", &["pop"]),
        ("any", &["all"]),
        ("all", &["any"]),
        ("bisect_left", &["bisect_right"]),
        ("bisect_right", &["bisect_left"]),
    ],
    extremes: &["10**30", "(-10**30)"],
    variables: variables::of_python,
};

pub(super) fn edits(source: &Source) -> Vec<Edit> {
    let code = source.filled('"');
    let mut edits = of_tokens(&code, &SYNTAX);
    // The margins of the blocks around a line, and of those that it closes.
    let mut margins: Vec<&str> = Vec::new();
    for line in regex(r"(?m)^([ \t]*)(\S.*)").captures_iter(&code) {
        let Some((margin, statement)) = line.get(1).zip(line.get(2)) else { continue };
        if !statement.as_str().trim_end().ends_with(':') {
            let others = margins.iter().filter(|&&other| other != margin.as_str());
            edits.extend(others.map(|&other| Edit::new(&code, 0, margin.range(), other)));
            edits.push(Edit::new(&code, 1, statement.range(), "pass"));
        }
        margins.retain(|other| other.len() < margin.len());
        margins.push(margin.as_str());
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_slips_are_among_the_edits() {
        let text =
            "n, k = 0, 1  # n < k\nfor i in a:\n    if i < n:\n        k += i\nprint(\"n\", k)\n";
        let edits = edits(&Source::new(text, crate::quoting::PYTHON));
        let lines = edits.iter().map(|edit| {
            edit.applied(text, 0..text.len()).lines().nth(edit.line - 1).unwrap().to_owned()
        });
        let lines: Vec<_> = lines.collect();
        for line in [
            "n, k = (-10**30), 1  # n < k",
            "    if i <= n:",
            "    if i < (n + 1):",
            "    if i < k:",
            "    if n < i:",
            "        k = i",
            "        pass",
            "    print(\"n\", k)",
        ] {
            assert!(lines.iter().any(|other| other == line), "{line}");
        }
        let is_unchanged = |line: &String| line.ends_with("# n < k") || line == "pass";
        assert!(lines.iter().filter(|line| line.contains('#')).all(is_unchanged));
        assert!(lines.iter().all(|line| !line.contains('"') || line.contains("\"n\"")));
    }
}
