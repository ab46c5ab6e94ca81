//! What each move adds to the picture.

use super::{centre, circle, rectangle, square};
use crate::draw::scene::{Cell, Move, Run, Scene, Stroke, Window};

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::draw) enum Layer {
    Gained,
    Unit,
    Parting,
    Jump,
    Back,
    Trail,
    BackTip,
    Bounce,
    Start,
    Clash,
}

/// Path data to add to a layer.
pub(super) type Mark = (Layer, String);
type Point = (isize, isize);

impl Layer {
    pub(super) const UNDER_TILES: &[Self] = &[Self::Gained, Self::Unit, Self::Parting];
    pub(super) const OVER_TILES: &[Self] = &[
        Self::Jump,
        Self::Back,
        Self::Trail,
        Self::BackTip,
        Self::Bounce,
        Self::Start,
        Self::Clash,
    ];

    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Gained => "gained",
            Self::Unit => "unit",
            Self::Parting => "parting",
            Self::Jump => "jump",
            Self::Back => "back",
            Self::Trail => "trail",
            Self::BackTip => "back-tip",
            Self::Bounce => "bounce",
            Self::Start => "start",
            Self::Clash => "clash",
        }
    }
}

/// The marks of each move, less those that lie outside the window.
pub(in crate::draw) fn marks(scene: &Scene, run: &Run, window: &Window) -> Vec<Vec<Mark>> {
    let is_seen = |step: &Move| {
        window.contains(step.from)
            || window.contains(step.to)
            || step.via.is_some_and(|via| window.contains(via))
    };
    let mut marks: Vec<_> = run
        .moves
        .iter()
        .map(|step| if is_seen(step) { of_move(step) } else { Vec::new() })
        .collect();
    for (step, cell, _) in
        run.order().filter(|&(_, cell, _)| scene.is_robot() && window.contains(cell))
    {
        marks[step].push((Layer::Gained, square(cell)));
    }
    if let Some(first) = run.moves.first().filter(|_| !scene.has_boxes()) {
        marks[0].push(start(first.to));
    }
    for clash in &run.clashes {
        marks[clash.step].extend(clash.unit.as_ref().map(|unit| (Layer::Unit, rectangle(unit))));
        marks[clash.step].push(pair(clash.cells));
    }
    if let Some((step, cell)) = scene.parting.zip(scene.parting_cell(run)) {
        marks[step].push(parting(cell));
    }
    marks
}

pub(super) fn parting(cell: Cell) -> Mark {
    (Layer::Parting, square(cell))
}

pub(super) fn start(cell: Cell) -> Mark {
    (Layer::Start, circle(cell, 13))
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
        Stroke::Forward => vec![(Layer::Trail, line(from, to) + &head(middle))],
        // Beside the trail, which it nearly always retraces.
        Stroke::Back => {
            let beside = |(x, y): Point| (x + 10 * dy.abs(), y + 10 * dx.abs());
            vec![
                (Layer::Back, line(beside(from), beside(to))),
                (Layer::BackTip, head(beside(middle))),
            ]
        }
        Stroke::Bounce => {
            let (x, y) = (middle.0 - 3 * dx, middle.1 - 3 * dy);
            let bar = line((x - 9 * dy, y - 9 * dx), (x + 9 * dy, y + 9 * dx));
            vec![(Layer::Trail, line(from, (x, y))), (Layer::Bounce, bar)]
        }
        Stroke::Leap => vec![jump(from, to)],
        Stroke::Rebound | Stroke::None => Vec::new(),
    }
}

/// A bow between two cells that lie apart.
pub(super) fn jump(from: Point, to: Point) -> Mark {
    let bend =
        ((from.0 + to.0) / 2 + (to.1 - from.1) / 5, (from.1 + to.1) / 2 - (to.0 - from.0) / 5);
    (Layer::Jump, format!("M{} {}Q{} {} {} {}", from.0, from.1, bend.0, bend.1, to.0, to.1))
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
    (Layer::Clash, circle(cells[0], RADIUS) + &circle(cells[1], RADIUS) + &line)
}

fn of_move(step: &Move) -> Vec<Mark> {
    let mut marks = stroke(step.stroke, centre(step.from), centre(step.via.unwrap_or(step.to)));
    marks.extend(step.via.map(|via| jump(centre(via), centre(step.to))));
    marks
}
