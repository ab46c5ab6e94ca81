//! Which picture a failure gets.

use crate::draw::Scene;
use crate::findings::{Diagnosis, Evidence, Failure};
use crate::problems::{Problem, contrast};

/// What the program was seen to do is worth more than a model of it, unless it shows no difference.
pub(super) fn scene<P: Problem>(failure: &Failure<P>) -> Scene {
    let Evidence { answer, order, difference, essential, walk, .. } = &failure.evidence;
    let (problem, case) = (failure.expected[0].0, &failure.cases[failure.culprit]);
    let order: Vec<_> = order.iter().flatten().map(|visit| visit.cell).collect();
    let has_order = order.iter().any(Option::is_some);
    let mut scene = match (failure.diagnosis, walk) {
        (Some(Diagnosis::Mistake(mistake)), _) if !has_order || difference.is_none() => {
            let line = |given: &P::Answer| P::line(failure.culprit + 1, given);
            contrast::with_model(problem, case, mistake.id, |given| *answer == Some(line(given)))
        }
        _ if has_order => {
            contrast::with_order(problem, case, &order, difference.map(|found| found.index))
        }
        (_, Some(walk)) => contrast::rules(problem, case, walk),
        (_, None) => problem.scene(case),
    };
    scene.marked.0 = essential.concat();
    scene
}
