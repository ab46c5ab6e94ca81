//! The matrix's results, as a table or as JSON.

use gridjudge_matrix::Lanes;
use serde_json::{Map, Value, json};

use super::{Lane, Outcome};

type Results<'a> = [(&'a dyn Lanes, &'a [Outcome])];

pub(super) fn text(results: &Results<'_>) -> String {
    let line = |problem: &str, algorithm: &str, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>11}")).collect();
        format!("{problem:<17}{algorithm:<15}{cells}\n")
    };
    let name =
        |lanes: &dyn Lanes| format!("{} {}", lanes.problem(), lanes.variant()).trim().to_owned();
    let mut text = line("problem", "algorithm", &Lane::ALL.map(Lane::name));
    for &(lanes, outcomes) in results {
        for (algorithm, cells) in rows(lanes, outcomes) {
            let cells: Vec<_> =
                cells.iter().map(|cell| cell.to_string().replace('"', "")).collect();
            text += &line(&name(lanes), algorithm, &cells);
        }
    }
    for (lane, title) in [(Lane::Mistakes, "Known mistakes"), (Lane::Planted, "Planted bugs")] {
        text += &format!("\n{title}, and after how many cases each was caught:\n");
        for &(lanes, outcomes) in results {
            let words = caught(outcomes, lane).map(|(id, cases)| {
                format!("{id} {}", cases.map_or("MISSED".to_owned(), |cases| cases.to_string()))
            });
            text += &format!("  {}: {}\n", name(lanes), words.collect::<Vec<_>>().join(", "));
        }
    }
    findings(results).iter().fold(text, |text, finding| format!("{text}\n{finding}\n"))
}

pub(super) fn json(results: &Results<'_>, has_passed: bool, seed: u64) -> Value {
    let rows = results.iter().flat_map(|&(lanes, outcomes)| {
        rows(lanes, outcomes).map(move |(algorithm, cells)| {
            let cells: Map<_, _> = Lane::ALL.map(Lane::name).into_iter().zip(cells).collect();
            json!({"problem": lanes.problem(), "reading": lanes.variant(), "algorithm": algorithm, "lanes": cells})
        })
    });
    let [mistakes, planted] = [Lane::Mistakes, Lane::Planted].map(|lane| {
        Value::from_iter(results.iter().flat_map(|&(lanes, outcomes)| {
            caught(outcomes, lane).map(move |(id, cases)| {
                json!({"problem": lanes.problem(), "reading": lanes.variant(), "id": id, "caught_after": cases})
            })
        }))
    });
    let (rows, findings) = (Value::from_iter(rows), findings(results));
    json!({"passed": has_passed, "seed": seed, "rows": rows, "mistakes": mistakes, "planted": planted, "findings": findings})
}

/// Each algorithm's cells. One that cannot run on this CPU is skipped.
fn rows<'a>(
    lanes: &dyn Lanes,
    outcomes: &'a [Outcome],
) -> impl Iterator<Item = (&'static str, Vec<Value>)> + use<'a> {
    let ran = |name| (name, outcomes.iter().map(|outcome| cell(name, outcome)).collect());
    let skipped = |name| (name, vec!["skipped".into(); outcomes.len()]);
    lanes.algorithms().into_iter().map(ran).chain(lanes.unavailable().into_iter().map(skipped))
}

/// A count of compared cases or of caught bugs, or a word.
fn cell(algorithm: &str, outcome: &Outcome) -> Value {
    match &outcome.tally {
        Ok(0) => "EMPTY".into(),
        Ok(count) => (*count).into(),
        Err(finding) if ["", algorithm].contains(&finding.algorithm) => "FAILED".into(),
        Err(_) => "stopped".into(),
    }
}

fn caught(
    outcomes: &[Outcome],
    lane: Lane,
) -> impl Iterator<Item = &(&'static str, Option<usize>)> {
    outcomes.iter().filter(move |outcome| outcome.lane == lane).flat_map(|outcome| &outcome.caught)
}

/// Several lanes often shrink to the same finding.
fn findings(results: &Results<'_>) -> Vec<String> {
    let outcomes = results.iter().flat_map(|&(_, outcomes)| outcomes);
    let findings = outcomes.filter_map(|outcome| outcome.tally.as_ref().err());
    let mut findings: Vec<_> = findings.map(|finding| format!("{finding:?}")).collect();
    findings.sort();
    findings.dedup();
    findings
}

#[cfg(test)]
mod tests {
    use gridjudge_matrix::{self as matrix, Finding};

    use super::*;

    #[test]
    fn only_compared_cases_show_as_a_count() {
        let by = |algorithm| {
            let mut finding = Finding::other(String::new());
            finding.algorithm = algorithm;
            Err(finding)
        };
        let tallies = [Ok(7), Ok(0), by("portable"), by("avx2"), by("")];
        let outcomes =
            tallies.map(|tally| Outcome { lane: Lane::Suite, tally, caught: Vec::new() });
        let sudoku = matrix::all().into_iter().find(|lanes| lanes.problem() == "sudoku").unwrap();
        let rows: Map<_, _> =
            rows(&*sudoku, &outcomes).map(|(name, cells)| (name.into(), cells.into())).collect();
        assert_eq!(rows["portable"], json!([7, "EMPTY", "FAILED", "stopped", "FAILED"]));
        let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
        assert_eq!(rows[foreign], json!(vec!["skipped"; 5]));
    }
}
