//! A robot or a path as text: cells with arrows between them, or where there is no room
//! for that, two characters for each cell.

use std::collections::{BTreeMap, HashMap};

use anstyle::Style;

use super::{ACCENT, ALARM, BOLD, Drawing, FAINT, Line, PATH, PLAIN, Space, shown};
use crate::draw::scene::{Cell, Look, Run, Scene, Stroke, Tile, Window};

const TRIANGLES: [&str; 4] = ["◢", "◣", "◤", "◥"];
/// By the step in rows, then in columns.
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
const BACK_ARROWS: [[char; 3]; 3] = [[' ', '⇑', ' '], ['⇐', ' ', '⇒'], [' ', '⇓', ' ']];
const BOUNCE: char = '*';
const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

struct Grid<'a> {
    scene: &'a Scene,
    run: &'a Run,
    order: HashMap<Cell, usize>,
    /// An arrow and a second mark, keyed by the sum of the two cells that they lie between.
    links: HashMap<Cell, [char; 2]>,
    /// The arrow by which a cell was first left.
    exits: HashMap<Cell, char>,
    /// The width of the row numbers.
    margin: usize,
}

pub(super) fn draw(scene: &Scene, space: Space) -> Vec<Drawing> {
    // Every run gets the same cells, at the same width.
    let grids: Vec<_> = scene.runs.iter().map(|run| Grid::new(scene, run)).collect();
    let widest = |window: &Window| {
        let labels = grids.iter().flat_map(|grid| window.cells().map(|cell| grid.label(cell).0));
        let lengths = labels.map(|label| label.chars().count());
        lengths.chain([window.columns.end.to_string().len(), 2]).max().unwrap_or(2)
    };
    let (width, height) =
        (space.width.saturating_sub(grids[0].margin + 3), space.height.saturating_sub(2));
    let cell_width = widest(&scene.window(height / 2, width / 4));
    let roomy = scene.window(height / 2, width / (cell_width + 2));
    let is_roomy = !scene.is_robot() || roomy == scene.window(scene.rows, scene.columns);
    let window = if is_roomy { roomy } else { scene.window(height, width / 2) };
    let draw = |grid: &Grid<'_>| {
        let lines = if is_roomy { grid.roomy(&window, cell_width) } else { grid.dense(&window) };
        Drawing { lines, legend: grid.legend(is_roomy), window: window.clone() }
    };
    grids.iter().map(draw).collect()
}

impl<'a> Grid<'a> {
    fn new(scene: &'a Scene, run: &'a Run) -> Self {
        let (mut links, mut exits) = (HashMap::new(), HashMap::new());
        for step in &run.moves {
            let (from, to) = (step.from, step.via.unwrap_or(step.to));
            let pick = |arrows: [[char; 3]; 3]| {
                arrows[((to.0 - from.0).signum() + 1) as usize]
                    [((to.1 - from.1).signum() + 1) as usize]
            };
            let link = links.entry((from.0 + to.0, from.1 + to.1)).or_insert([' '; 2]);
            match step.stroke {
                Stroke::Forward if link[0] == ' ' || link[0] == pick(ARROWS) => {
                    link[0] = pick(ARROWS);
                }
                Stroke::Forward => link[0] = if from.0 == to.0 { '↔' } else { '↕' },
                Stroke::Back if link[1] == ' ' || link[1] == pick(BACK_ARROWS) => {
                    link[1] = pick(BACK_ARROWS);
                }
                Stroke::Back => link[1] = if from.0 == to.0 { '⇔' } else { '⇕' },
                Stroke::Bounce => link[1] = BOUNCE,
                Stroke::Rebound | Stroke::Leap | Stroke::None => continue,
            }
            exits.entry(from).or_insert(match step.stroke {
                Stroke::Back => pick(BACK_ARROWS),
                Stroke::Bounce => BOUNCE,
                _ => pick(ARROWS),
            });
        }
        let order = run.order().map(|(_, cell, place)| (cell, place)).collect();
        Self { scene, run, order, links, exits, margin: (scene.rows - 1).to_string().len() }
    }

    fn is_end(&self, cell: Cell) -> bool {
        self.run.moves.last().is_some_and(|last| last.heading.is_some() && last.to == cell)
    }

    /// What a tile is, without the run.
    fn symbol(&self, cell: Cell) -> (String, Style) {
        match self.scene.tile(cell) {
            Some(Tile::Value(value)) => (value.clone(), PLAIN),
            Some(Tile::Triangle(corner)) => (TRIANGLES[*corner].to_owned(), PLAIN),
            Some(Tile::Warp(pair, _)) => (warp_letter(*pair), ACCENT),
            Some(Tile::Ledge) => ("×".to_owned(), ALARM),
            Some(Tile::Wall) => ("█".to_owned(), FAINT),
            _ if self.order.contains_key(&cell) => (String::new(), PLAIN),
            _ => ("·".to_owned(), FAINT),
        }
    }

    fn label(&self, cell: Cell) -> (String, Style) {
        let (mut text, mut style) = self.symbol(cell);
        if let Some(place) = self.order.get(&cell).filter(|_| self.scene.is_numbered()) {
            text += &if self.scene.is_robot() { place.to_string() } else { raised(*place) };
        }
        if self.is_end(cell) {
            (text, style) = (format!("[{text}]"), BOLD);
        }
        if self.scene.marked.0.contains(&cell) {
            text = format!("({text})");
        }
        if self.is_parting(cell) { (text + "!", ALARM) } else { (text, style) }
    }

    fn is_parting(&self, cell: Cell) -> bool {
        self.scene.parting_cell(self.run) == Some(cell)
    }

    fn roomy(&self, window: &Window, width: usize) -> Vec<Line> {
        let margin = self.margin;
        let mut head = Line::default();
        head.push(" ".repeat(margin + 1), FAINT);
        head.push(
            window.columns.clone().map(|column| format!("  {column:^width$}")).collect::<String>(),
            FAINT,
        );

        // In doubled coordinates, a cell is at even numbers and a gap has an odd one.
        let doubled = |cells: &std::ops::Range<isize>| 2 * cells.start - 1..2 * cells.end;
        let lines = doubled(&window.rows).map(|y| {
            let mut line = Line::default();
            let number = if y % 2 == 0 { (y / 2).to_string() } else { String::new() };
            line.push(format!("{number:>margin$} "), FAINT);
            for x in doubled(&window.columns) {
                self.place(&mut line, (y, x), if x % 2 == 0 { width } else { 2 });
            }
            line
        });
        let mut lines: Vec<_> = [head].into_iter().chain(lines).collect();
        // The outer gaps are needed only for bounces.
        for outer in [lines.len() - 1, 1] {
            if lines[outer].0.iter().all(|(text, _)| text.trim().is_empty()) {
                lines.remove(outer);
            }
        }
        lines
    }

    fn place(&self, line: &mut Line, (y, x): Cell, width: usize) {
        let touched = [y, y + 1]
            .map(|y| [x, x + 1].map(|x| self.scene.tile((y.div_euclid(2), x.div_euclid(2)))));
        let (is_cell, cell) = (y % 2 == 0 && x % 2 == 0, (y / 2, x / 2));
        let is_plain = !is_cell || self.label(cell) == self.symbol(cell);
        if is_plain && touched.as_flattened().iter().all(|tile| *tile == Some(&Tile::Wall)) {
            line.push("█".repeat(width), FAINT);
        } else if is_cell {
            let (text, style) = self.label(cell);
            line.push(format!("{text:^width$}"), style);
        } else {
            let [arrow, beside] = self.links.get(&(y, x)).copied().unwrap_or([' '; 2]);
            let before = (width - 1) / 2;
            line.push(" ".repeat(before), PLAIN).push(arrow, PATH).push(beside, ACCENT);
            line.push(" ".repeat(width - before - 2), PLAIN);
        }
    }

    fn dense(&self, window: &Window) -> Vec<Line> {
        let (margin, start) = (self.margin, self.run.moves.first().map(|first| first.to));
        let numbers = window.columns.clone().step_by(5).map(|column| format!("{column:<10}"));
        let mut head = Line::default();
        head.push(format!("{:margin$} {}", "", numbers.collect::<String>()), FAINT);
        let lines = window.rows.clone().map(|row| {
            let mut line = Line::default();
            line.push(format!("{row:>margin$} "), FAINT);
            for cell in window.columns.clone().map(|column| (row, column)) {
                let exit = self.exits.get(&cell).copied().unwrap_or(' ');
                let (symbol, style) = match self.symbol(cell) {
                    _ if self.scene.tile(cell) == Some(&Tile::Wall) => ("██".to_owned(), FAINT),
                    _ if self.is_parting(cell) => ("!".to_owned(), ALARM),
                    _ if self.is_end(cell) => ("E".to_owned(), BOLD),
                    _ if start == Some(cell) => ("S".to_owned(), BOLD),
                    symbol => symbol,
                };
                let exit_style = if ARROWS.as_flattened().contains(&exit) { PATH } else { ACCENT };
                match symbol.chars().count() {
                    0 => line.push(format!("{exit} "), exit_style),
                    1 => line.push(symbol, style).push(exit, exit_style),
                    _ => line.push(symbol, style),
                };
            }
            line
        });
        [head].into_iter().chain(lines).collect()
    }

    fn legend(&self, is_roomy: bool) -> Vec<(String, Style, String)> {
        let (scene, run) = (self.scene, self.run);
        let mut entries = match scene.look {
            Look::Robot { wall, rest, order, .. } => vec![
                (is_roomy, "1 2 3", PLAIN, order),
                (is_roomy, "[ ]", BOLD, "end"),
                (!is_roomy, "S", BOLD, "start"),
                (!is_roomy, "E", BOLD, "end"),
                (true, "→", PATH, if is_roomy { "move" } else { "first move out" }),
                (run.has(Stroke::Back), "⇒", ACCENT, "backing up"),
                (run.has(Stroke::Bounce), "*", ACCENT, "bounce"),
                (true, "·", FAINT, rest),
                (scene.has(|tile| *tile == Tile::Wall), "██", FAINT, wall),
            ],
            Look::Path { arrows } => {
                let arrows = arrows.iter().map(|&(symbol, meaning)| (true, symbol, PATH, meaning));
                arrows
                    .chain([(scene.is_numbered(), "¹ ² ³", PLAIN, "place in the order")])
                    .collect()
            }
            Look::Boxes { .. } => Vec::new(),
        };
        entries.extend([
            (scene.has(|tile| matches!(tile, Tile::Triangle(_))), "◢◣◤◥", PLAIN, "triangles"),
            (scene.has(|tile| *tile == Tile::Ledge), "×", ALARM, "ledge"),
            (is_roomy && !scene.marked.0.is_empty(), "( )", PLAIN, scene.marked.1),
            (scene.parting.is_some(), "!", ALARM, "first difference"),
        ]);
        let warps = scene.tiles.iter().filter_map(|tile| match tile {
            Tile::Warp(pair, label) => Some((warp_letter(*pair), format!("warp {label}"))),
            _ => None,
        });
        let warps: BTreeMap<_, _> = warps.collect();
        shown(entries)
            .chain(warps.into_iter().map(|(letter, name)| (letter, ACCENT, name)))
            .collect()
    }
}

/// A letter, since a digit would run into the place in the order.
fn warp_letter(pair: u8) -> String {
    char::from(b'a' + pair).to_string()
}

fn raised(number: usize) -> String {
    number.to_string().bytes().map(|digit| RAISED_DIGITS[usize::from(digit - b'0')]).collect()
}
