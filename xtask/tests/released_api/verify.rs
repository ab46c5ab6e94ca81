use std::fmt::{Debug, Display};
use std::hash::Hash;

use gridjudge_verify::{
    Cleaner, CleanerCase, Counterexample, Coverage, Diagonal, DiagonalCase, Minimality, Problem,
    Scope, Source, Sudoku, SudokuCase, Verifier, WarpRobot, WarpRobotCase,
};

use crate::implements;

/// Generic, so that a lost bound of `Problem` would show.
fn passes<P: Problem>(problem: P, mut solve: impl FnMut(&P::Case) -> P::Answer) {
    fn shared<T: Clone + Debug + Send + Sync>() {}
    fn case<T: Display + Eq + Hash>() {}
    fn owned<T: Copy + 'static>() {}
    let _bounds =
        [shared::<P>, shared::<P::Case>, shared::<P::Answer>, case::<P::Case>, owned::<P>];

    let verifier =
        Verifier::new(problem).seed(1_u64).scope(Scope::Judge).cases(20_usize).max_cells(100_usize);
    verifier.fuzz(b"any bytes", &mut solve);
    let coverage: Coverage = verifier
        .check(|case| {
            let answer = solve(case);
            assert_eq!(answer, problem.expected(case));
            answer
        })
        .unwrap();
    let sources =
        [Source::Published, Source::Trap, Source::Exhaustive, Source::Random, Source::Largest];
    let names: [&'static str; 5] = sources.map(Source::name);
    assert_eq!(names, ["published", "trap", "exhaustive", "random", "largest"]);
    assert!(
        coverage.count(Source::Published) > 0_usize
            && coverage.total() > coverage.count(Source::Published)
    );
}

#[test]
fn right_algorithms_pass() {
    use gridjudge_reference::{cleaner, diagonal, sudoku, warp_robot};
    implements!(Cleaner, Diagonal, Sudoku, WarpRobot, Scope: Copy + Default + Eq + Hash);
    implements!(CleanerCase, DiagonalCase, SudokuCase, WarpRobotCase: Clone + Display + Eq + Hash);
    implements!(Source, Minimality: Copy + Eq + Hash);
    implements!(Coverage: Clone + Default + Display + Eq);
    implements!(Verifier<Cleaner>: Copy);

    passes(Cleaner, |case: &CleanerCase| {
        let (row, column): (usize, usize) = case.start();
        cleaner::run(case.room(), (row as isize, column as isize), case.heading()).cleaned
    });
    passes(Diagonal, |case: &DiagonalCase| diagonal::traverse::<i32>(case.matrix()));
    passes(Sudoku, |case: &SudokuCase| sudoku::is_valid(case.board()));
    for (problem, rewarp) in
        [(WarpRobot::STOP, warp_robot::Rewarp::Stop), (WarpRobot::AGAIN, warp_robot::Rewarp::Again)]
    {
        passes(problem, |case: &WarpRobotCase| warp_robot::best_score(case.board(), rewarp));
    }
    assert_eq!((WarpRobot::default(), Scope::default()), (WarpRobot::STOP, Scope::Judge));
}

#[test]
fn a_wrong_one_gives_a_counterexample() {
    implements!(Counterexample<Diagonal>: Clone + std::error::Error);
    implements!(Minimality: Display);
    let failure: Counterexample<Diagonal> = Verifier::new(Diagonal)
        .scope(Scope::Beyond)
        .check(|case| case.matrix().concat())
        .unwrap_err();
    let (case, expected): (&DiagonalCase, &Vec<i32>) = (failure.case(), failure.expected());
    assert_eq!(
        (failure.actual(), expected),
        (Some(&case.matrix().concat()), &Diagonal.expected(case))
    );
    assert!(
        [Minimality::Proven, Minimality::Local, Minimality::Unfinished]
            .contains(&failure.minimality())
    );
}
