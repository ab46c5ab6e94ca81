//! What the commands need of a built-in problem.

use std::io::Write;
use std::sync::Arc;

use anyhow::bail;
use gridjudge_verify::Source;

use super::builtin::Builtin;
use super::flags::Flags;
use super::input::Input;
use super::staging::Staged;
use super::teach::Teach;
use crate::definition::{Definition, Terms};
use crate::draw::Scene;
use crate::judge::Case;

/// A value is one reading of its rules.
pub(crate) trait Problem: Teach + Staged + Default {
    /// The readings that a solution may follow.
    fn readings(_flags: &Flags) -> Vec<Self> {
        vec![Self::default()]
    }

    /// Every case in the input.
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<Self::Case>>;

    /// Writes the input's answers.
    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()>;

    /// The scene of one case of the input.
    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene>;

    /// Whether a text can be read. Panics if a fast path disagrees with the tolerant one.
    fn check_reader(text: &str) -> bool;
}

pub(crate) fn definition<P: Problem>(flags: &Flags) -> Definition {
    let readings = P::readings(flags);
    let terms = Terms {
        measure: P::MEASURE,
        readings: readings.iter().filter_map(|reading| reading.reading()).collect(),
        sources: Source::ALL.map(Source::name).into(),
        ..Terms::default()
    };
    let builtin = Arc::new(Builtin::new(readings));
    Definition {
        fingerprint: String::new(),
        name: P::NAME.to_owned(),
        key: P::NAME.to_owned(),
        domain: builtin.clone(),
        oracle: builtin.clone(),
        protocol: builtin.clone(),
        tutor: Some(builtin),
        limits: P::LIMITS,
        signature: P::SIGNATURE.map(|signature| signature()),
        site: P::SITE,
        given: Vec::new(),
        terms,
    }
}

/// The cases in a `--case` file. One that the judge would never give is refused, since right
/// solutions fail on those.
pub(crate) fn given<P: Problem>(input: &mut Input<'_>) -> anyhow::Result<Vec<Case>> {
    let cases = P::read_cases(input)?;
    for (number, case) in (1..).zip(&cases) {
        if let Some(limit) = P::broken_limit(case) {
            bail!("case {number} of {} is outside the judge's limits: {limit}", input.name);
        }
    }
    Ok(cases.into_iter().map(Builtin::<P>::case).collect())
}
