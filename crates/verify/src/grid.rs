//! Helpers for grids as nested `Vec`s, which are rectangular and never empty.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;
use std::str::FromStr;

use crate::CaseError;

pub(crate) type Grid<T> = Vec<Vec<T>>;

pub(crate) fn build<T>(
    rows: usize,
    columns: usize,
    mut cell: impl FnMut(usize, usize) -> T,
) -> Grid<T> {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

/// The rows and the columns.
pub fn shape<T>(grid: &[Vec<T>]) -> (usize, usize) {
    (grid.len(), grid[0].len())
}

/// The number of cells.
pub fn area<T>(grid: &[Vec<T>]) -> usize {
    grid.len() * grid[0].len()
}

pub(crate) fn count<T>(grid: &[Vec<T>], is_counted: impl Fn(&T) -> bool) -> usize {
    grid.iter().flatten().filter(|cell| is_counted(cell)).count()
}

/// Every `(row, column)`, in reading order.
pub fn places(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// A cell, or `None` outside the grid.
pub fn get<T: Copy>(grid: &[Vec<T>], (row, column): (isize, isize)) -> Option<T> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

/// The next cell along a heading, numbered clockwise from north.
pub fn ahead((row, column): (isize, isize), heading: u8) -> (isize, isize) {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][usize::from(heading % 4)];
    (row + down, column + right)
}

/// The cells in one list, with a frame of `outside` around them, and the framed width.
pub fn framed<T: Copy>(grid: &[Vec<T>], outside: T) -> (Vec<T>, usize) {
    let width = grid[0].len() + 2;
    let mut cells = vec![outside; width * (grid.len() + 2)];
    for (framed, row) in cells.chunks_mut(width).skip(1).zip(grid) {
        framed[1..width - 1].copy_from_slice(row);
    }
    (cells, width)
}

/// What each heading adds, with wrapping, to an index in such a list.
pub fn steps(width: usize) -> [usize; 4] {
    [width.wrapping_neg(), 1, width, usize::MAX]
}

/// With rows and columns exchanged.
pub fn transposed<T: Copy>(grid: &[Vec<T>]) -> Grid<T> {
    build(grid[0].len(), grid.len(), |row, column| grid[column][row])
}

/// Copies a smaller grid in, with its first cell at this place.
pub(crate) fn paste<T: Copy>(grid: &mut [Vec<T>], patch: &[Vec<T>], (top, left): (usize, usize)) {
    for (row, cells) in grid[top..].iter_mut().zip(patch) {
        row[left..][..cells.len()].copy_from_slice(cells);
    }
}

/// A quarter turn clockwise.
pub fn rotated<T: Copy>(grid: &[Vec<T>]) -> Grid<T> {
    build(grid[0].len(), grid.len(), |row, column| grid[grid.len() - 1 - column][row])
}

/// Every `(rows, columns)`, by rising area.
pub(crate) fn shapes(min_side: usize) -> impl Iterator<Item = (usize, usize)> {
    (1_usize..).flat_map(move |area| {
        let divisors = (min_side..=area / min_side).filter(move |&rows| area.is_multiple_of(rows));
        divisors.map(move |rows| (rows, area / rows))
    })
}

/// Stretches of `0..length` to try without: halves, then quarters, down to single places.
pub(crate) fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let widths = (0..length.next_power_of_two().ilog2().max(1)).rev().map(|power| 1 << power);
    widths.flat_map(move |width: usize| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

/// Rows and columns to take out of a grid. One of the two ranges is empty.
pub(crate) type Cut = (Range<usize>, Range<usize>);

/// Stretches at the ends of `0..length`, the longest first. These few find the size at which a bug
/// begins.
pub(crate) fn ends(length: usize) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let widths = (0..length.next_power_of_two().ilog2()).rev().map(|power| 1 << power);
    widths.flat_map(move |width: usize| [length - width..length, 0..width])
}

/// Cuts at the edges, and then anywhere, each with the largest first.
pub(crate) fn cuts(rows: usize, columns: usize) -> Vec<Cut> {
    let largest_first = |of_rows: Vec<Range<usize>>, of_columns: Vec<Range<usize>>| {
        let of_rows = of_rows.into_iter().filter(|cut| cut.len() < rows).map(|cut| (cut, 0..0));
        let of_columns = of_columns.into_iter().filter(|cut| cut.len() < columns);
        let mut cuts: Vec<_> = of_rows.chain(of_columns.map(|cut| (0..0, cut))).collect();
        cuts.sort_by_key(|(down, across)| Reverse(down.len() * columns + across.len() * rows));
        cuts
    };
    let mut cuts = largest_first(ends(rows).collect(), ends(columns).collect());
    let inner = |length| {
        let is_inner = |cut: &Range<usize>| cut.start > 0 && cut.end < length;
        stretches(length).take(MAX_INNER_CUTS).filter(is_inner).collect()
    };
    cuts.extend(largest_first(inner(rows), inner(columns)));
    cuts
}

/// Shrinking runs out of work before it could try more.
const MAX_INNER_CUTS: usize = 2048;

/// Where a cell is after a cut. One inside the cut moves next to it.
pub(crate) fn moved((row, column): (usize, usize), (rows, columns): &Cut) -> (usize, usize) {
    let moved = |at: usize, cut: &Range<usize>| at - (at.min(cut.end) - at.min(cut.start));
    (moved(row, rows), moved(column, columns))
}

pub(crate) fn without<T: Copy>(
    grid: &[Vec<T>],
    rows: &Range<usize>,
    columns: &Range<usize>,
) -> Grid<T> {
    let kept = grid[..rows.start].iter().chain(&grid[rows.end..]);
    kept.map(|row| [&row[..columns.start], &row[columns.end..]].concat()).collect()
}

/// Stretches of the selected cells of a grid, the longest first.
pub(crate) fn selections<T: Copy>(
    grid: &[Vec<T>],
    is_selected: impl Fn((usize, usize), T) -> bool,
) -> impl Iterator<Item = Selection> {
    let places = places(grid.len(), grid[0].len());
    let places: Rc<[_]> =
        places.filter(|&(row, column)| is_selected((row, column), grid[row][column])).collect();
    stretches(places.len()).map(move |stretch| Selection { places: places.clone(), stretch })
}

pub(crate) struct Selection {
    places: Rc<[(usize, usize)]>,
    stretch: Range<usize>,
}

impl Selection {
    /// A copy of the grid with these cells replaced.
    pub(crate) fn filled<T: Copy>(self, grid: &[Vec<T>], value: T) -> Grid<T> {
        let mut grid = grid.to_vec();
        self.places[self.stretch].iter().for_each(|&(row, column)| grid[row][column] = value);
        grid
    }
}

/// Writes each row on a new line, with spaces between its cells.
pub(crate) fn write_lines<T: Display>(f: &mut fmt::Formatter<'_>, grid: &[Vec<T>]) -> fmt::Result {
    for (column, cell) in grid.iter().flat_map(|row| row.iter().enumerate()) {
        write!(f, "{}{cell}", if column == 0 { '\n' } else { ' ' })?;
    }
    Ok(())
}

/// Writes `[[1,2],[3,4]]`, with `quote` around each cell.
pub(crate) fn write_nested<T: Display>(
    f: &mut fmt::Formatter<'_>,
    grid: &[Vec<T>],
    quote: &str,
) -> fmt::Result {
    for (number, row) in grid.iter().enumerate() {
        let mut before = if number == 0 { "[[" } else { "],[" };
        for cell in row {
            write!(f, "{before}{quote}{cell}{quote}")?;
            before = ",";
        }
    }
    f.write_str("]]")
}

/// Reads nested lists, with any spacing, and cells with or without quotes.
pub(crate) fn parse_nested<T: FromStr>(text: &str) -> Result<Grid<T>, CaseError> {
    let lists = text.trim().strip_prefix('[').and_then(|rest| rest.trim_end().strip_suffix(']'));
    let lists = lists.and_then(|lists| lists.trim().strip_prefix('[')?.strip_suffix(']'));
    let lists = lists.ok_or_else(|| CaseError::new("expected nested lists, from `[[` to `]]`"))?;
    let read_row = |(row, list): (usize, &str)| {
        let opened = || list.trim_start().strip_prefix(',')?.trim_start().strip_prefix('[');
        let list = if row == 0 { Some(list) } else { opened() };
        let list = list.ok_or_else(|| CaseError::new(format!("expected `,[` before row {row}")))?;
        let read_cell = |(column, cell): (usize, &str)| {
            cell.trim().trim_matches(['"', '\'']).parse().map_err(|_| {
                CaseError::new(format!("row {row}, column {column}: {:?} is no cell", cell.trim()))
            })
        };
        list.split(',').enumerate().map(read_cell).collect()
    };
    lists.split(']').enumerate().map(read_row).collect()
}

/// Some editors start a file with a byte order mark.
pub(crate) fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
