use gridjudge_warp_robot::{Board, Input};

use crate::read::cursor::{Alphabet, Cursor, packed_width};
use crate::read::table::Table;
use crate::read::{Error, MOST_CELLS, Notes};

#[derive(Debug, PartialEq)]
pub(crate) struct Boards {
    pub(crate) boards: Vec<Board>,
    /// Whether the input starts with the number of cases.
    pub(crate) has_count: bool,
    has_header: bool,
}

const CELLS: Alphabet = Alphabet { values: -1..=10, name: "a cell from -1 to 10" };

/// The judge's shortest input has this many numbers.
const SHORTEST_INPUT: usize = 17;

pub(crate) fn resembles(text: &str) -> bool {
    read(text, &mut Notes::new()).is_ok_and(|boards| boards.has_header)
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Boards, Error> {
    let single =
        |board: Board, has_header| Boards { boards: vec![board], has_count: false, has_header };
    let counted = || {
        let boards = text.parse::<Input>().ok()?.into_boards();
        // With one number on each line, the text may also be a board of its own.
        boards.iter().any(|board| board.rows() > 1).then_some(Boards {
            boards,
            has_count: true,
            has_header: true,
        })
    };
    let sized = || {
        let (side, grid) = text.split_once('\n')?;
        let (side, board): (usize, Board) = (side.parse().ok()?, grid.parse().ok()?);
        (side > 1 && [board.rows(), board.columns()] == [side; 2]).then(|| single(board, true))
    };
    let bare = || {
        text.parse()
            .ok()
            .filter(|board: &Board| board.rows().min(board.columns()) > 1)
            .map(|board| single(board, false))
    };
    match counted().or_else(sized).or_else(bare) {
        Some(read)
            if read.boards.iter().all(|board| board.rows() * board.columns() <= MOST_CELLS) =>
        {
            Ok(read)
        }
        _ => tolerant(text, notes),
    }
}

pub(super) fn tolerant(text: &str, notes: &mut Notes) -> Result<Boards, Error> {
    let table = Table::read(text, notes)?;
    let (first, second) = (&table.rows[0], table.rows.get(1));
    let is_rectangle = table.rows.iter().all(|row| row.cells.len() == first.cells.len());
    if first.nesting.depth > 0 || (first.cells.len() > 1 && is_rectangle && second.is_some()) {
        return bare(&table);
    }

    // The first number is either the case count or the side.
    let errors = match [true, false].map(|has_count| with_header(&table, has_count)) {
        [Ok(_), Ok(_)] => {
            let message = "this reads both as a number of cases and as a board's side";
            return Err(Error::at(text, table.cells[0].range(), message)
                .help("put each row on its own line"));
        }
        [Ok(boards), _] | [_, Ok(boards)] => return Ok(boards),
        [Err(counted), Err(sized)] => [counted, sized],
    };
    let width = |cell| packed_width(table.word(cell));
    let is_packed = |cell| width(cell) > 1 && width(cell) == width(0);
    let starts_with_cell = table.word(0).starts_with(['0', '-']);
    let is_bare = match second {
        None => first.cells.len() > 1 && (starts_with_cell || first.cells.len() < SHORTEST_INPUT),
        Some(_) if first.cells.len() > 1 => first.cells.len() > 2 || starts_with_cell,
        Some(second) => {
            second.cells.len() == 1
                && (is_packed(1) || starts_with_cell && width(0) > 1)
                && (is_rectangle || width(0) > 2)
        }
    };
    let [counted, sized] = errors;
    let has_count = match second {
        Some(second) => {
            first.cells.len() == 2
                || (second.cells.len() == 1
                    && !table.word(1).starts_with('0')
                    && (table.word(0) != width(1).to_string() || width(1) < 3))
        }
        None => table
            .word(0)
            .parse()
            .is_ok_and(|side: usize| side.saturating_mul(side).abs_diff(table.cells.len()) > side),
    };
    if is_bare { bare(&table) } else { Err(if has_count { counted } else { sized }) }
}

fn with_header(table: &Table<'_>, has_count: bool) -> Result<Boards, Error> {
    let mut cursor = Cursor::new(table);
    let count = if has_count { cursor.number(1..=usize::MAX, "the number of cases")? } else { 1 };
    let mut boards = Vec::new();
    for number in 1..=count {
        let side =
            cursor.number(1..=usize::MAX, &format!("the side of board {number} of {count}"))?;
        cursor.check_size(side, side)?;
        boards.push(board(table, &mut cursor, (side, side))?);
    }
    cursor.finish(&if count == 1 { "one board".to_owned() } else { format!("{count} boards") })?;
    // `1` and then `5` is far likelier to be a cut-off input than a board of one block.
    if !has_count && boards[0].rows() == 1 && boards[0].get(0, 0) > Some(0) {
        return Err(table.at_end("expected a board, but the input ends here".to_owned()));
    }
    Ok(Boards { boards, has_count, has_header: true })
}

fn bare(table: &Table<'_>) -> Result<Boards, Error> {
    table.check_is_one_grid()?;
    let first = &table.rows[0];
    let columns = match first.cells.len() {
        1 if first.nesting.depth == 0 => packed_width(table.word(0)),
        0 => return Err(table.ragged(first, 0, 1)),
        length => length,
    };
    if let Some(row) = table.rows.iter().find(|row| row.cells.len() != first.cells.len()) {
        return Err(table.ragged(row, row.cells.len(), first.cells.len()));
    }
    let board = board(table, &mut Cursor::new(table), (table.rows.len(), columns))?;
    Ok(Boards { boards: vec![board], has_count: false, has_header: false })
}

fn board(
    table: &Table<'_>,
    cursor: &mut Cursor<'_>,
    (rows, columns): (usize, usize),
) -> Result<Board, Error> {
    let (mut cells, mut warps) = (Vec::new(), Vec::new());
    cursor.grid((rows, columns), &CELLS, &mut |cell, span| {
        // The first fault is among the first eleven warps.
        if cell > 5 && warps.len() <= 10 {
            warps.push((cells.len(), span));
        }
        cells.push(cell);
    })?;
    Board::new(&cells, rows, columns).map_err(|error| {
        let gridjudge_warp_robot::Error::UnpairedWarp { row, column, .. } = error else {
            return Error::new(error.to_string());
        };
        let index = row * columns + column;
        let span = warps.into_iter().find(|(at, _)| *at == index).map(|(_, span)| span);
        let times = cells.iter().filter(|&&cell| cell == cells[index]).count();
        let times = if times == 1 { "only once".to_owned() } else { format!("{times} times") };
        let message = format!("warp {} appears {times}; expected a pair", cells[index]);
        Error::at(table.text, span.unwrap_or_default(), message)
    })
}
