use gridjudge_reference::sudoku as reference;
use gridjudge_sudoku::{Algorithm, Board};

use crate::guarded::{End, Guarded};

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A valid board, and the same with a repeat in its first cell and in its last.
fn lines() -> [String; 3] {
    [SOLVED.to_owned(), format!("3{}", &SOLVED[1..]), format!("{}7", &SOLVED[..80])]
}

fn is_valid(line: &str) -> bool {
    let cells: Vec<char> = line.chars().collect();
    reference::is_valid(&cells.chunks(9).map(<[char]>::to_vec).collect::<Vec<_>>())
}

#[test]
fn every_kernel_stays_inside_a_board() {
    assert_eq!(size_of::<Board>(), 81, "padding would lie between the cells and the guard");
    for line in lines() {
        for end in [End::Front, End::Back] {
            let board = Guarded::new(&[line.parse::<Board>().unwrap()], end);
            for algorithm in Algorithm::all() {
                assert_eq!(algorithm.is_valid(&board[0]), is_valid(&line), "{}", algorithm.name());
            }
        }
    }
}

#[test]
fn every_kernel_stays_inside_a_text_that_ends_anywhere() {
    let expected = lines().map(|line| is_valid(&line));
    for line_end in ["\n", "\r\n"] {
        let (text, period) = (lines().join(line_end) + line_end, 81 + line_end.len());
        for length in 0..=text.len() {
            let (whole, rest) = (length / period, length % period);
            for end in [End::Front, End::Back] {
                let text = Guarded::new(&text.as_bytes()[..length], end);
                for algorithm in Algorithm::all() {
                    let mut verdicts = Vec::new();
                    let is_ok = algorithm.validate_lines(&text, &mut verdicts).is_ok();
                    assert_eq!(
                        (is_ok, &verdicts[..]),
                        (rest == 0 || rest == 81, &expected[..whole + usize::from(rest == 81)]),
                        "{} on {length} bytes",
                        algorithm.name()
                    );
                }
            }
        }
    }
}
