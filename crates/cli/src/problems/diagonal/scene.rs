use gridjudge_verify::engine::{Rule, Walk};
use gridjudge_verify::{Diagonal, DiagonalCase};

use crate::draw::scene::{Look, Move, Scene, Stroke, Tile};
use crate::problems::staging::{self, Staged};

impl Staged for Diagonal {
    const LOOK: Look = Look::Path {
        arrows: &[("↗ ↙", "along a diagonal (D2)"), ("→ ↓", "on to the next (D3)")],
    };
    const COUNTED: &str = "Values";
    const WORDS: &[(Rule, &str, &str)] = &[
        (Rule::D1, "Start at the top left, moving up and to the right.", "The model starts here."),
        (Rule::D2, "Step along the diagonal.", "The model steps along the diagonal."),
        (
            Rule::D3,
            "The step left the matrix: come back in and flip the direction.",
            "The model changes diagonal.",
        ),
    ];

    fn stage(case: &DiagonalCase, walk: &Walk) -> Scene {
        let matrix = case.matrix();
        let title = format!("Diagonal traverse: {}×{}", matrix.len(), matrix[0].len());
        let tile = |value: &i32| Tile::Value(value.to_string());
        let mut scene = staging::scene::<Self, _>(title, matrix, tile, walk);
        let moves = &mut scene.runs[0].moves;
        let (rule, words) = (Rule::D4.id(), "Every cell has been given, so the walk stops.");
        let stop = |&last: &Move| Move {
            stroke: Stroke::None,
            from: last.to,
            gains: [None; 2],
            rule,
            words,
            ..last
        };
        moves.extend(moves.last().map(stop));
        scene
    }
}

/// A number as the input spelled it, shortened to fit a cell.
pub(super) fn as_written(number: &str) -> Tile {
    Tile::Value(if number.len() > 12 { format!("{}…", &number[..11]) } else { number.to_owned() })
}
