//! The headers that a C or C++ source names in quotes.

use std::ops::Range;

use crate::companions::Imports;
use crate::runner::Leniency;
use crate::source::{Source, regex};

/// Visual Studio's, for which we supply empty ones. The real ones need Windows.
const STUDIO: [&str; 2] = ["stdafx.h", "pch.h"];

pub(in crate::languages) const IMPORTS: Imports = Imports {
    names: |text, is_solution| {
        let is_local = |name: &Range<usize>| {
            text[..name.start].ends_with('"') && !STUDIO.contains(&&text[name.clone()])
        };
        included(text, is_solution).into_iter().filter(is_local).collect()
    },
    endings: &[""],
    separator: "/",
    own: None,
};

pub(in crate::languages) fn stand_ins() -> [(&'static str, String); 2] {
    [("include/stdafx.h", String::new()), ("include/pch.h", String::new())]
}

pub(in crate::languages) fn leniencies(Source { text }: &Source) -> Vec<Leniency> {
    let names = included(text, true).into_iter().map(|name| &text[name]);
    names
        .filter(|name| STUDIO.contains(name))
        .map(|name| Leniency::Header(name.to_owned()))
        .collect()
}

/// In the solution, a condition may hide a header from the judge. In a header, it is a guard.
fn included(text: &str, is_solution: bool) -> Vec<Range<usize>> {
    let directive = regex(r#"(?m)^\s*#\s*(?:(if)|(endif)|include\s*["<]([^">\n]+))"#);
    let mut depth = 0;
    let headers = directive.captures_iter(text).filter_map(|found| {
        depth += i32::from(found.get(1).is_some()) - i32::from(found.get(2).is_some());
        found.get(3).filter(|_| depth == 0 || !is_solution)
    });
    headers.map(|header| header.range()).collect()
}
