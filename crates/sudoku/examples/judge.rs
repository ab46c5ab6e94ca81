//! Solves LeetCode 36: reads `[["5","3",".",...],...]` from stdin and prints `true` or `false`.

use std::error::Error;
use std::io;

use gridjudge_sudoku::Board;

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let is_cell = |character: &char| !character.is_whitespace() && !"[\",".contains(*character);
    let rows: Vec<Vec<char>> = text
        .split(']')
        .map(|row| row.chars().filter(is_cell).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    println!("{}", Board::from_rows(&rows)?.is_valid());
    Ok(())
}
