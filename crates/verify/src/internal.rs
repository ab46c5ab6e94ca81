//! The designs and helpers that the workspace's own matrix builds its cases from. It is not API.

pub use crate::bytes::recipe;
pub use crate::dice::Dice;
pub use crate::sweep::{PAST_U16, around, around_powers};

pub mod grid {
    pub use crate::grid::{ahead, area, framed, get, places, rotated, shape, steps, transposed};
}

pub mod cleaner {
    pub use crate::cleaner::cases::every_room;
    pub use crate::cleaner::designs::{comb, scattered, shuttle, unwalled};
}

pub mod diagonal {
    pub use crate::diagonal::cases::scrambled;
}

pub mod sudoku {
    pub use crate::sudoku::cases::{every_pair, with_digits};
    pub use crate::sudoku::unit;
}

pub mod warp_robot {
    pub use crate::warp_robot::cases::every_board;
    pub use crate::warp_robot::designs::{scattered, weave, with_warps};
    pub use crate::warp_robot::quick::{Passed, Scored, TURNS, best, best_of_runs, warp_ends};
    pub use crate::warp_robot::{BLOCK, FLOOR, LEDGE};
}
