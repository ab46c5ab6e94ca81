#![doc = include_str!("../README.md")]

mod answer;
mod bytes;
mod cleaner;
mod diagonal;
mod dice;
#[doc(hidden)]
pub mod engine;
mod error;
mod grid;
mod harness;
#[doc(hidden)]
pub mod internal;
mod problem;
#[cfg(feature = "proptest")]
mod strategy;
mod sudoku;
mod sweep;
#[cfg(feature = "timing")]
#[doc(hidden)]
pub mod timing;
mod verifier;
mod warp_robot;

pub use bytes::mutate;
pub use cleaner::{Cleaner, CleanerCase, CleanerPath};
pub use diagonal::{Diagonal, DiagonalCase};
pub use engine::coverage::{Coverage, Source};
pub use error::CaseError;
pub use gridjudge_engine::Minimality;
pub use problem::{Problem, Scope};
pub use sudoku::{Sudoku, SudokuCase, SudokuConflicts};
#[cfg(feature = "timing")]
pub use timing::Timings;
pub use verifier::{Counterexample, Verifier};
pub use warp_robot::{WarpRobot, WarpRobotCase, WarpRun, WarpRunCase};
