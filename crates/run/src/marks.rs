//! Rewrites a source so that it reports its writes into arrays, sets and maps, and its jumps.
//!
//! In `room[r][c] = 2` each index, and in `seen.add(key)` the key, is passed through a function that
//! prints it to stderr. A call goes before each `break`, `return` and `exit` too. No parser is needed,
//! since the judge trusts the result only after it has seen it reproduce runs that it knows.

use std::ops::Range;

use super::source::{Source, line_at, regex};
use crate::runner::Mark;

/// How a language reports an index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    /// It is called with a number and a value, prints `@mark NUMBER VALUE`, and returns the value.
    pub(crate) function: &'static str,
    /// Adds that function to a source. Lines may move.
    pub(crate) define: fn(&str) -> String,
    /// Given a jump's first word and a call: what to put before the jump to make that call first.
    pub(crate) before_jump: Option<fn(&str, &str) -> String>,
}

/// The jump stays one statement, and Java still sees that a `return` always returns.
pub(crate) fn before_c_jump(word: &str, call: &str) -> String {
    if word == "return" { format!("for ({call};;) ") } else { format!("if ({call} != 0); else ") }
}

/// A place in the source that writes or jumps.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Site {
    line: usize,
    /// The variable, and the method if there is one. A jump has none, and its word for a key.
    target: Option<String>,
    keys: Vec<Range<usize>>,
}

/// These may stand before an assignment. Any other word makes it a declaration.
const KEYWORDS: [&str; 3] = ["else", "do", "return"];
/// The second form is Python's `a[r], n = …`. With a semicolon, that declares several names.
const ASSIGNMENT: &str = concat!(
    r"\A(?:\.\w+)?\s*(?:\+\+|--|[-+|^&*]?=\s*[^=\s{])",
    r"|\A[ \t]*(?:,[ \t]*[\w.]+(?:\[[^=\n]*\])?[ \t]*)+=[^=;{\n]+(?:\n|\z)"
);
const METHODS: &str = "add|append|push|push_back|put|set|update|insert|remove|discard|delete|erase";
const JUMP: &str =
    r"(?m)(?:^|[;:{})]|\belse\b)[ \t]*\b(break\b|return\b|(?:\w+(?:\.|::))?(?:exit|quit)\()";

impl Marker {
    pub(crate) fn rewrite(&self, source: &Source) -> (String, Vec<Site>) {
        let code = source.filled('"');
        let (mut sites, mut insertions) = (writes(&code), Vec::new());
        for (number, site) in sites.iter().enumerate() {
            for key in &site.keys {
                insertions.push((key.start, format!("{}({number}, (", self.function)));
                insertions.push((key.end, "))".to_owned()));
            }
        }
        if let Some(before_jump) = self.before_jump {
            for word in regex(JUMP).captures_iter(&code).filter_map(|found| found.get(1)) {
                let call = format!("{}({}, 0)", self.function, sites.len());
                insertions.push((word.start(), before_jump(word.as_str(), &call)));
                let line = line_at(&code, word.start());
                sites.push(Site { line, target: None, keys: vec![word.range()] });
            }
        }
        insertions.sort_by_key(|&(at, _)| at);
        let mut text = source.text.clone();
        insertions.iter().rev().for_each(|(at, insertion)| text.insert_str(*at, insertion));
        ((self.define)(&text), sites)
    }
}

/// The marks in a run's stderr.
pub(crate) fn read(sites: &[Site], errors: &str) -> Vec<Mark> {
    // The dash in `1-2` is no sign, and the digits in `int64(` are no number.
    let (mut marks, number) = (Vec::new(), regex(r"\w+\(|(-?\d+)-?"));
    let mut pending = vec![(0, Vec::new()); sites.len()];
    for found in regex(r"@mark (\d+) (.*)").captures_iter(errors) {
        let Some(site) = found[1].parse().ok().filter(|&site: &usize| site < sites.len()) else {
            continue;
        };
        let (Site { line, target, keys }, (count, key)) = (&sites[site], &mut pending[site]);
        let numbers = number.captures_iter(&found[2]);
        key.extend(numbers.filter_map(|found| found.get(1)?.as_str().parse::<isize>().ok()));
        *count += 1;
        if *count == keys.len() {
            let (_, key) = std::mem::take(&mut pending[site]);
            marks.push(Mark { site, line: *line, target: target.clone(), key });
        }
    }
    marks
}

fn writes(code: &str) -> Vec<Site> {
    let assignment = regex(ASSIGNMENT);
    let start = regex(&format!(r"(\w+[ \t]+)?(\w+)(?:(\.(?:{METHODS}))\(|( *[-+|]= *[\[{{])|\[)"));
    let site = |found: regex_lite::Captures<'_>| {
        let (before, mut end) =
            (found.get(1).map(|word| word.as_str().trim()), found.get(0)?.end());
        let (line, mut keys) = (line_at(code, end), Vec::new());
        if let Some(method) = found.get(3).or(found.get(4)) {
            keys.push(end..closing(code, end, &[')', ']', '}', ','])?);
            return Some(Site { line, target: Some(found[2].to_owned() + method.as_str()), keys });
        }
        while code[..end].ends_with('[') {
            let key = end..closing(code, end, &[']'])?;
            end = code.ceil_char_boundary(key.end + 2);
            keys.push(key);
        }
        let is_written = assignment.is_match(&code[keys.last()?.end + 1..])
            && before.is_none_or(|word| KEYWORDS.contains(&word))
            && !["const", "let", "var"].contains(&&found[2]);
        (is_written || before == Some("del")).then(|| Site {
            line,
            target: Some(found[2].to_owned()),
            keys,
        })
    };
    let is_value = |key: &Range<usize>| {
        let key = code[key.clone()].trim();
        !key.is_empty() && !key.contains(':') && !key.starts_with(['{', '*', '.'])
    };
    start
        .captures_iter(code)
        .filter_map(site)
        .filter(|site| site.keys.iter().all(is_value))
        .collect()
}

/// The first of these characters from a place on that is inside no later bracket.
pub(crate) fn closing(code: &str, from: usize, ends: &[char]) -> Option<usize> {
    let mut depth = 0;
    let (length, _) = code[from..].char_indices().find(|(_, letter)| {
        let is_end = depth == 0 && ends.contains(letter);
        depth += i32::from("([{".contains(*letter)) - i32::from(")]}".contains(*letter));
        is_end
    })?;
    Some(from + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKER: Marker =
        Marker { function: "f", define: str::to_owned, before_jump: Some(before_c_jump) };

    fn rewritten(text: &str) -> (String, Vec<Site>) {
        MARKER.rewrite(&Source::new(text, crate::quoting::JAVASCRIPT))
    }

    #[test]
    fn writes_are_rewritten() {
        for (text, expected) in [
            ("a[r][c] = 2", "a[f(0, (r))][f(0, (c))] = 2"),
            ("else a[p[0]]++;", "else a[f(0, (p[0]))]++;"),
            ("a[r, c], n = 2, n + 1", "a[f(0, (r, c))], n = 2, n + 1"),
            ("a[r].done = 1; s |= {(r, c)}", "a[f(0, (r))].done = 1; s |= {f(1, ((r, c)))}"),
            (
                "if (a) break; return 1;",
                "if (a) if (f(0, 0) != 0); else break; for (f(1, 0);;) return 1;",
            ),
            ("del a[k]", "del a[f(0, (k))]"),
            ("if not s.add((r, c)):", "if not s.add(f(0, ((r, c)))):"),
            (
                "m.put(r + \",)\", 1); s.add(`${r}`)",
                "m.put(f(0, (r + \",)\")), 1); s.add(f(1, (`${r}`)))",
            ),
        ] {
            assert_eq!(rewritten(text).0, expected);
        }
    }

    #[test]
    fn reads_declarations_and_broken_text_are_left_alone() {
        for text in [
            "if (a[r][c] == 0 || a[r] <= 1) // a[r] = 1",
            "int a[4] = {0}, b[4] = {1}; int[] c = d; char e[2] = \"x\";",
            "const[a, b] = c; a[1:] = b; s.add(); s.insert({r, c});",
            "int n, a[50][50], count = 0;",
            "a && process.exit(); breaks = returned;",
            "a[é]é; a[1]",
            "s.add(a[",
        ] {
            assert_eq!(rewritten(text).0, text);
        }
    }

    #[test]
    fn indices_are_joined_into_marks() {
        let (_, sites) = rewritten("a[r][c] = 2\ns.add(k)");
        let marks = read(
            &sites,
            "@mark 0 3\nown text@mark 0 -1\n@mark 9 1\n@mark 1 (int64(4), 5)\n@mark 1 6-7\n@mark 0 7",
        );
        let seen: Vec<_> = marks.iter().map(|mark| (mark.line, &mark.key[..])).collect();
        assert_eq!(seen, [(1, &[3, -1][..]), (2, &[4, 5]), (2, &[6, 7])]);
    }
}
