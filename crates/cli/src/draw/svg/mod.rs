//! A scene as SVG: a still picture, and the parts that the page animates.

mod board;
mod legend;
mod marks;

use std::collections::HashMap;

use super::scene::{Cell, Run, Scene, Window};
use super::{SIGNATURE, escaped};
pub(super) use board::label_size;
pub(super) use legend::legend;
pub(super) use marks::{Layer, marks};

pub(super) const STYLE: &str = include_str!("style.css");

/// The side of a cell.
pub(super) const UNIT: isize = 40;
/// Room for the numbers of rows and columns, and for a robot that stands off the board.
pub(super) const MARGIN: isize = 36;
/// A still picture is cropped to this many rows and columns.
const MAX_SIDE: usize = 100;
/// Beyond this side, places in the order are too small to read.
const MAX_NUMBERED: usize = 30;
const LEAST_WIDTH: isize = 560;

/// What stands on the current cell, drawn about the origin and facing up.
pub(super) const ROBOT: &str =
    r#"<circle class="robot" r="11"/><path class="nose" d="M0-7 6 5 0 2-6 5z"/>"#;
pub(super) const FRAME: &str =
    r#"<rect class="frame" x="-19" y="-19" width="38" height="38" rx="2"/>"#;

pub(crate) fn svg(scene: &Scene) -> String {
    let (window, run) = (scene.window(MAX_SIDE, MAX_SIDE), &scene.runs[0]);
    let [left, top, board_width, board_height] = view(&window, MARGIN);
    // The text keeps its size against the picture's width, however many cells that holds.
    let zoom = (12.0 / label_size(scene, &window)).max(1.0);
    let zoomed = (board_width as f32 * zoom) as isize;
    let width = zoomed.clamp(LEAST_WIDTH, 900);
    let drawn_width = width.min(zoomed.max(board_width * 8 / 5));
    let height = board_height * drawn_width / board_width;

    let (mut body, y) = heading(scene, &window, width);
    let marks = marks(scene, run, &window).concat();
    let fill = |wanted: Layer| {
        let paths = marks.iter().filter(|(layer, _)| *layer == wanted);
        match paths.map(|(_, path)| path.as_str()).collect::<String>().as_str() {
            "" => String::new(),
            path => format!(r#"<path d="{path}"/>"#),
        }
    };
    let end = run.moves.last().filter(|last| window.contains(last.to));
    let end = end.and_then(|last| {
        let ((x, y), angle) = (centre(last.to), 90 * u32::from(last.heading?));
        Some(format!(r#"<g transform="translate({x} {y}) rotate({angle})">{ROBOT}</g>"#))
    });
    let on_top = board::numbers(scene, &window) + &end.unwrap_or_default();
    body += &format!(
        "\n<svg x=\"{}\" y=\"{}\" width=\"{drawn_width}\" height=\"{height}\" viewBox=\"{left} \
         {top} {board_width} {board_height}\">\n{}\n</svg>",
        (width - drawn_width) / 2,
        y + 6,
        picture(scene, run, &window, fill, &on_top).join("\n")
    );

    let (mut x, mut y) = (MARGIN, y + height - 8);
    for (sample, meaning) in legend(scene) {
        let length = 48 + 7 * meaning.len() as isize;
        (x, y) = if x + length > width { (MARGIN, y + 28) } else { (x, y) };
        body += &format!("\n<g transform=\"translate({x} {y}) scale(.55)\">{sample}</g>");
        body += &format!(r#"<text class="caption" x="{}" y="{}">{meaning}</text>"#, x + 28, y + 16);
        x += length;
    }
    let (height, title) = (y + 46, escaped(&scene.title));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"scene\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         {SIGNATURE}\n<title>{title}</title>\n<style>\n{STYLE}</style>\n<rect class=\"paper\" width=\"{width}\" height=\"{height}\" rx=\"10\"/>\n{body}\n</svg>\n"
    )
}

/// The title and the caption, wrapped to the picture's width, and the height of their last line.
fn heading(scene: &Scene, window: &Window, width: isize) -> (String, isize) {
    let caption = scene.caption(window);
    // With each class go its line's height, and a character's width in a wide font.
    let texts = caption.iter().map(|sentence| (sentence, "caption", 21, 7));
    let (mut lines, mut y) = (Vec::new(), 12);
    for (text, class, height, character) in
        [(&scene.title, "title", 24, 12)].into_iter().chain(texts)
    {
        for line in textwrap::wrap(text, ((width - 2 * MARGIN) / character) as usize) {
            y += height;
            lines.push(format!(
                r#"<text class="{class}" x="{MARGIN}" y="{y}">{}</text>"#,
                escaped(&line)
            ));
        }
    }
    (lines.join("\n"), y)
}

/// The left, top, width and height of a window with a margin.
pub(super) fn view(Window { rows, columns }: &Window, margin: isize) -> [isize; 4] {
    let [left, top] = [columns.start, rows.start].map(|start| start * UNIT - margin);
    let [width, height] =
        [columns.len(), rows.len()].map(|cells| cells as isize * UNIT + 2 * margin);
    [left, top, width, height]
}

/// The board as sheets, from the bottom up. `fill` draws each [`Layer`], and `on_top` joins the
/// last sheet. The sheets that a run changes alternate with those that it does not.
pub(super) fn picture(
    scene: &Scene,
    run: &Run,
    window: &Window,
    fill: impl Fn(Layer) -> String,
    on_top: &str,
) -> [String; 6] {
    let group = |&layer: &Layer| {
        let (class, number) = (layer.class(), layer as usize);
        format!(r#"<g class="{class}" data-layer="{number}">{}</g>"#, fill(layer))
    };
    let [under, over] = [Layer::UNDER_TILES, Layer::OVER_TILES]
        .map(|layers| layers.iter().map(group).collect::<String>());
    let order = order(scene, run, window);
    let (floor, [tiles, warps], labels) =
        (board::floor(scene, window), board::tiles(scene, window), board::labels(scene, window));
    [floor, under, tiles, over, warps + &labels, format!(r#"<g class="order">{order}</g>{on_top}"#)]
}

/// Each cell's place in the order. One that counts again has its number replaced at that step.
fn order(scene: &Scene, run: &Run, window: &Window) -> String {
    if !scene.is_numbered() || window.rows.len().max(window.columns.len()) > MAX_NUMBERED {
        return String::new();
    }
    let order: Vec<_> = run.order().filter(|&(_, cell, _)| window.contains(cell)).collect();
    let mut replaced = HashMap::new();
    let text = |&(step, cell, place): &(usize, Cell, usize)| {
        let until = replaced.insert(cell, step).map(|next| format!(r#" data-until="{next}""#));
        let (x, y, until) = (cell.1 * UNIT + 3, cell.0 * UNIT + 11, until.unwrap_or_default());
        format!(r#"<text x="{x}" y="{y}" data-step="{step}"{until}>{place}</text>"#)
    };
    let texts: Vec<_> = order.iter().rev().map(text).collect();
    texts.into_iter().rev().collect()
}

pub(super) fn centre((row, column): Cell) -> (isize, isize) {
    (column * UNIT + UNIT / 2, row * UNIT + UNIT / 2)
}

fn rectangle(Window { rows, columns }: &Window) -> String {
    let [width, height] = [columns.len(), rows.len()].map(|cells| cells as isize * UNIT);
    format!("M{} {}h{width}v{height}h-{width}z", columns.start * UNIT, rows.start * UNIT)
}

fn square((row, column): Cell) -> String {
    rectangle(&Window { rows: row..row + 1, columns: column..column + 1 })
}

fn circle(cell: Cell, radius: isize) -> String {
    let ((x, y), across) = (centre(cell), 2 * radius);
    format!(
        "M{} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0",
        x - radius
    )
}
