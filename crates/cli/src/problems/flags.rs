//! The flags that the built-in problems act on.

use std::fmt;

use anyhow::ensure;
use gridjudge_verify::engine::Describe;
use gridjudge_verify::{Problem, Sudoku, WarpRobot};
use gridjudge_warp_robot::Pose;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    pub(crate) json: bool,
    pub(crate) board: Option<u32>,
    pub(crate) rewarp: Option<Reading>,
    pub(crate) start: Option<Pose>,
    pub(crate) explain: bool,
    pub(crate) second: bool,
}

/// A reading of rule W7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Reading {
    /// A warp straight after a warp ends the run
    Stop,
    /// The robot warps again
    Again,
}

impl Flags {
    /// Refuses a flag that belongs to another problem, since ignoring it would mislead.
    pub(crate) fn checked<P: Problem>(self) -> anyhow::Result<Self> {
        for (flag, is_given, owner) in [
            ("--rewarp", self.rewarp.is_some(), WarpRobot::NAME),
            ("--start", self.start.is_some(), WarpRobot::NAME),
            ("--explain", self.explain, Sudoku::NAME),
            ("--second", self.second, Sudoku::NAME),
        ] {
            ensure!(!is_given || owner == P::NAME, "{flag} is for {owner} only");
        }
        Ok(self)
    }
}

impl Reading {
    pub(super) fn problem(self) -> WarpRobot {
        if self == Self::Stop { WarpRobot::STOP } else { WarpRobot::AGAIN }
    }

    pub(super) fn name(self) -> &'static str {
        if self == Self::Stop { "stop" } else { "again" }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
