//! A default run reaches the sizes and the orders at which optimised code goes wrong.

use std::collections::BTreeSet;

use gridjudge_verify::engine::{Answers, Describe, Explain, Generate, Rule, suite};
use gridjudge_verify::*;

fn shapes<P: Problem>(scope: Scope) -> Vec<(usize, usize)> {
    suite::<P>(0, scope).map(|(_, case)| P::shape(&case)).collect()
}

#[test]
fn every_legal_side_is_a_height_and_a_width() {
    fn assert_has<P: Problem>(wanted: impl Iterator<Item = (usize, usize)>) {
        let shapes = BTreeSet::from_iter(shapes::<P>(Scope::Judge));
        for (rows, columns) in wanted {
            assert!(shapes.contains(&(rows, columns)), "{} lacks {rows}x{columns}", P::NAME);
            assert!(shapes.contains(&(columns, rows)), "{} lacks {columns}x{rows}", P::NAME);
        }
    }
    assert_has::<Cleaner>((3..=50).flat_map(|rows| (3..=50).map(move |columns| (rows, columns))));
    assert_has::<WarpRobot>((4..=100).map(|side| (side, side)));
    assert_has::<Diagonal>((1..=100).map(|side| (side, side)));
    assert_has::<Diagonal>((1..=128).map(|side| (side, 10_000 / side)));
    assert_has::<Diagonal>([(16, 32), (64, 128), (1, 4096), (2, 4097), (1, 10_000)].into_iter());
}

#[test]
#[ignore = "slow"]
fn beyond_the_limits_sizes_and_answers_pass_16_bits() {
    fn test<P: Problem>(problem: P, size: fn(P::Answer) -> usize) {
        let (mut sides, mut answers) = ([BTreeSet::new(), BTreeSet::new()], BTreeSet::new());
        for (_, case) in suite::<P>(0, Scope::Beyond).filter(|(source, _)| *source == Source::Sweep)
        {
            let (rows, columns) = P::shape(&case);
            sides[0].insert(rows);
            sides[1].insert(columns);
            answers.insert(size(problem.quick_answer(&case)));
        }
        for size in (1..=16).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]) {
            assert!(sides.iter().all(|sides| sides.contains(&size)), "{}: side {size}", P::NAME);
            assert!(answers.contains(&size), "{}: answer {size}", P::NAME);
        }
    }
    test(Cleaner, |count| count);
    test(WarpRobot::STOP, |score| score);
    test(Diagonal, |values| values.len());
}

#[test]
fn the_order_of_cases_shows_kept_state() {
    for shapes in [shapes::<Cleaner>(Scope::Judge), shapes::<Diagonal>(Scope::Judge)] {
        let has = |is_wanted: fn(usize, usize, bool) -> bool| {
            let area = |(rows, columns): (usize, usize)| rows * columns;
            shapes
                .windows(2)
                .any(|pair| is_wanted(area(pair[0]), area(pair[1]), pair[0] == pair[1]))
        };
        assert!(has(|first, second, _| first >= 2500 && second < 20));
        assert!(has(|first, second, is_same_shape| first == second
            && first > 1000
            && !is_same_shape));
    }
}

#[test]
#[ignore = "slow"]
fn a_mark_stamped_with_a_byte_is_caught() {
    let (mut stamps, mut call) = (vec![None; 10_000], 0_u8);
    let solve = |case: &WarpRobotCase| {
        call = call.wrapping_add(1);
        // Only the last cell of the largest board is stamped, and so only by few calls.
        let cells = WarpRobot::cells(case);
        let is_stale = stamps[cells - 1].replace(call) == Some(call) && cells == 10_000;
        WarpRobot::STOP.quick_answer(case) + usize::from(is_stale)
    };
    assert!(Verifier::new(WarpRobot::STOP).check(solve).is_err());
}

#[test]
#[ignore = "slow"]
fn a_track_stamp_that_wraps_is_caught() {
    /// For boards of floor and blocks, on which a track is a straight stretch.
    fn best(board: &[Vec<i8>], period: usize) -> usize {
        let (rows, columns) = (board.len(), board[0].len());
        let is_floor = |&(row, column): &(usize, usize)| {
            row < rows && column < columns && board[row][column] == 0
        };
        let (mut stamps, mut track, mut best) = (vec![vec![None; columns]; rows], 0, 0);
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            for (down, across) in [(1, 0), (0, 1)] {
                let behind = (row.wrapping_sub(down), column.wrapping_sub(across));
                if is_floor(&(row, column)) && !is_floor(&behind) {
                    track = (track + 1) % period;
                    let cells = (0..).map(|step| (row + step * down, column + step * across));
                    let cleaned = cells
                        .take_while(is_floor)
                        .filter(|&(row, column)| stamps[row][column].replace(track) != Some(track));
                    best = best.max(cleaned.count());
                }
            }
        }
        best
    }
    let is_plain =
        |case: &WarpRobotCase| case.board().concat().iter().all(|cell| matches!(cell, 0 | 5));
    let boards = |scope| {
        Vec::from_iter(WarpRobot::variations(&mut internal::Dice(0), scope).filter(is_plain))
    };
    let (inside, beyond) = (boards(Scope::Judge), boards(Scope::Beyond));
    for period in [127, 128, 255, 256, 4095, 4096, 65_535, 65_536] {
        let boards = if period < 10_000 { &inside } else { &beyond };
        let is_wrong =
            |case: &&WarpRobotCase| best(case.board(), period) < best(case.board(), 1 << 30);
        let case = boards.iter().rev().find(is_wrong).expect("a board that shows the period");
        assert_eq!(best(case.board(), 1 << 30), WarpRobot::STOP.quick_answer(case));
    }
}

#[test]
#[ignore = "slow"]
fn a_warp_board_needs_its_last_start_and_its_twentieth_warp() {
    let (mut sides, mut max_warps) = (BTreeSet::new(), 0);
    for case in Verifier::new(WarpRobot::STOP).iter() {
        let cells = case.board().concat();
        if cells.iter().position(|&cell| cell == 0) == Some(cells.len() - 1) {
            sides.insert(case.board().len());
        }
        if cells.len() <= 144 {
            let walk = WarpRobot::STOP.walk(&case);
            let needed = walk.steps.iter().filter(|step| step.count < walk.count());
            max_warps = max_warps.max(needed.filter(|step| step.rule == Rule::W4).count());
        }
    }
    assert!(sides.into_iter().eq(4..=100));
    assert!(max_warps >= 20, "{max_warps}");
}

#[test]
fn coverage_names_the_sides_that_were_run() {
    let check = |verifier: Verifier<_>| {
        verifier.check(|case| Cleaner.quick_answer(case)).unwrap().to_string()
    };
    let all = check(Verifier::new(Cleaner));
    assert!(all.ends_with("; 2304 shapes, with heights 3-50; widths 3-50"), "{all}");
    let few = check(Verifier::new(Cleaner).cases(40).max_cells(30));
    assert!(
        few.contains("heights 3-") && !few.contains("50") && few.ends_with("were skipped"),
        "{few}"
    );
}

#[test]
#[ignore = "slow"]
fn a_large_failure_is_shrunk_to_its_size_within_the_allowance() {
    let solve = |case: &DiagonalCase| {
        let mut values = Diagonal.expected(case);
        values.truncate(65_536);
        values
    };
    let failure = Verifier::new(Diagonal).scope(Scope::Beyond).check(solve).unwrap_err();
    assert!((65_537..66_100).contains(&failure.expected().len()), "{}", failure.expected().len());

    let solve = |case: &CleanerCase| Cleaner.quick_answer(case) % 65_536;
    let failure = Verifier::new(Cleaner).scope(Scope::Beyond).check(solve).unwrap_err();
    assert_eq!(failure.minimality(), Minimality::Unfinished);
}
