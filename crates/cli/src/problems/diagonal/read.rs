use crate::read::table::{Span, Table};
use crate::read::{Error, Notes, lex};

/// A matrix of numbers, kept as they were written.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    text: String,
    cells: Vec<Span>,
}

impl Matrix {
    /// The numbers in reading order.
    pub(crate) fn values(&self) -> Vec<&str> {
        self.cells.iter().map(|cell| &self.text[cell.range()]).collect()
    }
}

pub(crate) fn resembles(text: &str) -> bool {
    text.contains("[[") && read(text, &mut Notes::new()).is_ok()
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Matrix, Error> {
    let table = Table::read(text, notes)?;
    let first = &table.rows[0];
    let (rows, columns) = (table.rows.len(), first.cells.len());
    table.check_is_one_grid()?;
    if let Some(row) = table.rows.iter().find(|row| row.cells.len() != columns) {
        return Err(table.ragged(row, row.cells.len(), columns));
    }
    let mut words = (0..table.cells.len()).map(|cell| table.word(cell));
    if let Some(cell) = words.clone().position(|word| !lex::is_number(word)) {
        return Err(table.expected(cell, "a number"));
    }

    let is_digit_row = |word: &str| {
        word.len() > 1
            && word.len() == table.word(0).len()
            && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    if columns == 1 && rows > 1 && first.nesting.depth == 0 && words.all(is_digit_row) {
        let message = "this is ambiguous: each line may be one number, or a row of single digits";
        return Err(Error::at(text, table.cells[0].range(), message)
            .help("put spaces between the digits, or write one column as [[12],[34]]"));
    }
    Ok(Matrix { rows, columns, text: text.to_owned(), cells: table.cells })
}
