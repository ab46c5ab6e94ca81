//! Numbers, as a report writes them.

use crate::judge::{Coverage, Size};

/// A list of sizes names this many stretches, and counts the rest.
const MAX_STRETCHES: usize = 4;

/// With commas between its thousands.
pub(super) fn number(value: impl ToString) -> String {
    let digits: Vec<_> = value.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

/// As in `N = 1,000, M = 20`.
pub(super) fn sizes(sizes: &[(String, u64)]) -> String {
    let sizes = sizes.iter().map(|(name, value)| format!("{name} = {}", number(value)));
    sizes.collect::<Vec<_>>().join(", ")
}

/// How far answers were compared, and how far the solution was only run.
pub(super) fn reach(coverage: &Coverage) -> String {
    let greatest = |of: fn(&Size) -> Option<u64>| {
        let named = coverage.sizes.iter().filter_map(|size| Some((size.name.clone(), of(size)?)));
        sizes(&named.collect::<Vec<_>>())
    };
    let (compared, ran) =
        (greatest(|size| size.max_compared), greatest(|size| size.values.last().copied()));
    match compared.as_str() {
        "" => format!("Answers compared: {}.", number(coverage.compared)),
        _ if compared == ran => format!("Answers were compared up to {compared}."),
        _ => format!("Answers were compared up to {compared}; ran to {ran} for time and crashes."),
    }
}

/// The cases by source, and the values that each size had.
pub(super) fn details(coverage: &Coverage) -> String {
    let sources =
        coverage.sources.iter().map(|(source, count)| format!("{} {source}", number(count)));
    let sizes = coverage.sizes.iter().map(|size| format!("; {}: {}", size.name, stretches(size)));
    sources.collect::<Vec<_>>().join(", ") + &sizes.collect::<String>()
}

fn stretches(size: &Size) -> String {
    let values: Vec<_> = size.values.iter().copied().collect();
    let stretches: Vec<_> = values.chunk_by(|value, next| value + 1 == *next).collect();
    let (named, rest) = stretches.split_at(stretches.len().min(MAX_STRETCHES));
    let name = |stretch: &&[u64]| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    };
    let named = named.iter().map(name).collect::<Vec<_>>().join(", ");
    match &rest.concat()[..] {
        [] => named,
        rest @ [.., last] => format!("{named} and {} more up to {last}", rest.len()),
    }
}
