//! How a problem's cases and answers are spelled for a solution.

use std::time::Duration;

use gridjudge_verify::Source;
use gridjudge_verify::engine::Walk;
use serde_json::{Value, json};

use super::Reading;
use crate::draw::scene::Cell;
use gridjudge_run::Signature;

pub(crate) trait Format: gridjudge_verify::Problem + PartialEq {
    /// None where solutions are programs that read stdin.
    const SIGNATURE: Option<fn() -> Signature> = None;
    /// How many cases the judge puts in one input.
    const CASES_PER_INPUT: usize = 1;
    /// What a smaller input has fewer of.
    const MEASURE: &'static str = "cells";

    /// The judge's CPU time and bytes of memory for a compiled language. None where they are not
    /// known, or where brute force is accepted.
    const LIMITS: Option<(Duration, u64)> = None;
    /// How many of each source's first cases are drawn for the core suite.
    const CORE: [(Source, usize); 5];

    /// Whether the answer counts the cells of one run, which a solution marks as it goes.
    const MARKS_CELLS: bool = false;

    /// Where the answer lists the values of a matrix: that matrix, and the list.
    fn listed<'a>(
        _case: &'a Self::Case,
        _answer: &'a Self::Answer,
    ) -> Option<(&'a [Vec<i32>], &'a [i32])> {
        None
    }

    /// Where the answer says whether a board has any conflict: each one, in words.
    fn conflicts(_case: &Self::Case) -> Option<Vec<String>> {
        None
    }

    /// Each thing that can be taken off the board, as its cells and the case that is left.
    fn emptied(_case: &Self::Case) -> Vec<(Vec<Cell>, Self::Case)> {
        Vec::new()
    }

    /// A right run that bears more on a failure than the usual one, given the cells that it needs.
    fn telling_walk(
        self,
        _case: &Self::Case,
        _essential: &[Cell],
        _actual: Option<&Self::Answer>,
    ) -> Option<Walk> {
        None
    }

    /// Whether a slow but right solution answers this quickly. The core suite drops other sweeps.
    fn is_cheap(_case: &Self::Case) -> bool {
        true
    }

    /// Which reading of the rules this is, where they have more than one.
    fn reading(self) -> Option<Reading> {
        None
    }

    /// How deep the usual recursive solution goes, where there is one.
    fn recursion_depth(self, _case: &Self::Case) -> usize {
        0
    }

    /// The judge's text for cases that one process is given.
    fn input(cases: &[Self::Case]) -> String {
        cases.iter().map(|case| case.to_string().trim_end().to_owned() + "\n").collect()
    }

    /// The judge's line for an answer. Cases count from 1.
    fn line(number: usize, answer: &Self::Answer) -> String;

    /// Reads an answer as a value, without the label that the judge's line may have.
    fn value(text: &str) -> Option<Self::Answer>;

    /// Reads the judge's line.
    fn answer(_number: usize, line: &str) -> Option<Self::Answer> {
        Self::value(line)
    }

    /// Appends a case as a driver reads it. A problem with a signature needs this.
    fn encode(_case: &Self::Case, _bytes: &mut Vec<u8>) {}

    fn output(answers: &[Self::Answer]) -> String {
        let lines = (1..).zip(answers).map(|(number, answer)| Self::line(number, answer));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Reads a number as a judge that compares text does: `+3` and `03` are not `3`.
pub(super) fn plain_number(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|number: &usize| number.to_string() == text.trim())
}

pub(super) fn json_pose(row: usize, column: usize, heading: u8) -> Value {
    json!({"row": row, "column": column, "heading": heading})
}
