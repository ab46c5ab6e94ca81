use std::any::type_name_of_val;

use crate::engine::{Mistake, Reply, Shrinker, Unfinished, confirmed, suite};
use crate::{Minimality, Problem, Source, Verifier};

/// An input on which an algorithm is wrong or panics.
///
/// `Display` writes a report with the difference, the known mistake if there is one, and a
/// regression test. `Debug` writes the same, so that `unwrap` and `?` show it in a test.
///
/// ```
/// use gridjudge_verify::{Diagonal, Verifier};
///
/// let failure = Verifier::new(Diagonal).check(|case| case.matrix().concat()).unwrap_err();
/// assert!(failure.to_string().contains("Position 2 differs: expected 4"));
/// ```
#[derive(Clone)]
pub struct Counterexample<P: Problem>(pub(super) Box<Failure<P>>);

#[derive(Clone)]
pub(super) struct Failure<P: Problem> {
    pub(super) verifier: Verifier<P>,
    pub(super) origin: Origin,
    /// The algorithm's name, for the regression test.
    pub(super) function: &'static str,
    pub(super) needs: Needs,
    pub(super) cases: Vec<P::Case>,
    /// Which of the cases got the reply.
    pub(super) index: usize,
    pub(super) expected: P::Answer,
    pub(super) reply: Reply<P::Answer>,
    pub(super) minimality: Minimality,
    pub(super) mistake: Option<&'static Mistake>,
}

/// Where the failure was first seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// So many cases had been drawn, this one included.
    Drawn {
        source: Source,
        drawn: usize,
    },
    /// A batch after the suite, of cases that had passed before.
    LongBatch,
    Fuzzer,
    Given,
}

/// What it takes to fail.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    /// The one case, as far as could be told.
    Input,
    /// The one case, on new state.
    InputAlone,
    Batch,
    /// These calls, which were shown to be enough.
    Sequence,
    /// All the calls that were made, since fewer could not be tried or did not fail.
    History,
}

/// How many of the smaller cases are tried, in search of a proof.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    Light = 1000,
    /// Those of the suite are tried as well.
    Full = 30_000,
}

impl<P: Problem> Counterexample<P> {
    /// The input that got the wrong reply.
    ///
    /// ```
    /// # use gridjudge_verify::{Diagonal, Verifier};
    /// let failure = Verifier::new(Diagonal).check(|_| Vec::new()).unwrap_err();
    /// assert_eq!(failure.case().matrix(), [[1]]);
    /// ```
    pub fn case(&self) -> &P::Case {
        &self.0.cases[self.0.index]
    }

    /// All the inputs that it takes to fail, in order: a batch, a sequence of calls, or one case.
    ///
    /// ```
    /// # use gridjudge_verify::{Diagonal, Verifier};
    /// let failure = Verifier::new(Diagonal).check(|_| Vec::new()).unwrap_err();
    /// assert_eq!(failure.cases(), [failure.case().clone()]);
    /// ```
    pub fn cases(&self) -> &[P::Case] {
        &self.0.cases
    }

    /// The reference's answer.
    ///
    /// ```
    /// # use gridjudge_verify::{Cleaner, Verifier};
    /// assert_eq!(Verifier::new(Cleaner).check(|_| 0).unwrap_err().expected(), &1);
    /// ```
    pub fn expected(&self) -> &P::Answer {
        &self.0.expected
    }

    /// The algorithm's answer, or `None` if it panicked or a batch had the wrong number of answers.
    ///
    /// ```
    /// # use gridjudge_verify::{Cleaner, Verifier};
    /// assert_eq!(Verifier::new(Cleaner).check(|_| 0).unwrap_err().actual(), Some(&0));
    /// ```
    pub fn actual(&self) -> Option<&P::Answer> {
        match &self.0.reply {
            Reply::Answer(answer) => Some(answer),
            _ => None,
        }
    }

    /// How small the input is known to be. It is `Proven` if the input has failed in a fresh state,
    /// and every legal input with fewer cells has passed; for Sudoku, with fewer digits.
    ///
    /// ```
    /// # use gridjudge_verify::{Cleaner, Minimality, Verifier};
    /// let failure = Verifier::new(Cleaner).check_fresh(|| |_: &_| 0).unwrap_err();
    /// assert_eq!(failure.minimality(), Minimality::Proven);
    /// ```
    pub fn minimality(&self) -> Minimality {
        self.0.minimality
    }

    /// The id of the known mistake that the algorithm behaves as, which `gridjudge check` gives too.
    ///
    /// ```
    /// # use gridjudge_verify::{Cleaner, Problem, Verifier};
    /// let failure = Verifier::new(Cleaner).check(|case| Cleaner.expected(case) - 1).unwrap_err();
    /// assert_eq!(failure.mistake(), Some("start-not-counted"));
    /// ```
    pub fn mistake(&self) -> Option<&'static str> {
        self.0.mistake.map(|mistake| mistake.name())
    }

    /// A failure as it was found, once the reference has confirmed it.
    pub(super) fn new(
        verifier: Verifier<P>,
        origin: Origin,
        function: &'static str,
        case: &P::Case,
        reply: Reply<P::Answer>,
    ) -> Self {
        Self(Box::new(Failure {
            verifier,
            origin,
            function,
            needs: Needs::Input,
            cases: vec![case.clone()],
            index: 0,
            expected: confirmed(verifier.problem, case),
            reply,
            minimality: Minimality::Unfinished,
            mistake: None,
        }))
    }

    /// The same failure, shown by other cases.
    pub(super) fn shown_by(
        self,
        (cases, minimality): (Vec<P::Case>, Minimality),
        (index, reply): (usize, Reply<P::Answer>),
        needs: Needs,
    ) -> Self {
        let expected = confirmed(self.0.verifier.problem, &cases[index]);
        Self(Box::new(Failure { needs, cases, index, expected, reply, minimality, ..*self.0 }))
    }

    /// Shrinks a failure of one case. `failure` gives the reply to a case if that is wrong.
    pub(super) fn shrunk(
        self,
        effort: Effort,
        mut failure: impl FnMut(&P::Case) -> Result<Option<Reply<P::Answer>>, Unfinished>,
    ) -> Self {
        let Failure { verifier: Verifier { seed, scope, max_cells, .. }, needs, .. } = *self.0;
        let shrinker = Shrinker { scope, batch: 1, enumerated: effort as usize };
        let others = suite::<P>(seed, scope).take_while(|_| effort == Effort::Full);
        let others = others.map(|(_, case)| case).filter(|case| P::cells(case) <= max_cells);
        let mut reply = self.0.reply.clone();
        let (case, minimality) = shrinker.shrink_among::<P>(self.case().clone(), others, |cases| {
            failure(&cases[0]).map(|latest| latest.map(|latest| reply = latest).is_some()).into()
        });
        self.shown_by((vec![case], minimality), (0, reply), needs)
    }

    /// For a case that has not been seen to fail in a fresh state.
    pub(super) fn unproven(mut self) -> Self {
        if self.0.minimality == Minimality::Proven {
            self.0.minimality = Minimality::Local;
        }
        self
    }
}

/// The name of a plain function. A closure has none.
pub(super) fn function_name<F>(function: &F) -> &'static str {
    let name = type_name_of_val(function).rsplit("::").next().unwrap_or_default();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain { name } else { "solve" }
}

impl<P: Problem> std::error::Error for Counterexample<P> {}
