//! The one description that every picture is drawn from.

use std::ops::Range;

/// A row and a column. A robot may stand just off the board.
pub(crate) type Cell = (isize, isize);

#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) look: Look,
    pub(crate) title: String,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) tiles: Vec<Tile>,
    /// The right run, then perhaps a mistaken one.
    pub(crate) runs: Vec<Run>,
    /// The first step at which two runs differ.
    pub(crate) parting: Option<usize>,
}

/// The kinds of picture.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Look {
    /// A robot that cleans cells, and the legend's word for what stops it.
    Robot { wall: &'static str },
    /// A path over values, and the legend of its arrows.
    Path { arrows: &'static [(&'static str, &'static str)] },
    /// Digits in square boxes of this side, which are read one by one and may clash.
    Boxes { side: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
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
pub(crate) struct Run {
    pub(crate) name: String,
    /// Sentences on how it began and ended.
    pub(crate) summary: Vec<String>,
    pub(crate) moves: Vec<Move>,
    pub(crate) clashes: Vec<Clash>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) stroke: Stroke,
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The warp that it went through.
    pub(crate) via: Option<Cell>,
    pub(crate) heading: u8,
    pub(crate) count: usize,
    /// The cells that it adds to the count, in order.
    pub(crate) gains: [Option<Cell>; 2],
    pub(crate) rule: &'static str,
    pub(crate) words: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// It leaves no line.
    None,
    Forward,
    Back,
    Bounce,
    /// The way back from a bounce.
    Rebound,
}

/// Two cells that may not hold the same digit.
#[derive(Debug)]
pub(crate) struct Clash {
    /// The move that finds it.
    pub(crate) step: usize,
    pub(crate) cells: [Cell; 2],
    pub(crate) unit: Option<Window>,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) rows: Range<isize>,
    pub(crate) columns: Range<isize>,
}

impl Scene {
    pub(crate) fn tile(&self, (row, column): Cell) -> Option<&Tile> {
        let is_inside =
            (0..self.rows as isize).contains(&row) && (0..self.columns as isize).contains(&column);
        is_inside.then(|| &self.tiles[row as usize * self.columns + column as usize])
    }

    pub(crate) fn has(&self, is_wanted: impl Fn(&Tile) -> bool) -> bool {
        self.tiles.iter().any(is_wanted)
    }

    pub(crate) fn is_robot(&self) -> bool {
        matches!(self.look, Look::Robot { .. })
    }

    pub(crate) fn has_boxes(&self) -> bool {
        matches!(self.look, Look::Boxes { .. })
    }

    pub(super) fn wall_name(&self) -> &'static str {
        if let Look::Robot { wall } = self.look { wall } else { "wall" }
    }

    /// Adds a sentence to the caption.
    pub(crate) fn note(&mut self, sentence: String) {
        self.runs[0].summary.push(sentence);
    }

    /// At most so many rows and columns, around the start of the run.
    pub(crate) fn window(&self, rows: usize, columns: usize) -> Window {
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
    pub(crate) fn caption(&self, window: &Window) -> Vec<String> {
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
    pub(crate) fn has(&self, stroke: Stroke) -> bool {
        self.moves.iter().any(|step| step.stroke == stroke)
    }

    /// Each cell that counts, with the move that gained it and its place in the order.
    pub(crate) fn order(&self) -> impl Iterator<Item = (usize, Cell, usize)> {
        self.moves.iter().enumerate().flat_map(|(step, taken)| {
            let gains = taken.gains.into_iter().flatten();
            let before = taken.count + 1 - gains.clone().count().min(taken.count + 1);
            gains.zip(before..).map(move |(cell, place)| (step, cell, place))
        })
    }
}

impl Window {
    pub(crate) fn contains(&self, (row, column): Cell) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }
}
