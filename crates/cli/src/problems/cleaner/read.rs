use gridjudge_cleaner::{Heading, Input, Pose, Room};

use crate::read::cursor::{Alphabet, Cursor, packed_width};
use crate::read::table::Table;
use crate::read::{Error, MOST_CELLS, Notes};

const CELLS: Alphabet = Alphabet { values: 0..=1, name: "0 (floor) or 1 (wall)" };

pub(crate) fn resembles(text: &str) -> bool {
    read(text, &mut Notes::new()).is_ok()
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Input, Error> {
    match text.parse::<Input>() {
        Ok(input) if input.room().rows() * input.room().columns() <= MOST_CELLS => Ok(input),
        _ => tolerant(text, notes),
    }
}

pub(super) fn tolerant(text: &str, notes: &mut Notes) -> Result<Input, Error> {
    let table = Table::read(text, notes)?;
    let mut cursor = Cursor::new(&table);
    let with_format =
        |error: Error| error.help("the input is `N M`, then `row column heading`, then the room");
    let rows = cursor.number(1..=usize::MAX, "the number of rows").map_err(with_format)?;
    let columns = cursor.number(1..=usize::MAX, "the number of columns").map_err(with_format)?;
    cursor.check_size(rows, columns)?;
    if let [sizes, start, _, ..] = &table.rows[..]
        && sizes.cells.len() == 2
        && start.cells.len() != 3
        && (2..=4).contains(&start.cells.len())
    {
        return Err(with_format(table.ragged(start, start.cells.len(), 3)));
    }
    let row = cursor.number(0..=usize::MAX, "the start row")?;
    let column = cursor.number(0..=usize::MAX, "the start column")?;
    let heading = Heading::ALL[cursor.number(0..=3, "a heading from 0 to 3")?];

    let width = |cells: &std::ops::Range<usize>| match cells.len() {
        1 => packed_width(table.word(cells.start)),
        length => length,
    };
    let left = cursor.rows_left();
    if rows != columns
        && left.len() == columns
        && left.iter().all(|line| width(&line.cells) == rows)
    {
        let header = table.cells[0].range().start..table.cells[1].range().end;
        let message =
            format!("the room has {columns} rows of {rows} cells, not {rows} rows of {columns}");
        return Err(Error::at(text, header, message)
            .help("rows and columns look swapped: the header is `rows columns`"));
    }

    let mut cells = Vec::new();
    let grid = cursor.grid((rows, columns), &CELLS, &mut |cell, _| cells.push(cell as u8));
    let has_header = table.rows[0].cells.len() == 2;
    grid.and_then(|()| cursor.finish(&format!("{rows} rows")))
        .map_err(|error| if has_header { error } else { with_format(error) })?;
    let input = Room::new(&cells, rows, columns)
        .and_then(|room| Input::new(room, Pose::new(row, column, heading)));
    input.map_err(|error| {
        let start = table.cells[2].range().start..table.cells[3].range().end;
        Error::at(text, start, format!("{error}, at ({row}, {column})"))
            .help("rows and columns count from 0")
    })
}
