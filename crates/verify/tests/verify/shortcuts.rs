//! A default run catches the shortcuts that depend on one value, one place or an earlier call.
//!
//! Each bug says whether it would give a wrong answer to a case, so one pass serves them all.

use std::collections::HashMap;
use std::hash::Hash;

use gridjudge_verify::engine::{Describe, Explain, Rule};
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
        ("order kept by sides of 8 bits", {
            let mut last = (0, 0);
            Box::new(move |case, _| {
                let (old, new) = (last, Diagonal::shape(case));
                last = new;
                let is_alike = (old.0 as u8, old.1 as u8) == (new.0 as u8, new.1 as u8);
                is_alike && old != new && new.0.min(new.1) > 1
            })
        }),
        ("the wrong way on call 65,536", {
            let mut calls = 0_u16;
            Box::new(move |case, answer| {
                calls = calls.wrapping_add(1);
                calls == 0 && answer.get(1) != case.matrix().get(1).map(|row| &row[0])
            })
        }),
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
    // A long retreat runs along the line of an earlier one, the same way, and ends elsewhere, beside dirt.
    let retreats_differ = |case: &CleanerCase| {
        let (steps, mut ends) = (Cleaner.walk(case).steps, HashMap::new());
        let cleaned = steps.last().map_or(0, |step| step.count);
        let runs = steps.chunk_by(|one, next| one.rule == next.rule);
        runs.filter(|run| run[0].rule == Rule::C4 && run.len() >= 16).any(|run| {
            let (from, to) = (run[0].cell, run[run.len() - 1].cell);
            let line = if from.0 == to.0 { (0, to.0, to > from) } else { (1, to.1, to > from) };
            ends.insert(line, to).is_some_and(|end| end != to) && run[0].count < cleaned
        })
    };
    let pose = |case: &CleanerCase| (case.start(), case.heading());
    let bugs = vec![
        ("backs from column 31 to 32", step(Rule::C4, 31, 32, false)),
        ("backs from column 32 to 31", step(Rule::C4, 32, 31, false)),
        ("backs from row 47 to 48", step(Rule::C4, 47, 48, true)),
        (
            "remembers where a line's retreat ends",
            when::<Cleaner>(move |case| case.room().len() == 6 && retreats_differ(case)),
        ),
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
        (
            "key without the warps' numbers",
            cache::<WarpRobot, _>(0, |case| {
                Vec::from_iter(case.board().iter().flatten().map(|&cell| cell.min(6)))
            }),
        ),
        ("16-bit stamp", stamp::<WarpRobot, _>(65_536, |case| case.board().len() == 100)),
    ];
    assert_caught(WarpRobot::STOP, bugs);
}

/// Which stamps are kept when their number wraps.
#[derive(Clone, Copy, PartialEq)]
enum Stamps {
    InLastRows,
    WithinCall,
    Always,
}

/// Brute force, which stamps the cells that a run cleans with the run's number. The number has this
/// period, and a run is given up after so many steps that clean nothing. It is tried only on boards
/// with little floor, to save time.
fn brute_force(period: usize, kept: Stamps, max_idle: usize) -> Bug<WarpRobot> {
    let (mut stamps, mut run) = (HashMap::new(), 0);
    Box::new(move |case, answer| {
        let side = case.board().len();
        let cells = (0..side * side).map(|at| (at / side, at % side));
        let floor = Vec::from_iter(cells.filter(|&(row, column)| case.board()[row][column] == 0));
        if kept != Stamps::Always {
            stamps.clear();
        }
        if floor.len() > if kept == Stamps::Always { 1 } else { 70 } {
            return false;
        }
        let mut best = 0;
        for (start, heading) in floor.into_iter().flat_map(|at| [0, 1, 2, 3].map(|way| (at, way))) {
            run = (run + 1) % period;
            if run == 0 && kept == Stamps::InLastRows {
                stamps.retain(|&(row, _), _| row + 3 >= side as isize);
            }
            stamps.insert((start.0 as isize, start.1 as isize), run);
            let (mut score, mut idle) = (1, 0);
            for step in WarpRobot::STOP.reference_run(case, start, heading).path {
                let mut cleaned = Vec::new();
                if step.rule == "W4" {
                    let warp = case.board()[step.cell.0 as usize][step.cell.1 as usize];
                    let ends =
                        (0..side * side).filter(|at| case.board()[at / side][at % side] == warp);
                    cleaned.extend(ends.map(|at| ((at / side) as isize, (at % side) as isize)));
                } else if ["W1", "W2"].contains(&step.rule) {
                    cleaned.push(step.cell);
                }
                let new = cleaned.into_iter().filter(|&cell| stamps.insert(cell, run) != Some(run));
                let new = new.count();
                (score, idle) = (score + new, if new > 0 { 0 } else { idle + 1 });
                if idle == max_idle {
                    break;
                }
            }
            best = best.max(score);
        }
        best != *answer
    })
}

#[test]
#[ignore = "slow"]
fn warp_robot_by_brute_force() {
    let bugs = vec![
        ("8-bit stamp of runs", brute_force(256, Stamps::WithinCall, usize::MAX)),
        ("8-bit stamp of runs without 0", brute_force(255, Stamps::WithinCall, usize::MAX)),
        (
            "8-bit stamp, cleared but for the last rows",
            brute_force(255, Stamps::InLastRows, usize::MAX),
        ),
        ("8-bit count of idle steps", brute_force(usize::MAX, Stamps::WithinCall, 255)),
        ("12-bit count of idle steps", brute_force(usize::MAX, Stamps::WithinCall, 4095)),
        ("16-bit stamp of runs", brute_force(65_536, Stamps::Always, usize::MAX)),
        ("16-bit stamp of runs without 0", brute_force(65_535, Stamps::Always, usize::MAX)),
    ];
    assert_caught(WarpRobot::STOP, bugs);
}

#[test]
#[ignore = "slow"]
#[should_panic(expected = "not caught: [\"none\", \"none, with stamps that last\"]")]
fn brute_force_without_a_bug_passes() {
    let right = |kept| brute_force(usize::MAX, kept, usize::MAX);
    let bugs = vec![
        ("none", right(Stamps::WithinCall)),
        ("none, with stamps that last", right(Stamps::Always)),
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
    fn clashing_pairs(case: &SudokuCase) -> usize {
        let conflicts = case.to_board().conflicts().map(|conflict| conflict.cells().count());
        conflicts.map(|cells| cells * (cells - 1) / 2).sum()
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
        ("8-bit count of clashing pairs", when::<Sudoku>(|case| clashing_pairs(case) == 256)),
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
