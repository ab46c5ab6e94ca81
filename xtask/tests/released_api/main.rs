//! A program written against the released libraries. It uses every public item with its exact
//! type, so a change that would break a user stops it from compiling or passing.
//!
//! Never change a line here to make a change pass. At each release, add what is new in it.

mod cleaner;
mod diagonal;
mod reference;
mod sudoku;
mod verify;
mod warp_robot;

/// Each type has these traits, and those that Rust gives by itself.
macro_rules! implements {
    ($($kind:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+ + std::fmt::Debug + Send + Sync + Unpin>() {}
        $(check::<$kind>();)+
    }};
}
use implements;
