//! Which lines a run goes through, and which way it takes at each branch.
//!
//! Python has a hook for that. In C and C++ each condition is passed through a function that prints
//! it, and a line counts as run when the nearest condition around it has let the run in.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::marks::closing;
use crate::source::{Source, line_at, regex};

/// A line that was run, or one way out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// From 1.
    pub line: usize,
    /// Tells the ways out of a line apart. It is 0 for the line itself.
    pub way: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tracer {
    /// A file that its runtime loads first, from a folder in this variable. It tells calls apart.
    Hook { name: &'static str, text: &'static str, path_variable: &'static str },
    /// Its conditions are rewritten.
    Conditions,
}

/// A condition, and the lines that it alone decides on, if it fails and if it holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    line: usize,
    bodies: [Vec<usize>; 2],
}

/// It is declared where it is used, since any code before an `#include` would slow the build.
const CALL: &str = "({ extern char gridjudge_branch(short, char); gridjudge_branch";
const DEFINITION: &str = r#"
#include <stdio.h>
char gridjudge_branch(short gridjudge_site, char gridjudge_holds) {
    static char gridjudge_seen[32768][2];
    char *gridjudge_flag = gridjudge_seen[gridjudge_site] + gridjudge_holds;
    if (!*gridjudge_flag) fprintf(stderr, "@branch %d %d\n", gridjudge_site, gridjudge_holds);
    *gridjudge_flag = 1;
    return gridjudge_holds;
}
"#;

/// A source in C or C++ that reports its conditions. Its lines stay where they are.
pub(crate) fn rewrite(source: &Source) -> (String, Vec<Branch>) {
    let code = source.filled('"');
    let heads = regex(r"\b(if|while|for)\s*\(");
    let found =
        heads.captures_iter(&code).filter_map(|head| parts(&code, &head[1], head.get(0)?.end()));
    let found: Vec<_> = found.collect();
    let mut branches: Vec<_> = (found.iter())
        .map(|(test, _)| Branch { line: line_at(&code, test.start), bodies: Default::default() })
        .collect();
    for word in regex(r"\w+").find_iter(&code).filter(|word| word.as_str() != "else") {
        let holder = |(site, (_, bodies)): (usize, &Parts)| {
            Some((site, bodies.iter().position(|body| body.contains(&word.start()))?))
        };
        if let Some((site, way)) = found.iter().enumerate().rev().find_map(holder) {
            branches[site].bodies[way].push(line_at(&code, word.start()));
            branches[site].bodies[way].dedup();
        }
    }
    let insertions = found.iter().enumerate().flat_map(|(site, (test, _))| {
        [(test.start, format!("{CALL}({site}, !!(")), (test.end, ")); })".to_owned())]
    });
    let (mut insertions, mut text) = (Vec::from_iter(insertions), source.text.clone());
    insertions.sort();
    insertions.iter().rev().for_each(|(at, insertion)| text.insert_str(*at, insertion));
    (text + DEFINITION, branches)
}

/// The steps of each case, from a run's stderr.
pub(crate) fn read(branches: &[Branch], errors: &str, cases: usize) -> Vec<BTreeSet<Step>> {
    let mut traces = vec![BTreeSet::new(); cases];
    for (_, report) in errors.lines().filter_map(|line| line.rsplit_once('@')) {
        let (kind, numbers) = report.split_once(' ').unwrap_or_default();
        let numbers: Vec<usize> = numbers.split(' ').map_while(|word| word.parse().ok()).collect();
        match (kind, &numbers[..]) {
            ("step", &[case, line, way]) if case < cases && line > 0 => {
                traces[case].insert(Step { line, way });
            }
            ("branch", &[site, way @ (0 | 1)]) if site < branches.len() => {
                let Branch { line, bodies } = &branches[site];
                traces[0].insert(Step { line: *line, way: 2 * site + way + 1 });
                traces[0]
                    .extend(bodies[way].iter().chain([line]).map(|&line| Step { line, way: 0 }));
            }
            _ => {}
        }
    }
    traces
}

/// A condition, and the statements that are run if it fails and if it holds.
type Parts = (Range<usize>, [Range<usize>; 2]);

/// `start` is just inside the parenthesis that follows the keyword.
fn parts(code: &str, keyword: &str, start: usize) -> Option<Parts> {
    let end = closing(code, start, &[')'])?;
    let mut test = start..end;
    if keyword == "for" {
        test.start = closing(&code[..end], start, &[';'])? + 1;
        test.end = closing(&code[..end], test.start, &[';'])?;
    }
    let is_macro = code[..start].rsplit('\n').next()?.trim_start().starts_with('#');
    // A constant, or a declaration.
    let is_no_test = regex(r"\A\s*(1|true)?\s*\z|\A\s*[\w:<>]+[\s*&]+\w+\s*=[^=]|;");
    if is_macro || is_no_test.is_match(&code[test.clone()]) {
        return None;
    }
    let body = end..statement_end(code, end + 1)?;
    let other = after_else(code, body.end).filter(|_| keyword == "if");
    let other = other.and_then(|start| Some(start..statement_end(code, start)?));
    Some((test, [other.unwrap_or_default(), body]))
}

pub(crate) fn statement_end(code: &str, start: usize) -> Option<usize> {
    let start = code.len() - code[start..].trim_start().len();
    if code[start..].starts_with('{') {
        return Some(closing(code, start + 1, &['}'])? + 1);
    }
    let Some(head) = regex(r"\A(if|while|for|switch)\s*\(").captures(&code[start..]) else {
        return Some(closing(code, start, &[';'])? + 1);
    };
    let end = statement_end(code, closing(code, start + head[0].len(), &[')'])? + 1)?;
    after_else(code, end)
        .filter(|_| &head[1] == "if")
        .map_or(Some(end), |at| statement_end(code, at))
}

fn after_else(code: &str, start: usize) -> Option<usize> {
    Some(start + regex(r"\A\s*else\b").find(&code[start..])?.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_belongs_to_the_nearest_condition_around_it() {
        let text = "for (i = 0; i < n; i++) {\n a();\n if (b(\";\"))\n  c();\n else if (d)\n  e();\n}\n\
            while (1) f();\nif (int g = h()) k();";
        let (text, branches) = rewrite(&Source::new(text, crate::quoting::C));
        let branch = |line, bodies: [&[usize]; 2]| Branch { line, bodies: bodies.map(Vec::from) };
        assert_eq!(
            branches,
            [branch(1, [&[], &[2, 3]]), branch(3, [&[5], &[4]]), branch(5, [&[], &[6]])]
        );
        assert!(
            text.starts_with(&format!("for (i = 0;{CALL}(0, !!( i < n)); }}); i++)")),
            "{text}"
        );
        let steps = read(&branches, "own text@branch 1 1\n@branch 9 0\n", 1).remove(0);
        assert!(steps.iter().map(|step| (step.line, step.way)).eq([(3, 0), (3, 4), (4, 0)]));
    }
}
