//! What is right, by the samples, the reference and the checker.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::slice;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridjudge_run::Start;

use super::checker::{Checker, Question};
use super::listing;
use super::part::{Key, key};
use super::reference::{PATIENT, Reference};
use crate::judge::{Case, Domain, Grade, Objection, Oracle};

/// The reference must give the same answer in so many fresh processes, as far as so much of its
/// time allows, before anyone is blamed.
const REPEATS: u64 = 6;
const MAX_REPEAT_TIME: Duration = Duration::from_millis(500);
/// On so many inputs it must print something at least once.
const MAX_BLANK: usize = 300;

pub(super) struct Answers {
    pub(super) reference: Option<Arc<Reference>>,
    /// Another trusted solution, where there is one. The two must agree before anyone is blamed.
    second: Option<Reference>,
    checker: Checker,
    /// The checker's, for an input that is no sample.
    arguments: Vec<String>,
    samples: Mutex<HashMap<Key, Sample>>,
    /// The inputs for which the checker has accepted the reference's answer.
    accepted: Mutex<HashSet<Key>>,
}

/// The answer that came with an input, and the checker's arguments for it.
#[derive(Clone)]
pub(super) enum Sample {
    Text(String),
    File(PathBuf, Vec<String>),
}

impl Answers {
    pub(super) fn new(
        references: Vec<Reference>,
        checker: Checker,
        arguments: Vec<String>,
    ) -> Self {
        let (mut references, (samples, accepted)) = (references.into_iter(), Default::default());
        let reference = references.next().map(Arc::new);
        Self { reference, second: references.next(), checker, arguments, samples, accepted }
    }

    pub(super) fn learn(&self, case: &Case, sample: Sample) {
        self.samples.lock().unwrap().insert(key(&case.text), sample);
    }

    /// The reference must pass a sample, if it answers that in time.
    pub(super) fn check_reference(&self, case: &Case, name: &str) -> anyhow::Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let own = reference.answers(slice::from_ref(case), PATIENT)?.remove(0).text;
        let right = self.sample(case).map(Sample::answer).transpose()?;
        match (right, own) {
            (Some(right), Some(own)) if !self.accepts(case, &right, &own)? => {
                let blocks =
                    [("Input", &*case.text), ("The sample's answer", &right), ("Its answer", &own)];
                Err(reference.part.broken(&format!("fails the sample {name}"), &blocks))
            }
            _ => Ok(()),
        }
    }

    /// A reference that never prints would blame every solution that does.
    pub(super) fn check_that_it_prints(&self, domain: &dyn Domain) -> anyhow::Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let mut blank = 0;
        for draw in domain.core().take(MAX_BLANK) {
            match self.right_answer(&draw?.cases[0])? {
                Some(answer) if answer.trim().is_empty() => blank += 1,
                Some(_) => return Ok(()),
                None => {}
            }
        }
        let did = format!("prints nothing, on each of {blank} inputs");
        if blank > 0 { Err(reference.part.broken(&did, &[])) } else { Ok(()) }
    }

    /// The right answer, if it is within reach. It is an error if the two references differ.
    pub(super) fn agreed(&self, case: &Case) -> anyhow::Result<Option<String>> {
        let expected = self.right_answer(case)?;
        if let (Some(first), Some(second), Some(expected), None) =
            (&self.reference, &self.second, &expected, self.sample(case))
            && let Some(other) = second.answers(slice::from_ref(case), second.wait)?.remove(0).text
            && !self.accepts(case, expected, &other)?
        {
            let blocks =
                [("Input", &*case.text), ("The first answers", &other), ("The second", expected)];
            return Err(second
                .part
                .broken(&format!("disagrees with {}", first.part.name), &blocks));
        }
        Ok(expected)
    }

    fn sample(&self, case: &Case) -> Option<Sample> {
        let key = key(&case.text);
        self.samples.lock().unwrap().get(&key).cloned()
    }

    fn ask(
        &self,
        case: &Case,
        expected: &str,
        actual: &str,
        start: Start,
    ) -> anyhow::Result<Option<Objection>> {
        let sample = self.sample(case);
        let arguments =
            if let Some(Sample::File(_, own)) = &sample { own } else { &self.arguments };
        self.checker.objection(Question { input: &case.text, expected, actual, arguments }, start)
    }

    fn accepts(&self, case: &Case, expected: &str, actual: &str) -> anyhow::Result<bool> {
        let is_known =
            expected == actual && self.accepted.lock().unwrap().contains(&key(&case.text));
        Ok(is_known || self.ask(case, expected, actual, Start::Warm)?.is_none())
    }

    fn expected(&self, cases: &[Case]) -> anyhow::Result<Vec<Option<String>>> {
        let samples: Vec<_> = cases.iter().map(|case| self.sample(case)).collect();
        let mut answers = Vec::new().into_iter();
        if let Some(reference) = &self.reference {
            let asked = cases
                .iter()
                .zip(&samples)
                .filter(|(case, sample)| case.is_compared && sample.is_none());
            let asked: Vec<_> = asked.map(|(case, _)| case.clone()).collect();
            answers = reference.answers(&asked, reference.wait)?.into_iter();
        }
        let expected = |(case, sample): (&Case, Option<Sample>)| match sample {
            Some(sample) => sample.answer().map(Some),
            None if case.is_compared => {
                let answer = answers.next().and_then(|answer| answer.text);
                answer.iter().try_for_each(|answer| self.check_checker(case, answer))?;
                Ok(answer)
            }
            None => Ok(None),
        };
        cases.iter().zip(samples).map(expected).collect()
    }

    /// A checker must accept the reference's answer.
    fn check_checker(&self, case: &Case, answer: &str) -> anyhow::Result<()> {
        let Some(checker) = self.checker.programs().first() else { return Ok(()) };
        if !self.accepts(case, answer, answer)?
            && let Some(Objection::Checker(words)) = self.ask(case, answer, answer, Start::Fresh)?
        {
            let blocks = [("Input", &*case.text), ("The answer", answer), ("It says", &words)];
            return Err(checker.broken("refuses the reference's answer", &blocks));
        }
        self.accepted.lock().unwrap().insert(key(&case.text));
        Ok(())
    }

    fn is_well_formed(&self, answer: &str) -> bool {
        !matches!(self.checker, Checker::Comparison(comparison) if !comparison.is_well_formed(answer))
    }
}

impl Sample {
    fn answer(self) -> anyhow::Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::File(path, _) => listing::data(&path),
        }
    }
}

impl Oracle for Answers {
    fn grade(&self, cases: &[Case], answers: &[String]) -> anyhow::Result<Vec<Grade>> {
        let grade = |((case, expected), answer): ((_, Option<String>), &String)| {
            Ok(match expected {
                Some(expected) if self.accepts(case, &expected, answer)? => Grade::Right,
                _ if !self.is_well_formed(answer) => Grade::Malformed,
                Some(_) => Grade::Wrong,
                None => Grade::Unknown,
            })
        };
        cases.iter().zip(self.expected(cases)?).zip(answers).map(grade).collect()
    }

    fn spent(&self) -> Duration {
        self.reference.iter().map(|reference| *reference.spent.lock().unwrap()).sum()
    }

    fn right_answer(&self, case: &Case) -> anyhow::Result<Option<String>> {
        Ok(self.expected(slice::from_ref(case))?.remove(0))
    }

    fn confirm(&self, case: &Case, _: usize) -> anyhow::Result<Option<String>> {
        // A failure on a large input may have shrunk to one that the reference can answer.
        let mut case = case.clone();
        case.is_compared |= case.is_small();
        let Some(expected) = self.agreed(&case)? else { return Ok(None) };
        let reference = self.reference.as_ref().filter(|_| self.sample(&case).is_none());
        let mut spent = Duration::ZERO;
        for (seed, reference) in (1..=REPEATS).zip(reference.into_iter().cycle()) {
            let again = reference.again(&case, seed)?;
            if let Some(other) = &again.text
                && !self.accepts(&case, &expected, other)?
            {
                reference.forget();
                let blocks =
                    [("Input", &*case.text), ("One answer", &expected), ("Another", other)];
                return Err(reference.part.broken("gives answers that vary", &blocks));
            }
            spent += again.time;
            if spent > MAX_REPEAT_TIME {
                break;
            }
        }
        Ok(Some(expected))
    }

    fn objection(&self, case: &Case, answer: &str) -> anyhow::Result<Option<Objection>> {
        let Some(expected) = self.right_answer(case)? else { return Ok(None) };
        match (self.ask(case, &expected, answer, Start::Fresh)?, self.checker.programs()) {
            (None, [checker, ..]) => Err(checker.broken(
                "both accepts and rejects an output",
                &[("Input", &case.text), ("Output", answer)],
            )),
            (objection, _) => Ok(objection),
        }
    }
}
