//! The last counterexample of each solution, kept so that the next run tries it first.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use gridjudge_verify::Problem;
use serde::{Deserialize, Serialize};

use gridjudge_run::{Cache, digest};

const FORMAT: u32 = 1;

#[derive(Debug)]
pub(super) struct Replay(PathBuf);

#[derive(Deserialize, Serialize)]
struct Stored {
    format: u32,
    /// Each as the judge's text, in the order that fails.
    cases: Vec<String>,
}

impl Replay {
    /// `solution` is the file's absolute path, or the command and its folder.
    pub(super) fn of(cache: &Cache, problem: &str, solution: &str) -> io::Result<Self> {
        let name = format!("{problem}-{}.json", digest(solution.as_bytes()));
        Ok(Self(cache.folder("counterexamples")?.join(name)))
    }

    pub(super) fn load<P: Problem>(&self) -> anyhow::Result<Vec<P::Case>> {
        let load = || {
            let stored: Stored = match fs::read(&self.0) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
                bytes => serde_json::from_slice(&bytes?)?,
            };
            ensure!(stored.format == FORMAT, "it has format {}, not {FORMAT}", stored.format);
            stored
                .cases
                .iter()
                .map(|text| legal::<P>(text).context("it holds no legal input"))
                .collect()
        };
        load().with_context(|| format!("{} was not replayed, and is left alone", self.0.display()))
    }

    pub(super) fn save<P: Problem>(&self, cases: &[P::Case]) -> anyhow::Result<()> {
        let stored =
            Stored { format: FORMAT, cases: cases.iter().map(|case| case.to_string()).collect() };
        let save = || {
            let mut file = tempfile::NamedTempFile::new_in(self.0.with_file_name(""))?;
            file.write_all(&serde_json::to_vec(&stored)?)?;
            anyhow::Ok(file.persist(&self.0)?)
        };
        save().map(drop).with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// Cases as one word of a command.
pub(super) fn to_word<P: Problem>(cases: &[P::Case]) -> String {
    let texts = cases.iter().map(|case| case.to_string().trim_end().replace('\n', "/"));
    texts.collect::<Vec<_>>().join(";")
}

pub(super) fn from_word<P: Problem>(word: &str) -> anyhow::Result<Vec<P::Case>> {
    let cases = word.split(';').map(|text| legal::<P>(&text.replace('/', "\n")));
    cases.collect::<Option<_>>().context("--replay holds no legal input; --case reads a file")
}

fn legal<P: Problem>(text: &str) -> Option<P::Case> {
    P::parse(text).filter(|case| P::broken_limit(case).is_none())
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

    use super::*;

    /// Users have these files, so this text stays as it is and later formats get their own.
    #[test]
    fn format_1_opens_whole() {
        fn check<P: Problem>(cases: &[&str]) {
            let cache = Cache::temporary().unwrap();
            let file = format!("{}-d228cb696f1a8caf78912b704e4a8964.json", P::NAME);
            let stored = serde_json::json!({"format": 1, "cases": cases}).to_string();
            fs::write(cache.folder("counterexamples").unwrap().join(file), stored).unwrap();
            let replay = Replay::of(&cache, P::NAME, "a").unwrap();
            let loaded = replay.load::<P>().unwrap();
            assert_eq!(loaded.iter().map(|case| case.to_string()).collect::<Vec<_>>(), cases);
            assert_eq!(from_word::<P>(&to_word::<P>(&loaded)).unwrap(), loaded);
            replay.save::<P>(&loaded[..1]).unwrap();
            assert_eq!(replay.load::<P>().unwrap(), loaded[..1]);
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
        assert!(format!("{:#}", replay.load::<Diagonal>().unwrap_err()).contains("format 2"));
    }
}
