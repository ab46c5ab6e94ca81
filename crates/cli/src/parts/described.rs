//! The legal inputs of a `.problem` file.

use std::collections::HashMap;
use std::iter;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridjudge_description::{Description, Input};

use super::climb::Climb;
use super::input::{self, Facts};
use super::reference::{PATIENT, Reference};
use super::validator::Validators;
use crate::judge::{Case, Domain, Draw, Draws, Minimality, Probe, Shrinking};

/// Among the extra cases, a scale gets a turn less often by each of these that its cases need.
const TIME_PER_TURN: Duration = Duration::from_millis(2);
const SIZE_PER_TURN: u64 = 16;
/// One of the largest inputs is made anew in so many turns.
const TURNS_PER_LARGEST: u64 = 50;
/// Steps are tried many at a time where so many share a process.
const MIN_SHARED_BATCH: usize = 100;
const STEPS_AHEAD: usize = 48;
/// A tiny input has no size above the first, and the limits are so many times its size.
const FEW: u64 = 8;
const FAR_BELOW: u64 = 10;

pub(super) struct Described {
    description: Description,
    reference: Option<Arc<Reference>>,
    climb: Mutex<Climb>,
}

impl Described {
    pub(super) fn new(
        description: Description,
        reference: Option<Arc<Reference>>,
        validators: Arc<Validators>,
    ) -> Self {
        Self { climb: Mutex::new(Climb::new(&description, validators)), description, reference }
    }

    /// The cases in a file, which for a function may be several. A program's is kept byte for byte.
    pub(super) fn read(&self, text: &str) -> anyhow::Result<Vec<Case>> {
        let mut cases: Vec<_> =
            self.description.read_calls(text)?.into_iter().map(input::case).collect();
        if self.description.function().is_none() {
            cases[0].text = text.into();
        }
        Ok(cases)
    }

    /// It is made when it is first wanted, and is then the same for every solution.
    fn core_draw(&self, index: usize) -> anyhow::Result<Option<Draw>> {
        let mut climb = self.climb.lock().unwrap();
        while climb.draws.len() <= index
            && climb.advance(&self.description, self.reference.as_deref())?
        {}
        Ok(climb.draws.get(index).cloned())
    }

    /// Takes turns among the scales that the core suite reached.
    fn at_reached_scales(&self, seed: u64) -> impl Iterator<Item = Draw> + Send {
        let reached = self.climb.lock().unwrap().reached.clone();
        let streams = (1..).zip(reached).map(|(number, (scale, time)): (u64, _)| {
            let every =
                1 + time.div_duration_f64(TIME_PER_TURN) as u64 + scale.size / SIZE_PER_TURN;
            (every, self.description.inputs(seed.wrapping_add(number << 32), scale))
        });
        let mut streams: Vec<_> = streams.collect();
        let turns = if streams.is_empty() { 0 } else { u64::MAX };
        (1..turns).flat_map(move |turn| {
            let due = streams.iter_mut().filter(|(every, _)| turn % *every == 0);
            let random = due
                .filter_map(|(_, inputs)| Some(Draw::one("random", input::case(inputs.next()?))));
            let shape = (turn / TURNS_PER_LARGEST).checked_rem(self.description.shapes() as u64);
            let largest = shape.filter(|_| turn % TURNS_PER_LARGEST == 0).and_then(|shape| {
                self.climb.lock().unwrap().largest(
                    &self.description,
                    seed.wrapping_add(turn),
                    shape as usize,
                )
            });
            random.chain(largest.map(|case| Draw::one("largest", case))).collect::<Vec<_>>()
        })
    }

    /// The description's shrinker tries one step at a time, and a process costs as much as hundreds
    /// of calls. So it is run over and over: each time, the steps whose results are not yet known
    /// are taken to pass, and are then tried together.
    fn shrink_ahead(
        &self,
        start: &Input,
        mut probe: impl FnMut(&[Input]) -> Probe,
    ) -> (Input, bool) {
        let mut known = HashMap::<String, bool>::new();
        loop {
            let mut ahead = Vec::new();
            let best =
                self.description.shrink(start.clone(), &mut |input| match known.get(&input.text) {
                    Some(&fails) if ahead.is_empty() || !fails => Some(fails),
                    Some(_) => None,
                    None => {
                        ahead.push(input.clone());
                        (ahead.len() < STEPS_AHEAD).then_some(false)
                    }
                });
            let first_failure = match if ahead.is_empty() { Probe::Stop } else { probe(&ahead) } {
                Probe::Stop => return (best, ahead.is_empty()),
                Probe::Fails(index) => index,
                Probe::Passes => ahead.len(),
            };
            let results = ahead.into_iter().enumerate().take(first_failure + 1);
            known.extend(results.map(|(index, input)| (input.text, index == first_failure)));
        }
    }
}

impl Domain for Described {
    fn core(&self) -> Draws<'_> {
        Box::new((0..).map_while(|index| self.core_draw(index).transpose()))
    }

    fn extra(&self, seed: u64) -> Draws<'_> {
        Box::new(iter::once_with(move || self.at_reached_scales(seed)).flatten().map(Ok))
    }

    fn parse(&self, text: &str) -> anyhow::Result<Case> {
        let case = input::case(self.description.validate(text)?);
        // It was once compared, and must be again, though the machine be slower.
        if let Some(reference) = self.reference.as_ref().filter(|_| case.is_small()) {
            reference.answers(std::slice::from_ref(&case), PATIENT / 4)?;
        }
        Ok(case)
    }

    fn shrink(&self, case: Case, shrinking: Shrinking<'_>) -> anyhow::Result<(Case, Minimality)> {
        let as_case = |input: &Input| {
            let mut smaller = input::case(input.clone());
            smaller.is_compared = case.is_compared;
            smaller
        };
        let mut probe =
            |inputs: &[Input]| (shrinking.probe)(&inputs.iter().map(as_case).collect::<Vec<_>>());
        let (start, mut is_finished) = (input::input(&case), true);
        let best = if shrinking.batch >= MIN_SHARED_BATCH && case.is_small() {
            let (best, has_finished) = self.shrink_ahead(&start, probe);
            is_finished = has_finished;
            best
        } else {
            self.description.shrink(start.clone(), &mut |input| {
                let probed = probe(std::slice::from_ref(input));
                is_finished &= probed != Probe::Stop;
                is_finished.then_some(probed != Probe::Passes)
            })
        };
        let minimality = if is_finished { Minimality::Local } else { Minimality::Unfinished };
        Ok((if best.text == start.text { case.clone() } else { as_case(&best) }, minimality))
    }

    fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        let input = &case.value::<Facts>().input;
        match input.sizes.is_empty() {
            true => vec![("the greatest number".to_owned(), input.magnitude)],
            false => input.sizes.clone(),
        }
    }

    fn is_tiny(&self, case: &Case) -> bool {
        let (input, top) = (&case.value::<Facts>().input, self.description.max_scale());
        let size = input.sizes.iter().map(|&(_, size)| size).max().unwrap_or(0);
        // Where the limits are small too, as for the eight queens, a small input may be hard.
        let is_far_below = |own: u64, max: u64| own.max(1).saturating_mul(FAR_BELOW) <= max;
        let has_low_numbers = is_far_below(input.magnitude, top.magnitude);
        let max_number = if has_low_numbers { FAR_BELOW * FEW } else { FEW };
        (is_far_below(size, top.size) || (top.size == 0 && has_low_numbers))
            && (size <= FEW && input.magnitude <= max_number && case.is_small())
    }

    fn apart(&self, case: &Case) -> Vec<Case> {
        self.description.apart(&input::input(case)).into_iter().map(input::case).collect()
    }

    fn growing(&self, case: &Case) -> Vec<Case> {
        let Facts { input, shape } = case.value();
        // The first shape has random values, as a case without one has.
        let (seed, index) = &shape.unwrap_or_default();
        let top = input.sizes.iter().map(|&(_, size)| size).max().unwrap_or(0);
        let mut sizes: Vec<_> = iter::successors(Some(top / 4), |size| Some(size / 4))
            .take_while(|&size| size > 2)
            .collect();
        sizes.reverse();
        let inputs =
            sizes.into_iter().filter_map(|size| self.description.shaped(*seed, *index, size));
        let mut cases: Vec<_> =
            inputs.map(|input| input::shaped(input, Some((*seed, *index)))).collect();
        cases.iter_mut().for_each(|case| case.is_compared = false);
        cases.retain(|smaller| smaller.size < case.size);
        cases
    }

    fn sketch(&self, case: &Case) -> Option<String> {
        self.description.sketch(&input::input(case))
    }

    fn shape(&self, case: &Case) -> Option<String> {
        Some(case.value::<Facts>().input.shape.clone())
    }
}
