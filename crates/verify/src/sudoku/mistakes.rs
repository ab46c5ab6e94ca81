use super::explain::scan;
use super::{BLANK, SudokuCase};
use crate::engine::{Mistake, Rule, Walk};

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        id: "no-row-check",
        rule: Rule::S1,
        advice: "It misses repeats in rows. Look for a row check that is absent or reads a column.",
    },
    Mistake {
        id: "no-column-check",
        rule: Rule::S2,
        advice: "It misses repeats in columns. Look for a column check that is absent or reads \
                 a row.",
    },
    Mistake {
        id: "no-box-check",
        rule: Rule::S3,
        advice: "It misses repeats in the 3×3 boxes. The official examples pass without that \
                 check.",
    },
    Mistake {
        id: "wrong-box-index",
        rule: Rule::S3,
        advice: "It numbers the boxes r/3 + c/3, so different boxes share a set. Use r/3*3 + c/3, \
            with whole-number division (// in Python).",
    },
    Mistake {
        id: "shared-set",
        rule: Rule::S1,
        advice: "It uses one set for all nine rows, as [set()] * 9 does. Make a new set for each.",
    },
    Mistake {
        id: "blank-counts-as-digit",
        rule: Rule::S4,
        advice: "It calls two blanks in one unit a repeat. Skip '.' before looking it up.",
    },
    Mistake {
        id: "misses-nine",
        rule: Rule::S1,
        advice: "It never checks the digit 9. Look for a range or a table that ends one early.",
    },
    Mistake {
        id: "requires-complete",
        rule: Rule::S4,
        advice: "It rejects any blank. A valid board need not be complete.",
    },
    Mistake {
        id: "requires-solvable",
        rule: Rule::S4,
        advice: "It rejects boards that cannot be finished. Only the digits that are there count: \
                 do not solve the board.",
    },
];

/// Plain backtracking beyond this many steps counts as a hang.
const MAX_STEPS: usize = 5000;

/// The rules with one mistake switched on, and whether they end in reasonable time.
pub(super) fn run(mistake: &str, case: &SudokuCase) -> (Walk, bool) {
    let mut first_seen = [[[None; 10]; 9]; 3];
    let mut walk = scan(case, |(row, column)| {
        let digit = case.board[row][column].to_digit(10).unwrap_or(0) as usize;
        match (digit, mistake) {
            (0, "requires-complete") => return Some((Rule::Reject, None)),
            (0, "blank-counts-as-digit") => {}
            (0, _) | (9, "misses-nine") => return None,
            _ => {}
        }
        let box_stride = if mistake == "wrong-box-index" { 1 } else { 3 };
        let units = [
            (Rule::S1, "no-row-check", if mistake == "shared-set" { 0 } else { row }),
            (Rule::S2, "no-column-check", column),
            (Rule::S3, "no-box-check", row / 3 * box_stride + column / 3),
        ];
        let mut fault = None;
        for (seen, (rule, skipped_by, unit)) in first_seen.iter_mut().zip(units) {
            let first = *seen[unit][digit].get_or_insert((row, column));
            if first != (row, column) && mistake != skipped_by {
                fault = fault.or(Some((rule, Some(first))));
            }
        }
        fault
    });

    let mut steps = 0;
    if mistake == "requires-solvable" && walk.count() == 0 {
        let mut taken =
            first_seen.map(|units| units.map(|digits| digits.map(|cell| cell.is_some())));
        if !can_finish(case, 0, &mut taken, &mut steps) {
            walk.push(Rule::Reject, (8, 8), 0, 1);
        }
    }
    (walk, steps <= MAX_STEPS)
}

type Taken = [[[bool; 10]; 9]; 3];

fn can_finish(case: &SudokuCase, from: usize, taken: &mut Taken, steps: &mut usize) -> bool {
    let Some(cell) = (from..81).find(|cell| case.board[cell / 9][cell % 9] == BLANK) else {
        return true;
    };
    *steps += 1;
    let units = [(0, cell / 9), (1, cell % 9), (2, cell / 27 * 3 + cell % 9 / 3)];
    (1..=9).any(|digit| {
        if *steps > MAX_STEPS || units.iter().any(|&(kind, unit)| taken[kind][unit][digit]) {
            return false;
        }
        units.iter().for_each(|&(kind, unit)| taken[kind][unit][digit] = true);
        let is_finished = can_finish(case, cell + 1, taken, steps);
        units.iter().for_each(|&(kind, unit)| taken[kind][unit][digit] = false);
        is_finished
    })
}
