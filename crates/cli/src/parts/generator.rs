//! The inputs of the user's generators.
//!
//! The core suite has the same seeds in every check, and is sorted by size. The reference is asked
//! along it until it has become too slow, and larger inputs are then run without being compared.

use std::collections::HashSet;
use std::iter;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridjudge_run::{End, Request, Start};

use super::part::{Key, Part, WAIT, key};
use super::rules::Rules;
use crate::judge::{Case, Draw, Draws};
use crate::parallel::{side_by_side, workers};
use crate::workshop::Workshop;

const SOURCE: &str = "generated";
/// The core suite ends at any of these.
const CORE: Allowance = Allowance { seeds: 1..121, bytes: 16 << 20, time: Duration::from_secs(6) };
/// So does the search for smaller inputs, where they cannot be shrunk.
const SPARE: Allowance =
    Allowance { seeds: 121..2000, bytes: 32 << 20, time: Duration::from_secs(6) };
/// Seeds stay below this, as many generators read an `int`.
const MAX_SEED: u64 = 1 << 31;
/// A generator that seeds itself by the clock has a new input after this.
const TICK: Duration = Duration::from_millis(1100);
/// The reference has become too slow when it has missed so many, and a quarter of all.
const MAX_MISSED: usize = 3;
/// Or when it has used this time, and has answered enough.
const MAX_REFERENCE_TIME: Duration = Duration::from_secs(20);
const MIN_ANSWERED: usize = 10;

pub(super) struct Generators {
    pub(super) parts: Vec<Part>,
    rules: Arc<Rules>,
    core: Vec<Case>,
    /// How many runs made the core suite, and the inputs that they printed.
    runs: usize,
    seen: HashSet<Key>,
    /// The indices of those that have printed more than one input.
    varied: Vec<usize>,
    asked: Mutex<Asked>,
    spare: Mutex<Option<Vec<Case>>>,
}

struct Allowance {
    seeds: Range<u64>,
    bytes: usize,
    /// The generators' own.
    time: Duration,
}

/// How the reference has done along the core suite.
#[derive(Default)]
struct Asked {
    is_answered: Vec<bool>,
    time: Duration,
}

struct Printed {
    generator: usize,
    seed: u64,
    text: String,
    time: Duration,
}

impl Generators {
    pub(super) fn new(
        parts: Vec<Part>,
        rules: Arc<Rules>,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let (core, seen, varied, asked, spare) = Default::default();
        let mut this = Self { parts, rules, core, runs: 0, seen, varied, asked, spare };
        let all: Vec<_> = (0..this.parts.len()).collect();
        let mut printed = this.print_all(&all, CORE)?;
        let varies = |printed: &[Printed], generator| {
            let mut own =
                printed.iter().filter(|each| each.generator == generator).map(|each| &each.text);
            own.next().is_some_and(|first| own.any(|other| other != first))
        };
        if !all.iter().all(|&generator| varies(&printed, generator)) {
            workshop.supervisor.pause(TICK)?;
            printed
                .extend(this.print(&all, SPARE.seeds.start..SPARE.seeds.start + all.len() as u64)?);
        }
        this.varied = all.into_iter().filter(|&generator| varies(&printed, generator)).collect();
        this.runs = printed.len();
        printed.retain(|each| this.seen.insert(key(&each.text)));
        this.core = this.sorted_cases(&printed)?;
        Ok(this)
    }

    /// What a pass must say if the inputs hardly vary.
    pub(super) fn notes(&self) -> Vec<String> {
        let fixed = (0..self.parts.len()).filter(|generator| !self.varied.contains(generator));
        let always = |generator: usize| {
            format!("Whatever its seed, {} prints the same input.", self.parts[generator].name)
        };
        let mut notes: Vec<_> = fixed.map(always).collect();
        if notes.is_empty() && 10 * self.seen.len() < self.runs {
            let (runs, inputs) = (self.runs, self.seen.len());
            notes.push(format!("{runs} seeds gave only {inputs} different inputs. A generator gets its seed as its first argument."));
        }
        notes
    }

    pub(super) fn core(&self) -> Draws<'_> {
        Box::new((0..self.core.len()).map(|index| {
            let mut case = self.core[index].clone();
            case.is_compared = self.is_answered(index)?;
            Ok(Draw::one(SOURCE, case))
        }))
    }

    /// An error if the core suite was mostly beyond the reference. A pass would then mean nothing.
    pub(super) fn check_reach(&self) -> anyhow::Result<()> {
        let asked = self.asked.lock().unwrap();
        let (answered, all) = (asked.answered(), self.core.len());
        let Some((reference, missed)) =
            self.rules.oracle.reference.as_ref().zip(asked.is_answered.iter().position(|is| !is))
        else {
            return Ok(());
        };
        if answered >= MIN_ANSWERED.min(all.div_ceil(2)) {
            return Ok(());
        }
        let did =
            format!("is too slow for the generator, of whose {all} inputs it answered {answered}");
        Err(reference
            .part
            .broken(&did, &[("The smallest that it did not answer", &self.core[missed].text)]))
    }

    /// It ends once the generators print nothing new.
    pub(super) fn extra(&self, seed: u64) -> Draws<'_> {
        let (mut seen, mut next) =
            (self.seen.clone(), SPARE.seeds.end + seed.wrapping_mul(1_000_003) % (MAX_SEED / 2));
        let mut round = move || {
            let started = Instant::now();
            while !self.varied.is_empty() && started.elapsed() < TICK {
                let seeds = next..next + 2 * workers() as u64;
                next = seeds.end;
                let mut printed = self.print(&self.varied, seeds)?;
                printed.retain(|each| seen.insert(key(&each.text)));
                if !printed.is_empty() {
                    return self.sorted_cases(&printed).map(Some);
                }
            }
            Ok(None)
        };
        let draws = |cases: anyhow::Result<Vec<Case>>| match cases {
            Ok(cases) => {
                cases.into_iter().map(|case| Ok(Draw::one(SOURCE, self.marked(case)))).collect()
            }
            Err(error) => vec![Err(error)],
        };
        Box::new(iter::from_fn(move || round().transpose()).fuse().flat_map(draws))
    }

    /// Inputs that are smaller than this one, from many seeds, smallest first.
    pub(super) fn smaller(&self, case: &Case) -> anyhow::Result<Vec<Case>> {
        let mut spare = self.spare.lock().unwrap();
        if spare.is_none() {
            let (mut printed, mut seen) = (self.print_all(&self.varied, SPARE)?, self.seen.clone());
            printed.retain(|each| seen.insert(key(&each.text)));
            *spare = Some(self.sorted_cases(&printed)?);
        }
        let smaller =
            spare.iter().flatten().chain(&self.core).filter(|other| order(other) < order(case));
        let mut smaller: Vec<_> = smaller.map(|case| self.marked(case.clone())).collect();
        smaller.sort_by(|one, other| order(one).cmp(&order(other)));
        Ok(smaller)
    }

    fn is_answered(&self, index: usize) -> anyhow::Result<bool> {
        let Some(reference) = &self.rules.oracle.reference else { return Ok(false) };
        let mut asked = self.asked.lock().unwrap();
        while asked.is_answered.len() <= index && !asked.is_too_slow() {
            let rest = &self.core[asked.is_answered.len()..];
            for answer in
                reference.first_answers(&rest[..rest.len().min(workers())], reference.wait)?
            {
                asked.is_answered.push(answer.text.is_some());
                asked.time += answer.time;
            }
        }
        Ok(asked.is_answered.get(index) == Some(&true))
    }

    /// Leaves an input uncompared if it is larger than any that a slow reference has answered.
    fn marked(&self, mut case: Case) -> Case {
        let asked = self.asked.lock().unwrap();
        let largest =
            asked.is_answered.iter().rposition(|&is| is).map(|index| order(&self.core[index]));
        case.is_compared = !asked.is_too_slow() || Some(order(&case)) <= largest;
        case
    }

    fn print_all(
        &self,
        generators: &[usize],
        Allowance { mut seeds, bytes, time }: Allowance,
    ) -> anyhow::Result<Vec<Printed>> {
        let (mut printed, mut spent) = (Vec::new(), (0, Duration::ZERO));
        // The rounds do not depend on the machine.
        while !generators.is_empty() && !seeds.is_empty() && spent.0 < bytes && spent.1 < time {
            let round =
                seeds.start..seeds.end.min(seeds.start + 8.max(2 * generators.len() as u64));
            seeds.start = round.end;
            for each in self.print(generators, round)? {
                spent = (spent.0 + each.text.len(), spent.1 + each.time);
                printed.push(each);
            }
        }
        Ok(printed)
    }

    /// The generators take turns.
    fn print(&self, generators: &[usize], seeds: Range<u64>) -> anyhow::Result<Vec<Printed>> {
        side_by_side(&Vec::from_iter(seeds), |&seed| {
            let generator = generators[seed as usize % generators.len()];
            let (text, time) = print(&self.parts[generator], &[seed.to_string()])?;
            Ok(Printed { generator, seed, text, time })
        })
    }

    fn sorted_cases(&self, printed: &[Printed]) -> anyhow::Result<Vec<Case>> {
        let read = |Printed { generator, seed, text, .. }: &Printed| {
            self.rules.printed(
                text,
                &format!("the input of {} for seed {seed}", self.parts[*generator].name),
            )
        };
        let mut cases = side_by_side(printed, read)?.concat();
        cases.sort_by(|one, other| order(one).cmp(&order(other)));
        Ok(cases)
    }
}

impl Asked {
    fn answered(&self) -> usize {
        self.is_answered.iter().filter(|&&is| is).count()
    }

    fn is_too_slow(&self) -> bool {
        let (all, answered) = (self.is_answered.len(), self.answered());
        all - answered >= MAX_MISSED.max(all / 4)
            || (self.time > MAX_REFERENCE_TIME && answered >= MIN_ANSWERED)
    }
}

/// What a generator prints, and its time.
pub(super) fn print(part: &Part, arguments: &[String]) -> anyhow::Result<(String, Duration)> {
    let run = |start| part.run(Request { arguments, start, ..Request::default() }, WAIT);
    let mut output = run(Start::Warm)?;
    if matches!(output.end, End::Crashed(_)) {
        output = run(Start::Fresh)?;
    }
    match output.end {
        End::Success if !output.answers.is_empty() => Ok((output.answers, output.used.time)),
        End::Success => Err(part.broken("prints nothing", &[("Seed", &arguments.concat())])),
        _ => Err(part.failed_on(&output, ("Seed", &arguments.concat()))),
    }
}

fn order(case: &Case) -> (usize, usize, &str) {
    (case.size, case.text.len(), &case.text)
}
