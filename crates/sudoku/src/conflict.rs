use core::fmt;

use crate::cells::Cells;

/// A digit that appears more than once in one row, column or box.
///
/// `Display` writes a sentence such as `8 repeats in column 0: (0, 0), (3, 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    digit: u8,
    unit: Unit,
    /// One bit for each of the unit's nine places.
    places: u16,
}

/// A row, column or box, numbered from 0 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A 3×3 box, in reading order.
    Box(usize),
}

impl Conflict {
    /// The repeated digit, from 1 to 9.
    #[must_use]
    pub fn digit(&self) -> u8 {
        self.digit
    }

    /// The unit that repeats it.
    #[must_use]
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The two or more cells of the unit that hold the digit, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let Self { unit, places, .. } = *self;
        (0..9).filter(move |place| places >> place & 1 == 1).map(move |place| unit.cell(place))
    }

    pub(crate) fn within(cells: &Cells, unit: Unit) -> impl Iterator<Item = Self> + Clone + use<> {
        let mut places_of_digit = [0_u16; 9];
        for place in 0..9 {
            let (row, column) = unit.cell(place);
            if let Some(digit) = cells[row * 9 + column].checked_sub(b'0') {
                places_of_digit[usize::from(digit - 1)] |= 1 << place;
            }
        }
        (1..)
            .zip(places_of_digit)
            .filter(|(_, places)| places.count_ones() > 1)
            .map(move |(digit, places)| Self { digit, unit, places })
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} repeats in {}", self.digit, self.unit)?;
        let mut separator = ':';
        for (row, column) in self.cells() {
            write!(f, "{separator} ({row}, {column})")?;
            separator = ',';
        }
        Ok(())
    }
}

impl core::error::Error for Conflict {}

impl Unit {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Row, Self::Column, Self::Box].into_iter().flat_map(|kind| (0..9).map(kind))
    }

    /// The unit's cell at `place`, from 0 to 8 in reading order.
    pub(crate) const fn cell(self, place: usize) -> (usize, usize) {
        match self {
            Self::Row(row) => (row, place),
            Self::Column(column) => (place, column),
            Self::Box(number) => (number / 3 * 3 + place / 3, number % 3 * 3 + place % 3),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(number) => write!(f, "row {number}"),
            Self::Column(number) => write!(f, "column {number}"),
            Self::Box(number) => write!(f, "box {number}"),
        }
    }
}
