//! What a user is told about an algorithm that keeps state between calls.

use std::collections::HashMap;

use gridjudge_verify::engine::Describe;
use gridjudge_verify::*;

use crate::reports::assert_says;

/// It remembers the order of cells for the last area, or for every area, and forgets the shape.
fn cached_by_area(keeps_all: bool) -> impl FnMut(&DiagonalCase) -> Vec<i32> {
    let mut orders = HashMap::new();
    move |case| {
        let values = case.matrix().concat();
        orders.retain(|&area, _| keeps_all || area == values.len());
        let order = orders.entry(values.len()).or_insert_with(|| {
            let indices = Vec::from_iter(0..values.len() as i32);
            Diagonal.expected(
                &DiagonalCase::new(&Vec::from_iter(indices.chunks(case.matrix()[0].len())))
                    .unwrap(),
            )
        });
        order.iter().map(|&index| values[index as usize]).collect()
    }
}

/// The reported calls fail on a new algorithm, and the last of them passes alone.
#[track_caller]
fn assert_needs_sequence<P: Problem, Solve: FnMut(&P::Case) -> P::Answer>(
    problem: P,
    failure: &Counterexample<P>,
    make: impl Fn() -> Solve,
) {
    let (verifier, mut solve) = (Verifier::new(problem), make());
    assert!(failure.cases().iter().any(|case| verifier.check_case(case, &mut solve).is_err()));
    verifier.check_case(failure.case(), make()).unwrap();
    assert_says(failure, &["keeps state between calls"]);
}

#[test]
#[cfg(unix)]
fn state_from_the_last_call_gives_the_shortest_sequence() {
    let failure = Verifier::new(Diagonal).check(cached_by_area(false)).unwrap_err();
    assert_needs_sequence(Diagonal, &failure, || cached_by_area(false));
    assert_eq!(failure.cases().len(), 2, "{failure}");
    assert!(failure.cases().iter().all(|case| Diagonal::cells(case) <= 12), "{failure}");
}

#[test]
fn state_that_never_clears_gives_two_calls() {
    let make = || {
        let mut most = 0;
        move |case: &CleanerCase| {
            most = most.max(Cleaner.expected(case));
            most
        }
    };
    let failure = Verifier::new(Cleaner).check(make()).unwrap_err();
    assert_needs_sequence(Cleaner, &failure, make);
    assert_eq!(failure.cases().len(), if cfg!(unix) { 2 } else { 3 });

    let failure = Verifier::new(Cleaner).check_fresh(make).unwrap_err();
    assert_needs_sequence(Cleaner, &failure, make);
    assert_eq!(Vec::from_iter(failure.cases().iter().map(|case| Cleaner.expected(case))), [2, 1]);
}

#[test]
fn a_cache_that_only_grows_gives_two_calls() {
    let failure = Verifier::new(Diagonal).check(cached_by_area(true)).unwrap_err();
    assert!(!cfg!(unix) || failure.cases().len() == 2, "{failure}");
    assert_says(&failure, &["keeps state"]);
    let failure = Verifier::new(Diagonal).check_fresh(|| cached_by_area(true)).unwrap_err();
    assert_needs_sequence(Diagonal, &failure, || cached_by_area(true));
    assert_eq!(failure.cases().len(), 2);
}

#[test]
#[ignore = "slow"]
fn a_counter_that_wraps_needs_all_its_calls() {
    let make = || {
        let mut calls = 0_u8;
        move |case: &SudokuCase| {
            calls = calls.wrapping_add(1);
            Sudoku.expected(case) != (calls == 0)
        }
    };
    for failure in [Verifier::new(Sudoku).check(make()), Verifier::new(Sudoku).check_fresh(make)] {
        assert_needs_sequence(Sudoku, failure.as_ref().unwrap_err(), make);
        assert_eq!(failure.unwrap_err().cases().len(), 256);
    }
}

#[test]
#[cfg(unix)]
fn a_stale_cache_in_a_static_is_not_blamed_on_one_input() {
    use std::sync::{LazyLock, Mutex};

    static CACHE: LazyLock<Mutex<HashMap<Vec<Vec<u8>>, usize>>> = LazyLock::new(Mutex::default);
    fn solve(case: &CleanerCase) -> usize {
        *CACHE.lock().unwrap().entry(case.room().to_vec()).or_insert_with(|| Cleaner.expected(case))
    }
    let failure = Verifier::new(Cleaner).check(solve).unwrap_err();
    let [first, second] = failure.cases() else { panic!("{failure}") };
    assert_eq!((first.room(), failure.minimality()), (second.room(), Minimality::Local));
    assert_eq!(failure.actual(), Some(&Cleaner.expected(first)));
    assert!(Cleaner::cells(first) <= 20, "{failure}");
}

#[test]
#[cfg(unix)]
fn a_cached_wrong_answer_is_shrunk_to_a_case_that_fails_alone() {
    // The cache makes every case with the same first value fail, once a wide one has.
    let make = || {
        let mut is_wrong = HashMap::new();
        move |case: &DiagonalCase| {
            let first = &case.matrix()[0];
            let is_wrong = is_wrong.entry(first[0]).or_insert(false);
            *is_wrong |= first.len() >= 3;
            if *is_wrong { Vec::new() } else { Diagonal.expected(case) }
        }
    };
    let failure = Verifier::new(Diagonal).check(make()).unwrap_err();
    assert_eq!(failure.cases(), ["[[1,2,3]]".parse().unwrap()]);
}

#[test]
#[cfg(unix)]
fn an_algorithm_that_needs_an_open_file_is_reported_but_not_proven() {
    use std::io::{Read, Write};

    let (mut reader, mut writer) = std::io::pipe().unwrap();
    let solve = |case: &CleanerCase| {
        let mut echo = [0];
        writer.write_all(&[Cleaner.expected(case).min(3) as u8]).unwrap();
        reader.read(&mut echo).map(|length| length * usize::from(echo[0])).unwrap()
    };
    let failure = Verifier::new(Cleaner).check(solve).unwrap_err();
    assert_eq!((failure.expected(), failure.minimality()), (&4, Minimality::Local));
    assert_says(&failure, &["could not be tried in a fresh state"]);
}
