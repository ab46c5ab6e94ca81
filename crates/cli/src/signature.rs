//! How a problem describes its function to the languages, which know no problem.

/// A function that takes one grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    /// In camel case, as LeetCode spells it.
    pub(crate) name: &'static str,
    pub(crate) cell: Cell,
    pub(crate) returns: Returns,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell {
    Integer,
    Character,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Returns {
    Boolean,
    Integers,
}

/// Appends a grid as drivers read it: its rows, its columns, then its cells, all as little-endian
/// 32-bit numbers. A character is its code.
pub(crate) fn encode<T: Copy>(grid: &[Vec<T>], number: impl Fn(T) -> i32, bytes: &mut Vec<u8>) {
    let sides = [grid.len(), grid[0].len()];
    bytes.extend(sides.map(|side| (side as i32).to_le_bytes()).as_flattened());
    for row in grid {
        bytes.extend(row.iter().flat_map(|&cell| number(cell).to_le_bytes()));
    }
}
