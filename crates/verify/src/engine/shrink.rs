use std::fmt;

use crate::{Problem, Scope};

/// How small a counterexample is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimality {
    /// Every legal input with fewer cells passed; for Sudoku, with fewer digits.
    Proven,
    /// No shrinking step still fails.
    Local,
    /// Time ran out.
    Unfinished,
}

/// What became of a batch of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// This one was the first to fail.
    Fails(usize),
    /// None failed.
    Passes,
    /// There is no time left to ask.
    OutOfTime,
}

/// Makes a failing case as small as it can, deterministically, and keeps it legal.
#[derive(Clone, Copy, Debug)]
pub struct Shrinker {
    /// Which cases may be tried.
    pub scope: Scope,
    /// How many cases to probe at once. It does not change the result.
    pub batch: usize,
    /// How many enumerated cases may be tried, in search of a smaller one or of a proof.
    pub enumerated: usize,
}

/// A batch holds no more cells than this, unless one case does.
const BATCH_CELLS: usize = 50_000;

struct OutOfTime;

impl Shrinker {
    /// Shrinks a case that is known to fail.
    pub fn shrink<P: Problem>(
        self,
        mut case: P::Case,
        mut probe: impl FnMut(&[P::Case]) -> Probe,
    ) -> (P::Case, Minimality) {
        if self.descend::<P>(&mut case, &mut probe).is_err() {
            return (case, Minimality::Unfinished);
        }
        let size = P::weight(&case)[0];
        let smaller = P::exhaustive(self.scope).take_while(|other| P::weight(other)[0] < size);
        let smaller: Vec<_> = smaller.take(self.enumerated + 1).collect();
        let tried_all = smaller.len() <= self.enumerated;
        let is_proven = match self.first_failure::<P>(smaller.into_iter().enumerate(), &mut probe) {
            Err(OutOfTime) => false,
            Ok(None) => tried_all,
            Ok(Some((_, smallest))) => {
                case = smallest;
                if self.descend::<P>(&mut case, &mut probe).is_err() {
                    return (case, Minimality::Unfinished);
                }
                true
            }
        };
        let is_proven = is_proven && P::is_exhaustive_below(P::weight(&case)[0], self.scope);
        (case, if is_proven { Minimality::Proven } else { Minimality::Local })
    }

    /// Takes shrinking steps until none fails. After a success it resumes at the same step, as the
    /// bolder ones have just been refused. Now and then it starts over, as they may work by then.
    fn descend<P: Problem>(
        self,
        case: &mut P::Case,
        probe: &mut impl FnMut(&[P::Case]) -> Probe,
    ) -> Result<(), OutOfTime> {
        let (mut resume, mut successes) = (0, 0_usize);
        loop {
            let weight = P::weight(case);
            let is_step =
                |other: &P::Case| P::weight(other) < weight && self.scope.allows::<P>(other);
            let steps = P::simpler(case).enumerate().skip(resume).filter(|(_, it)| is_step(it));
            match self.first_failure::<P>(steps, probe)? {
                Some((step, smaller)) => {
                    successes += 1;
                    (resume, *case) =
                        (if successes.is_multiple_of(16) { 0 } else { step }, smaller);
                }
                None if resume == 0 => return Ok(()),
                None => resume = 0,
            }
        }
    }

    fn first_failure<P: Problem>(
        self,
        mut cases: impl Iterator<Item = (usize, P::Case)>,
        probe: &mut impl FnMut(&[P::Case]) -> Probe,
    ) -> Result<Option<(usize, P::Case)>, OutOfTime> {
        loop {
            let (mut numbers, mut batch, mut cells) = (Vec::new(), Vec::new(), 0);
            while batch.len() < self.batch
                && cells < BATCH_CELLS
                && let Some((number, case)) = cases.next()
            {
                cells += P::cells(&case);
                numbers.push(number);
                batch.push(case);
            }
            if batch.is_empty() {
                return Ok(None);
            }
            match probe(&batch) {
                Probe::Fails(index) => return Ok(Some((numbers[index], batch.swap_remove(index)))),
                Probe::Passes => {}
                Probe::OutOfTime => return Err(OutOfTime),
            }
        }
    }
}

/// Writes `proven`, `local` or `unfinished`.
impl fmt::Display for Minimality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["proven", "local", "unfinished"][*self as usize])
    }
}
