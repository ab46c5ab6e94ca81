mod cases;
mod mistakes;
#[cfg(feature = "matrix")]
mod subject;

use std::fmt;

use arbitrary::Unstructured;
use gridjudge_reference::warp_robot as reference;
use gridjudge_warp_robot::{Board, Error, Heading, Input, Pose, Rewarp};

use crate::engine::{Mistake, Rule, Step, Walk};
use crate::grid::{self, Grid};
use crate::problem::{Cases, Sealed, published};
use crate::{Problem, Scope};

/// The warp robot, under one reading of rule W7. The answer is the best score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WarpRobot {
    rewarp: Rewarp,
}

/// One board. If it is not square it has no judge text, and `Display` writes nested lists.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WarpRobotCase {
    board: Grid<i8>,
}

const LEDGE: i8 = -1;
const FLOOR: i8 = 0;
const BLOCK: i8 = 5;

/// On larger boards the reference's brute force takes up to many seconds.
const BRUTE_FORCE_CELLS: usize = 150;

impl WarpRobot {
    /// The run ends when the robot steps into a warp straight after a warp. This is the default.
    pub const STOP: Self = Self { rewarp: Rewarp::Stop };
    /// The robot warps again.
    pub const AGAIN: Self = Self { rewarp: Rewarp::Again };

    #[doc(hidden)]
    pub fn rewarp(self) -> Rewarp {
        self.rewarp
    }

    #[doc(hidden)]
    pub fn walk_from(self, case: &WarpRobotCase, start: Pose) -> Result<Walk, Error> {
        let (board, mut walk) = (case.to_board(), Walk::default());
        let mut trace = board.trace(start, self.rewarp)?;
        let cell = (start.row() as isize, start.column() as isize);
        walk.push(Rule::Start, cell, start.heading().number(), trace.cleaned());
        while let Some(step) = trace.next() {
            walk.steps.push(Step {
                rule: Rule::numbered(step.rule().id()),
                cell: step.cell(),
                other: (step.rule() == gridjudge_warp_robot::Rule::Warp).then(|| step.entered()),
                heading: step.heading().number(),
                count: trace.cleaned(),
            });
        }
        Ok(walk)
    }

    fn literal(self) -> reference::Rewarp {
        if self == Self::STOP { reference::Rewarp::Stop } else { reference::Rewarp::Again }
    }
}

impl WarpRobotCase {
    /// The rows of the judge's cells, from -1 to 10.
    pub fn board(&self) -> &[Vec<i8>] {
        &self.board
    }

    #[doc(hidden)]
    pub fn from_board(board: &Board) -> Self {
        let cell = |row, column| board.get(row, column).unwrap_or(BLOCK);
        Self { board: grid::build(board.rows(), board.columns(), cell) }
    }

    #[doc(hidden)]
    pub fn to_board(&self) -> Board {
        Board::from_rows(&self.board).expect("a valid case")
    }

    /// The same runs, a quarter turn clockwise.
    fn rotated(&self) -> Self {
        Self::with_triangles(grid::rotated(&self.board), [2, 3, 4, 1])
    }

    /// The same runs, mirrored in the main diagonal.
    fn mirrored(&self) -> Self {
        Self::with_triangles(grid::transposed(&self.board), [1, 4, 3, 2])
    }

    fn with_triangles(mut board: Grid<i8>, triangles: [i8; 4]) -> Self {
        let cells = board.iter_mut().flatten().filter(|cell| (1..=4).contains(*cell));
        cells.for_each(|cell| *cell = triangles[*cell as usize - 1]);
        Self { board }
    }
}

impl fmt::Display for WarpRobotCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Input::new(vec![self.to_board()]) {
            Ok(input) => input.fmt(f),
            Err(_) => grid::write_nested(f, &self.board, ""),
        }
    }
}

impl Sealed for WarpRobot {}

impl Problem for WarpRobot {
    type Case = WarpRobotCase;
    type Answer = usize;

    const NAME: &'static str = "warp-robot";
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn expected(self, case: &WarpRobotCase) -> usize {
        reference::best_score(&case.board, self.literal())
    }

    fn screen(self, case: &WarpRobotCase) -> usize {
        match Self::cells(case) {
            ..=BRUTE_FORCE_CELLS => self.expected(case),
            _ => case.to_board().best(self.rewarp).score(),
        }
    }

    fn parse(text: &str) -> Option<WarpRobotCase> {
        let board = match grid::parse_nested(text) {
            Some(rows) => Board::from_rows(&rows).ok()?,
            None => text.parse::<Input>().ok()?.into_boards().pop()?,
        };
        Some(WarpRobotCase::from_board(&board))
    }

    fn cells(case: &WarpRobotCase) -> usize {
        grid::area(&case.board)
    }

    fn broken_limit(WarpRobotCase { board }: &WarpRobotCase) -> Option<&'static str> {
        if board.len() != board[0].len() || !(4..=100).contains(&board.len()) {
            Some("the board must be a square with a side from 4 to 100")
        } else if grid::count(board, |&cell| cell == LEDGE) > 5 {
            Some("there must be at most 5 ledges")
        } else {
            (!board.iter().any(|row| row.contains(&FLOOR))).then_some("there must be floor")
        }
    }

    fn published() -> Vec<(WarpRobotCase, usize)> {
        let [(input, output)] = published!("warp-robot": "official");
        let input: Input = input.parse().expect("the published examples are well formed");
        let answers = output.split_whitespace().filter_map(|word| word.parse().ok());
        input.boards().iter().map(WarpRobotCase::from_board).zip(answers).collect()
    }

    fn traps() -> Vec<WarpRobotCase> {
        cases::traps()
    }

    fn exhaustive(scope: Scope) -> Cases<Self> {
        let shapes = grid::shapes(1).take_while(|(rows, columns)| rows * columns <= 6);
        let boards = shapes.flat_map(|(rows, columns)| cases::every_board(rows, columns, 3));
        match scope {
            Scope::Beyond => Box::new(boards),
            Scope::Judge => {
                Box::new(boards.map(cases::padded).filter(move |it| scope.allows::<Self>(it)))
            }
        }
    }

    // The enumeration ignores warp numbers, and pads small boards to the judge's smallest.
    fn is_exhaustive_below(size: usize, scope: Scope) -> bool {
        size <= if scope == Scope::Judge { 16 } else { 2 }
    }

    fn generate(data: &mut Unstructured<'_>, scope: Scope) -> WarpRobotCase {
        cases::generate(data, scope)
    }

    fn largest(number: usize, data: &mut Unstructured<'_>) -> WarpRobotCase {
        cases::largest(number, data)
    }

    fn weight(case: &WarpRobotCase) -> [usize; 3] {
        let clutter = |&cell: &i8| match cell {
            FLOOR => 0,
            BLOCK => 1,
            6.. => cell as usize,
            _ => 2,
        };
        let special = grid::count(&case.board, |&cell| cell != FLOOR && cell != BLOCK);
        [Self::cells(case), special, case.board.iter().flatten().map(clutter).sum()]
    }

    fn simpler(case: &WarpRobotCase) -> Cases<Self> {
        Box::new(cases::simpler(case.board.clone()))
    }

    fn walk(self, case: &WarpRobotCase) -> Walk {
        let start = case.to_board().best(self.rewarp).start();
        start.and_then(|start| self.walk_from(case, start).ok()).unwrap_or_default()
    }

    fn predict(self, mistake: &str, case: &WarpRobotCase) -> Option<usize> {
        mistakes::best_score(mistake, case, self.rewarp)
    }

    /// Both runs start where the higher of the two scores does.
    fn contrast(self, mistake: &str, case: &WarpRobotCase) -> [Walk; 2] {
        let right = self.walk(case);
        let higher = mistakes::best_run(mistake, case, self.rewarp)
            .filter(|run| run.count() > right.count() || !mistakes::has_ended(run));
        let Some(&Step { cell, heading, .. }) = higher.as_ref().unwrap_or(&right).steps.first()
        else {
            return Default::default();
        };
        let start = Pose::new(cell.0 as usize, cell.1 as usize, Heading::ALL[usize::from(heading)]);
        let mistaken = mistakes::run(mistake, case, self.rewarp, cell, heading);
        [self.walk_from(case, start).unwrap_or(right), mistaken]
    }
}
