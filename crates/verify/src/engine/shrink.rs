use std::fmt;
use std::iter;

use crate::{Problem, Scope};

/// How small a counterexample is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimality {
    /// Every legal input with fewer cells passed; for Sudoku, with fewer digits.
    Proven,
    /// No shrinking step still fails.
    Local,
    /// Shrinking used up its allowance.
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

/// Makes a failing case as small as it can, deterministically, and keeps it legal. It is bounded by
/// the cells that it builds and not by the clock, so that a busy machine gives the same result.
#[derive(Clone, Copy, Debug)]
pub struct Shrinker {
    /// Which cases may be tried.
    pub scope: Scope,
    /// How many cases to probe at once.
    pub batch: usize,
    /// How many enumerated cases may be tried, in search of a smaller one or of a proof.
    pub enumerated: usize,
}

/// A batch holds no more cells than this, unless one case does.
const BATCH_CELLS: usize = 50_000;
/// The cells of all the cases that one shrink may build: a few seconds for a fast algorithm.
const MAX_WORK: usize = 50_000_000;

struct Unfinished;

struct Search<'a, P: Problem> {
    shrinker: Shrinker,
    probe: &'a mut dyn FnMut(&[P::Case]) -> Probe,
    work_left: usize,
}

impl Shrinker {
    /// Shrinks a case that is known to fail.
    pub fn shrink<P: Problem>(
        self,
        case: P::Case,
        probe: impl FnMut(&[P::Case]) -> Probe,
    ) -> (P::Case, Minimality) {
        self.shrink_among::<P>(case, iter::empty(), probe)
    }

    /// Also looks among other cases for a smaller one that no edit leads to.
    pub(crate) fn shrink_among<P: Problem>(
        self,
        mut case: P::Case,
        others: impl Iterator<Item = P::Case>,
        mut probe: impl FnMut(&[P::Case]) -> Probe,
    ) -> (P::Case, Minimality) {
        let mut search = Search::<P> { shrinker: self, probe: &mut probe, work_left: MAX_WORK };
        let minimality = search.run(&mut case, others).unwrap_or(Minimality::Unfinished);
        (case, minimality)
    }
}

impl<P: Problem> Search<'_, P> {
    fn run(
        &mut self,
        case: &mut P::Case,
        mut others: impl Iterator<Item = P::Case>,
    ) -> Result<Minimality, Unfinished> {
        let Shrinker { scope, enumerated, .. } = self.shrinker;
        self.descend(case)?;
        let size = P::weight(case)[0];
        let smaller = P::exhaustive(scope).take_while(|other| P::weight(other)[0] < size);
        let smaller: Vec<_> = smaller.take(enumerated + 1).collect();
        let mut has_tried_all = smaller.len() <= enumerated;
        match self.first_failure(smaller.into_iter().enumerate(), |_| true) {
            Err(Unfinished) => return Ok(Minimality::Local),
            Ok(None) => {}
            Ok(Some((_, smallest))) => {
                (*case, has_tried_all) = (smallest, true);
                self.descend(case)?;
            }
        }
        if has_tried_all && P::is_exhaustive_below(P::weight(case)[0], scope) {
            return Ok(Minimality::Proven);
        }
        loop {
            let size = P::weight(case)[0];
            let is_smaller = |other: &P::Case| P::weight(other)[0] < size;
            let Ok(Some((_, smaller))) =
                self.first_failure(others.by_ref().enumerate(), is_smaller)
            else {
                return Ok(Minimality::Local);
            };
            *case = smaller;
            self.descend(case)?;
        }
    }

    /// Takes shrinking steps until none fails. After a success it resumes at the same step, as the
    /// bolder ones have just been refused. Now and then it starts over, as they may work by then.
    fn descend(&mut self, case: &mut P::Case) -> Result<(), Unfinished> {
        let (mut resume, mut successes) = (0, 0_usize);
        loop {
            let (weight, scope) = (P::weight(case), self.shrinker.scope);
            let is_step = |other: &P::Case| P::weight(other) < weight && scope.allows::<P>(other);
            let edits = P::simpler(case).enumerate().skip(resume);
            let edited = edits.filter_map(|(step, edit)| Some((step, edit()?)));
            match self.first_failure(edited, is_step)? {
                Some((step, smaller)) => {
                    successes += 1;
                    resume = if successes.is_multiple_of(16) { 0 } else { step };
                    *case = smaller;
                }
                None if resume == 0 => return Ok(()),
                None => resume = 0,
            }
        }
    }

    fn first_failure(
        &mut self,
        mut cases: impl Iterator<Item = (usize, P::Case)>,
        is_wanted: impl Fn(&P::Case) -> bool,
    ) -> Result<Option<(usize, P::Case)>, Unfinished> {
        loop {
            let (mut numbers, mut batch, mut cells) = (Vec::new(), Vec::new(), 0);
            while batch.len() < self.shrinker.batch
                && cells < BATCH_CELLS
                && let Some((number, case)) = cases.next()
            {
                self.work_left = self.work_left.checked_sub(P::cells(&case)).ok_or(Unfinished)?;
                if is_wanted(&case) {
                    cells += P::cells(&case);
                    numbers.push(number);
                    batch.push(case);
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            match (self.probe)(&batch) {
                Probe::Fails(index) => return Ok(Some((numbers[index], batch.swap_remove(index)))),
                Probe::Passes => {}
                Probe::OutOfTime => return Err(Unfinished),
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
