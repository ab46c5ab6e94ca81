//! Helpers for grids as nested `Vec`s, which are rectangular and never empty.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

pub(crate) type Grid<T> = Vec<Vec<T>>;

pub(crate) fn build<T>(
    rows: usize,
    columns: usize,
    mut cell: impl FnMut(usize, usize) -> T,
) -> Grid<T> {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

pub(crate) fn area<T>(grid: &[Vec<T>]) -> usize {
    grid.len() * grid[0].len()
}

pub(crate) fn count<T>(grid: &[Vec<T>], is_counted: impl Fn(&T) -> bool) -> usize {
    grid.iter().flatten().filter(|cell| is_counted(cell)).count()
}

/// Every `(row, column)`, in reading order.
pub(crate) fn places(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub(crate) fn get<T: Copy>(grid: &[Vec<T>], (row, column): (isize, isize)) -> Option<T> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

/// The next cell along a heading, numbered clockwise from north.
pub(crate) fn ahead((row, column): (isize, isize), heading: u8) -> (isize, isize) {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][usize::from(heading % 4)];
    (row + down, column + right)
}

pub(crate) fn transposed<T: Copy>(grid: &[Vec<T>]) -> Grid<T> {
    build(grid[0].len(), grid.len(), |row, column| grid[column][row])
}

/// A quarter turn clockwise.
pub(crate) fn rotated<T: Copy>(grid: &[Vec<T>]) -> Grid<T> {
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

/// Rows and columns to take out of a grid, the largest cuts first. One of the ranges is empty.
pub(crate) fn cuts(rows: usize, columns: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let of_rows = stretches(rows).filter(|cut| cut.len() < rows).map(|cut| (cut, 0..0));
    let of_columns = stretches(columns).filter(|cut| cut.len() < columns).map(|cut| (0..0, cut));
    let mut cuts: Vec<_> = of_rows.chain(of_columns).collect();
    cuts.sort_by_key(|(down, across)| usize::MAX - down.len() * columns - across.len() * rows);
    cuts
}

pub(crate) fn without<T: Copy>(
    grid: &[Vec<T>],
    rows: &Range<usize>,
    columns: &Range<usize>,
) -> Grid<T> {
    let kept = grid[..rows.start].iter().chain(&grid[rows.end..]);
    kept.map(|row| [&row[..columns.start], &row[columns.end..]].concat()).collect()
}

/// Copies of a grid with stretches of its selected cells replaced by `blank`.
pub(crate) fn cleared<T: Copy>(
    grid: &[Vec<T>],
    blank: T,
    is_selected: &dyn Fn((usize, usize), T) -> bool,
) -> impl Iterator<Item = Grid<T>> + use<T> {
    let grid = grid.to_vec();
    let selected = places(grid.len(), grid[0].len())
        .filter(|&(row, it)| is_selected((row, it), grid[row][it]));
    let selected: Vec<_> = selected.collect();
    stretches(selected.len()).map(move |stretch| {
        let mut grid = grid.clone();
        selected[stretch].iter().for_each(|&(row, column)| grid[row][column] = blank);
        grid
    })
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

/// Reads what [`write_nested`] wrote.
pub(crate) fn parse_nested<T: FromStr>(text: &str) -> Option<Grid<T>> {
    let rows = text.trim().strip_prefix("[[")?.strip_suffix("]]")?.split("],[");
    let cells = |row: &str| row.split(',').map(|it| it.trim_matches('"').parse().ok()).collect();
    let grid: Grid<T> = rows.map(cells).collect::<Option<_>>()?;
    grid.iter().all(|row| row.len() == grid[0].len()).then_some(grid)
}
