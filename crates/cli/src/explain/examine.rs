//! Judges one program, and explains its failure.

use std::time::Duration;

use gridjudge_run::Kind;

use super::explanation::{Explanation, Hint, Mistake};
use super::prints::Picking;
use super::tutor::{Marked, Tutor};
use super::{evidence, symptoms};
use crate::judge::{
    self, Clock, Conviction, Failure, Fault, Findings, Grade, Protocol, Stage, Tester, Watcher,
};

/// Naming is bounded by its cases. Only a very slow solution uses this much time of its own.
const MAX_NAMING_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub(crate) struct Examined {
    pub(crate) findings: Findings,
    pub(crate) failure: Option<(Failure, Explanation)>,
}

pub(crate) fn examine(
    tester: Tester<'_>,
    tutor: Option<&dyn Tutor>,
    marked: Marked<'_>,
    clock: &dyn Clock,
    watcher: Watcher<'_>,
) -> anyhow::Result<Examined> {
    let (findings, conviction) = judge::search(tester, clock, watcher)?;
    let Some(conviction) = conviction else { return Ok(Examined { findings, failure: None }) };
    let finish = |tester: Tester<'_>, findings: Findings, conviction| {
        let failure = judge::conclude(tester, &findings, conviction, watcher)?;
        watcher(Stage::Explaining);
        let explanation = explain(tester, tutor, marked, &findings, &failure)?;
        anyhow::Ok((findings, failure, explanation))
    };
    let done = |(findings, failure, explanation)| Examined {
        findings,
        failure: Some((failure, explanation)),
    };

    let may_print =
        tester.kind() != Kind::Function && is_malformed(&conviction) && !conviction.varies;
    let Some(picking) = (if may_print { Picking::best(tester)? } else { None }) else {
        return finish(tester, findings, conviction).map(done);
    };
    // The prints fail it anyway, so the core suite is search enough.
    let options = tester.options.core_only();
    let problem = judge::Problem { protocol: &picking, ..tester.problem };
    let lenient = Tester { problem, options: &options, ..tester };
    let is_only_printing = match judge::search(lenient, clock, watcher)? {
        (_, Some(hidden)) if is_malformed(&hidden) => false,
        (behind, Some(hidden)) if !may_be_from_printing(&hidden) => {
            let (findings, failure, mut explanation) = finish(lenient, behind, hidden)?;
            explanation.hints.retain(|hint| *hint != Hint::SurroundsAnswer);
            explanation.hints.insert(0, Hint::PrintsAroundAnswer);
            return Ok(done((findings, failure, explanation)));
        }
        _ => true,
    };
    let (findings, failure, mut explanation) = finish(tester, findings, conviction)?;
    let (cases, output) = (&failure.cases, &failure.output);
    let (answers, _) = picking.answers(tester.kind(), cases.len(), output);
    let grades = tester.problem.oracle.grade(&cases[..answers.len()], &answers)?;
    let is_right = |grade: &Grade| matches!(grade, Grade::Right | Grade::RightExcept(_));
    if is_only_printing && grades.len() == cases.len() && grades.iter().all(is_right) {
        explanation.hints.retain(|hint| *hint != Hint::SurroundsAnswer);
        explanation.mistake = Some(Mistake::DEBUG_OUTPUT);
    }
    Ok(done((findings, failure, explanation)))
}

fn is_malformed(conviction: &Conviction) -> bool {
    matches!(conviction.trial.fault(), Some((_, Fault::Malformed)))
}

/// Printing may itself exceed a limit, but not on a small case.
fn may_be_from_printing(conviction: &Conviction) -> bool {
    conviction.trial.pairs().any(|(case, outcome)| {
        (outcome.is_over_limit() || outcome.fault() == Some(&Fault::OutputLimit))
            && !case.is_small()
    })
}

fn explain(
    tester: Tester<'_>,
    tutor: Option<&dyn Tutor>,
    marked: Marked<'_>,
    findings: &Findings,
    failure: &Failure,
) -> anyhow::Result<Explanation> {
    let tester = Tester { seed: failure.seed, ..tester };
    let reading = findings.readings.first().copied().unwrap_or_default();
    let mut explanation = Explanation { reading, ..Explanation::default() };
    if !failure.varies && !failure.is_hurried {
        let deadline = tester.limits.spent() + MAX_NAMING_TIME;
        let depth =
            tutor.map_or(failure.case().size, |tutor| tutor.recursion_depth(failure.case()));
        match (symptoms::suspect(tester, failure, depth)?, tutor) {
            (Some(symptom), _) => {
                explanation.mistake = symptoms::confirm(tester, failure, symptom, deadline)?;
            }
            (None, Some(tutor)) => {
                if let Some((mistake, reading)) = tutor.mistake(tester, failure, deadline)? {
                    (explanation.mistake, explanation.reading) = (Some(mistake), reading);
                }
            }
            (None, None) => {}
        }
        let is_cut_short = explanation.mistake.is_none() && tester.limits.spent() > deadline;
        explanation.hints.extend(is_cut_short.then_some(Hint::TooSlowToName));
    }
    evidence::gather(tester, failure, &mut explanation)?;
    if let Some(tutor) = tutor {
        explanation.lesson = tutor.lesson(tester, failure, &explanation, marked)?;
    }
    Ok(explanation)
}
