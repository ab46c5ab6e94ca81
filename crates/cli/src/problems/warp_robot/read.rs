//! Boards after a count, after only their sides, or bare.

use gridjudge_warp_robot::{Board, Input};

use crate::read::cases::Cases;
use crate::read::cursor::{Alphabet, Cursor, packed_width};
use crate::read::table::{Row, Table};
use crate::read::{Error, MOST_CELLS, Notes, check_memory, push};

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

/// Cases, and where each starts in the text.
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
    fast(text).map_or_else(|| tolerant(text, notes), |cases| Ok(Cases::new(cases, Vec::new())))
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
        // Blank lines need a note, and a small board may have an index or a size in it.
        let is_sure = board.rows().min(board.columns()) > 11
            && text.trim_ascii().lines().count() == board.rows();
        is_sure.then(|| vec![Case { board, header: Header::None }])
    };
    let fits = |Case { board, .. }: &Case| board.rows() * board.columns() <= MOST_CELLS;
    counted().or_else(sized).or_else(bare).filter(|cases: &Vec<Case>| cases.iter().all(fits))
}

pub(super) fn tolerant(text: &str, notes: &mut Notes) -> Result<Cases<Case>, Error> {
    Table::read(text, notes, |table, notes| {
        // A count holds across titles such as `# case 2`.
        let is_one_input = table.sections().nth(1).is_some()
            && (table.sections().next().is_some_and(|first| {
                first.len() == 1 && first[0].cells() == 1 && first[0].depth == 0
            }) || (table.rows[0].depth == 0 && with_header(table, &table.rows, true).is_ok()));
        let mut cases = Cases::new(Vec::new(), table.given.clone());
        let mut add = |rows| {
            section(table, rows, notes)?
                .into_iter()
                .try_for_each(|(start, case)| cases.push(start, case))
        };
        let read = if is_one_input { add(&table.rows) } else { table.sections().try_for_each(add) };
        if read.is_ok()
            && cases.all.iter().any(|case| case.header == Header::None || case.board.rows() == 1)
        {
            table.check_asides(notes)?;
        }
        table.vouch(read.map(|()| cases), notes)
    })
}

fn section(table: &Table<'_>, rows: &[Row], notes: &mut Notes) -> Result<Found, Error> {
    let (first, second) = (&rows[0], rows.get(1));
    let is_rectangle = rows.iter().all(|row| row.cells() == first.cells());
    if Table::is_untitled(rows)
        && (first.depth == 1 || (first.depth == 0 && second.is_none_or(|row| row.depth > 0)))
    {
        return Err(table.outside(first).help(AS_ANSWER));
    } else if first.depth > 0 || (first.cells() > 1 && is_rectangle && second.is_some()) {
        return bare(table, rows, notes);
    }

    // The first number is either the case count or the side.
    let [counted, sized] = match [true, false].map(|has_count| with_header(table, rows, has_count))
    {
        [Ok(_), Ok(sized)] if sized.len() == 1 => {
            let message = "this reads both as a number of cases and as a board's side";
            return Err(Error::at(table.text, table.first(first), message)
                .help("put each row on its own line"));
        }
        [Ok(boards), _] | [_, Ok(boards)] => return Ok(boards),
        [Err(counted), Err(sized)] => [counted, sized],
    };
    let [top, below] = [first, second.unwrap_or(first)].map(|row| table.first_word(row));
    let starts_with_cell = top.starts_with(['0', '-']);
    let is_bare = match second {
        None => first.cells() > 1 && (starts_with_cell || first.cells() < SHORTEST_INPUT),
        Some(_) if first.cells() > 1 => first.cells() > 2 || starts_with_cell,
        Some(second) => {
            let width = packed_width(top);
            second.cells() == 1
                && width > 1
                && (packed_width(below) == width || starts_with_cell)
                && (is_rectangle || width > 2)
        }
    };
    let has_count = match second {
        Some(second) => {
            let width = packed_width(below);
            first.cells() == 2
                || (second.cells() == 1
                    && !below.starts_with('0')
                    && (top != width.to_string() || width < 3))
        }
        None => top
            .parse()
            .is_ok_and(|side: usize| side.saturating_mul(side).abs_diff(first.cells()) > side),
    };
    match (is_bare, has_count) {
        (true, _) => bare(table, rows, notes),
        (_, true) if first.cells() == 2 => Err(counted.help(format!(
            "line {} is read as the number of cases and the first board's side",
            first.line
        ))),
        (_, true) => Err(counted),
        (_, false) => Err(sized),
    }
}

fn with_header(table: &Table<'_>, rows: &[Row], has_count: bool) -> Result<Found, Error> {
    let (mut cursor, mut found) = (Cursor::new(table, rows), Found::new());
    // Another board follows where a side stands alone above wider rows, and another input where
    // a count stands above that.
    let is_side =
        |rows: &[Row]| matches!(rows, [side, top, ..] if side.cells() == 1 && top.cells() > 1);
    let is_start = |rows: &[Row]| {
        rows.first().is_some_and(|row| row.cells() == 1) && is_side(&rows[has_count.into()..])
    };
    while found.is_empty() || (is_start(rows) && is_start(cursor.rows)) {
        let count =
            if has_count { cursor.number(1..=usize::MAX, "the number of cases")? } else { 1 };
        for number in 1..=count {
            let side =
                cursor.number(1..=usize::MAX, &format!("the side of board {number} of {count}"))?;
            cursor.check_size(side, side)?;
            let header = if has_count { Header::Count(number) } else { Header::Side };
            let start = cursor.last.start;
            push(
                &mut found,
                (start, Case { board: board(table, &mut cursor, (side, side))?, header }),
            )?;
        }
    }
    if !cursor.rows.is_empty() {
        let whole = if found.len() == 1 {
            "one board".to_owned()
        } else {
            format!("{} boards", found.len())
        };
        let error = cursor.expected(&format!("the input to end after {whole}"));
        let is_lone = cursor.whole_row().is_some_and(|row| row.cells() == 1);
        return Err(if is_lone && !is_side(cursor.rows) { error.help(AS_ANSWER) } else { error });
    }
    // `1` and then `5` is far likelier to be a cut-off input than a board of one block.
    let first = &found[0].1.board;
    if !has_count && first.rows() == 1 && first.get(0, 0) > Some(0) {
        return Err(cursor.at_end("expected a board, but the input ends here".to_owned()));
    }
    Ok(found)
}

fn bare(table: &Table<'_>, rows: &[Row], notes: &mut Notes) -> Result<Found, Error> {
    let case = |grid: &[Row]| {
        let first = &grid[0];
        let columns = match first.cells() {
            1 if first.depth == 0 => packed_width(table.first_word(first)),
            0 => return Err(Error::at(table.text, table.first(first), "this list is empty")),
            cells => cells,
        };
        let board = board(table, &mut Cursor::new(table, grid), (grid.len(), columns))?;
        Ok((first.span().start, Case { board, header: Header::None }))
    };
    table.grids(rows, notes)?.into_iter().map(case).collect()
}

fn board(
    table: &Table<'_>,
    cursor: &mut Cursor<'_>,
    (rows, columns): (usize, usize),
) -> Result<Board, Error> {
    let (mut seen, mut warps) = (0, Vec::new());
    let cells = cursor.grid((rows, columns), &CELLS, |cell, span| {
        // The first fault is among the first eleven warps.
        if cell > 5 && warps.len() <= 10 {
            warps.push((seen, span));
        }
        seen += 1;
        cell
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
