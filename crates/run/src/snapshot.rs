//! A solution's variables at one line, as an observer inside its runtime wrote them down.

use serde_json::Value;

/// The folder of an observer, inside that of its run. Its result is the file `snapshot` there.
pub(crate) const OBSERVER_FOLDER: &str = "gridjudge-observer";

/// Where a solution crashed or looped, and what its variables held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// From 1.
    pub line: usize,
    /// Where the line starts a loop that was followed for many rounds, the loop's last line.
    pub last_line: Option<usize>,
    /// Whether that loop came round to a state that it had been in, so that it cannot end.
    pub repeats: bool,
    /// A few, with those of the line first.
    pub variables: Vec<Variable>,
}

/// One variable of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// As its source spells it.
    pub name: String,
    /// Shortened.
    pub value: String,
    /// None outside a loop, or if it went up and down.
    pub trend: Option<Trend>,
}

/// What a number, or a collection's length, did in all the rounds that were followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// The whole value never changed.
    Same,
    /// It rose, and never fell.
    Grows,
    /// It fell, and never rose.
    Falls,
}

impl Snapshot {
    /// None if the run was stopped in the middle of writing it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let keys: Value = serde_json::from_str(text).ok()?;
        let line = |key: &str| usize::try_from(keys[key].as_u64()?).ok();
        let variable = |row: &Value| {
            let trend = match row[2].as_str()? {
                "same" => Some(Trend::Same),
                "grows" => Some(Trend::Grows),
                "falls" => Some(Trend::Falls),
                _ => None,
            };
            Some(Variable { name: row[0].as_str()?.into(), value: row[1].as_str()?.into(), trend })
        };
        Some(Self {
            line: line("line")?,
            last_line: line("last_line"),
            repeats: keys["repeats"] == true,
            variables: keys["variables"].as_array()?.iter().filter_map(variable).collect(),
        })
    }
}
