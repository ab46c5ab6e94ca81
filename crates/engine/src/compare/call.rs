//! One case on its way to the solution, and the line of text that stands for some calls.
//!
//! In a line, `/` parts the calls and `,` the choices of a call. `0x5` is five zeros, and `3:`
//! before a call makes it three times.

use std::iter;
use std::sync::Arc;

use crate::choices::MAX_CHOICES;
use crate::domain::{Domain, Drawn};

pub(super) struct Call<Case> {
    pub(super) case: Case,
    /// A domain's own example has no choices.
    pub(super) values: Option<Vec<i128>>,
}

pub(super) type Calls<Case> = Vec<Arc<Call<Case>>>;

impl<Case> Call<Case> {
    pub(super) fn drawn(drawn: Drawn<Case>) -> Arc<Self> {
        Arc::new(Self { case: drawn.case, values: Some(drawn.record.to_values()) })
    }

    pub(super) fn plain(case: Case) -> Arc<Self> {
        Arc::new(Self { case, values: None })
    }

    pub(super) fn choices(&self) -> usize {
        self.values.as_ref().map_or(0, Vec::len)
    }
}

/// Each stretch of equal calls, as its length and its call.
pub(super) fn runs<Case>(calls: &[Arc<Call<Case>>]) -> impl Iterator<Item = (usize, &Call<Case>)> {
    let runs =
        calls.chunk_by(|a, b| Arc::ptr_eq(a, b) || a.values.is_some() && a.values == b.values);
    runs.map(|run| (run.len(), &*run[0]))
}

pub(super) fn line<Case>(calls: &[Arc<Call<Case>>]) -> Option<String> {
    let run = |(times, call): (usize, &Call<Case>)| {
        let stretches = call.values.as_ref()?.chunk_by(|a, b| a == b).map(|equal| match equal {
            [value] => value.to_string(),
            _ => format!("{}x{}", equal[0], equal.len()),
        });
        let values = stretches.collect::<Vec<_>>().join(",");
        let values = if values.is_empty() { "0" } else { &values };
        Some(if times == 1 { values.to_owned() } else { format!("{times}:{values}") })
    };
    Some(runs(calls).map(run).collect::<Option<Vec<_>>>()?.join("/"))
}

/// Gives `None` for what is not a line. A call that the domain now rejects is left out.
pub(super) fn parse<Case>(domain: &dyn Domain<Case = Case>, line: &str) -> Option<Calls<Case>> {
    let count = |text: &str, so_far: usize| {
        text.parse().ok().filter(|&count| count <= MAX_CHOICES - so_far)
    };
    let mut calls = Vec::new();
    for run in line.trim().split('/') {
        let (times, stretches) = run.split_once(':').unwrap_or(("1", run));
        let (times, mut values) = (count(times, calls.len())?, Vec::new());
        for stretch in stretches.split(',') {
            let (value, length) = stretch.split_once('x').unwrap_or((stretch, "1"));
            values
                .extend(iter::repeat_n(value.parse::<i128>().ok()?, count(length, values.len())?));
        }
        if let Some(drawn) = Drawn::from_values(domain, values) {
            calls.extend(iter::repeat_n(Call::drawn(drawn), times));
        }
    }
    Some(calls)
}
