//! Reads the file of `--case`.

use std::path::Path;

use anyhow::{Context, bail};
use gridjudge_verify::{
    Cleaner, CleanerCase, Diagonal, Problem, Sudoku, SudokuCase, WarpRobot, WarpRobotCase,
};

use crate::commands::input;
use crate::read;

pub(super) trait Given: Problem {
    fn read(path: &Path) -> anyhow::Result<Vec<Self::Case>>;
}

/// Refuses a case that the judge would never give, since right solutions fail on those.
pub(super) fn read<P: Given>(path: &Path) -> anyhow::Result<Vec<P::Case>> {
    let cases = P::read(path)?;
    for (number, case) in (1..).zip(&cases) {
        if let Some(limit) = P::broken_limit(case) {
            bail!(
                "case {number} of {} is outside the judge's limits: {limit}",
                input::name(Some(path))
            );
        }
    }
    Ok(cases)
}

impl Given for Cleaner {
    fn read(path: &Path) -> anyhow::Result<Vec<CleanerCase>> {
        Ok(vec![CleanerCase::from_input(&input::with(Some(path), read::cleaner)?)])
    }
}

impl Given for WarpRobot {
    fn read(path: &Path) -> anyhow::Result<Vec<WarpRobotCase>> {
        Ok(input::with(Some(path), read::warp_robot)?
            .boards
            .iter()
            .map(WarpRobotCase::from_board)
            .collect())
    }
}

impl Given for Diagonal {
    fn read(path: &Path) -> anyhow::Result<Vec<Self::Case>> {
        let matrix = input::with(Some(path), read::diagonal)?;
        let rows: Vec<_> =
            matrix.values().chunks(matrix.columns).map(|row| row.join(",")).collect();
        let case = Self::parse(&format!("[[{}]]", rows.join("],["))).with_context(|| {
            format!(
                "{} is outside the judge's limits: values must be whole numbers within ±100,000",
                input::name(Some(path))
            )
        });
        Ok(vec![case?])
    }
}

impl Given for Sudoku {
    fn read(path: &Path) -> anyhow::Result<Vec<SudokuCase>> {
        let mut cases = Vec::new();
        input::sudoku_boards(Some(path), |board| cases.push(SudokuCase::from_board(board)))?;
        Ok(cases)
    }
}
