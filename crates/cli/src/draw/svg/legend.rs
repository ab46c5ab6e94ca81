//! Samples of what a scene holds.

use super::marks::{self, Layer, Mark};
use super::{ROBOT, board, square};
use crate::draw::scene::{Look, Scene, Stroke, Tile};

/// Each sample is drawn in the cell at the origin.
pub(in crate::draw) fn legend(scene: &Scene) -> Vec<(String, &'static str)> {
    let path = |class: &str, data: &str| format!(r#"<path class="{class}" d="{data}"/>"#);
    let drawn = |marks: &[Mark]| {
        marks.iter().map(|(layer, data)| path(layer.class(), data)).collect::<String>()
    };
    let stroke = |stroke, y, end| drawn(&marks::stroke(stroke, (0, y), (end, y)));
    let tile = |tile: Tile| {
        board::shape(&tile, (0, 0)).map_or(String::new(), |(class, data)| path(class, &data))
    };
    let floor = |class| {
        path("floor", &square((0, 0)))
            + &path(class, &square((0, 0)))
            + &path("lines", &square((0, 0)))
    };

    let has = |stroke| scene.runs.iter().any(|run| run.has(stroke));
    let has_clash = scene.runs.iter().any(|run| !run.clashes.is_empty());
    let has_unit = scene.runs.iter().flat_map(|run| &run.clashes).any(|clash| clash.unit.is_some());
    let has_warp = scene.has(|tile| matches!(tile, Tile::Warp(..)));
    let (start, bow) = (drawn(&[marks::start((0, 0))]), drawn(&[marks::jump((0, 24), (40, 24))]));
    let mut entries = match scene.look {
        Look::Robot { wall, gained, rest, .. } => vec![
            (true, start, "start"),
            (true, format!(r#"<g transform="translate(20 20) scale(1.4)">{ROBOT}</g>"#), "robot"),
            (true, stroke(Stroke::Forward, 20, 40), "move"),
            (has(Stroke::Back), stroke(Stroke::Back, 10, 40), "backing up"),
            (has(Stroke::Bounce), stroke(Stroke::Bounce, 20, 70), "bounce"),
            (true, floor("gained"), gained),
            (true, floor("floor") + &path("dirt", &board::speck((0, 0))), rest),
            (scene.has(|tile| *tile == Tile::Wall), tile(Tile::Wall), wall),
        ],
        Look::Path { .. } => vec![
            (true, start, "start"),
            (true, stroke(Stroke::Forward, 20, 40), "order of the values"),
        ],
        Look::Boxes { clash, unit, .. } => vec![
            (has_clash, drawn(&[marks::pair([(0, 0); 2])]), clash),
            (has_unit, drawn(&[(Layer::Unit, square((0, 0)))]), unit),
        ],
    };
    entries.extend([
        (scene.has(|tile| matches!(tile, Tile::Triangle(_))), tile(Tile::Triangle(0)), "triangle"),
        (has_warp, tile(Tile::Warp(0, String::new())), "warp"),
        (has_warp, bow.clone(), "jump to its partner"),
        (has(Stroke::Leap), bow, "on to a cell further off"),
        (scene.has(|tile| *tile == Tile::Ledge), tile(Tile::Ledge), "ledge"),
        (!scene.marked.0.is_empty(), path("marked", &board::corners((0, 0))), scene.marked.1),
        (scene.parting.is_some(), drawn(&[marks::parting((0, 0))]), "first difference"),
    ]);
    entries
        .into_iter()
        .filter(|entry| entry.0)
        .map(|(_, sample, meaning)| (sample, meaning))
        .collect()
}
