//! The order in which a solution reaches cells, and where it leaves the right one.

use gridjudge_verify::engine::Rule;
use serde_json::{Value, json};

use super::staging::counted;
use crate::draw::scene::Cell;
use crate::explain::Difference;

pub(crate) struct Order {
    pub(super) visits: Vec<Visit>,
    pub(super) parting: Option<Parting>,
}

/// One entry of an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Visit {
    /// None for a value that no cell holds, or that several do.
    pub(super) cell: Option<Cell>,
    /// Where the answer is a list of values.
    pub(super) value: Option<i32>,
    /// The line of the source that marked the cell.
    pub(super) line: Option<usize>,
}

/// The first entry, from 0, at which two orders differ. An order that has ended has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parting {
    pub(super) index: usize,
    pub(super) expected: Option<Visit>,
    pub(super) actual: Option<Visit>,
    /// The rule that gives the expected entry, or that ends the run.
    rule: Rule,
}

impl Order {
    /// The right order is `wanted`, and its run ends by the rule `end`.
    pub(super) fn new(visits: Vec<Visit>, wanted: &[(Visit, Rule)], end: Rule) -> Self {
        let is_same = |((wanted, _), own): &(&(Visit, Rule), &Visit)| {
            (wanted.cell, wanted.value) == (own.cell, own.value)
        };
        let index = wanted.iter().zip(&visits).take_while(is_same).count();
        let (expected, actual) = (wanted.get(index), visits.get(index).copied());
        let parting = (expected.is_some() || actual.is_some()).then(|| Parting {
            index,
            expected: expected.map(|&(visit, _)| visit),
            actual,
            rule: expected.map_or(end, |&(_, rule)| rule),
        });
        Self { visits, parting }
    }
}

impl Parting {
    /// `thing` is what an entry is called, and `rules` has the words of each rule.
    pub(super) fn sentences(self, thing: &str, rules: &[(Rule, &str)]) -> Vec<String> {
        let Self { index, expected, actual, rule } = self;
        let (nth, count) = (ordinal(index + 1), counted(index, thing));
        let first = match (expected, actual) {
            (Some(right), Some(own)) => {
                format!(
                    "Your program's {nth} {thing} is {}, but it should be {}.",
                    entry(own),
                    entry(right)
                )
            }
            (Some(right), None) if index == 0 => {
                format!("Your program gives no {thing}, but its first should be {}.", entry(right))
            }
            (Some(right), None) => {
                format!(
                    "Your program stops after {count}, but it should go on to {}.",
                    entry(right)
                )
            }
            (None, own) => format!(
                "Your program should stop after {count}, but it goes on to {}.",
                own.map(entry).unwrap_or_default()
            ),
        };
        [first].into_iter().chain(rule_sentence(rule, rules)).collect()
    }

    pub(super) fn difference(self) -> Difference {
        let entry = |visit: Visit| visit.value.map_or(json!(visit.cell), Value::from);
        let [expected, actual] = [self.expected, self.actual].map(|visit| json!(visit.map(entry)));
        Difference { index: self.index, expected, actual }
    }
}

pub(super) fn cell((row, column): Cell) -> String {
    format!("({row}, {column})")
}

/// A rule's number is never given without its words.
pub(super) fn rule_sentence(rule: Rule, rules: &[(Rule, &str)]) -> Option<String> {
    rules.iter().find(|(known, _)| *known == rule).map(|(_, words)| format!("Rule {rule}: {words}"))
}

/// A value alone: which cell a program took it from cannot be seen.
fn entry(Visit { cell: place, value, .. }: Visit) -> String {
    value.map(|value| value.to_string()).or(place.map(cell)).unwrap_or_default()
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
