//! A Sudoku board as text.

use super::{ALARM, ASIDE, Drawing, FAINT, Line, PLAIN};
use crate::draw::scene::{Scene, Tile};

pub(super) fn draw(scene: &Scene) -> Drawing {
    let clashes = &scene.runs[0].clashes;
    let faint = |text: String| Line(vec![(text, FAINT)]);
    let rule = |[left, middle, right]: [char; 3]| {
        faint(format!("  {left}{0}{middle}{0}{middle}{0}{right}", "─".repeat(9)))
    };
    let mut lines = vec![faint("    0  1  2   3  4  5   6  7  8".to_owned())];
    for row in 0..9 {
        if row % 3 == 0 {
            lines.push(rule(if row == 0 { ['┌', '┬', '┐'] } else { ['├', '┼', '┤'] }));
        }
        let mut line = faint(format!("{row} │"));
        for cell in (0..9).map(|column| (row, column)) {
            let (digit, style) = match scene.tile(cell) {
                Some(Tile::Value(digit)) => (digit.as_str(), PLAIN),
                _ => ("·", FAINT),
            };
            if clashes.iter().any(|clash| clash.cells.contains(&cell)) {
                line.push(format!("[{digit}]"), ALARM);
            } else if clashes
                .iter()
                .any(|clash| clash.unit.as_ref().is_some_and(|it| it.contains(cell)))
            {
                line.push("░", ASIDE).push(digit, style).push("░", ASIDE);
            } else {
                line.push(format!(" {digit} "), style);
            }
            line.push(if cell.1 % 3 == 2 { "│" } else { "" }, FAINT);
        }
        lines.push(line);
    }
    lines.push(rule(['└', '┴', '┘']));

    let legend = [
        ("·", FAINT, "blank"),
        ("[ ]", ALARM, "repeated digit"),
        ("░", ASIDE, "its row, column or box"),
    ];
    let legend = legend.into_iter().take(if clashes.is_empty() { 1 } else { 3 });
    let legend =
        legend.map(|(symbol, style, it)| (symbol.to_owned(), style, it.to_owned())).collect();
    Drawing { lines, legend, caption: scene.runs[0].summary.clone() }
}
