//! The part of a page that plays a scene: its boards, its controls and its legend.

use std::ops::Range;

use anyhow::ensure;
use serde_json::{Value, json};

use super::prose;
use crate::draw::scene::{Look, Run, Scene, Window};
use crate::draw::svg::{self, UNIT};
use crate::draw::{HEADINGS, escaped};

const MAX_CELLS: usize = 10_000;
const MAX_MOVES: usize = 100_000;
/// In pixels. Two boards that need more than this do not fit side by side on a phone.
const HALF_A_PHONE: isize = 165;
/// Around the frame, in the picture's units.
const MARGIN: isize = 3;

/// What the boards of a page have in common.
struct Layout {
    window: Window,
    /// The window, with a row or column more on each side where a run leaves it.
    frame: Window,
    /// The fewest pixels that a cell may take. A board that would need smaller ones scrolls.
    least_cell: isize,
}

/// It opens where the runs part, or else at `opening`, or else at the end.
pub(super) fn player(scene: &Scene, opening: Option<usize>) -> anyhow::Result<String> {
    let moves = scene.runs.iter().map(|run| run.moves.len()).max().unwrap_or_default();
    let cells = scene.tiles.len();
    ensure!(
        cells <= MAX_CELLS && moves <= MAX_MOVES,
        "a page holds up to {MAX_CELLS} cells and {MAX_MOVES} steps, and this has {cells} and \
         {moves}; --svg draws a cropped view"
    );
    let layout = Layout::of(scene);
    let entry = |(sample, meaning)| {
        format!(
            r#"<li><svg class="scene" viewBox="-2 -2 44 44" aria-hidden="true">{sample}</svg>{meaning}</li>"#
        )
    };
    let runs: Vec<_> = scene.runs.iter().map(|run| steps(scene, run, &layout.window)).collect();
    let data = json!({"parting": scene.parting, "opening": opening, "counted": scene.counted, "runs": runs});
    Ok(format!(
        include_str!("player.html"),
        arrangement = match scene.runs.len() {
            1 => "single",
            _ if layout.least_width() <= HALF_A_PHONE => "narrow",
            _ => "wide",
        },
        figures = scene.runs.iter().map(|run| layout.figure(scene, run)).collect::<String>(),
        summary = prose(&scene.caption(&layout.window).join("\n")),
        legend = svg::legend(scene).into_iter().map(entry).collect::<String>(),
        // No `<` is left to close the script early.
        data = data.to_string().replace('<', "\\u003c"),
    ))
}

impl Layout {
    fn of(scene: &Scene) -> Self {
        let window = scene.window(scene.rows, scene.columns);
        let mut frame = window.clone();
        for (row, column) in scene.runs.iter().flat_map(|run| &run.moves).map(|step| step.to) {
            frame.rows = widened(frame.rows, row.clamp(-1, window.rows.end));
            frame.columns = widened(frame.columns, column.clamp(-1, window.columns.end));
        }
        let least_cell = match scene.look {
            Look::Path { .. } => (10.0 * UNIT as f32 / svg::label_size(scene, &window)) as isize,
            Look::Boxes { .. } => 18,
            Look::Robot { .. } => 14,
        };
        Self { window, frame, least_cell }
    }

    fn least_width(&self) -> isize {
        svg::view(&self.frame, MARGIN)[2] * self.least_cell / UNIT
    }

    fn figure(&self, scene: &Scene, run: &Run) -> String {
        let [left, top, width, height] = svg::view(&self.frame, MARGIN);
        let is_robot = run.moves.iter().any(|step| step.heading.is_some());
        let cursor = if is_robot { svg::ROBOT } else { svg::FRAME };
        let cursor = format!(r#"<g class="cursor">{cursor}</g>"#);
        let sheets = svg::picture(scene, run, &self.window, |_| String::new(), &cursor);
        // One element for each sheet, so that the browser need not repaint those that never change.
        let sheets = sheets.map(|sheet| {
            format!(r#"<svg class="scene" viewBox="{left} {top} {width} {height}">{sheet}</svg>"#)
        });
        let (least, shape) = (self.least_width(), width as f32 / height as f32);
        let digits = (scene.rows - 1).to_string().len();
        format!(
            include_str!("figure.html"),
            name = escaped(&run.name),
            label = escaped(&format!("{}: {}", scene.title, run.name)),
            style = format!(
                "--least:{least}px;--most:{}px;--shape:{shape};--digits:{digits}",
                least.max(width * 8 / 5)
            ),
            sheets = sheets.join("\n"),
            columns = self
                .ruler(scene.columns, &self.frame.columns, |at| format!(r#"x="{at:.3}%" y="50%""#)),
            rows =
                self.ruler(scene.rows, &self.frame.rows, |at| format!(r#"x="50%" y="{at:.3}%""#)),
        )
    }

    /// The numbers of rows or columns, placed in percent so that their text keeps its size.
    fn ruler(&self, cells: usize, frame: &Range<isize>, place: impl Fn(f32) -> String) -> String {
        let every = if cells > 12 && self.least_cell < 20 { 5 } else { 1 };
        let length = (frame.len() as isize * UNIT + 2 * MARGIN) as f32;
        let number = |index: isize| {
            let middle = ((index - frame.start) * UNIT + UNIT / 2 + MARGIN) as f32;
            format!(r#"<text {} dy=".35em">{index}</text>"#, place(100.0 * middle / length))
        };
        (0..cells as isize).step_by(every).map(number).collect()
    }
}

fn widened(range: Range<isize>, to: isize) -> Range<isize> {
    range.start.min(to)..range.end.max(to + 1)
}

/// What the player needs: see the types in `player.js`.
fn steps(scene: &Scene, run: &Run, window: &Window) -> Value {
    let mut sayings = Vec::new();
    let steps = run.moves.iter().zip(svg::marks(scene, run, window)).map(|(step, marks)| {
        let facing = step.heading.map(|way| format!(" Facing {}.", HEADINGS[usize::from(way)]));
        let saying = (step.rule, step.words.to_owned() + &facing.unwrap_or_default());
        let index = sayings.iter().position(|known| *known == saying).unwrap_or_else(|| {
            sayings.push(saying);
            sayings.len() - 1
        });
        let (x, y) = svg::centre(step.to);
        let marks: Vec<_> = marks.into_iter().map(|(layer, path)| (layer as usize, path)).collect();
        json!([x, y, 90 * u32::from(step.heading.unwrap_or(0)), step.count, index, marks])
    });
    let steps: Vec<_> = steps.collect();
    json!({"ending": run.ending, "sayings": sayings, "steps": steps})
}
