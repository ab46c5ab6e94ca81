//! Valid Sudoku, rules S1 to S4. A board is nine rows of nine cells, `'1'` to `'9'` or `'.'`.

use std::collections::BTreeSet;

/// A digit that appears more than once in one row, column or box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// `"S1"`, `"S2"` or `"S3"`.
    pub rule: &'static str,
    /// Which row, column or box, from 0 in reading order.
    pub unit: usize,
    /// The repeated digit.
    pub digit: char,
    /// Every cell of the unit that holds it, in reading order.
    pub cells: Vec<(usize, usize)>,
}

/// The answer: whether no unit holds a digit twice.
pub fn is_valid(board: &[Vec<char>]) -> bool {
    for (_, _, cells) in units() {
        let mut seen = BTreeSet::new();
        for (row, column) in cells {
            // S4
            if board[row][column] != '.' && !seen.insert(board[row][column]) {
                return false;
            }
        }
    }
    true
}

/// Every conflict, ordered by rule, then unit, then digit.
pub fn conflicts(board: &[Vec<char>]) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for (rule, unit, unit_cells) in units() {
        // S4
        for digit in '1'..='9' {
            let mut cells = unit_cells.clone();
            cells.retain(|&(row, column)| board[row][column] == digit);
            if cells.len() > 1 {
                conflicts.push(Conflict { rule, unit, digit, cells });
            }
        }
    }
    conflicts
}

/// A unit's rule, its number and its nine cells.
type Unit = (&'static str, usize, Vec<(usize, usize)>);

fn units() -> Vec<Unit> {
    let mut units = Vec::new();
    for row in 0..9 {
        units.push(("S1", row, (0..9).map(|column| (row, column)).collect()));
    }
    for column in 0..9 {
        units.push(("S2", column, (0..9).map(|row| (row, column)).collect()));
    }
    for number in 0..9 {
        let (top, left) = (number / 3 * 3, number % 3 * 3);
        units.push(("S3", number, (0..9).map(|k| (top + k / 3, left + k % 3)).collect()));
    }
    units
}
