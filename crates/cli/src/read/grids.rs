//! Divides rows into grids where the input has no header that says how.

use super::cursor::packed;
use super::error::Error;
use super::label::Kind;
use super::limits::{MAX_CELLS, push};
use super::row::{Gap, Row};
use super::source::Source;
use super::table::Table;
use super::words::{self, delimiter, integer, is_among, is_letter};

type Rows<'a> = &'a [Row<'a>];

const ADD_TITLE: &str = "remove it, or put a title such as `Case 2` above another grid";

/// Every grid of a table, without its size. Each has equally long rows, at least one.
pub(crate) fn grids<'a>(table: &'a Table<'a>) -> Result<Vec<Rows<'a>>, Error> {
    let (source, mut rows, mut grids) = (&table.source, &table.rows[..], Vec::new());
    let skipped = table.stray.iter().chain(&table.lookalike).min_by_key(|error| error.line());
    skipped.map_or(Ok(()), |error| Err(error.clone()))?;
    while !rows.is_empty() {
        let (sizes, rest) = rows.split_at(size_lines(rows));
        let (section, rest) = rest.split_at(section_length(source, rest)?);
        let Some(first) = section.first() else {
            return Err(source.error(sizes[0].text, "no grid follows this size"));
        };
        let is_by_list = |row: &Row<'_>| row.gap == Gap::List && row.label.is_none();
        let is_before_list = first.gap < Gap::Title && rest.first().is_some_and(is_by_list);
        if first.depth < 2 && first.label.is_none() && (is_by_list(first) || is_before_list) {
            let error = source.error(first.text, "this stands outside the brackets of a list");
            return Err(error.help("write `Input:` before a case, and `Output:` before an answer"));
        }
        for grid in blocks(source, section)? {
            check_rectangle(source, grid)?;
            check_first_row_and_column(source, grid)?;
            check_sizes(source, sizes, grid)?;
            check_size_titles(table, grid)?;
            push(&mut grids, grid)?;
        }
        rows = rest;
    }
    Ok(grids)
}

fn is_size(row: &Row<'_>) -> bool {
    row.label.is_some_and(|label| label.kind == Kind::Size)
}

/// How many of the first rows give a size: those labelled so, or one that cannot be a row.
fn size_lines(rows: Rows<'_>) -> usize {
    match rows {
        [first, second, rest @ ..] if !is_size(first) && first.depth == 0 => {
            let is_alike = |row: &&Row<'_>| row.gap < Gap::List && row.cells == second.cells;
            let height = 1 + rest.iter().take_while(is_alike).count();
            // With one cell too few, it may be a damaged row.
            let is_apart = first.cells + 1 < second.cells || second.depth > 0;
            usize::from(
                is_apart && second.gap < Gap::Title && gives_size(first, height, second.cells),
            )
        }
        _ => rows.iter().take_while(|row| is_size(row)).count(),
    }
}

/// Whether a row reads as `N` or `rows columns`. A size of one row is too like a damaged row.
fn gives_size(row: &Row<'_>, height: usize, width: usize) -> bool {
    let sides: Vec<_> = row.words().take(3).map(|word| word.parse().ok()).collect();
    height > 1
        && (sides == [Some(height), Some(width)] || (height == width && sides == [Some(height)]))
}

fn check_sizes(source: &Source<'_>, sizes: Rows<'_>, grid: Rows<'_>) -> Result<(), Error> {
    let (height, width) = (grid.len() as i64, grid[0].cells as i64);
    let is =
        |row: &Row<'_>, names| row.label.is_some_and(|label| is_among(label.name.trim(), names));
    let sides = sizes.iter().filter(|row| !(is(row, "t") && row.text == "1"));
    let sides = sides.flat_map(Row::words).flat_map(|word| word.split(words::TIMES));
    let fits = match sides.filter_map(integer).collect::<Vec<_>>()[..] {
        [] => true,
        _ if is(&sizes[0], "t") && sizes[0].text != "1" => false,
        [side] if is(&sizes[0], "cols columns width") => side == width,
        [side] => side == height || side == height * width,
        [one, other]
            if (one, other) == (width, height) && is(&sizes[0], "n m cols columns width") =>
        {
            true
        }
        ref sides => sides == [height, width],
    };
    fits.then_some(()).ok_or_else(|| misfit(source, sizes[0].text, grid))
}

/// A title such as `2x3` may give the width first.
fn check_size_titles(table: &Table<'_>, grid: Rows<'_>) -> Result<(), Error> {
    let (first, height) = (&grid[0], grid.len());
    let Some(&(title, sides)) = table.size_titles.get(&first.index) else { return Ok(()) };
    let fits = |width| sides == [height, width] || sides == [width, height];
    let is_right = fits(first.cells) || (first.cells == 1 && fits(packed(first.text).count()));
    is_right.then_some(()).ok_or_else(|| misfit(&table.source, title, grid))
}

fn misfit(source: &Source<'_>, size: &str, grid: Rows<'_>) -> Error {
    let (height, width) = (grid.len(), grid[0].cells);
    source
        .error(size, format!("this size does not fit the grid below it: {height} × {width} cells"))
}

/// How many rows there are before a title, a list's end, or a label that starts another grid.
fn section_length(source: &Source<'_>, rows: Rows<'_>) -> Result<usize, Error> {
    for (index, row) in rows.iter().enumerate().skip(1) {
        let follows_label = rows[index - 1].label.is_some() && row.gap < Gap::Blank;
        match row.label.map(|label| (label.kind, label.name)) {
            _ if row.gap >= Gap::List || is_size(row) => return Ok(index),
            None | Some((Kind::Row, _)) => {}
            Some((Kind::Number, _)) if follows_label => {}
            Some(_) if rows[0].label.is_some() && !follows_label => return Ok(index),
            Some((_, name)) => {
                let error = source.error(name, "this label may start another grid, or name a row");
                return Err(error.help(ADD_TITLE));
            }
        }
    }
    Ok(rows.len())
}

/// Blank lines and rules part grids of different widths. Between equally wide rows they are
/// ignored, unless there are several rows on each side and no column names above them all.
fn blocks<'a>(source: &Source<'_>, section: Rows<'a>) -> Result<Vec<Rows<'a>>, Error> {
    let (blocks, first) = (|| section.chunk_by(|_, row| row.gap < Gap::Rule), &section[0]);
    let has_columns =
        delimiter(first.title).is_some() && words::words(first.title).count() >= first.cells;
    let Some(second) = blocks().filter(|block| block.len() > 1 && !has_columns).nth(1) else {
        return Ok(vec![section]);
    };
    let mut pairs = blocks().zip(blocks().skip(1));
    if pairs
        .all(|(above, block)| above[0].cells != block[0].cells && above.len().min(block.len()) > 1)
    {
        return Ok(blocks().collect());
    }
    let message = "this may be one grid, or two: a blank line or a rule stands above this row";
    Err(source.error(second[0].text, message).help(ADD_TITLE))
}

fn check_rectangle<'a>(source: &Source<'a>, grid: Rows<'a>) -> Result<(), Error> {
    // The odd row out is at fault, even if it is the first.
    let usual = match grid {
        [_, second, third, ..] if second.cells == third.cells => second,
        [first, second] if !first.words().all(words::is_number) => second,
        _ => &grid[0],
    };
    for row in grid {
        row.check_fields(source)?;
        if row.cells != usual.cells {
            let error = row.ragged(source, row.cells, usual.cells);
            let help = "if this is a size header or column numbers, remove it";
            return Err(if row.index == grid[0].index { error.help(help) } else { error });
        } else if row.indent != usual.indent && row.label.is_none() && usual.label.is_none() {
            return Err(source.error(row.first(), "this row is out of line; is a cell empty?"));
        }
    }
    if grid.len().saturating_mul(usual.cells) > MAX_CELLS {
        return Err(source.error(usual.text, "this grid has more cells than the limit of 2^28"));
    }
    Ok(())
}

/// Refuses a first row or column that is marked as something else, yet could be data.
fn check_first_row_and_column(source: &Source<'_>, grid: Rows<'_>) -> Result<(), Error> {
    let (first, top) = (&grid[0], grid[0].first());
    let has_points = top.ends_with('.') && !first.words().skip(1).any(|word| word.ends_with('.'));
    let is_ruled =
        |index| grid.get(index).map(|row: &Row<'_>| matches!(row.gap, Gap::Frame | Gap::Rule));
    let is_underlined = is_ruled(1) == Some(true) && is_ruled(2).or(is_ruled(0)) == Some(false);
    let is_index = (has_points && counts(grid.iter().map(Row::first))) || has_index(source, grid);
    let message = match first.cells {
        _ if first.depth > 0 => return Ok(()),
        2.. if is_index || (has_points && first.text.matches('.').count() == 1) => {
            format!("`{top}` and the cells under it may be data, or row numbers")
        }
        2.. if is_underlined && counts(first.words()) => {
            "this row may be data, or column numbers".to_owned()
        }
        2 if gives_size(first, grid.len() - 1, 2) => {
            "this row may be data, or a size header".to_owned()
        }
        _ => return Ok(()),
    };
    let help = "remove what is not data, or write the grid as a list such as [[1,2],[3,4]]";
    Err(source.error(first.text, message).help(help))
}

/// Whether the line above a grid may name its columns, and leaves room for one of row numbers.
fn has_index(source: &Source<'_>, grid: Rows<'_>) -> bool {
    // A spreadsheet pads a title with empty cells.
    let (first, title) = (&grid[0], grid[0].title.trim_end_matches([',', ';', '\t', ' ']));
    let delimiter = delimiter(title).filter(|&found| first.text.contains(found));
    let mut names: Vec<_> = delimiter.map_or_else(
        || words::words(title).collect(),
        |found| words::fields(title, found).collect(),
    );
    names.retain(|name| !name.is_empty());
    let before = &source.text[..source.offset(first.text)];
    let margin = before.len() - before.trim_end_matches(' ').len();
    // Words with only spaces between them are a title, unless they are set out as names.
    let is_header = delimiter.is_some()
        || title.len() - title.trim_start_matches(' ').len() > margin
        || title.contains("\" \"")
        || (names.len() > 1 && names.iter().all(|name| name.matches(is_letter).count() == 1));
    let is_short = !names.is_empty() && names.len() + 1 == first.cells;
    let is_named = names.first().is_some_and(|name| is_index_name(name));
    let is_counted = grid.len() > 1 && counts(grid.iter().map(Row::first));
    (is_short && (is_header || is_counted))
        || (names.len() == first.cells && (is_counted || is_named))
        || (names.len() == 1 && is_named)
}

/// `id`, `Row No.`, `student_id`, or pandas' `Unnamed: 0`.
fn is_index_name(name: &str) -> bool {
    let last = name.trim_end_matches('.').rsplit([' ', '_', '.']).next().unwrap_or(name);
    is_among(last, "id index idx no nr row # 번호 순번 연번")
        || name.starts_with("Unnamed")
        || name.ends_with("Id")
}

/// Whether words count up from 0 or from 1.
fn counts<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |start| (start..).zip(words.clone()).all(|(next, word)| integer(word) == Some(next));
    from(0) || from(1)
}
