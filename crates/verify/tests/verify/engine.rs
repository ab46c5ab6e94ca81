//! Cases, shrinking, known mistakes and diagnosis, for every problem.

use gridjudge_verify::engine::{Describe, Explain, Reply, Shrink, cases, diagnose};
use gridjudge_verify::*;

/// Runs a generic function on every problem and reading.
macro_rules! for_all_problems {
    ($test:ident) => {
        $test(Cleaner);
        $test(WarpRobot::STOP);
        $test(WarpRobot::AGAIN);
        $test(Diagonal);
        $test(Sudoku);
    };
}

fn small_cases<P: Problem>(count: usize) -> impl Iterator<Item = P::Case> {
    let cases = cases::<P>(1, Scope::Judge).take(count).map(|(_, case)| case);
    cases.filter(|case| P::cells(case) <= 100)
}

fn reply<P: Problem>(problem: P, mistake: &str, case: &P::Case) -> Reply<P::Answer> {
    problem.predict(mistake, case).map_or(Reply::Failed("hung".to_owned()), Reply::Answer)
}

#[test]
fn the_reference_gives_the_published_answers() {
    fn test<P: Problem>(problem: P) {
        assert!(P::published().len() >= 2);
        P::published()
            .iter()
            .for_each(|(case, answer)| assert_eq!(problem.expected(case), *answer));
    }
    for_all_problems!(test);
}

#[test]
fn cases_are_repeatable_and_reach_every_source_early() {
    fn test<P: Problem>(_: P) {
        let draw = |seed| cases::<P>(seed, Scope::Judge).take(20).collect::<Vec<_>>();
        assert_eq!(draw(5), draw(5));
        assert_ne!(draw(5), draw(6));
        assert!(Source::ALL.iter().all(|source| draw(5).iter().any(|(from, _)| from == source)));
        for (_, case) in cases::<P>(5, Scope::Beyond).take(500) {
            assert_eq!(P::parse(&case.to_string()), Some(case));
        }
    }
    for_all_problems!(test);
}

#[test]
fn any_bytes_give_a_case_inside_the_judges_limits() {
    fn test<P: Problem>(problem: P) {
        for seed in 0..600_usize {
            let data: Vec<u8> =
                (0..seed % 90).map(|at| (seed * seed * (at + 3) / 7) as u8).collect();
            Verifier::new(problem).fuzz(&data, |case| {
                assert_eq!(P::broken_limit(case), None);
                problem.quick_answer(case)
            });
        }
    }
    for_all_problems!(test);
}

#[test]
fn a_model_with_no_mistake_follows_the_crates_trace() {
    fn test<P: Problem>(problem: P) {
        for case in small_cases::<P>(600) {
            assert_eq!(problem.predict("", &case), Some(problem.expected(&case)), "{case}");
            let [right, model] = problem.contrast("", &case);
            assert_eq!(right, model, "{case}");
        }
    }
    for_all_problems!(test);
}

#[test]
fn every_mistake_is_caught_shrunk_and_named_as_itself() {
    fn test<P: Problem>(problem: P) {
        for mistake in P::MISTAKES {
            let verifier = Verifier::new(problem).max_cells(100);
            let failure =
                verifier.check(|case| problem.predict(mistake.id, case).unwrap()).unwrap_err();
            let case = failure.case();
            assert!(P::broken_limit(case).is_none() && P::weight(case)[0] <= 36, "{failure}");

            let ask = |cases: &[P::Case]| {
                cases.iter().map(|case| reply(problem, mistake.id, case)).collect()
            };
            let named = diagnose(problem, (case, &reply(problem, mistake.id, case)), 16, ask);
            assert_eq!(named, Some(mistake));
            let [right, mistaken] = problem.contrast(mistake.id, case);
            assert!(right != mistaken, "{}", mistake.id);
        }
    }
    for_all_problems!(test);
}

#[test]
fn bugs_that_are_in_no_list_get_no_name() {
    // It misses the boxes of one band only, so it looks like `no-box-check` at first.
    let solve = |case: &SudokuCase| {
        let is_top_blank = case.board()[..3].iter().flatten().all(|&cell| cell == '.');
        Sudoku.predict(if is_top_blank { "no-box-check" } else { "" }, case).unwrap()
    };
    let failure = Verifier::new(Sudoku).check(solve).unwrap_err();
    let ask = |cases: &[SudokuCase]| cases.iter().map(|case| Reply::Answer(solve(case))).collect();
    assert_eq!(diagnose(Sudoku, (failure.case(), &Reply::Answer(true)), 16, ask), None);

    // One that always crashes fits "fails somehow" wherever that is predicted, but nowhere else.
    let (case, crash) = (DiagonalCase::numbered(2, 2), Reply::Failed("crashed".to_owned()));
    assert_eq!(
        diagnose(Diagonal, (&case, &crash), 16, |cases| vec![crash.clone(); cases.len()]),
        None
    );
    assert_eq!(diagnose(Diagonal, (&case, &crash), 16, |_| Vec::new()), None);
}

#[test]
fn shrinking_says_how_small_its_result_is() {
    let failure = Verifier::new(Cleaner).check(|case| Cleaner.expected(case).min(3)).unwrap_err();
    assert_eq!((Cleaner::cells(failure.case()), failure.minimality()), (16, crate::PROVEN));
    assert_eq!((failure.expected(), failure.actual()), (&4, Some(&3)));

    let failure = Verifier::new(Cleaner).check(|case| Cleaner.expected(case).min(60)).unwrap_err();
    assert_eq!((failure.expected(), failure.minimality()), (&61, Minimality::Local));

    let failure = Verifier::new(Sudoku).check(|_| true).unwrap_err();
    assert_eq!((Sudoku::weight(failure.case())[0], failure.minimality()), (2, crate::PROVEN));
}

#[test]
fn a_panic_is_a_finding() {
    let solve = |case: &DiagonalCase| {
        assert!(!case.matrix().concat().contains(&0), "a zero");
        Diagonal.expected(case)
    };
    let failure = Verifier::new(Diagonal).check(solve).unwrap_err();
    assert_eq!((failure.case().to_string().as_str(), failure.actual()), ("[[0]]", None));
    assert!(failure.to_string().contains("It panicked: a zero (at "), "{failure}");
}

#[test]
#[should_panic(expected = "expected true, got false")]
fn fuzzing_panics_with_the_counterexample() {
    Verifier::new(Sudoku).fuzz(&[], |_| false);
}

#[test]
fn a_pass_says_what_was_covered() {
    let coverage = Verifier::new(Sudoku).cases(20).check(|case| Sudoku.expected(case)).unwrap();
    let summary = "20 cases of up to 81 cells: 2 published, 5 trap, 2 exhaustive, 5 random, 1 largest, 5 sweep";
    assert_eq!(coverage.to_string(), summary);
}
