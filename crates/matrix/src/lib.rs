//! Every function of the four problem crates against the reference. `cargo xtask matrix` and the
//! fuzz targets call it.
//!
//! A *subject* says how one crate is called and checked. A *lane* is one source of cases. A
//! *planted bug* is a wrong algorithm that the same comparison must catch.

mod cleaner;
mod compare;
mod diagonal;
mod lanes;
mod subject;
mod sudoku;
mod text;
mod warp_robot;

use std::env;
use std::sync::LazyLock;

use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

pub use compare::Finding;
pub use lanes::{Caught, Lanes, Tally};
pub use text::{check_cleaner_text, check_sudoku_text, check_warp_robot_text};

use compare::Differential;
use subject::Options;

/// The variable that makes the fuzz targets test one planted bug instead of the crates.
pub const PLANTED_VARIABLE: &str = "GRIDJUDGE_PLANTED";

/// Every problem, under every reading of its rules.
pub fn all() -> Vec<Box<dyn Lanes>> {
    vec![
        Box::new(Differential::new(Cleaner)),
        Box::new(Differential::new(WarpRobot::STOP)),
        Box::new(Differential::new(WarpRobot::AGAIN)),
        Box::new(Differential::new(Diagonal)),
        Box::new(Differential::new(Sudoku)),
    ]
}

/// The body of a problem's fuzz target. A finding is not shrunk here, where that could look like a
/// hang, but by the campaign.
///
/// # Panics
///
/// If an algorithm disagrees with the reference, or no problem or planted bug has that name.
pub fn fuzz(problem: &str, data: &[u8]) {
    static ALL: LazyLock<Vec<Box<dyn Lanes>>> =
        LazyLock::new(|| match env::var(PLANTED_VARIABLE) {
            Ok(bug) => all().iter().filter_map(|lanes| lanes.with_only(&bug)).collect(),
            Err(_) => all(),
        });
    let readings: Vec<_> = ALL.iter().filter(|lanes| lanes.problem() == problem).collect();
    assert!(!readings.is_empty(), "there is no such problem or planted bug");
    for lanes in Options::of(data).among(Options::READING, &readings) {
        lanes.fuzz(data).unwrap();
    }
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::engine::Describe;

    use super::*;
    use crate::subject::Subject;

    #[test]
    #[ignore = "slow"]
    fn the_enumerations_are_complete() {
        let rooms = Cleaner::enumeration(false).filter(|case| Cleaner::cells(case) <= 16);
        assert_eq!(rooms.count(), 2_313_220);
        assert_eq!(
            WarpRobot::enumeration(false).filter(|case| WarpRobot::cells(case) == 6).count(),
            2 * 155_884
        );
        assert_eq!(Sudoku::enumeration(false).count(), 81 * 80 / 2 * 81);
    }
}
