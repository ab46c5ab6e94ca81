//! Times contestants in turns, so that a change in the machine's speed hits them all alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
const SHORTEST_TURN: Duration = Duration::from_millis(15);
/// A contestant that has used this much sits out the remaining rounds.
const MAX_TIME: Duration = Duration::from_millis(1500);

/// Contestants that each leave an answer of type `A`.
#[expect(missing_debug_implementations, reason = "it holds closures")]
pub struct Race<'a, A> {
    expected: A,
    blank: A,
    contestants: Vec<Contestant<'a, A>>,
}

struct Contestant<'a, A> {
    name: &'static str,
    is_floor: bool,
    run: Box<dyn FnMut(&mut A) + 'a>,
}

impl<'a, A: Clone + PartialEq> Race<'a, A> {
    /// Each contestant starts from `blank`, and must leave `expected`.
    ///
    /// # Panics
    ///
    /// If the two are equal.
    pub fn new(blank: A, expected: A) -> Self {
        assert!(blank != expected, "doing nothing would win");
        Self { expected, blank, contestants: Vec::new() }
    }

    /// Adds a contestant.
    pub fn add(&mut self, name: &'static str, run: impl FnMut(&mut A) + 'a) {
        self.contestants.push(Contestant { name, is_floor: false, run: Box::new(run) });
    }

    /// Adds what only touches the memory, and so has no answer.
    pub fn floor(&mut self, name: &'static str, run: impl FnMut(&mut A) + 'a) {
        self.contestants.push(Contestant { name, is_floor: true, run: Box::new(run) });
    }

    /// The median nanoseconds of each, for each of so many units of work.
    ///
    /// # Panics
    ///
    /// If a contestant is wrong.
    pub fn run(mut self, input: &str, units: usize) -> Row {
        let mut answer = self.blank.clone();
        let mut turns = vec![(Duration::ZERO, Vec::new()); self.contestants.len()];
        for _ in 0..ROUNDS {
            for (contestant, (used, times)) in self.contestants.iter_mut().zip(&mut turns) {
                if *used < MAX_TIME {
                    answer.clone_from(&self.blank);
                    let (started, mut runs) = (Instant::now(), 0);
                    while runs == 0 || started.elapsed() < SHORTEST_TURN {
                        (contestant.run)(black_box(&mut answer));
                        runs += 1;
                    }
                    times.push(started.elapsed().as_secs_f64() * 1e9 / (runs * units) as f64);
                    *used += started.elapsed();
                    assert!(
                        contestant.is_floor || answer == self.expected,
                        "{} is wrong on {input}",
                        contestant.name
                    );
                }
            }
        }
        let median = |(_, mut times): (_, Vec<f64>)| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        };
        let names = self.contestants.iter().map(|contestant| contestant.name);
        Row { input: input.to_owned(), figures: names.zip(turns.into_iter().map(median)).collect() }
    }
}

impl<'a, T: Clone + PartialEq> Race<'a, Vec<T>> {
    /// Adds one that answers each of the inputs.
    pub fn each<I>(
        &mut self,
        name: &'static str,
        inputs: impl AsRef<[I]> + 'a,
        solve: impl Fn(&I) -> T + 'a,
    ) {
        self.add(name, move |answers| {
            answers.clear();
            answers.extend(black_box(inputs.as_ref()).iter().map(&solve));
        });
    }
}

/// One input, and each contestant's figure on it.
#[derive(Clone, Debug)]
pub struct Row {
    /// The input's name.
    pub input: String,
    /// In the order of entry.
    pub figures: Vec<(&'static str, f64)>,
}

impl Row {
    /// One contestant's figure.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(column, _)| *column == name).map(|(_, figure)| *figure)
    }

    /// One contestant's figure over another's.
    pub fn ratio(&self, numerator: &str, denominator: &str) -> Option<f64> {
        Some(self.get(numerator)? / self.get(denominator)?)
    }
}

/// To three significant digits, or a whole number.
pub fn rounded(figure: f64) -> String {
    let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{figure:.decimals$}")
}
