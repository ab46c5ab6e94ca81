//! The last counterexample of each solution, kept so that the next run tries it first.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, ensure};
use gridjudge_run::{Cache, digest};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::judge::{Case, Domain};

/// A longer command may be too long for a shell.
const MAX_WORD: usize = 30_000;
const FORMAT: u32 = 1;

#[derive(Debug)]
pub(super) struct Replay(PathBuf);

#[derive(Deserialize, Serialize)]
pub(super) struct Stored {
    format: u32,
    /// Each as the judge's text, in the order that fails.
    cases: Vec<String>,
    /// Whether they are beyond the reference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    uncompared: bool,
}

impl Replay {
    /// `solution` is the file's absolute path, or the command and its folder.
    pub(super) fn of(cache: &Cache, problem: &str, solution: &str) -> io::Result<Self> {
        let name = format!("{problem}-{}.json", digest(solution.as_bytes()));
        Ok(Self(cache.folder("counterexamples")?.join(name)))
    }

    pub(super) fn load(&self, domain: &dyn Domain) -> anyhow::Result<Vec<Case>> {
        let load = || {
            let stored: Stored = match fs::read(&self.0) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
                bytes => serde_json::from_slice(&bytes?)?,
            };
            stored.cases(domain)
        };
        load().with_context(|| format!("{} was not replayed, and is left alone", self.0.display()))
    }

    pub(super) fn save(&self, cases: &[Case]) -> anyhow::Result<()> {
        files::replace(&self.0, &serde_json::to_vec(&Stored::new(cases))?)
    }
}

impl Stored {
    pub(super) fn new(cases: &[Case]) -> Self {
        let uncompared = !cases.iter().all(|case| case.is_compared);
        let cases = cases.iter().map(|case| unended(case).to_owned()).collect();
        Self { format: FORMAT, cases, uncompared }
    }

    pub(super) fn cases(&self, domain: &dyn Domain) -> anyhow::Result<Vec<Case>> {
        ensure!(self.format == FORMAT, "it has format {}, not {FORMAT}", self.format);
        let case = |text: &String| {
            let mut case = domain.parse(&format!("{text}\n")).context("it holds no legal input")?;
            case.is_compared &= !self.uncompared;
            Ok(case)
        };
        self.cases.iter().map(case).collect()
    }
}

/// Keeps an input that is too long to show, for the user to look at.
pub(super) fn save_input(cache: &Cache, input: &str) -> anyhow::Result<PathBuf> {
    let path =
        cache.folder_of_latest("inputs")?.join(format!("{:.12}.in", digest(input.as_bytes())));
    files::replace(&path, input.as_bytes()).map(|()| path)
}

/// Cases as one word of a command, if they can be written so.
pub(super) fn to_word(cases: &[Case]) -> Option<String> {
    let texts = cases.iter().map(|case| unended(case).replace('\n', "/"));
    let word = texts.collect::<Vec<_>>().join(";");
    let is_plain = |case: &Case| !case.text.contains(['/', ';', '\r', '\t', '\0']);
    (word.len() <= MAX_WORD && cases.iter().all(is_plain)).then_some(word)
}

pub(super) fn from_word(domain: &dyn Domain, word: &str) -> anyhow::Result<Vec<Case>> {
    let cases = word.split(';').map(|text| domain.parse(&(text.replace('/', "\n") + "\n")));
    cases
        .collect::<anyhow::Result<_>>()
        .context("--replay holds no legal input; --case reads a file")
}

fn unended(case: &Case) -> &str {
    case.text.strip_suffix('\n').unwrap_or(&case.text)
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

    use super::*;
    use crate::problems::{Builtin, Problem};

    /// Users have these files, so this text stays as it is and later formats get their own.
    #[test]
    fn format_1_opens_whole() {
        fn check<P: Problem>(cases: &[&str]) {
            let cache = Cache::temporary().unwrap();
            let file = format!("{}-d228cb696f1a8caf78912b704e4a8964.json", P::NAME);
            let stored = serde_json::json!({"format": 1, "cases": cases}).to_string();
            fs::write(cache.folder("counterexamples").unwrap().join(file), stored).unwrap();
            let replay = Replay::of(&cache, P::NAME, "a").unwrap();
            let domain = Builtin::new(vec![P::default()]);
            let loaded = replay.load(&domain).unwrap();
            assert_eq!(loaded.iter().map(unended).collect::<Vec<_>>(), cases);
            assert_eq!(from_word(&domain, &to_word(&loaded).unwrap()).unwrap(), loaded);
            replay.save(&loaded[..1]).unwrap();
            assert_eq!(replay.load(&domain).unwrap(), loaded[..1]);
        }
        check::<Cleaner>(&["3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1"]);
        check::<WarpRobot>(&["1\n4\n0 6 6 -1\n1 2 3 4\n5 0 0 0\n0 0 0 0"]);
        check::<Diagonal>(&["[[1,-2]]", "[[3],[4]]"]);
        let row = r#"["5",".",".",".",".",".",".",".","."]"#;
        check::<Sudoku>(&[&format!("[{}]", [row; 9].join(","))]);
    }

    #[test]
    fn a_later_format_is_refused() {
        let cache = Cache::temporary().unwrap();
        let replay = Replay::of(&cache, "diagonal", "a").unwrap();
        fs::write(&replay.0, r#"{"format":2,"cases":[]}"#).unwrap();
        assert!(
            format!("{:#}", replay.load(&Builtin::new(vec![Diagonal])).unwrap_err())
                .contains("format 2")
        );
    }
}
