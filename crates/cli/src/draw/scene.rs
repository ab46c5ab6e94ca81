//! The one description that every picture is drawn from.

use std::ops::Range;

/// A row and a column. A robot may stand just off the board.
pub(super) type Cell = (isize, isize);

#[derive(Debug)]
pub(crate) struct Scene {
    pub(super) subject: Subject,
    pub(super) title: String,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) tiles: Vec<Tile>,
    /// The right run, then perhaps a mistaken one.
    pub(super) runs: Vec<Run>,
    /// The first step at which two runs differ.
    pub(super) parting: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Cleaner,
    WarpRobot,
    Diagonal,
    Sudoku,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Floor,
    Wall,
    /// 0 to 3 are ◢ ◣ ◤ ◥.
    Triangle(usize),
    /// The pair's number, from 6.
    Warp(u8),
    Ledge,
    Value(String),
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) name: String,
    /// Sentences on how it began and ended.
    pub(super) summary: Vec<String>,
    pub(super) moves: Vec<Move>,
    pub(super) clashes: Vec<Clash>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) stroke: Stroke,
    pub(super) from: Cell,
    pub(super) to: Cell,
    /// The warp that it went through.
    pub(super) via: Option<Cell>,
    pub(super) heading: u8,
    pub(super) count: usize,
    /// The cells that it adds to the count, in order.
    pub(super) gains: [Option<Cell>; 2],
    pub(super) rule: &'static str,
    pub(super) words: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    /// It leaves no line.
    None,
    Forward,
    Back,
    Bounce,
    /// The way back from a bounce.
    Rebound,
}

/// A repeated Sudoku digit.
#[derive(Debug)]
pub(super) struct Clash {
    /// The move that finds it.
    pub(super) step: usize,
    pub(super) cells: [Cell; 2],
    pub(super) unit: Option<Window>,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) rows: Range<isize>,
    pub(super) columns: Range<isize>,
}

impl Scene {
    pub(super) fn tile(&self, (row, column): Cell) -> Option<&Tile> {
        let is_inside =
            (0..self.rows as isize).contains(&row) && (0..self.columns as isize).contains(&column);
        is_inside.then(|| &self.tiles[row as usize * self.columns + column as usize])
    }

    pub(super) fn has(&self, is_it: impl Fn(&Tile) -> bool) -> bool {
        self.tiles.iter().any(is_it)
    }

    pub(super) fn is_robot(&self) -> bool {
        matches!(self.subject, Subject::Cleaner | Subject::WarpRobot)
    }

    /// At most so many rows and columns, around the start of the run.
    pub(super) fn window(&self, rows: usize, columns: usize) -> Window {
        let start = self.runs[0].moves.first().map_or((0, 0), |first| first.to);
        let around = |middle: isize, wanted: usize, side: usize| {
            let length = wanted.clamp(1, side) as isize;
            let first = (middle - length / 2).clamp(0, side as isize - length);
            first..first + length
        };
        Window {
            rows: around(start.0, rows, self.rows),
            columns: around(start.1, columns, self.columns),
        }
    }

    /// The run's summary, and a word on any cropping.
    pub(super) fn caption(&self, window: &Window) -> Vec<String> {
        let Window { rows, columns } = window;
        let is_cropped = rows.len() < self.rows || columns.len() < self.columns;
        let cropping = is_cropped.then(|| {
            format!(
                "Cropped to rows {}–{} and columns {}–{}.",
                rows.start,
                rows.end - 1,
                columns.start,
                columns.end - 1
            )
        });
        self.runs[0].summary.iter().cloned().chain(cropping).collect()
    }
}

impl Run {
    pub(super) fn has(&self, stroke: Stroke) -> bool {
        self.moves.iter().any(|it| it.stroke == stroke)
    }

    /// Each cell that counts, with the move that gained it and its place in the order.
    pub(super) fn order(&self) -> impl Iterator<Item = (usize, Cell, usize)> {
        self.moves.iter().enumerate().flat_map(|(step, it)| {
            let gains = it.gains.into_iter().flatten();
            let before = it.count + 1 - gains.clone().count().min(it.count + 1);
            gains.zip(before..).map(move |(cell, place)| (step, cell, place))
        })
    }
}

impl Window {
    pub(super) fn contains(&self, (row, column): Cell) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }
}
