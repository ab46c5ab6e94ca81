//! Why an answer is wrong, in terms of one problem's rules.

use std::time::Duration;

use gridjudge_run::Program;

use super::explanation::{Explanation, Lesson, Mistake};
use crate::judge::{Case, Failure, Tester};

/// Makes a build of the solution that reports its writes, if there can be one.
pub(crate) type Marked<'a> = &'a dyn Fn() -> anyhow::Result<Option<Program>>;

/// It speaks only after the verdict.
pub(crate) trait Tutor: Send + Sync {
    /// The one known mistake that explains a failure, and the reading under which it does. The
    /// deadline is in the solution's own time.
    fn mistake(
        &self,
        tester: Tester<'_>,
        failure: &Failure,
        deadline: Duration,
    ) -> anyhow::Result<Option<(Mistake, usize)>>;

    /// How deep the usual recursive solution goes, where there is one.
    fn recursion_depth(&self, case: &Case) -> usize;

    fn lesson(
        &self,
        tester: Tester<'_>,
        failure: &Failure,
        so_far: &Explanation,
        marked: Marked<'_>,
    ) -> anyhow::Result<Lesson>;
}
