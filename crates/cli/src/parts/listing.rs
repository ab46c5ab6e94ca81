//! Reads what a problem's folder holds.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use crate::read::decode;
use crate::workshop;

const MAX_DATA: u64 = 256 << 20;

/// Those that are not hidden, by name. A folder that does not exist has none.
pub(super) fn entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().display().to_string().to_lowercase()
}

/// Of several trusted solutions, those are likely to be the fastest.
pub(super) fn compiled_first(mut sources: Vec<PathBuf>) -> Vec<PathBuf> {
    sources.sort_by_key(|path| !["c", "cc", "cpp", "rs"].contains(&&*extension(path)));
    sources
}

/// An input or an answer.
pub(super) fn data(path: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    let read = File::open(path)
        .and_then(|file| decode::utf8(file).take(MAX_DATA + 1).read_to_string(&mut text));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MAX_DATA, "{} is longer than the limit of 256 MiB", path.display());
    Ok(text)
}

/// A file that does not exist is an empty one.
pub(super) fn yaml(path: &Path) -> anyhow::Result<Yaml> {
    let text = if path.is_file() { workshop::source(path)? } else { String::new() };
    let documents = YamlLoader::load_from_str(&text)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let document = documents.into_iter().next().unwrap_or(Yaml::Null);
    ensure!(
        document.is_hash() || document.is_null(),
        "{} holds no keys with values",
        path.display()
    );
    Ok(document)
}

/// A limit or a factor, if it is given.
pub(super) fn number(value: &Yaml, file: &Path, key: &str) -> anyhow::Result<Option<f64>> {
    if value.is_badvalue() || value.is_null() {
        return Ok(None);
    }
    let number = value.as_f64().or(value.as_i64().map(|number| number as f64));
    let number = number.filter(|&number| number > 0.0 && number <= 1e6);
    number.map(Some).with_context(|| {
        format!("{key} in {} must be a number above 0, up to a million", file.display())
    })
}

pub(super) fn mebibytes(count: f64) -> u64 {
    (count * f64::from(1 << 20)) as u64
}
