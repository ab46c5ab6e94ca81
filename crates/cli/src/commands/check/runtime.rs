//! Gives a file that did not pass a second try, under another runtime that its judge offers.

use anyhow::Context;

use crate::findings::{Fault, Findings, Rejection, Warning};
use crate::problems::Problem;
use crate::run::{Language, Setback};

/// What times out on a case this small is endless, not slow.
const TINY_CELLS: usize = 25;

pub(super) type Outcome<P> = Result<Findings<P>, Rejection>;

/// Returns the outcome that does the file justice.
pub(super) fn choose<P: Problem>(
    language: &'static Language,
    text: &str,
    judge: impl Fn(&'static Language) -> anyhow::Result<Outcome<P>>,
) -> anyhow::Result<Outcome<P>> {
    let first = judge(language)?;
    let is_function = P::SIGNATURE.is_some();
    let other =
        setback(&first).and_then(|setback| (language.alternative)(text, is_function, setback));
    let Some(other) = other else { return Ok(first) };
    let (title, usual, flag) = (other.language.title, language.title, language.name());
    match other.language.ensure_installed() {
        Err(_) if !other.is_needed => return Ok(first),
        installed => installed.with_context(|| {
            format!("this looks like {title}, not {usual} (`--lang {flag}` judges it as that)")
        })?,
    }
    Ok(match judge(other.language)? {
        Ok(mut findings) if findings.failure.is_none() || other.is_declared => {
            findings.warnings.insert(0, Warning::OtherRuntime { title, usual, flag });
            Ok(findings)
        }
        Err(rejection) if other.is_declared && first.is_err() => Err(rejection),
        _ => first,
    })
}

fn setback<P: Problem>(outcome: &Outcome<P>) -> Option<Setback<'_>> {
    let Findings { failure, extent, .. } = match outcome {
        Ok(findings) => findings,
        Err(rejection) => return Some(Setback::Failed(&rejection.message)),
    };
    let Some(failure) = failure else {
        return (extent.core_passed < extent.core_cases).then_some(Setback::Slow);
    };
    let is_tiny = P::cells(&failure.cases[failure.culprit]) <= TINY_CELLS;
    let is_slow = failure.fault == Fault::Timeout && !is_tiny;
    Some(if is_slow { Setback::Slow } else { Setback::Failed(&failure.stderr) })
}
