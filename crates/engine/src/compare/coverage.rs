//! What a check has tried.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use crate::cases::Stage;
use crate::range::Kind;
use crate::record::Record;

/// What a check has tried. Its `Display` is a few lines for people.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub(super) seed: u64,
    pub(super) time: Duration,
    pub(super) stages: BTreeMap<Stage, u64>,
    pub(super) replayed: u64,
    pub(super) examples: u64,
    pub(super) in_sequences: u64,
    pub(super) rejected: u64,
    /// The cases that would have taken too long.
    pub(super) skipped: u64,
    pub(super) is_exhaustive: bool,
    pub(super) sizes: Vec<Size>,
}

#[derive(Clone, Debug)]
pub(super) struct Size {
    name: String,
    min: usize,
    max: usize,
    seen: BTreeSet<usize>,
}

impl Coverage {
    /// How many calls passed.
    pub fn cases(&self) -> u64 {
        self.stages.values().sum::<u64>() + self.replayed + self.examples + self.in_sequences
    }

    /// The values that a named size had in the cases that passed, in ascending order.
    pub fn sizes(&self, name: &str) -> impl DoubleEndedIterator<Item = usize> {
        let size = self.sizes.iter().find(|size| size.name == name);
        size.into_iter().flat_map(|size| size.seen.iter().copied())
    }

    /// Whether every case that the draw function can make has passed.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    pub(super) fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(super) fn add(&mut self, stage: Stage, records: &[Record]) {
        *self.stages.entry(stage).or_default() += records.len() as u64;
        for tape in records.iter().map(|record| &record.0) {
            for &(number, value) in &tape.sizes {
                let range = &tape.ranges[number];
                let Kind::Size(name) = range.kind else { continue };
                let (name, min, max) = (&tape.names[name], range.min as usize, range.max as usize);
                let at =
                    self.sizes.iter().position(|size| size.name == *name).unwrap_or_else(|| {
                        self.sizes.push(Size {
                            name: name.clone(),
                            min,
                            max,
                            seen: BTreeSet::new(),
                        });
                        self.sizes.len() - 1
                    });
                let size = &mut self.sizes[at];
                (size.min, size.max) = (size.min.min(min), size.max.max(max));
                size.seen.insert(value);
            }
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cases, seconds) = (self.cases(), self.time.as_secs_f64());
        write!(f, "Passed {cases} cases in {seconds:.1} s, with seed {}.", self.seed)?;
        if self.is_exhaustive {
            write!(f, " They include every possible case.")?;
        }
        let stages = self.stages.iter().map(|(stage, &count)| (count, stage.to_string()));
        let others = [
            (self.in_sequences, "in sequences"),
            (self.examples, "examples"),
            (self.replayed, "replayed"),
        ];
        let kinds = stages.chain(others.map(|(count, kind)| (count, kind.to_owned())));
        let kinds: Vec<_> = kinds
            .filter(|kind| kind.0 > 0)
            .map(|(count, kind)| format!("{count} {kind}"))
            .collect();
        write!(f, "\n  cases: {}", kinds.join(", "))?;
        for size in &self.sizes {
            write!(f, "\n  {size}")?;
        }
        if self.rejected > 0 {
            write!(f, "\n  The draw function rejected {} more.", self.rejected)?;
        }
        if self.skipped > 0 {
            write!(
                f,
                "\n  {} large cases were left out as too slow. A longer budget reaches them.",
                self.skipped
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, min, max, seen } = self;
        let (Some(&least), Some(greatest)) = (seen.first(), seen.last()) else { return Ok(()) };
        let unbroken = seen.iter().enumerate().take_while(|&(at, size)| size - least == at).count();
        write!(
            f,
            "{name} in {min}..={max}: every size from {least} to {}",
            least + (unbroken - 1)
        )?;
        match seen.len() - unbroken {
            0 => Ok(()),
            more => write!(f, ", and {more} more up to {greatest}"),
        }
    }
}
