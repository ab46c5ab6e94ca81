use anyhow::{Context, bail};
use gridjudge_verify::engine::{Rule, Walk};
use gridjudge_verify::{WarpRobot, WarpRobotCase};
use gridjudge_warp_robot::{Heading, Pose};

use crate::draw::HEADINGS;
use crate::draw::scene::{Look, Scene, Stroke, Tile};
use crate::problems::staging::{self, ROBOT_START, Staged, counted};

impl Staged for WarpRobot {
    const LOOK: Look = staging::robot("block");
    const COUNTED: &str = "Cleaned";
    const WORDS: &[(Rule, &str, &str)] = &[
        ROBOT_START,
        (Rule::W1, "The robot steps onto floor, and cleans it.", "The robot steps onto floor."),
        (
            Rule::W2,
            "The robot meets a triangle's slope, cleans it and turns.",
            "The robot turns at a triangle.",
        ),
        (
            Rule::W3,
            "The robot hits a block, the edge or a flat side, and reverses without cleaning.",
            "The robot bounces.",
        ),
        (
            Rule::W4,
            "The robot cleans a warp and its partner, and goes on from the partner.",
            "The robot warps.",
        ),
        (
            Rule::W5,
            "The robot falls off a ledge, which is not cleaned.",
            "The robot reaches a ledge.",
        ),
        (
            Rule::W6,
            "The robot is back on its start cell with its start heading.",
            "The robot takes its run to be complete.",
        ),
        (
            Rule::W7,
            "The robot steps into a warp straight after a warp, which ends the run.",
            "The robot meets a warp straight after a warp.",
        ),
    ];

    fn stage(case: &WarpRobotCase, walk: &Walk) -> Scene {
        let tile = |&cell: &i8| match cell {
            0 => Tile::Floor,
            1..=4 => Tile::Triangle(cell as usize - 1),
            5 => Tile::Wall,
            6.. => Tile::Warp(cell as u8 - 6, cell.to_string()),
            _ => Tile::Ledge,
        };
        let title = format!("Warp robot: {} cleaned", counted(walk.count(), "cell"));
        let mut scene = staging::scene::<Self, _>(title, case.board(), tile, walk);
        if walk.steps.is_empty() {
            scene.runs[0].ending = "There is no floor to start on.".to_owned();
            scene.note(scene.runs[0].ending.clone());
        }
        scene
    }

    fn best_count(&answer: &usize) -> Option<usize> {
        Some(answer)
    }

    fn stroke(before: Rule, rule: Rule) -> Stroke {
        match (before, rule) {
            (_, Rule::W3) => Stroke::Bounce,
            (Rule::W3, _) => Stroke::Rebound,
            _ => Stroke::Forward,
        }
    }
}

/// Reads the value of `--start`.
pub(crate) fn parse_pose(text: &str) -> anyhow::Result<Pose> {
    let words: Vec<_> = text.split([',', ' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    let [row, column, wanted] = words[..] else {
        bail!("expected a row, a column and a heading, such as 3,1,south");
    };
    let wanted = wanted.to_lowercase();
    let (_, heading) = HEADINGS
        .iter()
        .zip(Heading::ALL)
        .find(|(name, heading)| name.starts_with(&wanted) || heading.number().to_string() == wanted)
        .context("the heading must be north, east, south or west, or 0 to 3")?;
    let number = |word: &str| {
        word.parse().ok().with_context(|| format!("`{word}` is not a row or column number"))
    };
    Ok(Pose::new(number(row)?, number(column)?, heading))
}
