//! Solves LeetCode 498: reads `[[1,2],[3,4]]` from stdin and prints `[1,2,3,4]`.

use std::error::Error;
use std::io;

fn main() -> Result<(), Box<dyn Error>> {
    let text: String = io::read_to_string(io::stdin())?.split_whitespace().collect();
    let inside = text.strip_prefix("[[").and_then(|text| text.strip_suffix("]]"));
    let rows = inside
        .ok_or("expected a list of lists")?
        .split("],[")
        .map(|row| row.split(',').map(str::parse).collect())
        .collect::<Result<Vec<Vec<i32>>, _>>()?;

    let values: Vec<String> =
        gridjudge_diagonal::traverse(&rows)?.iter().map(i32::to_string).collect();
    println!("[{}]", values.join(","));
    Ok(())
}
