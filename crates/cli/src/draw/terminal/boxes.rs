//! Values in boxes, as text.

use super::{ACCENT, ALARM, Drawing, FAINT, Line, PLAIN, shown};
use crate::draw::scene::{Run, Scene, Tile};

pub(super) fn draw(scene: &Scene, run: &Run, side: usize, [clash, unit]: [&str; 2]) -> Drawing {
    let (clashes, (marked, mark)) = (&run.clashes, &scene.marked);
    let faint = |text: String| Line(vec![(text, FAINT)]);
    let rule = |[left, middle, right]: [char; 3]| {
        let edges = vec!["─".repeat(3 * side); scene.columns / side];
        faint(format!("  {left}{}{right}", edges.join(&middle.to_string())))
    };
    let (side, columns) = (side as isize, 0..scene.columns as isize);
    let number = |column| format!("{}{column}", if column % side == 0 { "   " } else { "  " });
    let mut lines = vec![faint(format!(" {}", columns.clone().map(number).collect::<String>()))];
    for row in 0..scene.rows as isize {
        if row % side == 0 {
            lines.push(rule(if row == 0 { ['┌', '┬', '┐'] } else { ['├', '┼', '┤'] }));
        }
        let mut line = faint(format!("{row} │"));
        for cell in columns.clone().map(|column| (row, column)) {
            let (digit, style) = match scene.tile(cell) {
                Some(Tile::Value(digit)) => (digit.as_str(), PLAIN),
                _ => ("·", FAINT),
            };
            if clashes.iter().any(|clash| clash.cells.contains(&cell)) {
                line.push(format!("[{digit}]"), ALARM);
            } else if marked.contains(&cell) {
                line.push(format!("({digit})"), ACCENT);
            } else if clashes
                .iter()
                .any(|clash| clash.unit.as_ref().is_some_and(|unit| unit.contains(cell)))
            {
                line.push("░", ACCENT).push(digit, style).push("░", ACCENT);
            } else {
                line.push(format!(" {digit} "), style);
            }
            line.push(if cell.1 % side == side - 1 { "│" } else { "" }, FAINT);
        }
        lines.push(line);
    }
    lines.push(rule(['└', '┴', '┘']));

    let is_clashing = |cell| clashes.iter().any(|clash| clash.cells.contains(cell));
    let entries = [
        (true, "·", FAINT, "blank"),
        (!clashes.is_empty(), "[ ]", ALARM, clash),
        (clashes.iter().any(|clash| clash.unit.is_some()), "░", ACCENT, unit),
        (!marked.iter().all(is_clashing), "( )", ACCENT, mark),
    ];
    Drawing {
        lines,
        legend: shown(entries).collect(),
        window: scene.window(scene.rows, scene.columns),
    }
}
