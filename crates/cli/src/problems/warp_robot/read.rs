//! Boards after a count, after only their sides, or bare.

use gridjudge_warp_robot::{Board, Input};

use crate::read::cases::{Answers, Cases};
use crate::read::cursor::{Alphabet, Cursor, packed};
use crate::read::grids::grids;
use crate::read::limits::{MAX_CELLS, push};
use crate::read::row::{Gap, Row};
use crate::read::table::{Table, is_count};
use crate::read::{Error, Notes, Source, check_memory};

#[derive(Debug, PartialEq)]
pub(crate) struct Case {
    pub(crate) board: Board,
    pub(crate) header: Header,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Header {
    None,
    Side,
    /// The board's number, from 1, in an input that starts with the number of cases.
    Count(usize),
}

/// Cases, and the index of the first row of each.
type Found = Vec<(usize, Case)>;

const CELLS: Alphabet = Alphabet { values: -1..=10, name: "a cell from -1 to 10" };

const AS_ANSWER: &str = "if this is the answer, write `Output:` before it";

/// The judge's shortest input has this many numbers.
const SHORTEST_INPUT: usize = 17;

pub(crate) fn resembles(text: &str) -> bool {
    read(text, &mut Notes::default()).is_ok_and(|cases| cases.all[0].header != Header::None)
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cases<Case>, Error> {
    check_memory(text.len())?;
    fast(text)
        .map_or_else(|| general(text, notes), |cases| Ok(Cases::new(cases, Answers::default())))
}

/// Clean text, through the problem crate's own parsers.
pub(super) fn fast(text: &str) -> Option<Vec<Case>> {
    let counted = || {
        let boards = text.parse::<Input>().ok()?.into_boards();
        // With one number on each line, the text may also be a board of its own.
        let is_sure = boards.iter().any(|board| board.rows() > 1);
        let cases =
            (1..).zip(boards).map(|(number, board)| Case { board, header: Header::Count(number) });
        is_sure.then(|| cases.collect())
    };
    let sized = || {
        let (side, grid) = text.split_once('\n')?;
        let (side, board): (usize, Board) = (side.parse().ok()?, grid.parse().ok()?);
        let fits = side > 1 && [board.rows(), board.columns()] == [side; 2];
        fits.then(|| vec![Case { board, header: Header::Side }])
    };
    let bare = || {
        let board: Board = text.parse().ok()?;
        // Blank lines may part two boards, tabs may hide an empty cell, and a small board may
        // have a size above it.
        let is_sure = board.rows().min(board.columns()) > 2
            && !text.contains('\t')
            && text.trim_ascii().lines().count() == board.rows();
        is_sure.then(|| vec![Case { board, header: Header::None }])
    };
    let fits = |Case { board, .. }: &Case| board.rows() * board.columns() <= MAX_CELLS;
    counted().or_else(sized).or_else(bare).filter(|cases: &Vec<Case>| cases.iter().all(fits))
}

pub(super) fn general(text: &str, notes: &mut Notes) -> Result<Cases<Case>, Error> {
    let mut table = Table::read(text, is_count, notes)?;
    join_square(&mut table.rows);
    let mut cases = Cases::new(Vec::new(), table.answers.clone());
    boards(&table)?.into_iter().try_for_each(|(start, case)| cases.push(start, case))?;
    Ok(cases)
}

/// The judge's boards are square, so blank lines do not part rows that are square only together.
fn join_square(rows: &mut [Row<'_>]) {
    let side = rows.len();
    if rows.iter().all(|row| row.cells == side && row.label.is_none()) {
        rows.iter_mut().filter(|row| row.gap == Gap::Blank).for_each(|row| row.gap = Gap::None);
    }
}

/// The shape of the first lines says whether they are a header, and which.
fn boards(table: &Table<'_>) -> Result<Found, Error> {
    let first = &table.rows[0];
    let second = table.rows.get(1).filter(|row| first.cells == 1 || row.gap != Gap::Title);
    let is_header = first.depth == 0
        && !first.text.starts_with(['0', '-'])
        && second.is_none_or(|second| first.cells < 3 && (first.cells == 1 || second.cells != 2));
    if !is_header {
        return bare(table);
    }
    let sized = |read: Result<Found, Error>| table.check_sized(read, first.cells > 2);
    let [with_count, with_side] = match [true, false].map(|has_count| with_header(table, has_count))
    {
        [Ok(_), Ok(_)] => {
            let message = "this reads both as a number of cases and as a board's side";
            return Err(table
                .source
                .error(first.first(), message)
                .help("put each row on its own line"));
        }
        [Ok(boards), _] | [_, Ok(boards)] => return sized(Ok(boards)),
        [Err(with_count), Err(with_side)] => [with_count, with_side],
    };
    let width = |row: &Row<'_>| if row.cells == 1 { packed(row.first()).count() } else { 0 };
    let is_packed = width(first) > 1 && table.rows.iter().all(|row| row.cells == 1);
    let side: usize = first.first().parse().unwrap_or(0);
    match second.map(width) {
        None if (2..SHORTEST_INPUT).contains(&first.cells) => bare(table),
        None if side.saturating_mul(side).abs_diff(first.cells) > side => sized(Err(with_count)),
        Some(2..) if is_packed => bare(table),
        Some(_) if first.cells == 2 && side > 1 => bare(table),
        Some(width) if first.cells == 2 || (width > 0 && width != side.max(3)) => {
            sized(Err(with_count))
        }
        _ => sized(Err(with_side)),
    }
}

/// One or more of the judge's inputs, or boards that each have a side.
fn with_header(table: &Table<'_>, has_count: bool) -> Result<Found, Error> {
    let (mut cursor, mut found) = (Cursor::new(&table.source, &table.rows), Found::new());
    loop {
        let count =
            if has_count { cursor.number(1..=usize::MAX, "the number of cases")? } else { 1 };
        let mut side = 0;
        for number in 1..=count {
            side =
                cursor.number(1..=usize::MAX, &format!("the side of board {number} of {count}"))?;
            cursor.check_size(side, side)?;
            let start = table.rows.len() - cursor.rows.len();
            let board = board(&table.source, &mut cursor, (side, side))?;
            // `1` and then `5` is a cut-off input as much as a board of one block.
            if !has_count && side == 1 && board.get(0, 0) > Some(0) {
                return Err(cursor.at_end("expected a board, but the input ends here"));
            }
            let header = if has_count { Header::Count(number) } else { Header::Side };
            push(&mut found, (start, Case { board, header }))?;
        }
        let header = table.rows[0].cells;
        let next = cursor
            .whole_row()
            .filter(|row| side > 1 && (row.cells == header || row.cells.min(header) > 2));
        if cursor.rows.is_empty() {
            return Ok(found);
        } else if next.is_none() || (header == 1 && cursor.rows.len() == 1) {
            let error = cursor.expected(&format!("the input to end after board {}", found.len()));
            return Err(if next.is_some() { error.help(AS_ANSWER) } else { error });
        }
    }
}

fn bare(table: &Table<'_>) -> Result<Found, Error> {
    let case = |grid: &[Row<'_>]| {
        let first = &grid[0];
        let columns = match first.cells {
            1 if first.depth == 0 && !first.text.contains('.') => packed(first.first()).count(),
            0 => return Err(table.source.error(first.text, "this list is empty")),
            cells => cells,
        };
        let board =
            board(&table.source, &mut Cursor::new(&table.source, grid), (grid.len(), columns))?;
        Ok((first.index, Case { board, header: Header::None }))
    };
    grids(table)?.into_iter().map(case).collect()
}

fn board(
    source: &Source<'_>,
    cursor: &mut Cursor<'_, '_>,
    (rows, columns): (usize, usize),
) -> Result<Board, Error> {
    let (mut seen, mut warps) = (0, Vec::new());
    let cells = cursor.grid((rows, columns), &CELLS, |cell, word| {
        // The first fault is among the first eleven warps.
        if cell > 5 && warps.len() <= 10 {
            warps.push((seen, word));
        }
        seen += 1;
        cell
    })?;
    Board::new(&cells, rows, columns).map_err(|error| {
        let gridjudge_warp_robot::Error::UnpairedWarp { row, column, .. } = error else {
            return Error::new(error.to_string());
        };
        let index = row * columns + column;
        let word =
            warps.into_iter().find(|(at, _)| *at == index).map_or(cursor.last, |(_, word)| word);
        let times = cells.iter().filter(|&&cell| cell == cells[index]).count();
        let times = if times == 1 { "only once".to_owned() } else { format!("{times} times") };
        source.error(word, format!("warp {} appears {times}; expected a pair", cells[index]))
    })
}
