//! What each move adds to the picture.

use super::{centre, circle, rectangle, square};
use crate::draw::scene::{Cell, Move, Run, Scene, Stroke, Subject, Window};

/// The class of each layer, from the bottom up.
pub(in crate::draw) const LAYERS: [&str; 9] =
    ["gained", "unit", "jump", "back", "trail", "back-tip", "bounce", "start", "clash"];
pub(super) const UNDER_TILES: usize = 2;

/// A layer's index, and path data to add to it.
pub(super) type Mark = (usize, String);
type Point = (isize, isize);

/// The marks of each move, less those that lie outside the window.
pub(in crate::draw) fn marks(scene: &Scene, run: &Run, window: &Window) -> Vec<Vec<Mark>> {
    let is_seen = |it: &Move| {
        window.contains(it.from)
            || window.contains(it.to)
            || it.via.is_some_and(|via| window.contains(via))
    };
    let mut marks: Vec<_> =
        run.moves.iter().map(|it| if is_seen(it) { of_move(it) } else { Vec::new() }).collect();
    for (step, cell, _) in
        run.order().filter(|&(_, cell, _)| scene.is_robot() && window.contains(cell))
    {
        marks[step].push(mark("gained", square(cell)));
    }
    if let Some(first) = run.moves.first().filter(|_| scene.subject != Subject::Sudoku) {
        marks[0].push(start(first.to));
    }
    for clash in &run.clashes {
        marks[clash.step].extend(clash.unit.as_ref().map(|unit| mark("unit", rectangle(unit))));
        marks[clash.step].push(pair(clash.cells));
    }
    marks
}

pub(super) fn mark(layer: &str, path: String) -> Mark {
    (LAYERS.iter().position(|it| *it == layer).expect("the layers are our own"), path)
}

pub(super) fn start(cell: Cell) -> Mark {
    mark("start", circle(cell, 13))
}

/// A line with an arrowhead, from one point to another.
pub(super) fn stroke(stroke: Stroke, from: Point, to: Point) -> Vec<Mark> {
    let (dx, dy) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let middle = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
    let line = |from: Point, to: Point| format!("M{} {}L{} {}", from.0, from.1, to.0, to.1);
    let head = |(x, y): Point| {
        let size = if dx != 0 && dy != 0 { 3 } else { 4 };
        let (x, y, along, across) =
            (x + dx * (size + 1), y + dy * (size + 1), size * (dx + dy), size * (dy - dx));
        format!("M{} {}l{along} {across}l{} {}", x - along, y - across, across, -along)
    };
    match stroke {
        Stroke::Forward => vec![mark("trail", line(from, to) + &head(middle))],
        // Beside the trail, which it nearly always retraces.
        Stroke::Back => {
            let aside = |(x, y): Point| (x + 10 * dy.abs(), y + 10 * dx.abs());
            vec![mark("back", line(aside(from), aside(to))), mark("back-tip", head(aside(middle)))]
        }
        Stroke::Bounce => {
            let (x, y) = (middle.0 - 3 * dx, middle.1 - 3 * dy);
            let bar = line((x - 9 * dy, y - 9 * dx), (x + 9 * dy, y + 9 * dx));
            vec![mark("trail", line(from, (x, y))), mark("bounce", bar)]
        }
        Stroke::Rebound | Stroke::None => Vec::new(),
    }
}

/// A bow from one warp to its partner.
pub(super) fn jump(from: Point, to: Point) -> Mark {
    let bend =
        ((from.0 + to.0) / 2 + (to.1 - from.1) / 5, (from.1 + to.1) / 2 - (to.0 - from.0) / 5);
    mark("jump", format!("M{} {}Q{} {} {} {}", from.0, from.1, bend.0, bend.1, to.0, to.1))
}

/// Rings around two cells, and a line from one ring to the other.
pub(super) fn pair(cells: [Cell; 2]) -> Mark {
    const RADIUS: isize = 16;
    let [from, to] = cells.map(centre);
    let distance = ((to.0 - from.0).pow(2) + (to.1 - from.1).pow(2)).isqrt().max(1);
    let (dx, dy) = ((to.0 - from.0) * RADIUS / distance, (to.1 - from.1) * RADIUS / distance);
    // Bowed, so that it strikes out no digit between them.
    let bend = (
        (from.0 + to.0) / 2 + 2 * dy * isize::from(distance > 60),
        (from.1 + to.1) / 2 - 2 * dx * isize::from(distance > 60),
    );
    let line = format!(
        "M{} {}Q{} {} {} {}",
        from.0 + dx,
        from.1 + dy,
        bend.0,
        bend.1,
        to.0 - dx,
        to.1 - dy
    );
    mark("clash", circle(cells[0], RADIUS) + &circle(cells[1], RADIUS) + &line)
}

fn of_move(step: &Move) -> Vec<Mark> {
    let mut marks = stroke(step.stroke, centre(step.from), centre(step.via.unwrap_or(step.to)));
    marks.extend(step.via.map(|via| jump(centre(via), centre(step.to))));
    marks
}
