//! What does not change during a run.

use super::{UNIT, centre, circle, rectangle, square};
use crate::draw::escaped;
use crate::draw::scene::{Cell, Look, Scene, Tile, Window};

/// Specks of dirt lie under the cleaned cells, so that colour is not all that tells them apart.
pub(super) fn floor(scene: &Scene, window: &Window) -> String {
    let is_dirty = |cell: &Cell| scene.is_robot() && scene.tile(*cell) == Some(&Tile::Floor);
    let specks: String = window.cells().filter(is_dirty).map(speck).collect();
    format!(r#"<path class="floor" d="{}"/><path class="dirt" d="{specks}"/>"#, rectangle(window))
}

pub(super) fn speck(cell: Cell) -> String {
    let (x, y) = centre(cell);
    format!("M{x} {y}h0")
}

/// Those that lie under the trail, and the warps, which lie over it.
pub(super) fn tiles(scene: &Scene, window: &Window) -> [String; 2] {
    let mut paths = vec![("lines", lines(window, 1))];
    if let Look::Boxes { side, .. } = scene.look {
        paths.push(("boxes", lines(window, side)));
    }
    let shapes = window.cells().filter_map(|cell| shape(scene.tile(cell)?, cell));
    for (class, shape) in shapes {
        match paths.iter_mut().find(|(other, _)| *other == class) {
            Some((_, path)) => *path += &shape,
            None => paths.push((class, shape)),
        }
    }
    let marked = scene.marked.0.iter().filter(|&&cell| window.contains(cell));
    paths.push(("marked", marked.copied().map(corners).collect()));
    paths.retain(|(_, path)| !path.is_empty());
    [false, true].map(|is_over| {
        let paths = paths.iter().filter(|(class, _)| class.starts_with("warp") == is_over);
        paths.map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)).collect()
    })
}

/// The four corners of a cell, which hide little of what is in it.
pub(super) fn corners(cell: Cell) -> String {
    let (x, y) = centre(cell);
    let corner = |(right, down): (isize, isize)| {
        format!("M{} {}h{}v{}", x + 9 * right, y + 18 * down, 9 * right, -9 * down)
    };
    [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(corner).concat()
}

/// The class and the outline of a tile.
pub(super) fn shape(tile: &Tile, cell: Cell) -> Option<(&'static str, String)> {
    let (x, y) = centre(cell);
    Some(match tile {
        Tile::Value(_) | Tile::Floor => return None,
        Tile::Wall => ("wall", square(cell)),
        Tile::Triangle(corner) => {
            let (right, down) = [(1, 1), (-1, 1), (-1, -1), (1, -1)][*corner];
            let corner = format!("M{} {}", x + right * UNIT / 2, y + down * UNIT / 2);
            (
                "triangle",
                format!(
                    "{corner}h{}L{} {}z",
                    -right * UNIT,
                    x + right * UNIT / 2,
                    y - down * UNIT / 2
                ),
            )
        }
        Tile::Warp(pair, _) => {
            let colours = ["warp p0", "warp p1", "warp p2", "warp p3", "warp p4"];
            (colours[usize::from(*pair) % colours.len()], circle(cell, 13))
        }
        Tile::Ledge => ("ledge", format!("M{} {}l20 20m0-20l-20 20", x - 10, y - 10)),
    })
}

/// The size of the text on tiles. Long values are made small, to keep clear of the arrows.
pub(in crate::draw) fn label_size(scene: &Scene, window: &Window) -> f32 {
    let labels = window.cells().filter_map(|cell| label(scene, cell));
    let longest = labels.map(|label| label.chars().count()).max().unwrap_or(1);
    if scene.has_boxes() { 23.0 } else { (380 / longest).min(150) as f32 / 10.0 }
}

/// What is written on tiles.
pub(super) fn labels(scene: &Scene, window: &Window) -> String {
    let labels = window.cells().filter_map(|cell| Some(text(centre(cell), label(scene, cell)?)));
    let (labels, size) = (labels.collect::<String>(), label_size(scene, window));
    let halo = if matches!(scene.look, Look::Path { .. }) { " halo" } else { "" };
    format!(r#"<g class="values{halo}" font-size="{size}">{labels}</g>"#)
}

/// The numbers of rows and columns.
pub(super) fn numbers(scene: &Scene, window: &Window) -> String {
    let Window { rows, columns } = window;
    let every = if scene.is_robot() && rows.len().max(columns.len()) > 30 { 5 } else { 1 };
    let across = columns
        .clone()
        .filter(|column| column % every == 0)
        .map(|column| text((centre((0, column)).0, rows.start * UNIT - 13), &column.to_string()));
    let down = rows
        .clone()
        .filter(|row| row % every == 0)
        .map(|row| text((columns.start * UNIT - 17, centre((row, 0)).1), &row.to_string()));
    let (numbers, size) =
        (across.chain(down).collect::<String>(), if every == 1 { 11 } else { 24 });
    format!(r#"<g class="numbers" font-size="{size}">{numbers}</g>"#)
}

fn label(scene: &Scene, cell: Cell) -> Option<&str> {
    match scene.tile(cell)? {
        Tile::Value(label) | Tile::Warp(_, label) => Some(label),
        _ => None,
    }
}

fn text((x, y): (isize, isize), text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" dy=".35em">{}</text>"#, escaped(text))
}

fn lines(Window { rows, columns }: &Window, every: usize) -> String {
    let [left, right, top, bottom] =
        [columns.start, columns.end, rows.start, rows.end].map(|edge| edge * UNIT);
    let across =
        (rows.start..=rows.end).step_by(every).map(|row| format!("M{left} {}H{right}", row * UNIT));
    let down = (columns.start..=columns.end)
        .step_by(every)
        .map(|column| format!("M{} {top}V{bottom}", column * UNIT));
    across.chain(down).collect()
}
