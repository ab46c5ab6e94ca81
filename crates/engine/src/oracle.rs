//! What is right.

use std::error::Error;
use std::fmt::Debug;

/// Why an oracle could not tell. It is never held against the solution.
pub type OracleError = Box<dyn Error + Send + Sync>;

/// Knows the right answer. It may be slow, and it may fail. Any `Fn(&Case) -> Answer` is an oracle.
pub trait Oracle<Case> {
    /// What a solution returns.
    type Answer;

    /// A right answer.
    ///
    /// # Errors
    ///
    /// If the oracle cannot tell.
    fn answer(&self, case: &Case) -> Result<Self::Answer, OracleError>;

    /// Whether a solution's answer is right. By default it must equal the oracle's. An answer that
    /// does not equal itself, as it holds a NaN, must print the same.
    ///
    /// # Errors
    ///
    /// If the oracle cannot tell.
    fn accepts(
        &self,
        _case: &Case,
        expected: &Self::Answer,
        actual: &Self::Answer,
    ) -> Result<bool, OracleError>
    where
        Self::Answer: PartialEq + Debug,
    {
        let has_nan = || !expected.eq(expected);
        Ok(expected == actual || has_nan() && format!("{expected:?}") == format!("{actual:?}"))
    }
}

impl<Case, Answer, F: Fn(&Case) -> Answer> Oracle<Case> for F {
    type Answer = Answer;

    fn answer(&self, case: &Case) -> Result<Answer, OracleError> {
        Ok(self(case))
    }
}
