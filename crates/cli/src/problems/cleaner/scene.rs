use gridjudge_verify::engine::{Rule, Walk};
use gridjudge_verify::{Cleaner, CleanerCase};

use crate::draw::scene::{Look, Scene, Stroke, Tile};
use crate::problems::staging::{self, ROBOT_START, Staged, counted};

impl Staged for Cleaner {
    const LOOK: Look = staging::robot("wall");
    const COUNTED: &str = "Cleaned";
    const WORDS: &[(Rule, &str, &str)] = &[
        ROBOT_START,
        (
            Rule::C2,
            "Turning left, the robot finds dirty floor, moves onto it and cleans it.",
            "The robot moves onto dirty floor.",
        ),
        (
            Rule::C4,
            "No neighbour is dirty, so the robot backs up and keeps its heading.",
            "The robot goes back.",
        ),
        (
            Rule::C5,
            "No neighbour is dirty and the cell behind is wall, so the robot stops.",
            "The robot stops.",
        ),
    ];

    fn stage(case: &CleanerCase, walk: &Walk) -> Scene {
        let dirty = case.room().iter().flatten().filter(|&&cell| cell == 0).count() - walk.count();
        let title =
            format!("Cleaner: {} cleaned, {dirty} left dirty", counted(walk.count(), "cell"));
        let tile = |&cell: &u8| if cell == 0 { Tile::Floor } else { Tile::Wall };
        staging::scene::<Self, _>(title, case.room(), tile, walk)
    }

    fn stroke(_: Rule, rule: Rule) -> Stroke {
        if rule == Rule::C4 { Stroke::Back } else { Stroke::Forward }
    }
}
