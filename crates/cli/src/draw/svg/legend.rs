//! Samples of what a scene holds.

use super::marks::{self, Layer, Mark};
use super::{board, cursor, square};
use crate::draw::scene::{Scene, Stroke, Tile};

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

    let (is_robot, has_boxes) = (scene.is_robot(), scene.has_boxes());
    let has = |stroke| scene.runs.iter().any(|run| run.has(stroke));
    let has_clash = scene.runs.iter().any(|run| !run.clashes.is_empty());
    let has_warp = scene.has(|tile| matches!(tile, Tile::Warp(_)));
    let entries = [
        (!has_boxes, drawn(&[marks::start((0, 0))]), "start"),
        (
            is_robot,
            format!(r#"<g transform="translate(20 20) scale(1.4)">{}</g>"#, cursor(scene)),
            "robot",
        ),
        (
            !has_boxes,
            stroke(Stroke::Forward, 20, 40),
            if is_robot { "move" } else { "order of the values" },
        ),
        (has(Stroke::Back), stroke(Stroke::Back, 10, 40), "backing up"),
        (has(Stroke::Bounce), stroke(Stroke::Bounce, 20, 70), "bounce"),
        (is_robot, floor("gained"), "cleaned"),
        (is_robot, floor("floor") + &path("dirt", &board::speck((0, 0))), "dirty"),
        (scene.has(|tile| *tile == Tile::Wall), tile(Tile::Wall), scene.wall_name()),
        (scene.has(|tile| matches!(tile, Tile::Triangle(_))), tile(Tile::Triangle(0)), "triangle"),
        (has_warp, tile(Tile::Warp(6)), "warp"),
        (has_warp, drawn(&[marks::jump((0, 24), (40, 24))]), "jump to its partner"),
        (scene.has(|tile| *tile == Tile::Ledge), tile(Tile::Ledge), "ledge"),
        (has_clash, drawn(&[marks::pair([(0, 0); 2])]), "repeated digit"),
        (has_clash, drawn(&[(Layer::Unit, square((0, 0)))]), "its row, column or box"),
    ];
    entries
        .into_iter()
        .filter(|entry| entry.0)
        .map(|(_, sample, meaning)| (sample, meaning))
        .collect()
}
