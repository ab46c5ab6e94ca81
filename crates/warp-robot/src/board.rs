use alloc::vec::Vec;

use crate::error::Error;
use crate::pose::{Heading, Pose};

/// A rectangle of the [judge's cells](crate#rules), whose warps come in pairs.
///
/// As text it is a bare grid, one row per line; [`Input`](crate::Input) is the judge's format.
///
/// ```
/// let board: gridjudge_warp_robot::Board = "0 6 -1\n6 0 5".parse()?;
/// assert_eq!((board.rows(), board.columns(), board.get(0, 2)), (2, 3, Some(-1)));
/// # Ok::<(), gridjudge_warp_robot::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    cells: Vec<i8>,
    /// The two cells of each warp number that appears.
    warps: [Option<Pair>; 5],
}

/// The reading of rule W7: what happens when the robot steps into a warp straight after a warp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rewarp {
    /// The run ends, and that step cleans nothing.
    #[default]
    Stop,
    /// The robot warps again.
    Again,
}

pub(crate) const LEDGE: i8 = -1;
pub(crate) const FLOOR: i8 = 0;
pub(crate) const BLOCK: i8 = 5;
pub(crate) const FIRST_WARP: i8 = 6;
pub(crate) const LAST_WARP: i8 = 10;

impl Board {
    /// Makes a board from its cells in reading order, in linear time.
    ///
    /// # Errors
    ///
    /// If a side is 0, there are not `rows * columns` cells, a cell is not from -1 to 10, or a
    /// warp's number does not appear exactly twice.
    pub fn new(cells: &[i8], rows: usize, columns: usize) -> Result<Self, Error> {
        Self::from_vec(cells.to_vec(), rows, columns)
    }

    /// Makes a board from rows of the cells that [`Board::new`] takes.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`], and if the rows differ in length.
    pub fn from_rows<R: AsRef<[i8]>>(rows: &[R]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        let rows: Vec<_> = rows.iter().map(R::as_ref).collect();
        if let Some(row) = rows.iter().position(|values| values.len() != columns) {
            return Err(Error::RowLength { row, found: rows[row].len() });
        }
        Self::from_vec(rows.concat(), rows.len(), columns)
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// A cell, from -1 to 10, or `None` outside the board.
    #[inline]
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> Option<i8> {
        (row < self.rows && column < self.columns).then(|| self.cells[row * self.columns + column])
    }

    pub(crate) fn check_start(&self, start: Pose) -> Result<(), Error> {
        match self.get(start.row(), start.column()) {
            None => Err(Error::StartOutside),
            Some(FLOOR) => Ok(()),
            Some(_) => Err(Error::StartOffFloor),
        }
    }

    /// Whether some warp leads straight into a warp or a bounce. If none does, no run meets W7, and
    /// both readings give the same results. Takes constant time.
    pub(crate) fn can_rewarp(&self) -> bool {
        self.warp_exits().any(|exit| self.leads_to_warp(exit))
    }

    pub(crate) fn warp_exits(&self) -> impl Iterator<Item = Pose> {
        let warps = self.warps.iter().flatten().flatten();
        warps.flat_map(|&(row, column)| Heading::ALL.map(|way| Pose::new(row, column, way)))
    }

    pub(crate) fn from_vec(cells: Vec<i8>, rows: usize, columns: usize) -> Result<Self, Error> {
        if rows.checked_mul(columns) != Some(cells.len()) {
            return Err(Error::Length { found: cells.len() });
        }
        if cells.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Self { rows, columns, warps: pair_warps(&cells, columns)?, cells })
    }

    pub(crate) fn cells(&self) -> &[i8] {
        &self.cells
    }

    /// The cell under a pose, with blocks all around the board.
    #[inline]
    pub(crate) fn under(&self, pose: Pose) -> i8 {
        self.get(pose.row(), pose.column()).unwrap_or(BLOCK)
    }

    /// Moves a pose that is on a warp to its partner.
    pub(crate) fn warped(&self, pose: Pose, warp: i8) -> Pose {
        let [first, second] = self.warps[(warp - FIRST_WARP) as usize].unwrap_or_default();
        let (row, column) = if first == (pose.row(), pose.column()) { second } else { first };
        Pose::new(row, column, pose.heading())
    }

    /// Whether a robot that leaves a warp in this pose meets W7.
    pub(crate) fn leads_to_warp(&self, exit: Pose) -> bool {
        let next = self.under(exit.advanced(1));
        next > FLOOR && turn(next, exit.heading()).is_none()
    }
}

/// The heading after the slope of a triangle, or `None` for a flat side and for any other cell.
#[inline]
pub(crate) fn turn(cell: i8, heading: Heading) -> Option<Heading> {
    use Heading::{East, North, South, West};
    const TURNS: [[Option<Heading>; 4]; 16] = {
        let mut turns = [[None; 4]; 16];
        turns[1] = [None, Some(North), Some(West), None];
        turns[2] = [None, None, Some(East), Some(North)];
        turns[3] = [Some(East), None, None, Some(South)];
        turns[4] = [Some(West), Some(South), None, None];
        turns
    };
    TURNS[cell as usize % 16][heading as usize]
}

type Pair = [(usize, usize); 2];

/// How many cells are searched for warps at once.
const CHUNK: usize = 64;

fn pair_warps(cells: &[i8], columns: usize) -> Result<[Option<Pair>; 5], Error> {
    let is_plain = |cell: &i8| (LEDGE..=BLOCK).contains(cell);
    let mut lone = [None; 5];
    let mut pairs = [None; 5];
    for (number, chunk) in cells.chunks(CHUNK).enumerate() {
        // Without an early exit, the compiler tests many cells at once.
        if chunk.iter().fold(true, |all, cell| all & is_plain(cell)) {
            continue;
        }
        for (index, &cell) in (number * CHUNK..).zip(chunk).filter(|(_, cell)| !is_plain(cell)) {
            let (row, column) = (index / columns, index % columns);
            if !(FIRST_WARP..=LAST_WARP).contains(&cell) {
                return Err(Error::InvalidCell { row, column });
            }
            let warp = (cell - FIRST_WARP) as usize;
            match (lone[warp].take(), pairs[warp]) {
                (_, Some(_)) => return Err(Error::UnpairedWarp { row, column }),
                (Some(first), None) => pairs[warp] = Some([first, (row, column)]),
                (None, None) => lone[warp] = Some((row, column)),
            }
        }
    }
    match lone.into_iter().flatten().min() {
        Some((row, column)) => Err(Error::UnpairedWarp { row, column }),
        None => Ok(pairs),
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn errors_name_the_fault() {
        let board = Board::from_rows(&[[0, 1]]).unwrap();
        let at = |column| board.score(Pose::new(0, column, Heading::East), Rewarp::Stop);
        let mut late = [0; 200];
        late[133] = -2;
        let faults = [
            (Board::new(&[], 0, 3).err(), "a board needs at least one cell"),
            (Board::new(&[0; 3], 2, 2).err(), "3 cells do not make rows × columns"),
            (Board::from_rows(&[&[0, 0][..], &[0]]).err(), "row 1 has length 1, unlike row 0"),
            (Board::new(&[1, 11], 1, 2).err(), "cell (0, 1) is not from -1 to 10"),
            (Board::new(&late, 20, 10).err(), "cell (13, 3) is not from -1 to 10"),
            (Board::new(&[7, 6], 1, 2).err(), "the warp at (0, 0) is not one of exactly two"),
            (Board::new(&[10; 4], 2, 2).err(), "the warp at (1, 0) is not one of exactly two"),
            (at(1).err(), "the robot must start on floor"),
            (at(2).err(), "the robot starts outside the board"),
        ];
        for (error, message) in faults {
            assert_eq!(error.unwrap().to_string(), message);
        }
    }

    #[test]
    fn only_a_warp_beside_a_warp_or_a_bounce_can_rewarp() {
        let around = |left, right| {
            Board::from_rows(&[[0; 7], [0, 0, left, 6, right, 6, 0], [0; 7]])
                .map(|board| board.can_rewarp())
        };
        for (left, expected) in [(0, false), (-1, false), (2, false), (1, true), (5, true)] {
            assert_eq!(around(left, 0), Ok(expected), "{left}");
        }
        assert_eq!(around(7, 7), Ok(true));
        assert!(!Board::new(&[0], 1, 1).unwrap().can_rewarp());
    }
}
