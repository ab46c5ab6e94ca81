mod case;
pub(crate) mod cases;
pub(crate) mod designs;
mod explain;
mod mistakes;
pub(crate) mod quick;
mod run;
mod searches;
mod shrink;
mod sweep;
mod variations;

use gridjudge_reference::warp_robot as reference;
use gridjudge_warp_robot::{Input, Rewarp};

pub use case::WarpRobotCase;
pub use run::{WarpRun, WarpRunCase};

use crate::Problem;
use crate::engine::{Answers, Describe};
use crate::grid;
use crate::problem::{Sealed, published};

/// The warp robot, under one reading of rule W7. The answer is the best score.
///
/// The reference tries every start, which would take hours on a large board. Above 400 cells,
/// [`Problem::expected`] still has the reference make each run, but leaves out a start that another
/// run has passed through, as it cannot score more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WarpRobot {
    rewarp: Rewarp,
}

/// A cell that ends a run.
pub const LEDGE: i8 = -1;
/// A cell that the robot crosses, and may start on.
pub const FLOOR: i8 = 0;
/// A cell that turns the robot back. Triangles are below it, and warps above.
pub const BLOCK: i8 = 5;

const SIDES: std::ops::RangeInclusive<usize> = 4..=100;
const MAX_LEDGES: usize = 5;

/// The reference's brute force takes up to a tenth of a second on a board of this size.
const BRUTE_FORCE_CELLS: usize = 400;

impl WarpRobot {
    /// The run ends when the robot steps into a warp straight after a warp. This is the default.
    pub const STOP: Self = Self { rewarp: Rewarp::Stop };
    /// The robot warps again.
    pub const AGAIN: Self = Self { rewarp: Rewarp::Again };

    #[doc(hidden)]
    pub fn rewarp(self) -> Rewarp {
        self.rewarp
    }

    fn literal(self) -> reference::Rewarp {
        if self == Self::STOP { reference::Rewarp::Stop } else { reference::Rewarp::Again }
    }

    #[doc(hidden)]
    pub fn reference_run(
        self,
        case: &WarpRobotCase,
        (row, column): (usize, usize),
        heading: u8,
    ) -> reference::Run {
        reference::run(&case.board, (row as isize, column as isize), heading, self.literal())
    }
}

impl Sealed for WarpRobot {}

impl Problem for WarpRobot {
    type Case = WarpRobotCase;
    type Answer = usize;

    fn expected(self, case: &WarpRobotCase) -> usize {
        match Self::cells(case) {
            ..=BRUTE_FORCE_CELLS => reference::best_score(&case.board, self.literal()),
            _ => quick::best_of_reference_runs(self, case),
        }
    }
}

impl Describe<WarpRobotCase> for WarpRobot {
    const NAME: &'static str = "warp-robot";

    fn shape(case: &WarpRobotCase) -> (usize, usize) {
        grid::shape(&case.board)
    }

    fn broken_limit(WarpRobotCase { board }: &WarpRobotCase) -> Option<&'static str> {
        if board.len() != board[0].len() || !SIDES.contains(&board.len()) {
            Some("the board must be a square with a side from 4 to 100")
        } else if grid::count(board, |&cell| cell == LEDGE) > MAX_LEDGES {
            Some("there must be at most 5 ledges")
        } else {
            (!board.iter().any(|row| row.contains(&FLOOR))).then_some("there must be floor")
        }
    }
}

impl Answers<WarpRobotCase, usize> for WarpRobot {
    fn published() -> Vec<(WarpRobotCase, usize)> {
        let [(input, output)] = published!("warp-robot": "official");
        let input: Input = input.parse().expect("the published examples are well formed");
        let answers = output.split_whitespace().filter_map(|word| word.parse().ok());
        input.boards().iter().map(WarpRobotCase::from_board).zip(answers).collect()
    }

    fn quick_answer(self, case: &WarpRobotCase) -> usize {
        quick::best(case, self.rewarp).map_or(0, |(score, ..)| score)
    }
}
