//! Solves Baekjoon 14503: reads a room from stdin and prints how many cells the robot cleans.

use std::error::Error;
use std::io;

use gridjudge_cleaner::Input;

fn main() -> Result<(), Box<dyn Error>> {
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    println!("{}", input.count());
    Ok(())
}
