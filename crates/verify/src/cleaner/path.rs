use super::{Cleaner, CleanerCase, mistakes, reference_run};
use crate::Problem;
use crate::engine::detail::{self, Detail};
use crate::engine::{Answers, Explain, Mistake, Phrase, Rule, Walk, first_difference};
use crate::problem::Sealed;

/// The robot cleaner's whole path. The answer is the `(row, column)` of the start, and then of the
/// cell after each move, backing up included.
///
/// ```
/// use gridjudge_cleaner::Input;
/// use gridjudge_verify::{CleanerPath, Verifier};
///
/// Verifier::new(CleanerPath).cases(200).check(|case| {
///     let input = Input::from(case);
///     let moves = input.trace().map(|step| (step.pose().row(), step.pose().column()));
///     [case.start()].into_iter().chain(moves).collect()
/// })?;
/// # Ok::<(), gridjudge_verify::Counterexample<CleanerPath>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CleanerPath;

type Path = Vec<(usize, usize)>;

impl Sealed for CleanerPath {}

impl Detail for CleanerPath {
    type Of = Cleaner;
}

impl Problem for CleanerPath {
    type Case = CleanerCase;
    type Answer = Path;

    fn expected(self, case: &CleanerCase) -> Path {
        let moves = reference_run(case).path.into_iter().map(|step| unsigned(step.cell));
        [case.start].into_iter().chain(moves).collect()
    }
}

impl Answers<CleanerCase, Path> for CleanerPath {
    fn published() -> Vec<(CleanerCase, Path)> {
        detail::published(Self)
    }

    fn quick_answer(self, case: &CleanerCase) -> Path {
        self.expected(case)
    }
}

impl Explain<CleanerCase, Path> for CleanerPath {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn walk(self, case: &CleanerCase) -> Walk {
        Cleaner.walk(case)
    }

    fn predict(self, mistake: &str, case: &CleanerCase) -> Option<Path> {
        let steps = mistakes::run(mistake, case).steps;
        let cells =
            steps.iter().filter(|step| step.rule != Rule::C5).map(|step| unsigned(step.cell));
        (steps.len() > 1).then(|| cells.collect())
    }

    fn contrast(self, mistake: &str, case: &CleanerCase) -> [Walk; 2] {
        Cleaner.contrast(mistake, case)
    }
}

impl Phrase<CleanerCase, Path> for CleanerPath {
    fn difference(self, case: &CleanerCase, expected: &Path, actual: &Path) -> String {
        let index = first_difference(expected, actual);
        let got = actual.get(index).map_or("it ends".to_owned(), |cell| format!("it has {cell:?}"));
        let Some(moved) = index.checked_sub(1) else {
            return format!("The path begins with the start, {:?}, but {got}.", case.start);
        };
        let from = expected[moved];
        match reference_run(case).path.get(moved) {
            Some(step) => format!(
                "Move {index} differs: from {from:?}, rule {} leads to {:?}, but {got}.",
                step.rule, step.cell
            ),
            None => {
                format!("Move {index} differs: rule C5 stops the robot at {from:?}, but {got}.")
            }
        }
    }
}

fn unsigned((row, column): (isize, isize)) -> (usize, usize) {
    (row as usize, column as usize)
}
