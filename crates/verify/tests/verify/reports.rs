//! What a user is told about details and batches.

use gridjudge_verify::engine::{Describe, Explain};
use gridjudge_verify::*;

#[track_caller]
pub(crate) fn assert_says<P: Problem>(failure: &Counterexample<P>, phrases: &[&str]) {
    let report = failure.to_string();
    for phrase in phrases {
        assert!(report.contains(phrase), "{phrase:?} is not in:\n{report}");
    }
}

#[test]
fn a_large_matrix_is_reported_by_shape_and_position() {
    fn skips_at_the_end(case: &DiagonalCase) -> Vec<i32> {
        let mut values = Diagonal.expected(case);
        if (case.matrix().len(), case.matrix()[0].len()) == (64, 64) {
            values.swap(4094, 4095);
        }
        values
    }
    let failure = Verifier::new(Diagonal).seed(3).check(skips_at_the_end).unwrap_err();
    assert_says(
        &failure,
        &[
            "64×64: 1, 2, 3, …",
            "Position 4094 differs: expected 4095 from (63, 62), got 4096 from (63, 63).",
            "seed 3",
            "source: sweep",
            "Vec::from_iter(1..=4096).chunks(64)",
            "check_case(&case, skips_at_the_end)",
        ],
    );
    assert!(failure.to_string().len() < 1000);
    assert!(Verifier::new(Diagonal).check_case(failure.case(), skips_at_the_end).is_err());
}

#[test]
fn a_sudoku_report_has_a_grid_the_conflict_and_the_mistake() {
    let solve = |case: &SudokuCase| Sudoku.predict("no-box-check", case).unwrap();
    let failure = Verifier::new(Sudoku).check(solve).unwrap_err();
    assert_eq!(failure.mistake(), Some("no-box-check"));
    assert_says(
        &failure,
        &["------+-------+------", "1 repeats in box 0", "Known mistake: no-box-check"],
    );
}

#[test]
fn a_bug_that_three_digits_show_is_shrunk_to_three() {
    // A parity finds two equal digits in a row, but not three.
    let solve = |case: &SudokuCase| {
        let count = |row: &[char], digit| row.iter().filter(|&&cell| cell == digit).count();
        let has_odd_repeat =
            |row: &Vec<_>| ('1'..='9').any(|digit| matches!(count(row, digit), 3 | 5 | 7 | 9));
        Sudoku.expected(case) || case.board().iter().any(has_odd_repeat)
    };
    let failure = Verifier::new(Sudoku).check(solve).unwrap_err();
    assert_eq!(failure.case().to_string().matches(char::is_numeric).count(), 3, "{failure}");
}

#[test]
fn a_path_that_leaves_out_backing_up_is_caught() {
    let solve = |case: &CleanerCase| {
        let mut seen = Vec::new();
        for cell in CleanerPath.expected(case) {
            seen.extend((!seen.contains(&cell)).then_some(cell));
        }
        seen
    };
    let failure = Verifier::new(CleanerPath).check(solve).unwrap_err();
    assert_eq!(failure.expected().len(), 3);
    assert_says(&failure, &["Move 2 differs", "rule C4", "Verifier::new(CleanerPath)"]);
}

#[test]
fn a_run_is_checked_from_starts_that_are_not_the_best() {
    let best =
        |case: &WarpRunCase| WarpRobot::STOP.expected(&WarpRobotCase::new(case.board()).unwrap());
    let failure = Verifier::new(WarpRun::STOP).check(best).unwrap_err();
    assert_eq!((WarpRun::cells(failure.case()), failure.minimality()), (16, crate::PROVEN));
    assert_says(&failure, &["By the rules: W", "Verifier::new(WarpRun::STOP)"]);

    let solve = |case: &WarpRunCase| WarpRun::AGAIN.predict("counts-ledge", case).unwrap();
    assert_eq!(
        Verifier::new(WarpRun::AGAIN).check(solve).unwrap_err().mistake(),
        Some("counts-ledge")
    );
    let verifier = Verifier::new(WarpRun::AGAIN).cases(7000);
    verifier.check(|case| WarpRun::AGAIN.predict("", case).unwrap()).unwrap();
}

#[test]
fn the_other_reading_is_named_when_it_gives_the_answer() {
    let (verifier, case) =
        (Verifier::new(WarpRobot::STOP), "[[0,6,7,5,7,0,0,5,6,5]]".parse().unwrap());
    let failure = verifier.check(|case| WarpRobot::AGAIN.expected(case)).unwrap_err();
    assert_says(&failure, &["other reading of rule W7", "use `WarpRobot::AGAIN`"]);
    assert!(!verifier.check_case(&case, |_| 99).unwrap_err().to_string().contains("reading"));

    let failure = Verifier::new(WarpRun::AGAIN).check(|case| WarpRun::STOP.expected(case));
    assert_says(&failure.unwrap_err(), &["use `WarpRun::STOP`"]);
}

#[test]
fn a_missing_conflict_is_named() {
    let solve = |case: &SudokuCase| SudokuConflicts.expected(case).into_iter().take(2).collect();
    let failure = Verifier::new(SudokuConflicts).check(solve).unwrap_err();
    assert_eq!(failure.expected().len(), 3);
    assert_says(&failure, &["The answer lacks", "repeats in"]);
}

#[test]
fn a_wrong_batch_is_shrunk_to_the_fewest_cases() {
    let right =
        |cases: &[SudokuCase]| Vec::from_iter(cases.iter().map(|case| Sudoku.expected(case)));
    let verifier = Verifier::new(Sudoku);
    assert_eq!(verifier.cases(100).check_batch(right).unwrap().total(), 100);

    let failure = verifier.check_batch(|cases| {
        let mut verdicts = right(cases);
        (63..verdicts.len()).take(1).for_each(|line| verdicts[line] = verdicts[line - 1]);
        verdicts
    });
    let failure = failure.unwrap_err();
    let digits =
        failure.cases().iter().map(|case| case.to_string().matches(char::is_numeric).count());
    assert_eq!((failure.cases().len(), digits.sum::<usize>()), (64, 2));
    assert_says(
        &failure,
        &["batch of 64", "Input 64 of 64, which fails", "assert_eq!(solve(&cases)"],
    );

    let failure = verifier.check_batch(|cases| right(&cases[..cases.len().min(8)])).unwrap_err();
    assert_says(&failure, &["batch of 9", "It gave 8 answers for 9 cases"]);
    let failure = verifier.check_batch(|cases| vec![true; cases.len()]).unwrap_err();
    assert_eq!((failure.cases().len(), failure.minimality()), (1, crate::PROVEN));
}

#[test]
#[cfg(feature = "timing")]
fn timing_verifies_first_and_then_gives_a_ratio_for_each_size() {
    let verifier = Verifier::new(Diagonal).cases(50).max_cells(64);
    assert!(verifier.time(|case| case.matrix().concat()).is_err());
    let timings = verifier.time(|case| Diagonal.expected(case)).unwrap();
    let inputs = Vec::from_iter(timings.ratios().map(|(input, ..)| input));
    assert_eq!(inputs, ["square 3²", "square 3²", "square 8²", "square 8²"]);
}
