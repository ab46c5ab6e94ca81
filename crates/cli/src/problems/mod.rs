//! One folder for each problem: its input forms, its answers, its function and its scene.

mod cleaner;
pub(crate) mod contrast;
mod diagonal;
mod format;
mod fuzz;
mod input;
mod staging;
mod sudoku;
#[cfg(test)]
mod tests;
mod warp_robot;

use std::io::Write;

use anyhow::ensure;
use clap::ValueEnum;
use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

use crate::draw::Scene;
pub(crate) use format::Format;
pub use fuzz::check_reader;
pub(crate) use input::Input;
pub(crate) use staging::Staged;
pub(crate) use warp_robot::{Pose, Reading, parse_pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Name {
    /// The robot cleaner, Baekjoon 14503 (also `14503`)
    #[value(alias = "14503")]
    Cleaner,
    /// The robot among triangles and warps
    WarpRobot,
    /// Diagonal Traverse, LeetCode 498 (also `498`)
    #[value(alias = "498")]
    Diagonal,
    /// Valid Sudoku, LeetCode 36 (also `36`)
    #[value(alias = "36")]
    Sudoku,
}

/// What the commands need of a problem. A value is one reading of its rules.
pub(crate) trait Problem: Format + Staged + Default {
    /// The readings that a solution may follow.
    fn readings(_flags: &Flags) -> Vec<Self> {
        vec![Self::default()]
    }

    /// Every case in the input.
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<Self::Case>>;

    /// Writes the input's answers.
    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()>;

    /// The scene of one case of the input.
    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene>;

    /// Whether a text can be read. Panics if a fast path disagrees with the tolerant one.
    fn check_reader(text: &str) -> bool;
}

/// Work that can be done for any problem.
pub(crate) trait Task {
    type Output;
    fn run<P: Problem>(&self) -> Self::Output;
}

/// The flags that problems act on.
#[derive(Debug, Default)]
pub(crate) struct Flags {
    pub(crate) json: bool,
    pub(crate) board: Option<u32>,
    pub(crate) rewarp: Option<Reading>,
    pub(crate) start: Option<Pose>,
    pub(crate) explain: bool,
    pub(crate) second: bool,
}

impl Name {
    pub(crate) fn run<T: Task>(self, task: &T) -> T::Output {
        match self {
            Self::Cleaner => task.run::<Cleaner>(),
            Self::WarpRobot => task.run::<WarpRobot>(),
            Self::Diagonal => task.run::<Diagonal>(),
            Self::Sudoku => task.run::<Sudoku>(),
        }
    }
}

impl Flags {
    /// Refuses a flag that belongs to another problem, since ignoring it would mislead.
    pub(crate) fn checked<P: Problem>(self) -> anyhow::Result<Self> {
        for (flag, is_given, owner) in [
            ("--rewarp", self.rewarp.is_some(), name::<WarpRobot>()),
            ("--start", self.start.is_some(), name::<WarpRobot>()),
            ("--explain", self.explain, name::<Sudoku>()),
            ("--second", self.second, name::<Sudoku>()),
        ] {
            ensure!(!is_given || owner == P::NAME, "{flag} is for {owner} only");
        }
        Ok(self)
    }
}

fn name<P: Problem>() -> &'static str {
    P::NAME
}
