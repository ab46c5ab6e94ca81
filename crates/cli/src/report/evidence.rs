//! The sentences on what the solution itself was seen to do.

use super::{Counterexample, Report};
use crate::findings::{Cell, Difference, Hint, Visit};

/// A longer list of cells is no help.
const MOST_LISTED: usize = 12;

/// Where it first goes wrong, then any hints.
pub(super) fn sentences(report: &Report) -> Vec<String> {
    let Some(found) = report.counterexample() else { return Vec::new() };
    let hints = found.evidence.hints.iter().map(hint);
    first_difference(found).into_iter().chain(essential(found)).chain(hints).collect()
}

fn first_difference(found: &Counterexample) -> Option<String> {
    match found.conflicts.as_deref() {
        Some([]) => return Some("It refuses this board, though no digit repeats.".to_owned()),
        Some([first, ..]) => return Some(format!("It accepts this board, though {first}.")),
        None => {}
    }
    let order = found.evidence.order.as_ref()?;
    let Some(Difference { index, expected, actual, rule }) = found.evidence.difference else {
        return Some(format!(
            "It marks the same cells as the rules, in the same order ({} in all), yet answers {}: \
             look at how it counts.",
            order.len(),
            found.evidence.answer.as_ref()?
        ));
    };
    let is_list = expected.or(actual)?.value.is_some();
    let nth = format!("{} {}", ordinal(index + 1), if is_list { "value" } else { "cell" });
    let own = match actual {
        Some(visit) => format!("Its {nth} is {}", entry(visit)),
        None => format!("It ends without a {nth}"),
    };
    Some(match expected {
        Some(visit) if actual.is_none() => {
            format!("{own}; by rule {rule} that is {}.", entry(visit))
        }
        Some(visit) => format!("{own}; by rule {rule} it is {}.", entry(visit)),
        None => format!("{own}; by rule {rule} the run ends before that."),
    })
}

fn essential(found: &Counterexample) -> Option<String> {
    let thing = |cells: &Vec<Cell>| match cells[..] {
        [first, second] => format!("the pair {} and {}", cell(first), cell(second)),
        _ => cells.iter().copied().map(cell).collect(),
    };
    let things: Vec<_> = found.evidence.essential.iter().map(thing).collect();
    match &things[..] {
        [] => None,
        // Any solution needs the two digits of a conflict.
        [_, _] if found.conflicts.as_ref().is_some_and(|all| !all.is_empty()) => None,
        [only] => Some(format!("The failure goes away if {only} is emptied.")),
        _ if things.len() > MOST_LISTED => {
            Some("The failure goes away if any one of the marked cells is emptied.".to_owned())
        }
        _ => Some(format!(
            "The failure goes away if any one of these is emptied: {}.",
            things.join("; ")
        )),
    }
}

pub(super) fn hint(hint: &Hint) -> String {
    match hint {
        Hint::PrintsNothing => "It prints nothing, and the judge reads the answer from stdout. \
            Check that the code is called, and that its output is flushed."
            .to_owned(),
        Hint::WritesFile(name) => {
            format!("It writes to {name}, and the judge reads only stdout. Print the answer.")
        }
        Hint::ExpectsCaseCount => "It expects a case count first: it answers once a line with 1 \
            is put before the input. This judge gives one case, and no count."
            .to_owned(),
        Hint::PrintsAroundAnswer => "It also prints other text, which the judge will refuse, so \
            only its last answer was judged here. Send debugging prints to stderr."
            .to_owned(),
        Hint::NamingCutShort => "It is too slow to be compared with every known mistake, so \
            naming was cut short."
            .to_owned(),
    }
}

fn entry(Visit { cell: place, value, line }: Visit) -> String {
    let from = if value.is_some() { " from " } else { "" };
    let parts = [
        value.map(|value| value.to_string()),
        place.map(|place| format!("{from}{}", cell(place))),
        line.map(|line| format!(", marked on line {line}")),
    ];
    parts.into_iter().flatten().collect()
}

fn cell((row, column): Cell) -> String {
    format!("({row}, {column})")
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
