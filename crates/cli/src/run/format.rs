//! How each problem's cases and answers are spelled for a solution.

use gridjudge_verify::{Cleaner, Diagonal, Problem, Sudoku, WarpRobot};

use super::languages::Function;

pub(crate) trait Format: Problem {
    /// None where solutions are programs that read stdin.
    const FUNCTION: Option<Function> = None;
    /// How many cases the judge puts in one input.
    const CASES_PER_INPUT: usize = 1;

    /// The name of this reading of the rules, where they have more than one.
    fn reading(self) -> Option<&'static str> {
        None
    }

    /// The judge's text for cases that one process is given.
    fn input(cases: &[Self::Case]) -> String {
        cases.iter().map(|case| case.to_string().trim_end().to_owned() + "\n").collect()
    }

    /// The judge's line for an answer. Cases count from 1.
    fn line(number: usize, answer: &Self::Answer) -> String;

    /// Reads an answer as a value, without the label that the judge's line may have.
    fn value(text: &str) -> Option<Self::Answer>;

    /// Reads the judge's line.
    fn answer(_number: usize, line: &str) -> Option<Self::Answer> {
        Self::value(line)
    }

    /// Appends a case as a driver reads it.
    fn encode(_case: &Self::Case, _bytes: &mut Vec<u8>) {}

    fn output(answers: &[Self::Answer]) -> String {
        let lines: Vec<_> = (1..).zip(answers).map(|(number, it)| Self::line(number, it)).collect();
        lines.join("\n")
    }
}

impl Format for Cleaner {
    fn line(_: usize, answer: &usize) -> String {
        answer.to_string()
    }

    fn value(text: &str) -> Option<usize> {
        text.trim().parse().ok()
    }
}

impl Format for WarpRobot {
    const CASES_PER_INPUT: usize = 50;

    fn reading(self) -> Option<&'static str> {
        Some(if self == Self::STOP { "stop" } else { "again" })
    }

    fn input(cases: &[Self::Case]) -> String {
        // Each is written as an input of its own, which starts with a count of 1.
        let boards = cases.iter().map(|case| case.to_string().split_off("1\n".len()));
        boards.fold(format!("{}\n", cases.len()), |input, board| input + &board + "\n")
    }

    fn line(number: usize, answer: &usize) -> String {
        format!("#{number} {answer}")
    }

    fn value(text: &str) -> Option<usize> {
        Cleaner::value(text)
    }

    fn answer(number: usize, line: &str) -> Option<usize> {
        let (label, score) = line.trim().split_once([' ', '\t'])?;
        Self::value(score).filter(|_| label == format!("#{number}"))
    }
}

impl Format for Diagonal {
    const FUNCTION: Option<Function> =
        Some(Function { name: "findDiagonalOrder", is_predicate: false });

    fn line(_: usize, answer: &Vec<i32>) -> String {
        format!("{answer:?}").replace(' ', "")
    }

    fn value(text: &str) -> Option<Vec<i32>> {
        let text = text.trim();
        let list = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        let words = list.as_bytes().split(|&it| it == b',' || it.is_ascii_whitespace());
        let values =
            words.filter(|it| !it.is_empty()).map(|it| str::from_utf8(it).ok()?.parse().ok());
        values.collect::<Option<_>>().filter(|_| !text.is_empty())
    }

    fn encode(case: &Self::Case, bytes: &mut Vec<u8>) {
        encode(case.matrix(), |value| value, bytes);
    }
}

impl Format for Sudoku {
    const FUNCTION: Option<Function> = Some(Function { name: "isValidSudoku", is_predicate: true });

    fn line(_: usize, answer: &bool) -> String {
        answer.to_string()
    }

    fn value(text: &str) -> Option<bool> {
        match text.trim() {
            "true" | "True" | "TRUE" | "1" => Some(true),
            "false" | "False" | "FALSE" | "0" => Some(false),
            _ => None,
        }
    }

    fn encode(case: &Self::Case, bytes: &mut Vec<u8>) {
        encode(case.board(), |digit| digit as i32, bytes);
    }
}

fn encode<T: Copy>(grid: &[Vec<T>], number: impl Fn(T) -> i32, bytes: &mut Vec<u8>) {
    bytes
        .extend([grid.len(), grid[0].len()].map(|side| (side as i32).to_le_bytes()).as_flattened());
    for row in grid {
        bytes.extend(row.iter().flat_map(|&cell| number(cell).to_le_bytes()));
    }
}
