//! The one description that every picture is drawn from.

use std::ops::Range;

/// A row and a column. A robot may stand just off the board.
pub(crate) type Cell = (isize, isize);

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) look: Look,
    pub(crate) title: String,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) tiles: Vec<Tile>,
    /// What a run's count is a count of.
    pub(crate) counted: &'static str,
    /// The right run, then perhaps one to compare with it.
    pub(crate) runs: Vec<Run>,
    /// The first step at which two runs differ.
    pub(crate) parting: Option<usize>,
    /// Cells that are singled out, and the legend's words for them.
    pub(crate) marked: (Vec<Cell>, &'static str),
}

/// The kinds of picture.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Look {
    /// A robot, and the legend's words for what stops it, for floor that it has and has not
    /// reached, and for the numbers on that floor.
    Robot { wall: &'static str, gained: &'static str, rest: &'static str, order: &'static str },
    /// A path over values, and the legend of its arrows.
    Path { arrows: &'static [(&'static str, &'static str)] },
    /// Values in square boxes of this side, which are read one by one, and the legend's words for
    /// those that clash and for where they do.
    Boxes { side: usize, clash: &'static str, unit: &'static str },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Wall,
    /// 0 to 3 are ◢ ◣ ◤ ◥.
    Triangle(usize),
    /// Which pair it belongs to, from 0, and what is written on it.
    Warp(u8, String),
    Ledge,
    Value(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) name: String,
    /// Sentences on how it began and ended.
    pub(crate) summary: Vec<String>,
    /// What is said of it once it has no step left.
    pub(crate) ending: String,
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
    /// Clockwise from north, if a robot is known to face that way.
    pub(crate) heading: Option<u8>,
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
    /// To a cell that is no neighbour.
    Leap,
}

/// Two cells that may not hold the same value.
#[derive(Clone, Debug)]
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

    /// Whether cells show their place in the order. One path alone needs only its arrows.
    pub(super) fn is_numbered(&self) -> bool {
        self.is_robot() || (self.runs.len() > 1 && !self.has_boxes())
    }

    /// Where a run is at the step that parts it from the other.
    pub(super) fn parting_cell(&self, run: &Run) -> Option<Cell> {
        Some(run.moves.get(self.parting?)?.to)
    }

    /// Adds a sentence to the caption.
    pub(crate) fn note(&mut self, sentence: String) {
        self.runs[0].summary.push(sentence);
    }

    /// At most so many rows and columns, around where the runs part, or else around the start.
    pub(crate) fn window(&self, rows: usize, columns: usize) -> Window {
        let moves = &self.runs[0].moves;
        let focus = moves.get(self.parting.unwrap_or(0)).or(moves.last());
        let focus = focus.map_or((0, 0), |step| step.to);
        let around = |middle: isize, wanted: usize, side: usize| {
            let length = wanted.clamp(1, side) as isize;
            let first = (middle - length / 2).clamp(0, side as isize - length);
            first..first + length
        };
        Window {
            rows: around(focus.0, rows, self.rows),
            columns: around(focus.1, columns, self.columns),
        }
    }

    /// The summaries of the runs, and a word on any cropping.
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
        self.runs.iter().flat_map(|run| run.summary.clone()).chain(cropping).collect()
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
