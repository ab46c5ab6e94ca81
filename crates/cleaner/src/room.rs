use crate::bits::{Bits, WORD};
use crate::error::Error;
use crate::pose::{Heading, Pose};

/// A rectangle of floor and wall, with at least one cell. Runs do not change it.
///
/// As text it is a bare grid of `0` and `1`, one row per line; [`Input`](crate::Input) is the
/// judge's format. `FromStr` needs spaces or tabs between cells, skips blank lines, and takes linear
/// time. `Display` writes single spaces and no final newline.
///
/// ```
/// let room: gridjudge_cleaner::Room = "0 0 1\n0 1 0\n".parse()?;
/// assert_eq!((room.rows(), room.columns(), room.get(1, 1)), (2, 3, Some(1)));
/// assert_eq!(room.to_string(), "0 0 1\n0 1 0");
/// # Ok::<(), gridjudge_cleaner::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Room {
    rows: usize,
    columns: usize,
    /// Row by row, each followed by enough wall to make the stride.
    floor: Bits,
}

impl Room {
    /// Makes a room from its cells in reading order: 0 for floor and 1 for wall.
    ///
    /// # Errors
    ///
    /// If a side is 0, there are not `rows * columns` cells, or a cell has another value.
    pub fn new(cells: &[u8], rows: usize, columns: usize) -> Result<Self, Error> {
        if rows.checked_mul(columns) != Some(cells.len()) {
            return Err(Error::Length { found: cells.len() });
        }
        Self::collect(cells.chunks(columns.max(1)), columns)
    }

    /// Makes a room from rows of the cells that [`Room::new`] takes.
    ///
    /// # Errors
    ///
    /// If there is no cell, the rows differ in length, or a cell is neither 0 nor 1.
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        Self::collect(rows.iter().map(R::as_ref), columns)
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

    /// A cell, 0 for floor and 1 for wall, or `None` outside the room.
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        let inside = row < self.rows && column < self.columns;
        inside.then(|| u8::from(!self.floor.get(row * self.stride() + column)))
    }

    fn collect<'a>(
        rows: impl Iterator<Item = &'a [u8]> + Clone,
        columns: usize,
    ) -> Result<Self, Error> {
        let mut room = Self::without_rows(columns);
        let whole_rows = rows.clone().take_while(|cells| cells.len() == columns).count();
        room.floor.reserve(whole_rows.saturating_mul(room.stride()));
        for (row, cells) in rows.enumerate() {
            if cells.len() != columns {
                return Err(Error::RowLength { row, found: cells.len() });
            }
            if let Some(column) = cells.iter().position(|&cell| cell > 1) {
                return Err(Error::InvalidCell { row, column });
            }
            for chunk in cells.chunks(WORD) {
                let floor = chunk.iter().rfold(0, |bits, &cell| bits * 2 + u64::from(cell == 0));
                room.push_floor(floor, chunk.len());
            }
            room.end_row();
        }
        if room.rows == 0 || columns == 0 { Err(Error::Empty) } else { Ok(room) }
    }

    pub(crate) fn without_rows(columns: usize) -> Self {
        Self { rows: 0, columns, floor: Bits::default() }
    }

    #[inline]
    pub(crate) fn push_floor(&mut self, bits: u64, count: usize) {
        self.floor.push(bits, count);
    }

    pub(crate) fn end_row(&mut self) {
        self.floor.push(0, self.stride() - self.columns);
        self.rows += 1;
    }

    pub(crate) fn check_start(&self, start: Pose) -> Result<(), Error> {
        match self.get(start.row(), start.column()) {
            None => Err(Error::StartOutside),
            Some(0) => Ok(()),
            Some(_) => Err(Error::StartOnWall),
        }
    }

    pub(crate) fn floor(&self) -> &Bits {
        &self.floor
    }

    /// The bits from one row to the next. It is odd, so that the checkpoints of long retreats are
    /// spread as evenly along columns as along rows.
    pub(crate) fn stride(&self) -> usize {
        (self.columns + 1) | 1
    }

    pub(crate) fn index(&self, pose: Pose) -> usize {
        pose.row() * self.stride() + pose.column()
    }

    pub(crate) fn pose(&self, index: usize, heading: Heading) -> Pose {
        Pose::new(index / self.stride(), index % self.stride(), heading)
    }

    /// What one step adds to an index, with wrapping.
    pub(crate) fn offset(&self, heading: Heading) -> usize {
        match heading {
            Heading::North => self.stride().wrapping_neg(),
            Heading::East => 1,
            Heading::South => self.stride(),
            Heading::West => usize::MAX,
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn cells_read_back_at_every_width() {
        for columns in 1..200 {
            let cells: Vec<u8> = (0..3 * columns).map(|at| u8::from(at * at % 7 < 2)).collect();
            let room = Room::new(&cells, 3, columns).unwrap();
            assert_eq!((room.rows(), room.columns(), room.stride() % 2), (3, columns, 1));
            for (at, &cell) in cells.iter().enumerate() {
                assert_eq!(room.get(at / columns, at % columns), Some(cell));
            }
            assert_eq!((room.get(3, 0), room.get(0, columns)), (None, None));
        }
    }

    #[test]
    fn errors_name_the_fault() {
        let room = Room::from_rows(&[[0, 1]]).unwrap();
        let at = |column| Pose::new(0, column, Heading::East);
        let faults = [
            (Room::new(&[], 0, 3).err(), "a room needs at least one cell"),
            (Room::from_rows(&[[]]).err(), "a room needs at least one cell"),
            (Room::new(&[0; 3], 2, 2).err(), "3 cells do not make rows × columns"),
            (Room::from_rows(&[&[0, 0][..], &[0]]).err(), "row 1 has length 1, unlike row 0"),
            (Room::new(&[1, 2], 1, 2).err(), "cell (0, 1) is neither 0 (floor) nor 1 (wall)"),
            (room.count(at(1)).err(), "the robot starts on a wall"),
            (room.trace(at(2)).err(), "the robot starts outside the room"),
        ];
        for (error, message) in faults {
            assert_eq!(error.unwrap().to_string(), message);
        }
    }
}
