//! The command, run as a user runs it.

mod check;
mod class;
mod described;
mod explain;
mod folder;
mod generate;
mod imports;
mod languages;
#[cfg(unix)]
mod machines;
mod page;
mod parts;
mod readme;
mod shapes;
mod show;
mod solve;
mod support;
#[cfg(target_os = "linux")]
mod survive;
mod suspicious;
