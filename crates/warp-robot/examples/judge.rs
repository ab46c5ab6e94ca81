//! Solves the judge's problem: reads the boards from stdin and prints `#t answer` for each.

use std::error::Error;
use std::io;

use gridjudge_warp_robot::{Input, Rewarp};

fn main() -> Result<(), Box<dyn Error>> {
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    for (number, board) in (1..).zip(input.boards()) {
        println!("#{number} {}", board.best(Rewarp::Stop).score());
    }
    Ok(())
}
