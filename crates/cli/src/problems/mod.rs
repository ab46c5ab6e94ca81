//! The built-in problems. Each has a folder with its input forms, its answers, its scene and what
//! its tutor can tell. The files beside them hold what the four have in common.

mod builtin;
mod cleaner;
mod contrast;
mod diagonal;
mod flags;
mod format;
pub(crate) mod fuzz;
pub(crate) mod hint;
mod input;
mod name;
mod order;
mod problem;
mod staging;
mod sudoku;
mod teach;
#[cfg(test)]
mod tests;
mod tutor;
mod warp_robot;

#[cfg(test)]
pub(crate) use builtin::Builtin;
pub(crate) use flags::{Flags, Reading};
#[cfg(test)]
pub(crate) use format::Format;
pub(crate) use gridjudge_warp_robot::Pose;
pub(crate) use input::Input;
pub(crate) use name::{Name, Task};
pub(crate) use problem::{Problem, definition, given};
pub(crate) use warp_robot::parse_pose;
