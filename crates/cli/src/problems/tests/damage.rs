//! Damage one cell or line of a valid file: the result is an error, or the reading of the damaged
//! data. It is never the reading of less data, whatever the notes say.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::forms::{Form, forms};
use super::support::{BOARD, SOLUTION, read_stream};

#[derive(Clone, Copy, Debug)]
enum Change {
    Cell(&'static str),
    EveryCell(&'static str),
    Before(&'static str),
    After(&'static str),
    /// Another value that is valid anywhere.
    Value,
    Line(&'static str),
    LoseCell,
    LoseRow,
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        select(&["TBD", "x", "?", "--", "#N/A", "####", "NaN", "1O", "없음", "5.3007E+80x"][..])
            .prop_map(Change::Cell),
        select(&["--", "?", "TBD", "NaN", "###", "#REF!"][..]).prop_map(Change::EveryCell),
        select(&["A = ", "row 2: ", "first row ", "size: ", "행: ", "2) ",][..])
            .prop_map(Change::Before),
        select(&[" <- first row", " (this one is wrong)", " 첫째 줄", " ok", " // fine"][..])
            .prop_map(Change::After),
        select(&["TBD", "N/A", "####", "?", "#REF!", "null"][..]).prop_map(Change::Line),
        Just(Change::Value),
        Just(Change::LoseCell),
        Just(Change::LoseRow),
    ]
}

/// The header and the cells of a case.
fn parts(problem: &str, side: usize, dice: &[usize]) -> (String, Vec<Vec<String>>) {
    let (header, columns, cells): (_, _, Vec<_>) = match problem {
        "cleaner" => {
            let cells = (0..side * side).map(|at| dice[at] % 2 * at.min(1));
            (format!("{side} {side}\n0 0 1\n"), side, cells.map(|cell| cell.to_string()).collect())
        }
        "warp-robot" => {
            let header = [String::new(), format!("{side}\n"), format!("1\n{side}\n")];
            let cells = dice[..side * side].iter().map(|die| (*die as i32 % 7 - 1).to_string());
            (header[dice[0] % 3].clone(), side, cells.collect())
        }
        "diagonal" => {
            let cells = &dice[..side * (2 + dice[0] % 4)];
            (String::new(), side, cells.iter().map(|die| (*die as i32 - 20).to_string()).collect())
        }
        _ => (String::new(), 9, BOARD.chars().map(String::from).collect()),
    };
    (header, cells.chunks(columns).map(<[_]>::to_vec).collect())
}

fn changed(
    form: &Form,
    mut grid: Vec<Vec<String>>,
    change: Change,
    (row, column): (usize, usize),
) -> String {
    const MARK: &str = "\u{e000}";
    match change {
        Change::Cell(word) => grid[row][column] = word.to_owned(),
        Change::EveryCell(word) => grid[row].fill(word.to_owned()),
        Change::Value => grid[row][column] = "0".to_owned(),
        Change::LoseCell => drop(grid[row].remove(column)),
        Change::LoseRow => drop(grid.remove(row)),
        Change::Before(_) | Change::After(_) | Change::Line(_) => grid[row][0].push_str(MARK),
    }
    let line = |line: &str| match change {
        Change::Before(label) if line.contains(MARK) => label.to_owned() + line,
        Change::After(remark) if line.contains(MARK) => line.to_owned() + remark,
        Change::Line(word) if line.contains(MARK) => word.to_owned(),
        _ => line.to_owned(),
    };
    form.grid(&grid).split('\n').map(line).collect::<Vec<_>>().join("\n").replace(MARK, "")
}

/// Before the cases, a case with `@` for its data, between cases, and after them.
const COLLECTIONS: [[&str; 4]; 8] = [
    ["", "@", "\n", "\n"],
    ["", "@", "\n\n", ""],
    ["", "Input: @\nExplanation: as above", "\n\n", "\n"],
    ["", "Example 1:\nInput: board = @", "\n", "\n"],
    ["[", "@", ",\n", "]"],
    ["", r#"{"id": 1, "input": @}"#, "\n", "\n"],
    ["[\n", " {\n  \"data\": @,\n  \"id\": 1\n }", ",\n", "\n]"],
    ["{\"cases\": [", "@", ", ", "]}"],
];

/// The same for Sudoku lines, with `$` for a solution.
const TABLES: [[&str; 4]; 7] = [
    ["puzzle\n", "@", "\n", "\n"],
    ["quizzes,solutions\n", "@,$", "\n", "\n"],
    ["Solution\tid\tPuzzle\n", "$\t7\t@", "\r\n", ""],
    ["name;cells\n", "easy;@", "\n", ""],
    ["", "@,$", "\n", ""],
    ["", "@:1:$", "\n", ""],
    ["<opensudoku>\n", "<game data=@ />", "\n", "\n</opensudoku>"],
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn a_damaged_row_is_never_lost(
        problem in select(&["cleaner", "warp-robot", "diagonal", "diagonal", "sudoku"][..]),
        form in forms(),
        change in changes(),
        (side, dice) in (2..6_usize, vec(0..200_usize, 25)),
        (row, column) in (select(&[0, 0, 1, 2, usize::MAX][..]), 0..9_usize),
    ) {
        let (header, grid) = parts(problem, side, &dice);
        let place = (row.min(grid.len() - 1), column % grid[0].len());
        let read = |body: &str| read_stream(problem, &form.save(&format!("{header}{body}"))[..]);
        let text = changed(&form, grid.clone(), change, place);
        if let Ok(result) = read(&text) {
            let mut meant = grid;
            match change {
                // Without a header, nothing tells that a matrix had one more row.
                Change::LoseRow if header.is_empty() && problem != "sudoku" => drop(meant.remove(place.0)),
                Change::Value => meant[place.0][place.1] = "0".to_owned(),
                _ => {}
            }
            prop_assert_eq!(Ok(result), read(&form.grid(&meant)), "\n{}{}", header, text);
        }
    }

    #[test]
    fn a_damaged_case_is_never_lost(
        layout in 0..3 * COLLECTIONS.len() + TABLES.len(),
        damage in select(&["TBD", "N/A", "####", "##########", "?", "[]", "{}", "null", "NaN", "lost", "5.3007E+80", "x", ""][..]),
        (case, cell) in (0..3_usize, prop::option::of(0..81_usize)),
    ) {
        let list = format!("{:?}", BOARD.replace('.', "0").as_bytes().chunks(9).map(|row| row.iter().map(|cell| cell - b'0').collect()).collect::<Vec<Vec<_>>>());
        let (problem, data, [open, each, between, close]) = match layout.checked_sub(TABLES.len()) {
            None => ("sudoku", format!("\"{BOARD}\""), TABLES[layout]),
            Some(index) if index % 3 == 0 => ("sudoku", format!("\"{BOARD}\""), COLLECTIONS[index / 3]),
            Some(index) => (["diagonal", "sudoku"][index % 3 - 1], list, COLLECTIONS[index / 3]),
        };
        let file = |cases: &[String]| {
            let cases: Vec<_> = cases.iter().map(|data| each.replace('$', SOLUTION).replace('@', data)).collect();
            format!("{open}{}{close}", cases.join(between))
        };
        let mut cases = vec![data.clone(); 3];
        let clean = read_stream(problem, file(&cases).as_bytes());
        prop_assert!(clean.is_ok(), "{:?}\n{}", clean, file(&cases));

        let cells = data.match_indices(|cell: char| cell == '.' || cell.is_ascii_digit());
        let span = cell.and_then(|cell| cells.map(|(at, _)| at..at + 1).nth(cell));
        cases[case].replace_range(span.unwrap_or(0..data.len()), damage);
        // A line that is emptied leaves no trace, and a word above the first case is its title.
        let is_word = matches!(damage, "lost" | "x") && case == 0 && open.is_empty();
        let is_invisible = cell.is_none() && each == "@" && (damage.is_empty() || is_word);
        let text = file(&cases);
        if let Ok(result) = read_stream(problem, text.as_bytes()) && !is_invisible {
            let count = |result: &str| result.split(if problem == "sudoku" { ' ' } else { 'x' }).count();
            prop_assert_eq!(count(&result), count(&clean.unwrap()), "\n{}", text);
            prop_assert!(!result.contains(SOLUTION), "{}", text);
        }
    }
}
