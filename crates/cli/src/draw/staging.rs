//! Each problem's case and walks → a scene.

use gridjudge_sudoku::Unit;
use gridjudge_verify::engine::{Step, Walk};
use gridjudge_verify::{Cleaner, Diagonal, Problem, Sudoku, WarpRobot};

use super::scene::{Clash, Move, Run, Scene, Stroke, Subject, Tile, Window};
use super::words::{self, HEADINGS, counted};

/// Sudoku lists no more conflicts than this in words.
const MOST_LISTED: usize = 12;

/// A problem that can be drawn.
pub(crate) trait Staged: Problem {
    /// The case, and a right walk on it.
    fn stage(case: &Self::Case, walk: &Walk) -> Scene;

    fn scene(self, case: &Self::Case) -> Scene {
        Self::stage(case, &self.walk(case))
    }

    /// A right run and a known mistake's, side by side.
    fn scene_with(self, mistake: &str, case: &Self::Case) -> Scene {
        let [right, mistaken] = self.contrast(mistake, case);
        let mut scene = Self::stage(case, &right);
        let clash = |(step, it): (usize, &Step)| {
            let is_fault = it.rule.id() == "reject" || it.other.is_some();
            let cells = [it.other.unwrap_or(it.cell), it.cell];
            (scene.subject == Subject::Sudoku && is_fault).then_some(Clash {
                step,
                cells,
                unit: None,
            })
        };
        scene.runs.push(Run {
            name: format!("The mistake: {mistake}"),
            summary: Vec::new(),
            moves: moves(scene.subject, &mistaken, false),
            clashes: mistaken.steps.iter().enumerate().filter_map(clash).collect(),
        });
        scene.parting = Some(right.parts_from(&mistaken));
        scene
    }
}

impl Staged for Cleaner {
    fn stage(case: &Self::Case, walk: &Walk) -> Scene {
        let tile = |&cell: &u8| if cell == 0 { Tile::Floor } else { Tile::Wall };
        let mut scene = Scene::new(Subject::Cleaner, case.room(), tile, walk);
        let floor = scene.tiles.iter().filter(|it| **it == Tile::Floor).count();
        scene.title = format!(
            "Cleaner: {} cleaned, {} left dirty",
            counted(walk.count(), "cell"),
            floor - walk.count()
        );
        scene
    }
}

impl Staged for WarpRobot {
    fn stage(case: &Self::Case, walk: &Walk) -> Scene {
        let tile = |&cell: &i8| match cell {
            0 => Tile::Floor,
            1..=4 => Tile::Triangle(cell as usize - 1),
            5 => Tile::Wall,
            6.. => Tile::Warp(cell as u8),
            _ => Tile::Ledge,
        };
        let mut scene = Scene::new(Subject::WarpRobot, case.board(), tile, walk);
        scene.title = format!("Warp robot: {} cleaned", counted(walk.count(), "cell"));
        if walk.steps.is_empty() {
            scene.note("There is no floor to start on.".to_owned());
        }
        scene
    }
}

impl Staged for Diagonal {
    fn stage(case: &Self::Case, walk: &Walk) -> Scene {
        let mut scene =
            Scene::new(Subject::Diagonal, case.matrix(), |it| Tile::Value(it.to_string()), walk);
        scene.title = format!("Diagonal traverse: {}×{}", scene.rows, scene.columns);
        scene
    }
}

impl Staged for Sudoku {
    fn stage(case: &Self::Case, walk: &Walk) -> Scene {
        let tile =
            |&cell: &char| if cell == '.' { Tile::Floor } else { Tile::Value(cell.to_string()) };
        let mut scene = Scene::new(Subject::Sudoku, case.board(), tile, walk);
        let conflicts: Vec<_> = case.to_board().conflicts().collect();
        let run = &mut scene.runs[0];
        for conflict in &conflicts {
            let unit = match conflict.unit() {
                Unit::Row(row) => [row, 1, 0, 9],
                Unit::Column(column) => [0, 9, column, 1],
                Unit::Box(index) => [index / 3 * 3, 3, index % 3 * 3, 3],
            };
            let [top, height, left, width] = unit.map(|it| it as isize);
            let unit = Window { rows: top..top + height, columns: left..left + width };
            let cells: Vec<_> =
                conflict.cells().map(|(row, column)| (row as isize, column as isize)).collect();
            run.clashes.extend(cells.windows(2).map(|pair| Clash {
                step: (9 * pair[1].0 + pair[1].1) as usize,
                cells: [pair[0], pair[1]],
                unit: Some(unit.clone()),
            }));
        }
        run.summary = conflicts.iter().take(MOST_LISTED).map(|it| format!("{it}.")).collect();
        run.summary.extend(
            conflicts
                .get(MOST_LISTED)
                .map(|_| format!("And {} more.", conflicts.len() - MOST_LISTED)),
        );
        scene.title = match conflicts.len() {
            0 => "Sudoku: valid".to_owned(),
            count => format!("Sudoku: not valid, {}", counted(count, "conflict")),
        };
        if conflicts.is_empty() {
            scene.note("No digit repeats in a row, a column or a box.".to_owned());
        }
        scene
    }
}

impl Scene {
    /// Shows a matrix's numbers as they were written, in reading order.
    pub(crate) fn relabel(&mut self, values: &[&str]) {
        let short = |value: &&str| match value.char_indices().nth(12) {
            Some((end, _)) => format!("{}…", &value[..end - 1]),
            None => (*value).to_owned(),
        };
        self.tiles = values.iter().map(short).map(Tile::Value).collect();
    }

    pub(crate) fn note(&mut self, sentence: String) {
        self.runs[0].summary.push(sentence);
    }

    fn new<T>(subject: Subject, grid: &[Vec<T>], tile: impl Fn(&T) -> Tile, walk: &Walk) -> Self {
        let run = Run {
            name: "The rules".to_owned(),
            summary: Vec::new(),
            moves: moves(subject, walk, true),
            clashes: Vec::new(),
        };
        let (rows, columns, tiles) =
            (grid.len(), grid[0].len(), grid.iter().flatten().map(tile).collect());
        let mut scene = Self {
            subject,
            title: String::new(),
            rows,
            columns,
            tiles,
            runs: vec![run],
            parting: None,
        };
        if let (true, [first, .., last]) = (scene.is_robot(), &walk.steps[..]) {
            let pose = |step: &Step| {
                format!(
                    "({}, {}) facing {}",
                    step.cell.0,
                    step.cell.1,
                    HEADINGS[usize::from(step.heading)]
                )
            };
            scene.note(format!("Starts at {}, and ends at {}.", pose(first), pose(last)));
            scene.note(format!("{}: {}", last.rule, words::of(last.rule.id(), true)));
        }
        scene
    }
}

fn moves(subject: Subject, walk: &Walk, is_right: bool) -> Vec<Move> {
    let earlier = [None].into_iter().chain(walk.steps.iter().map(Some));
    let moves = earlier.zip(&walk.steps).map(|(before, step)| {
        let from = before.map_or(step.cell, |it| it.cell);
        let via = step.other.filter(|_| subject != Subject::Sudoku);
        let stroke = match (before.map(|it| it.rule.id()), step.rule.id()) {
            _ if subject == Subject::Sudoku || from == via.unwrap_or(step.cell) => Stroke::None,
            (_, "C4") => Stroke::Back,
            (_, "W3") => Stroke::Bounce,
            (Some("W3"), _) => Stroke::Rebound,
            _ => Stroke::Forward,
        };
        let gains = match before.map_or(1, |it| step.count.saturating_sub(it.count)) {
            _ if subject == Subject::Sudoku => [None; 2],
            0 => [None; 2],
            1 => [via.or(Some(step.cell)), None],
            _ => [via, Some(step.cell)],
        };
        let (rule, words) = (step.rule.id(), words::of(step.rule.id(), is_right));
        Move {
            stroke,
            from,
            to: step.cell,
            via,
            heading: step.heading,
            count: step.count,
            gains,
            rule,
            words,
        }
    });
    moves.collect()
}
