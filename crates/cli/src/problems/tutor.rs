//! The tutor of a built-in problem: its known mistakes, and the picture of a failure.

use std::collections::HashMap;
use std::time::Duration;

use gridjudge_verify::engine::{self, Reply};

use super::builtin::Builtin;
use super::contrast;
use super::format::Format;
use super::order::rule_sentence;
use super::staging::Staged;
use super::teach::{Pupil, Study, Teach};
use crate::draw::Scene;
use crate::explain::{Explanation, Lesson, Marked, Mistake, Tutor};
use crate::judge::{Case, Failure, Fault, Outcome, Tester, Timing};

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
                named.extend(mistake.map(|mistake| (public::<P>(mistake), index)));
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
        if failure.fault == Fault::MixesReadings {
            return Ok(mixed_readings(&self.readings, failure));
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

fn public<P: Teach>(mistake: &'static engine::Mistake) -> Mistake {
    let rule = rule_sentence(mistake.rule, P::RULES);
    Mistake { id: mistake.name(), form: mistake.id, rule, advice: mistake.advice }
}

/// Which reading each answer fits, and the best run under each on the last board.
fn mixed_readings<P: Teach + Staged>(readings: &[P], failure: &Failure) -> Lesson {
    let names: Vec<_> = readings.iter().filter_map(|reading| reading.reading()).collect();
    let sentence = |(index, answer): (usize, &String)| {
        let fits = |expected: &Option<Vec<String>>| {
            expected.as_ref().is_some_and(|all| all[index] == *answer)
        };
        let name = names.get(failure.expected.iter().position(fits)?)?;
        Some(format!(
            "Your program's answer to board {}, {answer}, is right only with --rewarp {name}.",
            index + 1
        ))
    };
    Lesson {
        sentences: failure.answers.iter().enumerate().filter_map(sentence).collect(),
        scene: Some(contrast::readings(
            readings,
            &names,
            failure.case().value(),
            failure.shown() + 1,
        )),
        ..Lesson::default()
    }
}

/// What the program was seen to do is worth more than a model of it, unless it shows no difference.
fn scene<P: Format + Staged>(
    reading: P,
    pupil: &Pupil<'_, P>,
    study: &Study,
    model: Option<&Mistake>,
) -> Scene {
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
    if let Some(first) = scene.runs[0].summary.first_mut() {
        first.insert_str(0, "By the rules: ");
    }
    scene.marked.0 = study.essential.concat();
    scene
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

    use super::*;

    #[test]
    fn each_numbered_rule_of_a_mistake_comes_with_its_words() {
        fn check<P: Teach + Staged>() {
            for mistake in P::MISTAKES {
                let is_numbered = mistake.rule.id().ends_with(|last: char| last.is_ascii_digit());
                assert_eq!(public::<P>(mistake).rule.is_some(), is_numbered, "{}", mistake.id);
            }
        }
        check::<Cleaner>();
        check::<WarpRobot>();
        check::<Diagonal>();
        check::<Sudoku>();
    }
}
