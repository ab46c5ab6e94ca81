//! What the name of a submission's folder says of its verdict.

use std::path::{self, Path};

const WRONG: &[&str] = &["wrong-answer", "output-limit"];
const FAILED: &[&str] = &["wrong-answer", "output-limit", "timeout", "crash", "memory-limit"];
const FOLDERS: [Expectation; 7] = [
    Expectation { folder: "accepted", verdicts: &["pass"] },
    Expectation { folder: "wrong_answer", verdicts: WRONG },
    Expectation { folder: "time_limit_exceeded", verdicts: &["timeout"] },
    Expectation { folder: "run_time_error", verdicts: &["crash", "memory-limit"] },
    Expectation { folder: "brute_force", verdicts: &["timeout", "crash", "memory-limit"] },
    Expectation { folder: "rejected", verdicts: FAILED },
    Expectation { folder: "partially_accepted", verdicts: FAILED },
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expectation {
    pub(crate) folder: &'static str,
    verdicts: &'static [&'static str],
}

/// None for a source outside a package's `submissions/`.
pub(crate) fn expectation(source: &Path) -> Option<Expectation> {
    let source = path::absolute(source).ok()?;
    let is_submissions = |folder: &Path| {
        folder.ends_with("submissions") && folder.with_file_name("problem.yaml").is_file()
    };
    let folder = source.ancestors().find(|folder| folder.parent().is_some_and(is_submissions))?;
    FOLDERS.into_iter().find(|known| folder.ends_with(known.folder))
}

impl Expectation {
    /// `verdict` is as JSON has it.
    pub(crate) fn allows(self, verdict: &str) -> bool {
        self.verdicts.contains(&verdict)
    }
}
