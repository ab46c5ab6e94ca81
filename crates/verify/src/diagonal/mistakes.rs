use super::DiagonalCase;
use super::explain::walk_through;
use crate::engine::{Mistake, Rule, Walk};
use crate::grid;

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        id: "starts-downward",
        rule: Rule::D1,
        advice: "It has the two directions swapped. Diagonals with an even row + column go up: \
                 check which ones you reverse.",
    },
    Mistake {
        id: "never-alternates",
        rule: Rule::D3,
        advice: "It walks every diagonal up and to the right. Every second one goes down.",
    },
    Mistake {
        id: "never-alternates/down",
        rule: Rule::D3,
        advice: "It walks every diagonal down and to the left. Every second one goes up.",
    },
    Mistake {
        id: "assumes-square",
        rule: Rule::D4,
        advice: "It uses the row count for both sides. The column count is the length of a row.",
    },
    Mistake {
        id: "corner-order",
        rule: Rule::D3,
        advice: "It tests the top and left edges first. At a corner two tests fit, and the bottom \
                 or right one must win.",
    },
    Mistake {
        id: "drops-last-diagonal",
        rule: Rule::D4,
        advice: "It stops one diagonal early. There are m + n - 1 of them: check the loop's bound.",
    },
];

/// The rules with one mistake switched on. The walk ends at the first cell outside the matrix.
pub(super) fn run(mistake: &str, DiagonalCase { matrix }: &DiagonalCase) -> Walk {
    let m = matrix.len() as isize;
    let n = if mistake == "assumes-square" { m } else { matrix[0].len() as isize };
    let (mut cell, mut is_rising) = ((0, 0), mistake != "starts-downward");
    let mut cells = Vec::new();
    for _ in 0..m * n - isize::from(mistake == "drops-last-diagonal") {
        cells.push((cell, is_rising));
        if grid::get(matrix, cell).is_none() {
            break;
        }
        let (row, column) =
            if is_rising { (cell.0 - 1, cell.1 + 1) } else { (cell.0 + 1, cell.1 - 1) };
        let mut edges = [
            (row >= m, (row - 1, column + 2)),
            (column >= n, (row + 2, column - 1)),
            (row < 0, (0, column)),
            (column < 0, (row, 0)),
        ];
        if mistake == "corner-order" {
            edges.rotate_left(2);
        }
        let edge = edges.into_iter().find(|&(is_past, _)| is_past);
        cell = edge.map_or((row, column), |(_, inside)| inside);
        is_rising ^= edge.is_some();
    }
    if let Some(form) = mistake.strip_prefix("never-alternates") {
        let rises = form.is_empty();
        cells.iter_mut().for_each(|(_, is_rising)| *is_rising = rises);
        cells.sort_by_key(|&((row, column), _)| (row + column, if rises { column } else { row }));
    }
    walk_through(cells.into_iter())
}
