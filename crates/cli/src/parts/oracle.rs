//! What is right, by the samples and the reference.

use std::collections::HashMap;
use std::slice;
use std::sync::Arc;
use std::time::Duration;

use super::compare::Comparison;
use super::reference::{PATIENT, Reference};
use crate::judge::{Case, Grade, Objection, Oracle};

/// The reference must give the same answer in so many fresh processes, as far as so much of its
/// time allows, before anyone is blamed.
const REPEATS: u64 = 6;
const MAX_REPEAT_TIME: Duration = Duration::from_millis(500);

pub(super) struct Answers {
    pub(super) reference: Option<Arc<Reference>>,
    /// The answers that came with inputs.
    pub(super) samples: HashMap<Case, String>,
    pub(super) comparison: Comparison,
}

impl Answers {
    /// The reference must pass a sample, if it answers that in time.
    pub(super) fn check_reference(&self, case: &Case, name: &str) -> anyhow::Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let answer = reference.answers(slice::from_ref(case), PATIENT)?.remove(0);
        match (self.samples.get(case), answer.text) {
            (Some(right), Some(own)) if !self.accepts(right, &own) => {
                let blocks =
                    [("Input", &*case.text), ("The sample's answer", right), ("Its answer", &own)];
                Err(reference.part.broken(&format!("fails the sample {name}"), &blocks))
            }
            _ => Ok(()),
        }
    }

    fn accepts(&self, expected: &str, actual: &str) -> bool {
        self.comparison.difference(expected, actual).is_none()
    }

    fn expected(&self, cases: &[Case]) -> anyhow::Result<Vec<Option<String>>> {
        let is_asked = |case: &&Case| case.is_compared && !self.samples.contains_key(case);
        let mut answers = Vec::new().into_iter();
        if let Some(reference) = &self.reference {
            let asked: Vec<_> = cases.iter().filter(is_asked).cloned().collect();
            answers = reference.answers(&asked, reference.wait)?.into_iter();
        }
        let expected = |case| match is_asked(&case) {
            true => answers.next()?.text,
            false => self.samples.get(case).cloned(),
        };
        Ok(cases.iter().map(expected).collect())
    }
}

impl Oracle for Answers {
    fn grade(&self, cases: &[Case], answers: &[String]) -> anyhow::Result<Vec<Grade>> {
        let grade = |(expected, answer): (Option<String>, &String)| match expected {
            Some(expected) if self.accepts(&expected, answer) => Grade::Right,
            _ if !self.comparison.is_well_formed(answer) => Grade::Malformed,
            Some(_) => Grade::Wrong,
            None => Grade::Unknown,
        };
        Ok(self.expected(cases)?.into_iter().zip(answers).map(grade).collect())
    }

    fn confirm(&self, case: &Case, _: usize) -> anyhow::Result<Option<String>> {
        // A failure on a large input may have shrunk to one that the reference can answer.
        let mut case = case.clone();
        case.is_compared |= case.is_small();
        let Some(expected) = self.expected(slice::from_ref(&case))?.remove(0) else {
            return Ok(None);
        };
        let reference = self.reference.as_ref().filter(|_| !self.samples.contains_key(&case));
        let mut spent = Duration::ZERO;
        for (seed, reference) in (1..=REPEATS).zip(reference.into_iter().cycle()) {
            let again = reference.again(&case, seed)?;
            if let Some(other) = again.text.filter(|other| !self.accepts(&expected, other)) {
                reference.forget();
                let blocks =
                    [("Input", &*case.text), ("One answer", &expected), ("Another", &other)];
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
        let expected = self.expected(slice::from_ref(case))?.remove(0);
        Ok(expected.and_then(|expected| self.comparison.difference(&expected, answer)))
    }
}
