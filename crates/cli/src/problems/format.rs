//! How a problem's cases and answers are spelled for a solution.

use std::time::Duration;

use gridjudge_run::{Signature, Site};
use gridjudge_verify::Source;
use serde_json::{Value, json};

pub(crate) trait Format: gridjudge_verify::Problem + PartialEq {
    /// None where solutions are programs that read stdin.
    const SIGNATURE: Option<fn() -> Signature> = None;
    const SITE: Site;
    /// How many cases the judge puts in one input.
    const CASES_PER_INPUT: usize = 1;
    /// What a smaller input has fewer of.
    const MEASURE: &'static str = "cells";

    /// The judge's CPU time and bytes of memory for a compiled language. None where they are not
    /// known, or where brute force is accepted.
    const LIMITS: Option<(Duration, u64)> = None;
    /// How many of each source's first cases are drawn for the core suite.
    const CORE: [(Source, usize); 5];

    /// Whether a slow but right solution answers this quickly. The core suite drops other sweeps.
    fn is_cheap(_case: &Self::Case) -> bool {
        true
    }

    /// Where brute force is accepted: the time that it may need in a slow language, with a wide
    /// margin.
    fn work(_case: &Self::Case) -> Duration {
        Duration::ZERO
    }

    /// Where an input holds several cases: those of the longest legal input.
    fn largest_input() -> Vec<Self::Case> {
        Vec::new()
    }

    /// The name of this reading of the rules, where they have more than one.
    fn reading(self) -> Option<&'static str> {
        None
    }

    /// The judge's text for cases that one process is given.
    fn input(cases: &[Self::Case]) -> String {
        cases.iter().map(|case| case.to_string().trim_end().to_owned() + "\n").collect()
    }

    /// What stands before an answer on the judge's line. Cases count from 1.
    fn label(_number: usize) -> String {
        String::new()
    }

    fn text(answer: &Self::Answer) -> String;

    /// Reads an answer as a value, without the label that the judge's line may have.
    fn value(text: &str) -> Option<Self::Answer>;

    /// Reads a value that must be of the right type, as what a function returns must.
    fn returned(text: &str) -> Option<Self::Answer> {
        Self::value(text)
    }

    /// Reads the judge's line.
    fn answer(_number: usize, line: &str) -> Option<Self::Answer> {
        Self::value(line)
    }

    /// Appends a case as a driver reads it. A problem with a signature needs this.
    fn encode(_case: &Self::Case, _bytes: &mut Vec<u8>) {}
}

/// Reads a number as a judge that compares text does: `+3` and `03` are not `3`.
pub(super) fn plain_number(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|number: &usize| number.to_string() == text.trim())
}

pub(super) fn json_pose(row: usize, column: usize, heading: u8) -> Value {
    json!({"row": row, "column": column, "heading": heading})
}
