#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cleaner;
mod diagonal;
mod dice;
#[doc(hidden)]
pub mod engine;
mod grid;
#[cfg(feature = "matrix")]
#[doc(hidden)]
pub mod matrix;
mod problem;
mod sudoku;
mod verifier;
mod warp_robot;

pub use cleaner::{Cleaner, CleanerCase};
pub use diagonal::{Diagonal, DiagonalCase};
pub use engine::cases::{Coverage, Source};
pub use engine::shrink::Minimality;
pub use problem::{Problem, Scope};
pub use sudoku::{Sudoku, SudokuCase};
pub use verifier::{Counterexample, Verifier};
pub use warp_robot::{WarpRobot, WarpRobotCase};
