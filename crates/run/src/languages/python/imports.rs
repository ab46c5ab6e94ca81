//! The modules and packages that a Python file loads.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::companions::Imports;
use crate::source::{Source, regex};

pub(super) const IMPORTS: Imports = Imports {
    names: statements,
    endings: &["/__init__.py", ".py"],
    resolve: Some(modules),
    own: Some(&["-B", "-c", "import NAME"]),
};

/// An import under a condition may be one that the judge never meets, or is meant to fail.
fn statements(source: &Source, _: bool) -> Vec<Range<usize>> {
    let code = source.code();
    let is_always_met = |statement: &Range<usize>| {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let lines = code[..=statement.start].lines().rev();
        let mut above = lines.filter(|line| !line.trim().is_empty());
        let own = above.next().map_or(0, indent);
        let header = above.find(|line| indent(line) < own);
        header.is_none_or(|header| header.trim_start().starts_with("def "))
    };
    let statement =
        regex(r"(?m)(?:^|;)[ \t]*((?:from +[\w.]+ *)?\bimport\b *(?:\([^)]*\)|(?:\\\n|[^\n;])*))");
    let found = statement.captures_iter(&code).filter_map(|found| found.get(1));
    found.map(|statement| statement.range()).filter(is_always_met).collect()
}

/// Each package on the way to a module is loaded too, and what `from` takes may be a module.
fn modules(statement: &str, folder: &Path) -> Vec<PathBuf> {
    let statement = regex(r"#.*|\bas +\w+").replace_all(statement, "");
    let parts = regex(r"(?s)\A(?:from +(\.*)([\w.]*) *)?\bimport\b(.*)");
    let Some(parts) = parts.captures(&statement) else { return Vec::new() };
    let [dots, package, list] = [1, 2, 3].map(|at| parts.get(at).map_or("", |part| part.as_str()));
    let starts = match dots.len() {
        // Python 2 also looks beside the importing file.
        0 => vec![Path::new(""), folder],
        dots => Vec::from_iter(folder.ancestors().nth(dots - 1)),
    };
    let mut paths = Vec::new();
    for start in starts {
        for name in list.split(',') {
            let mut path = start.to_owned();
            for part in regex(r"[^\s.()*\\]+").find_iter(&format!("{package}.{name}")) {
                path.push(part.as_str());
                if !paths.contains(&path) {
                    paths.push(path.clone());
                }
            }
        }
    }
    paths
}
