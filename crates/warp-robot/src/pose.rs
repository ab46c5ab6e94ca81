/// The way that the robot faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Toward row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Toward column 0.
    West,
}

/// A cell and a heading. Poses sort by cell in reading order, and then by heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    row: usize,
    column: usize,
    heading: Heading,
}

impl Heading {
    /// The four headings, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading with this number, clockwise from north, or `None` above 3.
    #[must_use]
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// The number, from 0 for north to 3 for west.
    #[must_use]
    pub const fn number(self) -> u8 {
        self as u8
    }

    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl Pose {
    /// A pose. Whether it suits a board is checked when a run starts.
    #[must_use]
    pub const fn new(row: usize, column: usize, heading: Heading) -> Self {
        Self { row, column, heading }
    }

    /// The row, from 0 at the top.
    #[must_use]
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    #[must_use]
    pub const fn column(self) -> usize {
        self.column
    }

    /// The way that the robot faces.
    #[must_use]
    pub const fn heading(self) -> Heading {
        self.heading
    }

    #[inline]
    pub(crate) const fn facing(self, heading: Heading) -> Self {
        Self { heading, ..self }
    }

    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        self.facing(self.heading.reversed())
    }

    /// The pose `steps` cells ahead. Above and left of the board, coordinates wrap around.
    #[inline]
    pub(crate) const fn advanced(self, steps: usize) -> Self {
        const ROWS: [usize; 4] = [usize::MAX, 0, 1, 0];
        const COLUMNS: [usize; 4] = [0, 1, 0, usize::MAX];
        let row = self.row.wrapping_add(steps.wrapping_mul(ROWS[self.heading as usize]));
        let column = self.column.wrapping_add(steps.wrapping_mul(COLUMNS[self.heading as usize]));
        Self { row, column, ..self }
    }
}
