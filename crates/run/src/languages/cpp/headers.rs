//! The headers that a C or C++ source names in quotes.

use std::ops::Range;

use crate::companions::{Imports, Siblings};
use crate::runner::Leniency;
use crate::source::Source;

/// Visual Studio's, for which we supply empty ones. The real ones need Windows.
const STUDIO: [&str; 2] = ["stdafx.h", "pch.h"];

pub(crate) const IMPORTS: Imports = Imports {
    names: |source, is_solution| {
        let text = &source.text;
        let is_local = |name: &Range<usize>| {
            text[..name.start].ends_with('"') && !STUDIO.contains(&&text[name.clone()])
        };
        included(source, is_solution).into_iter().filter(is_local).collect()
    },
    endings: &[""],
    resolve: None,
    own: None,
};

/// The sources that define what a header only declares.
pub(crate) const SIBLINGS: Siblings = Siblings {
    extensions: &["cpp", "cc", "cxx"],
    defines: r"\b(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?[{:]",
    adapt: |source| source,
};

pub(crate) fn stand_ins() -> [(&'static str, String); 2] {
    [("include/stdafx.h", String::new()), ("include/pch.h", String::new())]
}

pub(crate) fn leniencies(source: &Source) -> Vec<Leniency> {
    let names = included(source, true).into_iter().map(|name| &source.text[name]);
    names
        .filter(|name| STUDIO.contains(name))
        .map(|name| Leniency::Header(name.to_owned()))
        .collect()
}

/// In the solution, a condition may hide a header from the judge. In a header, it is a guard.
fn included(source: &Source, is_solution: bool) -> Vec<Range<usize>> {
    let directives = source.quoted(r#"#[ \t]*(?:(if|endif)|include\s*["<]([^">\n]+))"#);
    let mut depth = 0;
    let is_wanted = |word: &Range<usize>| match &source.text[word.clone()] {
        condition @ ("if" | "endif") => {
            depth += if condition == "if" { 1 } else { -1 };
            false
        }
        _ => depth == 0 || !is_solution,
    };
    directives.into_iter().filter(is_wanted).collect()
}
