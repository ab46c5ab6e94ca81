//! Gives a file a second try, where another runtime that its judge offers may treat it differently.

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
    let result = setback(&first).map_or(Ok(()), Err);
    let Some(other) = (language.alternative)(text, P::SIGNATURE.is_some(), result) else {
        return Ok(first);
    };
    let is_slow = matches!(result, Err(Setback::Slow));
    let (title, usual, flag) = (other.language.title, language.title, language.name());
    let second_try = |passes| Warning::SecondTry { title, flag: other.language.name(), passes };
    match other.language.ensure_installed() {
        Err(_) if is_slow => return Ok(first),
        Err(_) if !other.is_needed => return Ok(warned(first, second_try(None))),
        installed => installed.with_context(|| {
            format!("this looks like {title} (`--lang {flag}` judges it as {usual} anyway)")
        })?,
    }
    let second = judge(other.language)?;
    let (passed, passes) = (is_pass(&first), is_pass(&second));
    let is_better =
        passes && other.can_overrule || other.is_declared && (second.is_ok() || first.is_err());
    Ok(if is_better {
        warned(second, Warning::OtherRuntime { title, usual, flag })
    } else if !is_slow && (passes != passed || other.is_needed) {
        warned(first, second_try(Some(passes)))
    } else {
        first
    })
}

fn is_pass<P: Problem>(outcome: &Outcome<P>) -> bool {
    outcome.as_ref().is_ok_and(|findings| findings.failure.is_none())
}

fn warned<P: Problem>(mut outcome: Outcome<P>, warning: Warning) -> Outcome<P> {
    if let Ok(findings) = &mut outcome {
        findings.warnings.insert(0, warning);
    }
    outcome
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
