//! A default run catches the shortcuts that depend on one value, one place or an earlier call.
//!
//! Each bug says whether it would give a wrong answer to a case, so one pass serves them all.

use std::collections::HashMap;
use std::hash::Hash;

use gridjudge_verify::engine::{Explain, Rule};
use gridjudge_verify::*;

type Bug<P> = Box<dyn FnMut(&<P as Problem>::Case, &<P as Problem>::Answer) -> bool>;

fn assert_caught<P: Problem>(problem: P, mut bugs: Vec<(&str, Bug<P>)>) {
    for case in Verifier::new(problem).iter() {
        let answer = problem.quick_answer(&case);
        bugs.retain_mut(|(_, is_wrong)| !is_wrong(&case, &answer));
        if bugs.is_empty() {
            return;
        }
    }
    panic!("not caught: {:?}", Vec::from_iter(bugs.iter().map(|(name, _)| name)));
}

fn when<P: Problem>(is_wrong: impl Fn(&P::Case) -> bool + 'static) -> Bug<P> {
    Box::new(move |case, _| is_wrong(case))
}

/// It remembers the last answer, under a key that leaves something out.
fn cache<P: Problem, Key: PartialEq + 'static>(
    min_cells: usize,
    key: impl Fn(&P::Case) -> Key + 'static,
) -> Bug<P> {
    let mut last: Option<(Key, P::Answer)> = None;
    Box::new(move |case, answer| {
        let Some(key) = (P::cells(case) >= min_cells).then(|| key(case)) else {
            last = None;
            return false;
        };
        let is_stale = last.as_ref().is_some_and(|(old, cached)| *old == key && cached != answer);
        last = Some((key, answer.clone()));
        is_stale
    })
}

/// It marks something with the number of the call, which wraps, and never clears the marks.
fn stamp<P: Problem, Mark: Eq + Hash + 'static>(
    period: usize,
    mark: impl Fn(&P::Case) -> Mark + 'static,
) -> Bug<P> {
    let (mut stamps, mut call) = (HashMap::new(), 0);
    Box::new(move |case, _| {
        call = (call + 1) % period;
        stamps.insert(mark(case), call) == Some(call)
    })
}

fn without<T: Clone>(grid: &[Vec<T>], at: impl Fn(usize) -> usize) -> Vec<T> {
    let mut cells = grid.concat();
    cells.remove(at(cells.len()));
    cells
}

fn sorted<T: Clone + Ord>(grid: &[Vec<T>]) -> Vec<T> {
    let mut cells = grid.concat();
    cells.sort_unstable();
    cells
}

#[test]
fn diagonal() {
    let values = |is_wrong: fn(&[i32]) -> bool| {
        when::<Diagonal>(move |case| is_wrong(&case.matrix().concat()))
    };
    fn narrowed(values: &[i32], min: i32, max: i32) -> bool {
        values.len() >= 1000
            && values.contains(&max)
            && values.iter().all(|v| (min..=max).contains(v))
    }
    fn only_odd_one(values: &[i32], at: usize) -> bool {
        (0..values.len()).all(|index| (values[index] == values[0]) != (index == at))
    }
    let constant_by = |checksum: fn(&[i32]) -> i32| {
        when::<Diagonal>(move |case| {
            let (rows, first) = (case.matrix(), &case.matrix()[0]);
            rows.len() >= 16
                && first.iter().all(|&value| value == first[0])
                && rows.iter().all(|row| checksum(row) == checksum(first))
                && rows.iter().any(|row| row != first)
        })
    };
    let nearly_symmetric = |case: &DiagonalCase| {
        let (matrix, side) = (case.matrix(), case.matrix().len());
        let differs = |&at: &usize| matrix[at / side][at % side] != matrix[at % side][at / side];
        side >= 16
            && side == matrix[0].len()
            && (0..side * side).find(differs) == Some(side * side - side - 1)
    };
    let bugs = vec![
        ("256 fits a byte", values(|values| narrowed(values, 0, 256))),
        ("32,768 fits an i16", values(|values| narrowed(values, -32_768, 32_768))),
        (
            "the last value is not looked at",
            values(|values| {
                let (last, rest) = values.split_last().unwrap();
                rest.len() > 5000
                    && *last == -129
                    && rest.iter().all(|&value| i8::try_from(value).is_ok())
            }),
        ),
        (
            "constant but for the last",
            values(|values| values.len() > 4000 && only_odd_one(values, values.len() - 1)),
        ),
        (
            "constant but for the 65th",
            values(|values| values.len() > 200 && only_odd_one(values, 64)),
        ),
        (
            "65,535 stands for -1",
            values(|values| narrowed(values, -1, 65_535) && values.contains(&-1)),
        ),
        ("constant by its rows' sums", constant_by(|row| row.iter().sum())),
        (
            "constant by its rows' exclusive ors",
            constant_by(|row| row.iter().fold(0, |a, b| a ^ b)),
        ),
        ("symmetric but for the last pair", when::<Diagonal>(nearly_symmetric)),
        (
            "key without the last",
            cache::<Diagonal, _>(4000, |case| {
                (case.matrix().len(), without(case.matrix(), |length| length - 1))
            }),
        ),
        ("key without the shape", cache::<Diagonal, _>(4000, |case| case.matrix().concat())),
        (
            "key without the order",
            cache::<Diagonal, _>(1000, |case| (case.matrix().len(), sorted(case.matrix()))),
        ),
        (
            "key of 16 bits a value",
            cache::<Diagonal, _>(1000, |case| {
                (
                    case.matrix().len(),
                    Vec::from_iter(case.matrix().iter().flatten().map(|&value| value as u16)),
                )
            }),
        ),
        ("16-bit stamp", stamp::<Diagonal, _>(65_536, |case| case.matrix().len() > 50)),
    ];
    assert_caught(Diagonal, bugs);
}

#[test]
fn cleaner() {
    let step = |rule, from: isize, to: isize, is_row: bool| -> Bug<Cleaner> {
        Box::new(move |case, answer| {
            let line = |step: &engine::Step| if is_row { step.cell.0 } else { step.cell.1 };
            // Only a lone step shows, in a small run that has more to clean.
            *answer < 40
                && Cleaner.walk(case).steps.windows(2).any(|pair| {
                    (pair[1].rule, line(&pair[0]), line(&pair[1])) == (rule, from, to)
                        && pair[1].count < *answer
                })
        })
    };
    let pose = |case: &CleanerCase| (case.start(), case.heading());
    let bugs = vec![
        ("backs from column 31 to 32", step(Rule::C4, 31, 32, false)),
        ("backs from column 32 to 31", step(Rule::C4, 32, 31, false)),
        ("backs from row 47 to 48", step(Rule::C4, 47, 48, true)),
        ("starts in the last cell", when::<Cleaner>(move |case| pose(case) == ((48, 48), 1))),
        (
            "key without the heading",
            cache::<Cleaner, _>(2500, |case| (case.room().to_vec(), case.start())),
        ),
        (
            "key without the start",
            cache::<Cleaner, _>(1000, |case| (case.room().to_vec(), case.heading())),
        ),
        (
            "key without the last",
            cache::<Cleaner, _>(2500, move |case| {
                (pose(case), without(case.room(), |length| length - 52))
            }),
        ),
        (
            "key that counts walls",
            cache::<Cleaner, _>(2500, move |case| (pose(case), sorted(case.room()))),
        ),
        ("16-bit stamp without 0", stamp::<Cleaner, _>(65_535, |case| case.room().len() == 50)),
    ];
    assert_caught(Cleaner, bugs);
}

#[test]
fn warp_robot() {
    let lost = |side: usize,
                kinds: &'static [i8],
                at: fn(usize, usize) -> bool|
     -> Bug<WarpRobot> {
        Box::new(move |case, answer| {
            let mut board = case.board().to_vec();
            let mut cells =
                board.iter_mut().flatten().enumerate().take_while(|_| case.board().len() >= side);
            let length = case.board().len();
            let Some((_, cell)) =
                cells.find(|(index, cell)| kinds.contains(cell) && at(*index, length))
            else {
                return false;
            };
            let old = std::mem::replace(cell, 0);
            board
                .iter_mut()
                .flatten()
                .filter(|cell| old > 5 && **cell == old)
                .for_each(|cell| *cell = 0);
            WarpRobot::STOP.expected(&WarpRobotCase::new(&board).unwrap()) != *answer
        })
    };
    let is_last = |index, side| index + 1 == side * side;
    let bugs = vec![
        ("a warp in the last cell", lost(100, &[6, 7, 8, 9, 10], is_last)),
        ("a ledge in the last cell", lost(99, &[-1], is_last)),
        ("a warp in column 64", lost(65, &[10], |index, side| index % side == 64)),
        ("a ledge in column 63", lost(65, &[-1], |index, side| index % side == 63)),
        (
            "key without the last",
            cache::<WarpRobot, _>(10_000, |case| without(case.board(), |length| length - 1)),
        ),
        ("key without the order", cache::<WarpRobot, _>(4000, |case| sorted(case.board()))),
        ("16-bit stamp", stamp::<WarpRobot, _>(65_536, |case| case.board().len() == 100)),
    ];
    assert_caught(WarpRobot::STOP, bugs);
}

#[test]
fn sudoku() {
    /// A full board's units of these kinds are judged by a checksum.
    fn checksum(kinds: &'static [usize], of: fn([u32; 9]) -> u32) -> Bug<Sudoku> {
        Box::new(move |case, is_valid| {
            let digits =
                Vec::from_iter(case.board().iter().flatten().filter_map(|cell| cell.to_digit(10)));
            let passes = |number: usize| {
                let unit = internal::sudoku::unit(number).map(|at| digits[at]);
                match kinds.contains(&(number / 9)) {
                    true => of(unit) == of([1, 2, 3, 4, 5, 6, 7, 8, 9]),
                    false => (1..=9).all(|digit| unit.contains(&digit)),
                }
            };
            !is_valid && digits.len() == 81 && (0..27).all(passes)
        })
    }
    /// On a full board, only these units are looked at.
    fn only(is_checked: fn(&usize) -> bool) -> Bug<Sudoku> {
        Box::new(move |case, is_valid| {
            let cells = case.board().concat();
            let is_right = |number| {
                let unit = internal::sudoku::unit(number).map(|at| cells[at]);
                ('1'..='9').all(|digit| unit.contains(&digit))
            };
            !is_valid && (0..27).filter(is_checked).all(is_right)
        })
    }
    let sum = |unit: [u32; 9]| unit.iter().sum();
    let sum_and_product = |case: &SudokuCase| {
        let row = |row: &Vec<char>| Vec::from_iter(row.iter().filter_map(|cell| cell.to_digit(10)));
        case.board().iter().map(row).any(|row| sorted(&[row]) == [1, 2, 4, 4, 4, 5, 7, 9, 9])
    };
    let bugs = vec![
        ("rows by their sums", checksum(&[0], sum)),
        ("columns by their sums", checksum(&[1], sum)),
        ("boxes by their sums", checksum(&[2], sum)),
        (
            "columns by exclusive or",
            checksum(&[1], |unit| unit.iter().fold(0, |all, digit| all ^ digit)),
        ),
        (
            "every unit by its sum and product",
            checksum(&[0, 1, 2], |unit| {
                unit.iter().product::<u32>() ^ unit.iter().sum::<u32>() << 25
            }),
        ),
        ("only the diagonal's boxes", only(|unit| *unit < 18 || [18, 22, 26].contains(unit))),
        ("only the other diagonal's", only(|unit| *unit < 18 || [20, 22, 24].contains(unit))),
        ("not the last two rows", only(|unit| ![7, 8].contains(unit))),
        ("a row by its sum and product", when::<Sudoku>(sum_and_product)),
        ("key without the last", cache::<Sudoku, _>(0, |case| without(case.board(), |_| 80))),
        ("key without the 65th", cache::<Sudoku, _>(0, |case| without(case.board(), |_| 64))),
        (
            "key without the order",
            cache::<Sudoku, _>(0, |case| {
                (
                    case.board().iter().flatten().map(|&cell| cell == '.').collect::<Vec<_>>(),
                    sorted(case.board()),
                )
            }),
        ),
        ("16-bit stamp", stamp::<Sudoku, _>(65_536, |case| case.board()[5][5] != '.')),
    ];
    assert_caught(Sudoku, bugs);
}

#[test]
#[ignore = "slow"]
fn the_last_case_of_a_long_batch_is_checked() {
    let solve = |cases: &[SudokuCase]| {
        let mut verdicts = Vec::from_iter(cases.iter().map(|case| case.to_board().is_valid()));
        if let [.., last] = &mut verdicts[..] {
            *last |= cases.len() == 259;
        }
        verdicts
    };
    let failure = Verifier::new(Sudoku).check_batch(solve).unwrap_err();
    assert_eq!(failure.cases().len(), 259);
    assert_eq!(failure.case(), &failure.cases()[258]);
}
