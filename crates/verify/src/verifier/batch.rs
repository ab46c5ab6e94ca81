use super::counterexample::{Counterexample, Needs, Origin, function_name};
use super::{not_empty, sequence};
use crate::engine::{Reply, attempt};
use crate::sweep::{PAST_U16, around_powers};
use crate::watch::Watch;
use crate::{Coverage, Problem, Scope, Verifier};

/// A long batch repeats this many small cases. The number is prime, so that no two blocks agree.
const REPEATED: usize = 251;

type Wrong<P> = (usize, Reply<<P as Problem>::Answer>);

impl<P: Problem> Verifier<P> {
    /// Like [`Verifier::check`], for a function that answers many cases at once, in order.
    ///
    /// Batches mix different cases. They have every length from 1 to 70, and the lengths around 128
    /// and 256. With [`Scope::Beyond`] they go on to 65,537.
    ///
    /// ```
    /// use gridjudge_verify::{Problem, Sudoku, SudokuCase, Verifier};
    ///
    /// // Every fourth board gets the verdict of the one before it.
    /// let verdicts = |cases: &[SudokuCase]| {
    ///     (0..cases.len()).map(|at| Sudoku.expected(&cases[at - usize::from(at % 4 == 3)])).collect()
    /// };
    /// assert_eq!(Verifier::new(Sudoku).check_batch(verdicts).unwrap_err().cases().len(), 4);
    /// ```
    ///
    /// # Errors
    ///
    /// The first wrong batch, shrunk to the fewest cases.
    ///
    /// # Panics
    ///
    /// As [`Verifier::check`] does.
    pub fn check_batch(
        &self,
        mut solve: impl FnMut(&[P::Case]) -> Vec<P::Answer>,
    ) -> Result<Coverage, Counterexample<P>> {
        let (function, mut coverage) = (function_name(&solve), Coverage::default());
        let mut lengths = (1..=70).chain(around_powers(71, 257)).cycle().peekable();
        let (mut batch, mut sources) = (Vec::new(), Vec::new());
        let mut cases = (1..).zip(self.drawn()).peekable();
        while let Some((drawn, (source, case))) = cases.next() {
            if P::cells(&case) <= self.max_cells {
                coverage.add::<P>(source, &case);
                sources.push(source);
                batch.push(case);
            } else {
                coverage.skip();
            }
            let is_full = lengths.next_if_eq(&batch.len()).is_some();
            if is_full || (cases.peek().is_none() && !batch.is_empty()) {
                let origin = |index: usize| Origin::Drawn { source: sources[index], drawn };
                self.check_one_batch(&batch, function, origin, &mut solve)?;
                (batch, sources) = Default::default();
            }
        }

        if self.scope == Scope::Beyond && self.cases.is_none() {
            let small = self.iter().filter(|case| P::cells(case) <= 81).take(REPEATED);
            let small: Vec<_> = small.collect();
            for length in around_powers(511, 4097).into_iter().chain([PAST_U16]) {
                let batch: Vec<_> = small.iter().cycle().take(length).cloned().collect();
                self.check_one_batch(&batch, function, |_| Origin::LongBatch, &mut solve)?;
            }
        }
        Ok(not_empty(coverage))
    }

    fn check_one_batch(
        &self,
        batch: &[P::Case],
        function: &'static str,
        origin: impl FnOnce(usize) -> Origin,
        solve: &mut impl FnMut(&[P::Case]) -> Vec<P::Answer>,
    ) -> Result<(), Counterexample<P>> {
        let Some(mut wrong) = self.first_wrong(batch, solve) else { return Ok(()) };
        let (index, reply) = wrong.clone();
        let found = Counterexample::new(*self, origin(index), function, &batch[index], reply);
        let _shrinking = Watch::of_batch::<P>(batch).while_shrinking();
        let shrunk = sequence::shrink::<P>(batch.to_vec(), self.scope, |cases| {
            self.first_wrong(cases, solve).map(|latest| wrong = latest).is_some()
        });
        let found = found.shown_by(shrunk, wrong, Needs::Batch);
        if found.cases().len() > 1 {
            return Err(found);
        }
        let failure = |case: &P::Case| Some(self.first_wrong(std::slice::from_ref(case), solve)?.1);
        Err(found.shrunk(|| false, failure))
    }

    /// A panic or a wrong number of answers is laid on the last case.
    fn first_wrong(
        &self,
        cases: &[P::Case],
        solve: &mut impl FnMut(&[P::Case]) -> Vec<P::Answer>,
    ) -> Option<Wrong<P>> {
        let last = cases.len().checked_sub(1)?;
        let reason = match Watch::of_batch::<P>(cases).over(|| attempt(|| solve(cases))) {
            Reply::Answer(answers) if answers.len() == cases.len() => {
                let mut replies = answers.into_iter().map(Reply::Answer).enumerate();
                return replies.find(|(at, reply)| {
                    reply.contradicts(&self.problem.quick_answer(&cases[*at]))
                });
            }
            Reply::Answer(answers) => {
                format!("gave {} answers for {} cases", answers.len(), cases.len())
            }
            Reply::Failed(reason) => reason,
            Reply::Skipped => return None,
        };
        Some((last, Reply::Failed(reason)))
    }
}
