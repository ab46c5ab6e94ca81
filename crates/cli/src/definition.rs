//! A problem as one value, whether it is built in or was put together from the user's files.

use std::sync::Arc;
use std::time::Duration;

use gridjudge_run::{Signature, Site};

use crate::explain::Tutor;
use crate::judge::{Case, Domain, Oracle, Problem, Protocol};

pub(crate) struct Definition {
    /// What reports call it.
    pub(crate) name: String,
    /// Tells its saved counterexamples from those of other problems, in a file's name.
    pub(crate) key: String,
    /// A digest of all that can change a verdict. A built-in problem needs none.
    pub(crate) fingerprint: String,
    pub(crate) domain: Arc<dyn Domain>,
    pub(crate) oracle: Arc<dyn Oracle>,
    pub(crate) protocol: Arc<dyn Protocol>,
    pub(crate) tutor: Option<Arc<dyn Tutor>>,
    /// The CPU time and the bytes of memory for a compiled language, where they are known.
    pub(crate) limits: Option<(Duration, u64)>,
    /// None where solutions are programs that read stdin.
    pub(crate) signature: Option<Signature>,
    pub(crate) site: Site,
    /// The cases of each `--case` file.
    pub(crate) given: Vec<Vec<Case>>,
    pub(crate) terms: Terms,
}

/// What a report has to know of a problem to speak of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    /// What a smaller input has fewer of.
    pub(crate) measure: &'static str,
    /// The name of each reading of the rules, where they have several.
    pub(crate) readings: Vec<&'static str>,
    /// The kinds of case that are counted even if none ran.
    pub(crate) sources: Vec<&'static str>,
    /// Is said with each failure: how far its input is known to be legal, or small.
    pub(crate) failure_note: Option<String>,
    /// Is said with each pass: what was not checked.
    pub(crate) pass_note: Option<String>,
}

impl Definition {
    pub(crate) fn problem(&self) -> Problem<'_> {
        let Self { domain, oracle, protocol, limits, .. } = self;
        Problem { domain: &**domain, oracle: &**oracle, protocol: &**protocol, limits: *limits }
    }
}
