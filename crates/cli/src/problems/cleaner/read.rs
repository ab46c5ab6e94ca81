//! Rooms one after another, each with its two header lines.

use gridjudge_cleaner::{Heading, Input, Pose, Room};

use crate::read::cases::Cases;
use crate::read::cursor::{Alphabet, Cursor, packed_width};
use crate::read::table::{Row, Table};
use crate::read::{Error, MOST_CELLS, Notes};

const CELLS: Alphabet = Alphabet { values: 0..=1, name: "0 (floor) or 1 (wall)" };
const FORMAT: &str = "the input is `N M`, then `row column heading`, then the room";

pub(crate) fn resembles(text: &str) -> bool {
    read(text, &mut Notes::default()).is_ok()
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cases<Input>, Error> {
    fast(text).map_or_else(|| tolerant(text, notes), |rooms| Ok(Cases::new(rooms, Vec::new())))
}

/// Clean judge text, through the problem crate's own parser.
pub(super) fn fast(text: &str) -> Option<Vec<Input>> {
    let input: Input = text.parse().ok()?;
    (input.room().rows() * input.room().columns() <= MOST_CELLS).then(|| vec![input])
}

pub(super) fn tolerant(text: &str, notes: &mut Notes) -> Result<Cases<Input>, Error> {
    let rooms = Table::read(text, notes, |table, notes| table.vouch(rooms(table, notes), notes));
    rooms.map_err(|error| {
        let is_drawn = |&at: &usize| {
            let line = text[at..].lines().next().unwrap_or_default();
            line.contains(['.', '0']) && line.bytes().all(|byte| b"#.0 ,\t".contains(&byte))
        };
        text.match_indices("\n#").map(|(at, _)| at + 1).find(is_drawn).map_or(error, |at| {
            Error::at(text, at..at + 1, "# starts a comment, so it cannot be a wall")
                .help("write 1 for a wall and 0 for floor")
        })
    })
}

fn rooms(table: &Table<'_>, notes: &mut Notes) -> Result<Cases<Input>, Error> {
    let mut rooms = Cases::new(Vec::new(), table.given.clone());
    let mut cursor = Cursor::new(table, &table.rows);
    let has_count = table.rows.iter().take(3).map(Row::cells).eq([1, 2, 3]);
    let count =
        has_count.then(|| cursor.number(1..=usize::MAX, "the number of rooms")).transpose()?;
    let header = cursor.rows[0].cells();
    while let Some(top) = cursor.rows.first() {
        let input = room(table, &mut cursor)?;
        let (rows, columns) = (input.room().rows(), input.room().columns());
        rooms.push(top.span().start, input)?;

        let is_answer = |row: &&Row| {
            let answer = table.first_word(row).parse().ok();
            row.cells() == 1
                && header > 1
                && columns > 1
                && answer.is_some_and(|answer| (1..=rows * columns).contains(&answer))
        };
        if let Some(row) = cursor.whole_row().filter(is_answer) {
            cursor.number(0..=usize::MAX, "the answer")?;
            notes.push(format!("line {} is read as the answer to the room above it", row.line));
            rooms.given.push(table.as_answer(row));
        }
        // An extra row must not pass for the header of another room.
        let is_header =
            |row: &Row| row.cells() == header || row.cells() == 2 || row.cells().min(header) > 5;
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
        return Err(Error::at(table.text, table.first(&table.rows[0]), message));
    }
    Ok(rooms)
}

fn room(table: &Table<'_>, cursor: &mut Cursor<'_>) -> Result<Input, Error> {
    let (text, lines) = (table.text, cursor.rows);
    let with_format = |error: Error| error.help(FORMAT);
    let rows = cursor.number(1..=usize::MAX, "the number of rows").map_err(with_format)?;
    let columns = cursor.number(1..=usize::MAX, "the number of columns").map_err(with_format)?;
    let header = table.first(&lines[0]).start..cursor.last.end;
    cursor.check_size(rows, columns)?;
    if let [sizes, start, _, ..] = lines
        && sizes.cells() == 2
        && matches!(start.cells(), 2 | 4)
    {
        return Err(with_format(table.ragged(start, start.cells(), 3)));
    }
    let row = cursor.number(0..=usize::MAX, "the start row")?;
    let start = cursor.last.start;
    let column = cursor.number(0..=usize::MAX, "the start column")?;
    let start = start..cursor.last.end;
    let heading = Heading::ALL[cursor.number(0..=3, "a heading from 0 to 3")?];

    let left = cursor.rows;
    let cells = cursor.grid((rows, columns), &CELLS, |cell, _| cell as u8).map_err(|error| {
        let width = |line: &Row| match line.cells() {
            1 => packed_width(table.first_word(line)),
            cells => cells,
        };
        if rows != columns && left.iter().take_while(|line| width(line) == rows).count() == columns
        {
            let message = format!(
                "the room has {columns} rows of {rows} cells, not {rows} rows of {columns}"
            );
            return Error::at(text, header, message)
                .help("rows and columns look swapped: the header is `rows columns`");
        }
        if lines[0].cells() == 2 { error } else { with_format(error) }
    })?;
    let input = Room::new(&cells, rows, columns)
        .and_then(|room| Input::new(room, Pose::new(row, column, heading)));
    input.map_err(|error| {
        let help = if lines[0].cells() == 2 { "rows and columns count from 0" } else { FORMAT };
        Error::at(text, start, format!("{error}, at ({row}, {column})")).help(help)
    })
}
