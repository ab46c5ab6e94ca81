//! `Cases`, `Shrinker` and the shrinkers of sequences, used without `Compare`.

use std::collections::HashSet;

use gridjudge_engine::{Cases, Choices, Drawn, Probe, Shrinker, Stage};
use gridjudge_engine::{failing_suffix, shrink_sequence, simplify_sequence};

/// Draws every kind of choice, with awkward ranges, and checks each value against its range.
fn everything(from: &mut Choices) -> String {
    let mut parts = Vec::new();
    for _ in 0..from.size("parts", 0..=6) {
        let length = from.size("length", 0..=40);
        parts.push(match from.index(9) {
            0 => format!("{:?}", from.list(length, |from| from.integer(i128::MIN..=i128::MAX))),
            1 => {
                let (a, b) = (from.int(i64::MIN..=i64::MAX), from.int(i64::MIN..=i64::MAX));
                let range = a.min(b)..=a.max(b);
                format!(
                    "{:?}",
                    from.list(length, |from| assert!(range.contains(&from.int(range.clone()))))
                )
            }
            2 => {
                let (a, b) = (from.any_float(), from.float(-0.0..=f64::INFINITY));
                let range = a.min(b)..=a.max(b);
                let floats = from.list(length, |from| from.float(range.clone()));
                assert!(
                    floats.iter().all(|float| range.contains(float)),
                    "{floats:?} in {range:?}"
                );
                format!("{floats:?}")
            }
            3 => from.any_text(length),
            4 => {
                let alphabet = from.pick(&["()", "x[]", "0123456789", "0123456789-.(){}"]);
                let text = from.text(length, alphabet);
                assert!(
                    text.len() == length && text.chars().all(|letter| alphabet.contains(letter))
                );
                text
            }
            5 => format!("{:?}", from.permutation(length)),
            6 => format!("{:?}", from.list(length % 4, |from| from.list(length / 4, |_| ()))),
            7 => from.size("huge", usize::MAX - 9..=usize::MAX).to_string(),
            _ => from.recursive(2, |from| from.bool().to_string(), everything_small),
        });
    }
    parts.join(" ")
}

fn everything_small(from: &mut Choices) -> String {
    if from.index(8) == 7 { from.reject() } else { format!("{:?}", from.bytes(2)) }
}

fn grid(from: &mut Choices) -> Vec<Vec<bool>> {
    let (rows, columns) = (from.size("rows", 1..=70), from.size("columns", 1..=70));
    from.list(rows, |from| from.list(columns, Choices::bool))
}

#[test]
fn every_stage_is_legal_repeatable_and_replayable() {
    for stage in Stage::ALL {
        let cases = || Cases::new(&everything, stage, 7).take(400);
        assert_eq!(cases().count(), 400);
        for (drawn, again) in cases().zip(cases()) {
            assert_eq!(drawn.case, again.case);
            assert_eq!(
                Drawn::from_values(&everything, drawn.record.values()).unwrap().case,
                drawn.case
            );
        }
    }
}

#[test]
fn any_bytes_are_legal() {
    let bytes = |from: &mut Choices| from.bytes(100);
    let cases = Cases::new(&bytes, Stage::Small, 0).take(500);
    let texts: HashSet<_> =
        cases.filter_map(|it| Drawn::from_bytes(&everything, &it.case)).map(|it| it.case).collect();
    assert!(texts.len() > 100);
}

#[test]
fn shrinking_keeps_its_promises_under_an_arbitrary_test() {
    for drawn in Cases::new(&everything, Stage::Small, 3).take(40) {
        let (mut last, length) = (drawn.case.clone(), drawn.record.len());
        let shrunk = Shrinker::new().max_tests(300).shrink(&everything, drawn, |case| {
            let fails = case.len() > 20 && case.bytes().map(usize::from).sum::<usize>() % 5 == 0;
            if fails {
                last.clone_from(case);
            }
            fails
        });
        assert_eq!(shrunk.drawn.case, last);
        assert!(shrunk.tests <= 300 && shrunk.drawn.record.len() <= length);
    }
}

#[test]
fn the_smallest_stage_gives_each_case_once() {
    let draw = |from: &mut Choices| {
        let length = from.size("length", 0..=3);
        from.list(length, |from| from.int(-1..=2))
    };
    let mut cases = Cases::new(&draw, Stage::Smallest, 0);
    let all: Vec<_> = cases.by_ref().map(|drawn| drawn.case).collect();
    assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (1 + 4 + 16 + 64, 85));
    assert!(cases.is_exhausted() && all[0].is_empty());
}

#[test]
fn sweeps_reach_single_sizes_squares_and_pairs() {
    let shapes = |stage, count| -> HashSet<_> {
        Cases::new(&grid, stage, 0)
            .take(count)
            .map(|it| (it.case.len(), it.case[0].len()))
            .collect()
    };
    let (swept, edges) = (shapes(Stage::Sizes, 2000), shapes(Stage::EdgeSizes, 400));
    assert!(
        (1..=70)
            .all(|size| swept.iter().any(|it| it.0 == size) && swept.iter().any(|it| it.1 == size))
    );
    assert!((1..=12).all(|rows| (1..=12).all(|columns| swept.contains(&(rows, columns)))));
    assert!([(65, 65), (70, 70), (16, 8), (8, 17)].iter().all(|shape| edges.contains(shape)));
}

#[test]
fn recursion_without_end_is_left_out() {
    fn depth(from: &mut Choices) -> usize {
        if from.bool() { 0 } else { 1 + depth(from) }
    }
    let first: Vec<_> = Cases::new(&depth, Stage::Smallest, 0).take(3).map(|it| it.case).collect();
    assert_eq!(first, [0, 1, 2]);
}

#[test]
fn few_tests_get_to_the_smallest_size_and_a_stop_is_obeyed() {
    let has_pair = |rows: &Vec<Vec<bool>>| {
        rows.windows(2).any(|two| two[0].iter().zip(&two[1]).any(|(a, b)| *a && !b))
    };
    let large = Cases::new(&grid, Stage::Large, 0)
        .find(|it| it.record.len() > 2000 && has_pair(&it.case))
        .unwrap();
    assert_eq!(
        Shrinker::new().max_tests(60).shrink(&grid, large.clone(), has_pair).drawn.case,
        [[true], [false]]
    );
    let stopped = Shrinker::new().shrink(&grid, large.clone(), |_| Probe::Stop);
    assert_eq!((stopped.drawn.case, stopped.tests, stopped.is_finished), (large.case, 1, false));
}

#[test]
fn sequences() {
    let fails =
        |calls: &[u32]| Ok::<_, ()>(calls.iter().filter(|&&call| call % 10 == 7).count() > 1);
    let history: Vec<u32> = (0..100).collect();
    assert_eq!(failing_suffix(&history, fails), Ok(Some(&history[84..])));
    assert_eq!(failing_suffix(&history[..9], fails), Ok(None));

    let mut calls = history.clone();
    let to_last_digit = |call: &mut u32, fails: &mut dyn FnMut(&u32) -> Result<bool, ()>| {
        *call = if fails(&(*call % 10))? { *call % 10 } else { *call };
        Ok(())
    };
    assert_eq!(simplify_sequence(&mut calls, fails, to_last_digit), Ok(()));
    assert_eq!(calls, [7, 7]);

    let (mut calls, mut replies) = (history, [Ok(true), Err("late")].into_iter());
    assert_eq!(shrink_sequence(&mut calls, |_| replies.next().unwrap()), Err("late"));
    assert_eq!(calls.len(), 36);
}
