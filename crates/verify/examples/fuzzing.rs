//! The body of a fuzz target. The README has the recipe for a campaign.
//!
//! As it stands, it replays the corpus files that it is given, or else a few bytes.

use std::{env, fs, io};

use gridjudge_sudoku::Board;
use gridjudge_verify::{Sudoku, Verifier};

fn target(data: &[u8]) {
    Verifier::new(Sudoku).fuzz(data, |case| Board::from(case).is_valid());
}

fn main() -> io::Result<()> {
    target(b"any bytes stand for a legal case");
    env::args_os().skip(1).try_for_each(|path| fs::read(path).map(|data| target(&data)))
}
