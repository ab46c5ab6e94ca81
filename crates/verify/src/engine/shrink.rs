//! The engine's shrinking loops, on a problem's own steps. Those keep a room walled and a board
//! square, which edits of recorded choices seldom do.

use std::iter;
use std::marker::PhantomData;

use gridjudge_engine::{Choices, Domain, Minimality, descend, shrink_sequence, simplify_sequence};

use super::Edits;
use crate::bytes::Recipe;
use crate::{Problem, Scope};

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

/// Shrinking has had to stop.
pub(crate) struct Unfinished;

/// A batch holds no more cells than this, unless one case does.
const BATCH_CELLS: usize = 50_000;
/// The cells of all the cases that one shrink may build: a few seconds for a fast algorithm.
const MAX_WORK: usize = 50_000_000;
/// The cuts come first, and are most of the gain.
const MAX_JOINT_EDITS: usize = 300;

struct Cases<P>(Scope, PhantomData<P>);

/// Lists whose steps edit every case at once.
struct Lists<P>(Cases<P>);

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

/// Shrinks a batch, or a sequence of calls, to the fewest and simplest cases. `fails` is last true
/// for the list that is returned, if it ever is. It is given about `max_work` cells in all.
pub(crate) fn shrink_calls<P: Problem>(
    mut cases: Vec<P::Case>,
    scope: Scope,
    max_work: usize,
    mut fails: impl FnMut(&[P::Case]) -> Result<bool, Unfinished>,
) -> (Vec<P::Case>, Minimality) {
    let cells = |cases: &[P::Case]| cases.iter().map(P::cells).sum::<usize>();
    // Halving even the longest list must be affordable.
    let mut work_left = max_work + 4 * cells(&cases);
    let mut fails = |cases: &[P::Case]| {
        work_left = work_left.checked_sub(cells(cases)).ok_or(Unfinished)?;
        fails(cases)
    };
    let together = shrink_sequence(&mut cases, &mut fails)
        .and_then(|()| shrink_together::<P>(&mut cases, scope, &mut fails));
    let result = together.and_then(|()| {
        simplify_sequence(&mut cases, fails, |case, fails| {
            let mut probe = |cases: &[P::Case]| fails(&cases[0]).into();
            let shrinker = Shrinker { scope, batch: 1, enumerated: 0 };
            Search::<P> { shrinker, probe: &mut probe, work_left: MAX_WORK }.descend(case)
        })
    });
    (cases, result.map_or(Minimality::Unfinished, |()| Minimality::Local))
}

/// Makes the same edit to each of a few cases of one shape. A cache with a weak key needs them to
/// stay alike, so that no edit of one alone still fails.
fn shrink_together<P: Problem>(
    cases: &mut Vec<P::Case>,
    scope: Scope,
    mut fails: impl FnMut(&[P::Case]) -> Result<bool, Unfinished>,
) -> Result<(), Unfinished> {
    if !(2..=4).contains(&cases.len())
        || cases.iter().any(|case| P::shape(case) != P::shape(&cases[0]))
    {
        return Ok(());
    }
    let heaviest = |cases: &[P::Case]| cases.iter().map(P::weight).max();
    let mut weight = heaviest(cases);
    descend(&Lists(Cases::<P>(scope, PhantomData)), cases, |edited| {
        for (number, cases) in edited.take(MAX_JOINT_EDITS) {
            let is_step =
                heaviest(&cases) < weight && cases.iter().all(|case| scope.allows::<P>(case));
            if is_step && fails(&cases)? {
                weight = heaviest(&cases);
                return Ok(Some((number, cases)));
            }
        }
        Ok(None)
    })
}

/// Whether a batch of one case fails.
impl From<Result<bool, Unfinished>> for Probe {
    fn from(fails: Result<bool, Unfinished>) -> Self {
        fails.map_or(Self::OutOfTime, |fails| if fails { Self::Fails(0) } else { Self::Passes })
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

    /// Takes legal steps to a lighter case until none fails.
    fn descend(&mut self, case: &mut P::Case) -> Result<(), Unfinished> {
        let (mut weight, scope) = (P::weight(case), self.shrinker.scope);
        descend(&Cases::<P>(scope, PhantomData), case, |edited| {
            let is_step = |other: &P::Case| P::weight(other) < weight && scope.allows::<P>(other);
            let found = self.first_failure(edited, is_step)?;
            Ok(found.inspect(|(_, lighter)| weight = P::weight(lighter)))
        })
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

impl<P: Problem> Domain for Cases<P> {
    type Case = P::Case;

    fn draw(&self, from: &mut Choices) -> P::Case {
        let length = from.size("bytes", 0..=256);
        P::follow(&Recipe::new(&from.bytes(length)), self.0)
    }

    fn simpler<'a>(&'a self, case: &'a P::Case) -> Edits<'a, P::Case> {
        P::simpler(case)
    }
}

impl<P: Problem> Domain for Lists<P> {
    type Case = Vec<P::Case>;

    fn draw(&self, from: &mut Choices) -> Self::Case {
        from.list(2, |from| self.0.draw(from))
    }

    fn simpler<'a>(&'a self, cases: &'a Self::Case) -> Edits<'a, Self::Case> {
        let mut lists = Vec::from_iter(cases.iter().map(P::simpler));
        Box::new(iter::from_fn(move || {
            let edits: Vec<_> = lists.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
            Some(Box::new(|| edits.into_iter().map(|edit| edit()).collect()) as _)
        }))
    }
}
