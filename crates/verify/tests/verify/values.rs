//! Cases as values, and in other people's harnesses.

use arbitrary::{Arbitrary, Unstructured};
use gridjudge_verify::engine::Describe;
use gridjudge_verify::*;

#[test]
fn every_case_reads_back_from_its_text() {
    fn test<P: Problem>(problem: P) {
        for case in Verifier::new(problem).scope(Scope::Beyond).cases(300).iter() {
            assert_eq!(case.to_string().parse(), Ok(case.clone()));
            assert_eq!(format!("\u{feff}{case}\n").replace('\n', " \r\n").parse(), Ok(case));
        }
    }
    test(Cleaner);
    test(WarpRobot::STOP);
    test(WarpRun::STOP);
    test(Diagonal);
    test(Sudoku);
}

#[test]
fn nested_lists_may_be_spaced_and_quoted_as_people_do() {
    assert_eq!(" [\n  [1, -2],\n  [3 ,4]\n]\n".parse(), DiagonalCase::new(&[[1, -2], [3, 4]]));
    let blank = format!("[{}]", vec![format!("[{}]", ["'.'"; 9].join(", ")); 9].join(", "));
    assert_eq!(blank.parse(), SudokuCase::new(&[['.'; 9]; 9]));
}

#[test]
fn a_bad_case_is_refused_with_its_cause() {
    fn cause<Case: std::fmt::Debug>(case: Result<Case, CaseError>) -> String {
        case.unwrap_err().to_string()
    }
    for (cause, words) in [
        (cause("[[1,2],[3]]".parse::<DiagonalCase>()), "row 1 has length 1"),
        (cause("[[1,2],[3,x]]".parse::<DiagonalCase>()), "row 1, column 1: \"x\""),
        (cause("[[1,2][3,4]]".parse::<DiagonalCase>()), "before row 1"),
        (cause("[1,2]".parse::<DiagonalCase>()), "nested lists"),
        (cause("[[]]".parse::<DiagonalCase>()), "row 0, column 0"),
        (cause(DiagonalCase::new(&[[0; 0]])), "empty"),
        (cause(CleanerCase::new(&[[1]], (0, 0), 0)), "wall"),
        (cause(CleanerCase::new(&[[0]], (0, 0), 4)), "heading"),
        (cause(WarpRobotCase::new(&[[0, 6]])), "warp"),
        (cause("2\n1\n0\n1\n0".parse::<WarpRobotCase>()), "one board, not 2"),
        (cause(WarpRunCase::new(&[[0, 5]], (0, 1), 0)), "not on floor"),
        (cause("[[0,0]]".parse::<WarpRunCase>()), "the last line"),
        (cause(SudokuCase::new(&[['.'; 9]; 8])), "8"),
    ] {
        assert!(cause.contains(words), "{cause:?} lacks {words:?}");
    }
}

#[test]
fn arbitrary_cases_are_legal() {
    let data: Vec<_> = (0..200_u32).map(|at| (at * at / 7) as u8).collect();
    let (room, run) =
        <(CleanerCase, WarpRunCase)>::arbitrary(&mut Unstructured::new(&data)).unwrap();
    assert_eq!((Cleaner::broken_limit(&room), WarpRun::broken_limit(&run)), (None, None));
    let board = SudokuCase::arbitrary_take_rest(Unstructured::new(&data));
    assert_eq!(board, Ok(Verifier::new(Sudoku).decode(&data)));
}

#[test]
#[cfg(feature = "proptest")]
fn proptest_shrinks_to_a_legal_case() {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&any::<CleanerCase>(), |case| {
        assert_eq!(Cleaner::broken_limit(&case), None);
        prop_assert!(Cleaner.expected(&case) < 2);
        Ok(())
    });
    let Err(TestError::Fail(_, case)) = result else { panic!("{result:?}") };
    assert_eq!((Cleaner::cells(&case), Cleaner.expected(&case)), (12, 2));
}
