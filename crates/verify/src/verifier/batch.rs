use std::{iter, slice};

use super::counterexample::{Counterexample, Effort, Needs, Origin, function_name};
use super::not_empty;
use super::snapshot::Snapshot;
use crate::engine::{Reply, attempt, shrink_calls, watch};
use crate::sweep::{PAST_U16, around_powers};
use crate::{Coverage, Problem, Source, Verifier};

/// A long batch repeats this many small cases. The number is prime, so that no two blocks agree.
const REPEATED: usize = 251;

/// The cells of all the batches that are run while one is shrunk.
const MAX_WORK: usize = 30_000_000;

/// Which case of a batch got a wrong reply, and that reply.
type Wrong<P> = (usize, Reply<<P as Problem>::Answer>);

type Solve<'a, P> = dyn FnMut(&[<P as Problem>::Case]) -> Vec<<P as Problem>::Answer> + 'a;

/// A user's function for batches.
struct Batcher<'a, P: Problem> {
    verifier: Verifier<P>,
    solve: &'a mut Solve<'a, P>,
    function: &'static str,
    snapshot: Snapshot<P>,
}

impl<P: Problem> Verifier<P> {
    /// Like [`Verifier::check`], for a function that answers many cases at once, in order.
    ///
    /// Batches mix different cases. They have every length from 1 to 300, and the lengths around
    /// each power of two up to 4,096, and 65,537. Some differ only in their last case.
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
        let snapshot = Snapshot::take(|case| match attempt(|| solve(slice::from_ref(case))) {
            Reply::Answer(mut answers) if answers.len() == 1 => Reply::Answer(answers.remove(0)),
            _ => Reply::Failed(String::new()),
        });
        let function = function_name(&solve);
        let mut batcher = Batcher { verifier: *self, solve: &mut solve, function, snapshot };
        let coverage = not_empty(batcher.check_suite()?);
        if self.cases.is_none() {
            batcher.check_long_batches()?;
        }
        Ok(coverage)
    }
}

impl<P: Problem> Batcher<'_, P> {
    fn check_suite(&mut self) -> Result<Coverage, Counterexample<P>> {
        let mut lengths = (1..=70).chain(around_powers(71, 257)).cycle().peekable();
        let (mut batch, mut sources, mut coverage) = (Vec::new(), Vec::new(), Coverage::default());
        // The long batches take the place of the repeated calls that end the suite.
        let is_counted = self.verifier.cases.is_some();
        let cases =
            self.verifier.drawn().take_while(|(source, _)| is_counted || *source != Source::Repeat);
        let mut cases = (1..).zip(cases).peekable();
        while let Some((drawn, (source, case))) = cases.next() {
            if P::cells(&case) <= self.verifier.max_cells {
                coverage.add::<P>(source, &case);
                sources.push(source);
                batch.push(case);
            } else {
                coverage.skip();
            }
            let is_full = lengths.next_if_eq(&batch.len()).is_some();
            if is_full || (cases.peek().is_none() && !batch.is_empty()) {
                let origin = |index: usize| Origin::Drawn { source: sources[index], drawn };
                self.check(&batch, &self.answers(&batch), origin)?;
                (batch, sources) = Default::default();
            }
        }
        Ok(coverage)
    }

    /// Each length comes with mixed cases, and with equal ones before a last of another answer.
    fn check_long_batches(&mut self) -> Result<(), Counterexample<P>> {
        let small = self.verifier.iter().filter(|case| P::cells(case) <= 81).take(REPEATED);
        let small = Vec::from_iter(small);
        let answers = self.answers(&small);
        let Some(other) = answers.iter().position(|answer| *answer != answers[0]) else {
            return Ok(());
        };
        let powers = (9..=12).flat_map(|power| (1 << power) - 1..=(1 << power) + 3);
        for length in (1..=300).chain([1000, 1001]).chain(powers).chain([PAST_U16]) {
            let ending =
                |usual, last| Vec::from_iter(iter::repeat_n(usual, length - 1).chain([last]));
            let mixed = Vec::from_iter((0..small.len()).cycle().take(length));
            for numbers in [mixed, ending(0, other), ending(other, 0)] {
                let (batch, expected): (Vec<_>, Vec<_>) =
                    numbers.iter().map(|&at| (small[at].clone(), answers[at].clone())).unzip();
                self.check(&batch, &expected, |_| Origin::LongBatch)?;
            }
        }
        Ok(())
    }

    fn answers(&self, cases: &[P::Case]) -> Vec<P::Answer> {
        cases.iter().map(|case| self.verifier.problem.quick_answer(case)).collect()
    }

    fn check(
        &mut self,
        batch: &[P::Case],
        expected: &[P::Answer],
        origin: impl FnOnce(usize) -> Origin,
    ) -> Result<(), Counterexample<P>> {
        let Some(mut wrong) = self.first_wrong(batch, expected) else { return Ok(()) };
        let (index, reply) = wrong.clone();
        let found =
            Counterexample::new(self.verifier, origin(index), self.function, &batch[index], reply);
        let (_shrinking, scope) = (watch::<P>(batch).while_shrinking(), self.verifier.scope);
        let mut failure = |cases: &[P::Case]| self.first_wrong(cases, &self.answers(cases));
        let shrunk = shrink_calls::<P>(batch.to_vec(), scope, MAX_WORK, |cases| {
            Ok(failure(cases).map(|latest| wrong = latest).is_some())
        });
        let found = found.shown_by(shrunk, wrong, Needs::Batch);
        if found.cases().len() > 1 {
            return Err(found);
        }
        let found = found
            .shrunk(Effort::Full, |case| Ok(failure(slice::from_ref(case)).map(|wrong| wrong.1)));
        let fresh = self.snapshot.last_reply(found.cases());
        Err(if fresh.is_some_and(|reply| reply.contradicts(found.expected())) {
            found
        } else {
            found.unproven()
        })
    }

    /// A panic or a wrong number of answers is laid on the last case.
    fn first_wrong(&mut self, cases: &[P::Case], expected: &[P::Answer]) -> Option<Wrong<P>> {
        let reason = match watch::<P>(cases).over(|| attempt(|| (self.solve)(cases))) {
            Reply::Answer(mut answers) if answers.len() == cases.len() => {
                let index = answers.iter().zip(expected).position(|(ours, right)| ours != right)?;
                return Some((index, Reply::Answer(answers.swap_remove(index))));
            }
            Reply::Answer(answers) => {
                format!("gave {} answers for {} cases", answers.len(), cases.len())
            }
            Reply::Failed(reason) => reason,
            Reply::Skipped => return None,
        };
        Some((cases.len() - 1, Reply::Failed(reason)))
    }
}
