//! The tutor of a built-in problem: its known mistakes, and the picture of a failure.

use std::collections::HashMap;
use std::time::Duration;

use gridjudge_verify::engine::{self, Reply, Rule};

use super::builtin::Builtin;
use super::contrast;
use super::format::Format;
use super::staging::Staged;
use super::teach::{Pupil, Study, Teach};
use crate::draw::Scene;
use crate::explain::{Explanation, Lesson, Marked, Mistake, Tutor};
use crate::judge::{Case, Failure, Outcome, Tester, Timing};

impl<P: Teach + Staged> Tutor for Builtin<P> {
    /// The readings must not name different mistakes.
    fn mistake(
        &self,
        tester: Tester<'_>,
        failure: &Failure,
        deadline: Duration,
    ) -> anyhow::Result<Option<(Mistake, usize)>> {
        let (mut replies, mut error) = (HashMap::new(), None);
        let mut ask = |cases: &[P::Case]| {
            if !replies.contains_key(&cases[0])
                && tester.limits.spent() < deadline
                && error.is_none()
            {
                let asked: Vec<_> = cases.iter().cloned().map(Self::case).collect();
                match tester.each(&asked, Timing::Quick, |outcome| !outcome.is_answer()) {
                    Ok(results) => {
                        let reply = |(outcome, answer): (Outcome, Option<String>)| match outcome {
                            Outcome::Unjudged => Reply::Skipped,
                            _ => reply::<P>(answer.as_ref()),
                        };
                        replies.extend(cases.iter().cloned().zip(results.into_iter().map(reply)));
                    }
                    Err(other) => error = Some(other),
                }
            }
            cases.iter().map_while(|case| replies.get(case).cloned()).collect::<Vec<_>>()
        };
        let witnesses = if tester.is_slow() { 16 } else { 48 };
        let mut named = Vec::new();
        for (index, &reading) in self.readings.iter().enumerate() {
            let mut failures = (failure.cases.iter().enumerate())
                .map(|(at, case)| (case.value::<P::Case>(), reply::<P>(failure.answers.get(at))));
            if let Some((case, reply)) =
                failures.find(|(case, reply)| reply.contradicts(&reading.quick_answer(case)))
            {
                let mistake = engine::diagnose(reading, (case, &reply), witnesses, &mut ask);
                named.extend(mistake.map(|mistake| (public(mistake), index)));
            }
        }
        let is_unanimous = named.windows(2).all(|pair| pair[0].0 == pair[1].0);
        error.map_or(Ok(named.into_iter().next().filter(|_| is_unanimous)), Err)
    }

    fn recursion_depth(&self, case: &Case) -> usize {
        self.readings[0].recursion_depth(case.value())
    }

    fn lesson(
        &self,
        tester: Tester<'_>,
        failure: &Failure,
        so_far: &Explanation,
        marked: Marked<'_>,
    ) -> anyhow::Result<Lesson> {
        // A picture of a case that may be innocent would mislead.
        if failure.culprit.is_none() {
            return Ok(Lesson::default());
        }
        let (reading, answer) =
            (self.readings[so_far.reading], failure.answer().and_then(P::returned));
        let pupil = Pupil { tester, failure, case: failure.case().value(), answer, marked };
        let study = reading.study(&pupil)?;
        let model = so_far.mistake.as_ref().filter(|mistake| !mistake.is_symptom());
        Ok(Lesson {
            scene: Some(scene(reading, &pupil, &study, model)),
            difference: study.order.and_then(|order| Some(order.parting?.difference())),
            sentences: study.sentences,
            line: study.line,
        })
    }
}

fn reply<P: Format>(answer: Option<&String>) -> Reply<P::Answer> {
    answer
        .and_then(|answer| P::returned(answer))
        .map_or(Reply::Failed(String::new()), Reply::Answer)
}

fn public(mistake: &'static engine::Mistake) -> Mistake {
    let place = match mistake.rule {
        Rule::Symptom => None,
        Rule::Input => Some("in reading the input".to_owned()),
        Rule::Start => Some("in choosing where to start".to_owned()),
        Rule::Score => Some("in scoring a run".to_owned()),
        numbered => Some(format!("rule {numbered}")),
    };
    Mistake { id: mistake.name(), form: mistake.id, place, advice: mistake.advice }
}

/// What the program was seen to do is worth more than a model of it, unless it shows no difference.
fn scene<P: Staged>(
    reading: P,
    pupil: &Pupil<'_, P>,
    study: &Study,
    model: Option<&Mistake>,
) -> Scene
where
    P: Format,
{
    let visits = study.order.iter().flat_map(|order| &order.visits);
    let cells: Vec<_> = visits.map(|visit| visit.cell).collect();
    let has_order = cells.iter().any(Option::is_some);
    let parting = study.order.as_ref().and_then(|order| Some(order.parting?.index));
    let mut scene = match (model, &study.walk) {
        (Some(mistake), _) if !has_order || parting.is_none() => {
            let is_own = |answer: &P::Answer| pupil.answer.as_ref() == Some(answer);
            contrast::with_model(reading, pupil.case, mistake.form, is_own)
        }
        _ if has_order => contrast::with_order(reading, pupil.case, &cells, parting),
        (_, Some(walk)) => contrast::rules(reading, pupil.case, walk),
        (_, None) => reading.scene(pupil.case),
    };
    scene.marked.0 = study.essential.concat();
    scene
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::engine::Explain;
    use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

    use super::*;

    #[test]
    fn only_numbered_rules_are_called_rules() {
        let all = [Cleaner::MISTAKES, WarpRobot::MISTAKES, Diagonal::MISTAKES, Sudoku::MISTAKES];
        for mistake in all.into_iter().flatten() {
            let is_called_rule =
                public(mistake).place.is_some_and(|place| place.starts_with("rule "));
            let is_numbered = mistake.rule.id().ends_with(|last: char| last.is_ascii_digit());
            assert_eq!(is_called_rule, is_numbered, "{}", mistake.id);
        }
    }
}
