mod batches;
mod planted;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gridjudge_reference::sudoku as reference;
use gridjudge_sudoku::{Algorithm, Board, Draft, Unit, validate_lines};
use gridjudge_verify::engine::Cases;
use gridjudge_verify::internal::grid;
use gridjudge_verify::internal::sudoku::{every_pair, with_digits};
use gridjudge_verify::{Sudoku, SudokuCase};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::{Options, Solver, Subject, assert_same};
use crate::text;
use batches::Batch;
use planted::Bug;

impl Subject for Sudoku {
    type Algorithm = Algorithm;
    type Bug = Bug;

    const UNFUZZED: &[Bug] = &[Bug::SolvedLookingBoardIsJudgedByItsSums];

    // Every option is 729 digits to try and thousands of lines.
    const EVERY_OPTION_ONCE_IN: usize = 251;

    fn algorithms() -> Vec<(&'static str, Algorithm)> {
        Algorithm::all().map(|algorithm| (algorithm.name(), algorithm)).collect()
    }

    fn unavailable() -> Vec<&'static str> {
        // The crate lists only what this build holds.
        let foreign = ["avx512", "avx2", "neon"].into_iter();
        let foreign = foreign.filter(|&name| Algorithm::all().all(|here| here.name() != name));
        Vec::from_iter(BTreeSet::from_iter(Algorithm::unavailable().chain(foreign)))
    }

    fn assert_algorithm(
        self,
        solver: Solver<Self>,
        case: &SudokuCase,
        expected: &bool,
        options: Options,
    ) {
        let verdict = match solver {
            Solver::Crate(algorithm) => algorithm.is_valid(&case.to_board()),
            Solver::Planted(bug) => planted::is_valid(bug, &batches::cells(case)),
        };
        assert_eq!(verdict, *expected, "the verdict");
        assert_batches(case, *expected, options, |text, verdicts| match solver {
            Solver::Crate(algorithm) => {
                algorithm.validate_lines(text, verdicts).map_err(|error| error.line())
            }
            Solver::Planted(bug) => planted::validate_lines(bug, text, verdicts),
        });
    }

    fn assert_functions(self, bug: Bug, case: &SudokuCase, expected: &bool, options: Options) {
        let board = case.to_board();
        assert_eq!(board.is_valid(), *expected, "`is_valid`");
        if !options.is_thorough() {
            return;
        }
        assert_batches(case, *expected, options, |text, verdicts| {
            validate_lines(text, verdicts).map_err(|error| error.line())
        });
        assert_conflicts(bug, case, &board);
        for &cell in options.among(1, &grid::places(9, 9).collect::<Vec<_>>()) {
            for &digit in options.among(2, &[1, 2, 3, 4, 5, 6, 7, 8, 9]) {
                let allowed = planted::allows(bug, &board, cell, digit);
                assert_eq!(allowed, is_allowed(case, cell, digit), "`allows` {digit} at {cell:?}");
                assert_edits(case, &board, cell, digit, allowed);
            }
        }
        assert_values(case, &board);
        if *expected && matches!(options, Options::Every) {
            assert_long_game(case);
        }
    }

    fn assert_parsers(data: &[u8]) {
        text::check_sudoku_text(data);
    }

    fn equivalents(case: &SudokuCase) -> Vec<SudokuCase> {
        let relabelled = case.relabelled('1', '9').relabelled('5', '6');
        vec![relabelled, SudokuCase::new(&grid::rotated(case.board())).unwrap()]
    }

    fn enumeration(_deep: bool) -> Cases<SudokuCase> {
        Box::new(every_pair())
    }

    fn strategy() -> BoxedStrategy<SudokuCase> {
        let digit = (0..81_usize, 0..9_usize);
        let digits = prop_oneof![3 => vec(digit.clone(), 0..14), 1 => vec(digit, 0..200)];
        digits.prop_map(|digits| with_digits(&digits)).boxed()
    }
}

fn assert_batches(
    case: &SudokuCase,
    expected: bool,
    options: Options,
    validate: impl Fn(&[u8], &mut Vec<bool>) -> Result<(), usize>,
) {
    for Batch { text, verdicts: expected, bad_line } in
        batches::around_case(case, expected, options)
    {
        // Verdicts are added to those that are there.
        let earlier =
            Vec::from_iter((0..[0, 1, 2, 0, 67][expected.len() % 5]).map(|at| at % 3 < 2));
        let mut verdicts = earlier.clone();
        let result = validate(&text, &mut verdicts);
        let what =
            format_args!("a batch of {} lines, after {} verdicts", expected.len(), earlier.len());
        assert_same(&verdicts, &[&earlier[..], &expected].concat(), what);
        assert_eq!(result.err(), bad_line, "the line of the error, in {what}");
    }
}

fn assert_conflicts(bug: Bug, case: &SudokuCase, board: &Board) {
    let max_cells = if bug == Bug::ConflictListsOnlyTwoCells { 2 } else { usize::MAX };
    let most = if bug == Bug::ListsOnly16Conflicts { 16 } else { usize::MAX };
    let conflicts = board.conflicts().take(most).map(|conflict| {
        let (rule, unit) = match conflict.unit() {
            Unit::Row(row) => ("S1", row),
            Unit::Column(column) => ("S2", column),
            Unit::Box(number) => ("S3", number),
        };
        let cells: Vec<_> = conflict.cells().take(max_cells).collect();
        (rule, unit, char::from(b'0' + conflict.digit()), cells)
    });
    let expected = reference::conflicts(case.board()).into_iter();
    let expected = expected.map(|found| (found.rule, found.unit, found.digit, found.cells));
    assert_same(&conflicts.collect::<Vec<_>>(), &expected.collect::<Vec<_>>(), "the conflicts");
}

/// Whether no other cell in one of this cell's units holds the digit.
fn is_allowed(case: &SudokuCase, cell: (usize, usize), digit: u8) -> bool {
    // On a board of equal digits, the reference lists every unit with all its cells.
    static UNITS: LazyLock<Vec<reference::Conflict>> =
        LazyLock::new(|| reference::conflicts(&vec![vec!['1'; 9]; 9]));
    let units = UNITS.iter().filter(|unit| unit.cells.contains(&cell));
    let mut peers = units.flat_map(|unit| &unit.cells).filter(|&&other| other != cell);
    peers.all(|&(row, column)| case.board()[row][column] != char::from(b'0' + digit))
}

/// Sets one digit, on the board and on a draft of it. `allowed` agrees with the reference.
fn assert_edits(
    case: &SudokuCase,
    board: &Board,
    (row, column): (usize, usize),
    digit: u8,
    allowed: bool,
) {
    let what = format_args!("{digit} at ({row}, {column})");
    let with = |character| {
        let mut rows = case.board().to_vec();
        rows[row][column] = character;
        Board::from_rows(&rows).unwrap()
    };
    let (blank, filled) = (with('.'), with(char::from(b'0' + digit)));
    for (value, expected) in [(None, blank), (Some(digit), filled)] {
        let mut edited = *board;
        assert_eq!((edited.set(row, column, value), edited), (Ok(()), expected), "`set` {what}");
    }
    let candidates = board.candidates(row, column);
    let listed = Vec::from_iter(candidates);
    assert_eq!(
        [candidates.contains(digit), listed.contains(&digit)],
        [allowed; 2],
        "`candidates`: {what}"
    );
    assert_eq!((candidates.len(), candidates.is_empty()), (listed.len(), listed.is_empty()));

    let draft = Draft::new(board);
    assert_eq!(draft.as_ref().err(), board.conflicts().next().as_ref(), "`Draft::new`");
    let Ok(mut draft) = draft else { return };
    let held = board.get(row, column);
    assert_eq!(
        draft.clone().place(row, column, digit),
        allowed && held.is_none(),
        "`place` {what}"
    );
    assert_eq!((draft.erase(row, column), *draft.board()), (held, blank), "`erase` {what}");
    assert_eq!(draft.candidates(row, column), candidates, "a draft's candidates: {what}");
    assert_eq!(draft.place(row, column, digit), allowed, "`place` {what}, once erased");
    assert_eq!(Ok(draft), Draft::new(if allowed { &filled } else { &blank }), "after {what}");
}

/// One draft takes a valid board's digits and gives them back in another order, for over 256 moves.
fn assert_long_game(case: &SudokuCase) {
    let (mut draft, mut board) = (Draft::new(&Board::default()).unwrap(), Board::default());
    for (number, step) in [1, 7, 20, 80].into_iter().enumerate() {
        for (row, column) in (0..81).map(|at| at * step % 81).map(|at| (at / 9, at % 9)) {
            let Some(digit) = case.board()[row][column].to_digit(10) else { continue };
            let placed = (number % 2 == 0).then_some(digit as u8);
            match placed {
                Some(digit) => assert!(draft.place(row, column, digit), "`place` in a long game"),
                None => assert_eq!(draft.erase(row, column), Some(digit as u8), "`erase`"),
            }
            board.set(row, column, placed).unwrap();
            assert_eq!(Ok(&draft), Draft::new(&board).as_ref(), "a draft in a long game");
        }
    }
}

/// Every way to build, read and print a board.
fn assert_values(case: &SudokuCase, board: &Board) {
    let cells = batches::cells(case);
    assert_eq!(SudokuCase::from_board(board), *case, "`get`");
    assert_eq!((board.get(9, 0), board.get(0, 9)), (None, None), "`get` outside");
    assert!(
        ![(9, 0, 1), (0, 9, 1), (0, 0, 0), (0, 0, 10)]
            .iter()
            .any(|&(row, column, digit)| { board.allows(row, column, digit) })
    );
    assert_eq!(Board::from_bytes(&cells.map(|cell| cell.max(b'0'))), Ok(*board), "`from_bytes`");
    assert_eq!(board.to_string().as_bytes(), cells, "`Display`");
    assert_eq!(board.to_string().parse(), Ok(*board), "`FromStr`");
    let rows: Vec<String> = case.board().iter().map(String::from_iter).collect();
    assert_eq!(Board::from_strings(&rows), Ok(*board), "`from_strings`");
    assert_eq!(rows.join("\n").parse(), Ok(*board), "`FromStr` of nine lines");
    let digits = board.to_digits();
    assert_eq!(digits.as_flattened(), cells.map(|cell| cell.saturating_sub(b'0')), "`to_digits`");
    assert_eq!(Board::from_digits(&digits), Ok(*board), "`from_digits`");
    assert_eq!(*board == Board::default(), cells == [b'.'; 81], "`Default`");
}
