//! Finds `testlib.h`, of which we ship no copy.

use std::path::{Path, PathBuf};

use anyhow::Context;
use regex_lite::Regex;

/// Where it may lie, from the source's folder or any above that.
const PLACES: [&str; 4] = ["", "testlib", "include", "third_party/testlib"];

/// The folder that holds it, if the source includes it.
pub(super) fn folder(source: &Path, text: &str) -> anyhow::Result<Option<PathBuf>> {
    if !Regex::new(r#"(?m)^\s*#\s*include\s*["<]testlib\.h[">]"#)?.is_match(text) {
        return Ok(None);
    }
    let source = std::fs::canonicalize(source)?;
    let mut folders =
        source.ancestors().skip(1).flat_map(|folder| PLACES.map(|place| folder.join(place)));
    let found = folders.find(|folder| folder.join("testlib.h").is_file());
    found
        .map(Some)
        .context("it includes testlib.h: put a copy of that beside it, or in any folder above it")
}
