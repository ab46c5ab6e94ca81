//! A case and a right walk → a scene.

use anyhow::ensure;
use gridjudge_verify::engine::{Rule, Step, Walk};

use crate::draw::HEADINGS;
use crate::draw::scene::{Look, Move, Run, Scene, Stroke, Tile};

/// Beyond this, even a cropped picture would need too much memory.
const MAX_CELLS: usize = 1_000_000;

/// A problem that can be drawn.
pub(crate) trait Staged: gridjudge_verify::Problem {
    const LOOK: Look;
    /// What the count of a walk is a count of.
    const COUNTED: &'static str;
    /// A rule, what it means in a right run, and what can still be said of a mistaken one.
    const WORDS: &'static [(Rule, &'static str, &'static str)];

    /// The case, and a right walk on it.
    fn stage(case: &Self::Case, walk: &Walk) -> Scene;

    /// The line that a step leaves, if it moves.
    fn stroke(_before: Rule, _rule: Rule) -> Stroke {
        Stroke::Forward
    }

    /// Adds to a mistaken run what its moves do not show.
    fn finish_model(_run: &mut Run, _mistaken: &Walk) {}

    /// Where an answer is the best count of many walks, that count.
    fn best_count(_answer: &Self::Answer) -> Option<usize> {
        None
    }

    fn scene(self, case: &Self::Case) -> Scene {
        Self::stage(case, &self.walk(case))
    }
}

/// A grid with a right walk on it.
pub(super) fn scene<P: Staged, T>(
    title: String,
    grid: &[Vec<T>],
    tile: impl Fn(&T) -> Tile,
    walk: &Walk,
) -> Scene {
    let (name, moves) = ("The rules".to_owned(), moves::<P>(walk, true));
    let ending = "This run is over.".to_owned();
    let runs = vec![Run { name, summary: Vec::new(), ending, moves, clashes: Vec::new() }];
    let (rows, columns) = (grid.len(), grid[0].len());
    let tiles = grid.iter().flatten().map(tile).collect();
    let (look, counted, marked) = (P::LOOK, P::COUNTED, (Vec::new(), "needed for the failure"));
    let mut scene =
        Scene { look, title, rows, columns, tiles, counted, runs, parting: None, marked };
    if let (true, [first, .., last]) = (scene.is_robot(), &walk.steps[..]) {
        let pose = |&Step { cell: (row, column), heading, .. }: &Step| {
            format!("({row}, {column}) facing {}", HEADINGS[usize::from(heading)])
        };
        scene.note(format!("The robot starts at {}, and ends at {}.", pose(first), pose(last)));
        scene.note(format!("Rule {}: {}", last.rule, words::<P>(last.rule, true)));
    }
    scene
}

pub(super) fn walk<P: Staged>(problem: P, case: &P::Case) -> Walk {
    problem.walk(case)
}

pub(super) fn check_size(cells: usize) -> anyhow::Result<()> {
    ensure!(
        cells <= MAX_CELLS,
        "{cells} cells are too many to draw: the limit is {MAX_CELLS}; `solve` answers it"
    );
    Ok(())
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The look of both robots.
pub(super) const fn robot(wall: &'static str) -> Look {
    Look::Robot { wall, gained: "cleaned", rest: "left dirty", order: "order of cleaning" }
}

/// The first step of both robots.
pub(super) const ROBOT_START: (Rule, &str, &str) =
    (Rule::Start, "The robot starts here, and cleans its cell.", "The robot starts here.");

fn words<P: Staged>(rule: Rule, is_right: bool) -> &'static str {
    let found = P::WORDS.iter().find(|(known, ..)| *known == rule);
    found.map_or("", |(_, right, mistaken)| if is_right { right } else { mistaken })
}

pub(super) fn moves<P: Staged>(walk: &Walk, is_right: bool) -> Vec<Move> {
    // Boxes are read, not travelled.
    let travels = !matches!(P::LOOK, Look::Boxes { .. });
    let earlier = [None].into_iter().chain(walk.steps.iter().map(Some));
    let moves = earlier.zip(&walk.steps).map(|(before, step)| {
        let &Step { rule, cell: to, other, heading, count, .. } = step;
        let (from, via) = (before.unwrap_or(step).cell, other.filter(|_| travels));
        let stroke = match travels && from != via.unwrap_or(to) {
            true => P::stroke(before.map_or(Rule::Start, |before| before.rule), rule),
            false => Stroke::None,
        };
        let gains = match before.map_or(1, |before| count.saturating_sub(before.count)) {
            1 if travels => [via.or(Some(to)), None],
            2.. if travels => [via, Some(to)],
            _ => [None; 2],
        };
        let words = words::<P>(rule, is_right);
        let heading = matches!(P::LOOK, Look::Robot { .. }).then_some(heading);
        Move { stroke, from, to, via, heading, count, gains, rule: rule.id(), words }
    });
    moves.collect()
}
