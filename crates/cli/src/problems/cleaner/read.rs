//! Rooms one after another, each with its two header lines.

use gridjudge_cleaner::{Heading, Input, Pose, Room};

use crate::read::cases::{Answers, Cases};
use crate::read::cursor::{Alphabet, Cursor};
use crate::read::limits::MAX_CELLS;
use crate::read::row::Row;
use crate::read::table::{Table, is_count};
use crate::read::words::words;
use crate::read::{Error, Notes};

const CELLS: Alphabet = Alphabet { values: 0..=1, name: "0 (floor) or 1 (wall)" };
const FORMAT: &str = "the input is `N M`, then `row column heading`, then the room";

pub(crate) fn resembles(text: &str) -> bool {
    read(text, &mut Notes::default()).is_ok()
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cases<Input>, Error> {
    fast(text)
        .map_or_else(|| general(text, notes), |rooms| Ok(Cases::new(rooms, Answers::default())))
}

/// Clean judge text, through the problem crate's own parser.
pub(super) fn fast(text: &str) -> Option<Vec<Input>> {
    let input: Input = text.parse().ok()?;
    (input.room().rows() * input.room().columns() <= MAX_CELLS).then(|| vec![input])
}

pub(super) fn general(text: &str, notes: &mut Notes) -> Result<Cases<Input>, Error> {
    let table = Table::read(text, is_count, notes)?;
    let rooms = rooms(&table);
    let is_one_line = rooms.as_ref().is_ok_and(|rooms| table.rows.len() < 3 * rooms.all.len());
    table.check_sized(rooms, is_one_line)
}

fn rooms(table: &Table<'_>) -> Result<Cases<Input>, Error> {
    let mut rooms = Cases::new(Vec::new(), table.answers.clone());
    let mut cursor = Cursor::new(&table.source, &table.rows);
    let has_count = table.rows.iter().take(3).map(|row| row.cells).eq([1, 2, 3]);
    let count =
        has_count.then(|| cursor.number(1..=usize::MAX, "the number of rooms")).transpose()?;
    let header = cursor.rows[0].cells;
    while let Some(top) = cursor.rows.first() {
        let input = room(table, &mut cursor)?;
        let (rows, columns) = (input.room().rows(), input.room().columns());
        rooms.push(top.index, input)?;

        // A lone number is the answer, unless it could be a header or one more row.
        let is_answer = |row: &&Row<'_>| {
            let is_row = columns == 1
                || (row.text.len() == columns && row.text.bytes().all(|byte| byte <= b'1'));
            header > 1
                && !is_row
                && row.text.parse().is_ok_and(|answer| (1..=rows * columns).contains(&answer))
        };
        if let Some(row) = cursor.whole_row().filter(is_answer) {
            cursor.number(0..=usize::MAX, "the answer")?;
            let line = table.source.line(row.text);
            rooms.answers.add(row.text, line, row.index, false);
        }
        // An extra row must not pass for the header of another room.
        let is_header =
            |row: &Row<'_>| row.cells == header || row.cells == 2 || row.cells.min(header) > 5;
        if !cursor.rows.is_empty() && !cursor.whole_row().is_some_and(is_header) {
            let error = cursor.expected(&format!(
                "the input to end after {rows} rows, or to go on with the answer or another room"
            ));
            return Err(if header == 2 { error } else { error.help(FORMAT) });
        }
    }
    let found = rooms.all.len();
    if count.is_some_and(|count| count != found) {
        let message = format!("this is read as the number of rooms, but the file has {found}");
        return Err(table.source.error(table.rows[0].text, message));
    }
    Ok(rooms)
}

fn room(table: &Table<'_>, cursor: &mut Cursor<'_, '_>) -> Result<Input, Error> {
    let (source, lines) = (&table.source, cursor.rows);
    let with_format = |error: Error| error.help(FORMAT);
    let rows = cursor.number(1..=usize::MAX, "the number of rows").map_err(with_format)?;
    match lines {
        [start, _, ..] if start.cells == 3 && words(start.title).count() == 2 => {
            return Err(with_format(source.expected(start.title, "the room's size")));
        }
        [size, start, _, ..] if size.cells == 2 && matches!(start.cells, 2 | 4) => {
            return Err(with_format(start.ragged(source, start.cells, 3)));
        }
        [size, start, _, ..] if matches!(size.cells, 1 | 3) && start.cells == 3 => {
            return Err(with_format(size.ragged(source, size.cells, 2)));
        }
        _ => {}
    }
    let columns = cursor.number(1..=usize::MAX, "the number of columns").map_err(with_format)?;
    cursor.check_size(rows, columns)?;
    let row = cursor.number(0..=usize::MAX, "the start row")?;
    let start = cursor.last;
    let column = cursor.number(0..=usize::MAX, "the start column")?;
    let heading = Heading::ALL[cursor.number(0..=3, "a heading from 0 to 3")?];

    let left = cursor.rows;
    let cells = cursor.grid((rows, columns), &CELLS, |cell, _| cell as u8).map_err(|error| {
        let width = |line: &Row<'_>| if line.cells == 1 { line.text.len() } else { line.cells };
        if rows != columns && left.iter().take_while(|line| width(line) == rows).count() == columns
        {
            let message = format!(
                "the room has {columns} rows of {rows} cells, not {rows} rows of {columns}"
            );
            return source
                .error(lines[0].text, message)
                .help("rows and columns look swapped: the header is `rows columns`");
        }
        if lines[0].cells == 2 { error } else { with_format(error) }
    })?;
    let input = Room::new(&cells, rows, columns)
        .and_then(|room| Input::new(room, Pose::new(row, column, heading)));
    input.map_err(|error| {
        let help = if lines[0].cells == 2 { "rows and columns count from 0" } else { FORMAT };
        source.error(start, format!("{error}, at ({row}, {column})")).help(help)
    })
}
