//! The core suite of a description. It learns how far the reference can follow.
//!
//! The smallest inputs go first. Then three ladders take turns: growing sizes with small values,
//! growing sizes with any values, and growing values in small inputs. A ladder ends at its top, or
//! where the reference has become slow. Last come the largest inputs, which are compared only if
//! the reference got near them.

use std::collections::{HashSet, VecDeque};
use std::slice;
use std::sync::Arc;
use std::time::Duration;

use gridjudge_description::{Description, Scale};

use super::input::{self, Facts};
use super::reference::{PATIENT, Reference};
use super::validator::Validators;
use crate::judge::{Case, Draw};

/// The core suite is the same for every check, so the reference's answers to it can be kept.
const SEED: u64 = 0;
const SMALLEST_ROUNDS: [usize; 3] = [8, 32, 80];
/// A function answers so many more cases in the same time.
const CALLS_PER_RUN: usize = 8;
/// An answer is quick within this, and so much more for each value that has to be read.
const QUICK: Duration = Duration::from_millis(120);
const QUICK_PER_VALUE: Duration = Duration::from_micros(4);
/// A rung is left early when the reference has used this much on it, beyond a few starts.
const MAX_RUNG_TIME: Duration = Duration::from_millis(600);
/// A ladder ends with this many slow answers.
const MAX_SLOW: usize = 3;
/// On an input with no more tokens, and no greater numbers, no reference can be merely slow.
const TINY: (usize, u64) = (8, 5);
/// The size of the inputs whose values grow.
const SMALL_SIZE: u64 = 3;

pub(super) struct Climb {
    pub(super) draws: Vec<Draw>,
    /// Each scale at which the reference was quick, and its time for a case there.
    pub(super) reached: Vec<(Scale, Duration)>,
    /// Whether the reference can follow to the largest inputs.
    pub(super) is_at_top: bool,
    validators: Arc<Validators>,
    seen: HashSet<Case>,
    steps: VecDeque<Step>,
    next_shape: usize,
}

enum Step {
    /// The smallest inputs with these indices.
    Smallest(std::ops::Range<usize>),
    Rung {
        ladder: Ladder,
        height: u64,
        slow: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Ladder {
    SmallValues,
    AnyValues,
    Values,
}

impl Climb {
    pub(super) fn new(description: &Description, validators: Arc<Validators>) -> Self {
        let factor = if description.function().is_some() { CALLS_PER_RUN } else { 1 };
        let rung = |ladder, height| Step::Rung { ladder, height, slow: 0 };
        let [first, second, third] = SMALLEST_ROUNDS.map(|count| count * factor);
        let steps = [
            Step::Smallest(0..first),
            Step::Smallest(first..second),
            rung(Ladder::SmallValues, 2),
            rung(Ladder::AnyValues, 2),
            Step::Smallest(second..third),
            rung(Ladder::Values, 8),
        ];
        let (draws, reached, seen) = Default::default();
        Self {
            draws,
            reached,
            is_at_top: false,
            validators,
            seen,
            steps: steps.into(),
            next_shape: 0,
        }
    }

    /// Takes one step, which may add draws. Returns false if there is none left.
    pub(super) fn advance(
        &mut self,
        description: &Description,
        reference: Option<&Reference>,
    ) -> anyhow::Result<bool> {
        match self.steps.pop_front() {
            Some(Step::Smallest(range)) => {
                let inputs = description.smallest().take(range.end).skip(range.start);
                self.ask("smallest", inputs.map(input::case).collect(), reference, MAX_SLOW)?;
            }
            Some(Step::Rung { ladder, height, slow }) => {
                self.rung(description, reference, (ladder, height, slow))?;
            }
            None if self.next_shape < description.shapes() => {
                let case = self.largest(description, SEED, self.next_shape);
                let case = case.filter(|case| self.seen.insert(case.clone()));
                self.draws.extend(case.map(|case| Draw::one("largest", case)));
                self.next_shape += 1;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn largest(
        &self,
        description: &Description,
        seed: u64,
        index: usize,
    ) -> Option<Case> {
        let mut case =
            input::shaped(description.shaped(seed, index, u64::MAX)?, Some((seed, index)));
        case.is_compared = self.is_at_top;
        Some(case)
    }

    fn rung(
        &mut self,
        description: &Description,
        reference: Option<&Reference>,
        (ladder, height, slow): (Ladder, u64, usize),
    ) -> anyhow::Result<()> {
        let top = description.max_scale();
        let (scale, max_height) = match ladder {
            Ladder::SmallValues => (Scale { size: height, magnitude: height.max(6) }, top.size),
            Ladder::AnyValues => (Scale::from(height), top.size),
            Ladder::Values => (Scale { size: SMALL_SIZE, magnitude: height }, top.magnitude),
        };
        let count = match (ladder, height) {
            (Ladder::Values, _) => 8,
            (_, ..=12) => 24,
            (_, ..=300) => 8,
            _ => 2,
        };
        let count = if description.function().is_some() && height <= 300 {
            CALLS_PER_RUN * count
        } else {
            count
        };
        let seed = height.wrapping_mul(3).wrapping_add(SEED + ladder as u64);
        let cases = description.inputs(seed, scale).take(count).map(input::case).collect();
        let (newly_slow, time) = self.ask("random", cases, reference, MAX_SLOW - slow)?;
        if newly_slow == 0 {
            self.reached.push((scale, time));
        }
        // The largest inputs follow anyway, and the sizes just below them would only cost time.
        let (slow, next) = (slow + newly_slow, next_height(height, ladder));
        let is_top = height >= max_height
            || (height > 1000 && ladder != Ladder::Values && next > max_height / 3);
        if is_top {
            self.is_at_top |= ladder == Ladder::AnyValues && slow == 0;
        } else if slow < MAX_SLOW && 2 * newly_slow < count {
            self.steps.push_back(Step::Rung { ladder, height: next, slow });
        }
        Ok(())
    }

    /// Draws the cases that are new, until the reference has been slow on so many. Returns on how
    /// many it was, and its mean time.
    fn ask(
        &mut self,
        source: &'static str,
        mut cases: Vec<Case>,
        reference: Option<&Reference>,
        max_slow: usize,
    ) -> anyhow::Result<(usize, Duration)> {
        let mut new = HashSet::new();
        cases.retain(|case| !self.seen.contains(case) && new.insert(case.clone()));
        cases = self.validators.legal(&cases)?;
        let Some(reference) = reference else {
            self.seen.extend(cases.iter().cloned());
            self.draws.extend(cases.into_iter().map(|case| Draw::one(source, case)));
            return Ok((0, Duration::ZERO));
        };
        let (mut done, mut slow, mut spent) = (0, 0, Duration::ZERO);
        while done < cases.len()
            && slow < max_slow
            && spent < MAX_RUNG_TIME + 4 * reference.fastest()
        {
            for answer in reference.first_answers(&cases[done..], reference.wait)? {
                let mut case = cases[done].clone();
                let time = answer.time.saturating_sub(reference.fastest());
                case.is_compared = answer.text.is_some() || answers_if_tiny(reference, &case)?;
                slow += usize::from(
                    answer.text.is_none() || time > QUICK + QUICK_PER_VALUE * case.size as u32,
                );
                (done, spent) = (done + 1, spent + answer.time);
                self.seen.insert(case.clone());
                self.draws.push(Draw::one(source, case));
            }
        }
        Ok((slow, spent / done.max(1) as u32))
    }
}

/// Small steps at first, as each may double the time of an exponential reference.
fn next_height(height: u64, ladder: Ladder) -> u64 {
    match height {
        ..32 => height + (height / 3).max(1),
        32..256 => 2 * height,
        _ if ladder == Ladder::Values && height > 1_000_000 => height.saturating_mul(30),
        _ => 3 * height,
    }
}

/// A reference that has no answer to a tiny input is broken, and is not merely slow.
fn answers_if_tiny(reference: &Reference, case: &Case) -> anyhow::Result<bool> {
    let input = &case.value::<Facts>().input;
    let greatest = input.sizes.iter().map(|&(_, size)| size).fold(input.magnitude, u64::max);
    if input.tokens > TINY.0 || greatest > TINY.1 {
        return Ok(false);
    }
    let did = "runs out of time, stack or memory on a tiny input";
    match reference.answers(slice::from_ref(case), PATIENT)?[0].text {
        Some(_) => Ok(true),
        None => Err(reference.part.broken(did, &[("Input", &case.text)])),
    }
}
