use std::fmt;
use std::str::FromStr;

use gridjudge_cleaner::{Heading, Input, Pose, Room};

use crate::CaseError;
use crate::grid::{self, Grid};

/// A room, and a start on its floor. `Display` and `FromStr` use the judge's text.
///
/// ```
/// use gridjudge_cleaner::Input;
/// use gridjudge_verify::CleanerCase;
///
/// let case: CleanerCase = "1 3\n0 0 1\n0 0 1".parse()?;
/// assert_eq!((case.room(), case.start(), case.heading()), (&[vec![0, 0, 1]][..], (0, 0), 1));
/// assert_eq!(Input::from(&case).count(), 2);
/// # Ok::<(), gridjudge_verify::CaseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CleanerCase {
    pub(super) room: Grid<u8>,
    pub(super) start: (usize, usize),
    pub(super) heading: u8,
}

impl CleanerCase {
    /// Builds a case from rows of floor (0) and wall (1), a `(row, column)` and a heading.
    ///
    /// ```
    /// let case = gridjudge_verify::CleanerCase::new(&[[0, 0, 1]], (0, 0), 1)?;
    /// assert_eq!(case.to_string(), "1 3\n0 0 1\n0 0 1");
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the room is empty, ragged or holds another number, the start is not on floor, or the
    /// heading is above 3.
    pub fn new(
        room: &[impl AsRef<[u8]>],
        (row, column): (usize, usize),
        heading: u8,
    ) -> Result<Self, CaseError> {
        let heading = Heading::from_number(heading)
            .ok_or_else(|| CaseError::new(format!("the heading is {heading}, not 0 to 3")))?;
        let start = Pose::new(row, column, heading);
        let input = Room::from_rows(room).and_then(|room| Input::new(room, start));
        Ok(Self::from_input(&input.map_err(CaseError::new)?))
    }

    /// The rows of floor (0) and wall (1).
    pub fn room(&self) -> &[Vec<u8>] {
        &self.room
    }

    /// The robot's `(row, column)`.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// The robot's heading: 0 north, 1 east, 2 south or 3 west.
    pub fn heading(&self) -> u8 {
        self.heading
    }

    #[doc(hidden)]
    pub fn from_input(input: &Input) -> Self {
        let (room, start) = (input.room(), input.start());
        let cell = |row, column| room.get(row, column).unwrap_or(1);
        Self {
            room: grid::build(room.rows(), room.columns(), cell),
            start: (start.row(), start.column()),
            heading: start.heading().number(),
        }
    }

    pub(super) fn signed_start(&self) -> (isize, isize) {
        (self.start.0 as isize, self.start.1 as isize)
    }

    /// The same run, after so many quarter turns clockwise.
    #[doc(hidden)]
    pub fn rotated(self, quarter_turns: usize) -> Self {
        (0..quarter_turns % 4).fold(self, |Self { room, start, heading }, _| Self {
            start: (start.1, room.len() - 1 - start.0),
            room: grid::rotated(&room),
            heading: (heading + 1) % 4,
        })
    }
}

impl From<&CleanerCase> for Input {
    fn from(CleanerCase { room, start, heading }: &CleanerCase) -> Self {
        let start = Pose::new(start.0, start.1, Heading::ALL[usize::from(*heading)]);
        Room::from_rows(room).and_then(|room| Self::new(room, start)).expect("a valid case")
    }
}

impl FromStr for CleanerCase {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        Ok(Self::from_input(&grid::unmarked(text).parse().map_err(CaseError::new)?))
    }
}

impl fmt::Display for CleanerCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { room, start: (row, column), heading } = self;
        write!(f, "{} {}\n{row} {column} {heading}", room.len(), room[0].len())?;
        grid::write_lines(f, room)
    }
}
