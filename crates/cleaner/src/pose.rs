/// The way that the robot faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Toward row 0. The judge's 0.
    North,
    /// Away from column 0. The judge's 1.
    East,
    /// Away from row 0. The judge's 2.
    South,
    /// Toward column 0. The judge's 3.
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

    /// The heading with the judge's number, or `None` above 3.
    #[must_use]
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// The judge's number, from 0 to 3.
    #[must_use]
    pub const fn number(self) -> u8 {
        self as u8
    }

    pub(crate) const fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

impl Pose {
    /// A pose. Whether it suits a room is checked when a run starts.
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
}
