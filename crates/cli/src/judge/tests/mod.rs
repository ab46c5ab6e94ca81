//! The judge against scripted programs. No process starts, and no real time is read.

mod fake;
mod limits;
mod naming;
mod search;

use std::time::Duration;

use crate::findings::Failure;
use crate::problems::Format;
use fake::{Act, Call, Fake};

const SECOND: Duration = Duration::from_secs(1);

fn right<P: Format>(problem: P, case: &P::Case) -> Act<P::Answer> {
    Act::Answer(problem.quick_answer(case))
}

fn cells<P: Format>(call: &Call<'_, P>) -> usize {
    P::cells(call.case)
}

/// A program that is right, unless `fault` says what it does instead.
fn right_unless<P: Format>(
    problem: P,
    fault: impl Fn(&Call<'_, P>) -> Option<Act<P::Answer>> + Sync + 'static,
) -> Fake<P> {
    Fake::new(&[problem], move |call| fault(&call).unwrap_or_else(|| right(problem, call.case)))
}

#[track_caller]
fn failure<P: Format>(fake: &Fake<P>) -> Failure<P> {
    fake.judge().failure.expect("it passed")
}
