use super::CleanerCase;
use crate::engine::{Mistake, Rule, Walk};
use crate::grid::{ahead, get};

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        id: "headings-counter-clockwise",
        rule: Rule::Input,
        advice: "It reads the start heading as north, west, south, east. The input's order is 0 \
                 north, 1 east, 2 south, 3 west: check your direction tables.",
    },
    Mistake {
        id: "ignores-start-heading",
        rule: Rule::Input,
        advice: "It always starts facing north. Look for a heading that is read and then not used.",
    },
    Mistake {
        id: "turns-right",
        rule: Rule::C2,
        advice: "It turns right. With headings numbered clockwise, left is (d + 3) % 4.",
    },
    Mistake {
        id: "looks-ahead-first",
        rule: Rule::C2,
        advice: "It tries the cell ahead before turning. The robot turns first, then looks.",
    },
    Mistake {
        id: "never-backs-up",
        rule: Rule::C4,
        advice: "It stops where it should back up onto cleaned floor. Only a wall behind stops the \
                 robot, so cleaned cells need a value of their own.",
    },
    Mistake {
        id: "backs-through-walls",
        rule: Rule::C5,
        advice: "It tests only the room's bounds when backing up. A wall behind stops the robot.",
    },
    Mistake {
        id: "flood-fill",
        rule: Rule::C4,
        advice: "It backtracks, and so counts all connected floor. The robot never returns to an \
                 earlier choice: look for a missing return after a recursive call.",
    },
    Mistake {
        id: "start-not-counted",
        rule: Rule::C1,
        advice: "It prints one too few. The start cell is cleaned too.",
    },
    Mistake {
        id: "swaps-row-column",
        rule: Rule::Input,
        advice: "It reads the start as column, row. The row comes first: look for swapped x and y.",
    },
];

/// The rules with one mistake switched on. A start that is not on floor ends the walk at once.
pub(super) fn run(mistake: &str, case: &CleanerCase) -> Walk {
    let (row, column) = case.signed_start();
    let mut cell = if mistake == "swaps-row-column" { (column, row) } else { (row, column) };
    let mut heading = match mistake {
        "headings-counter-clockwise" => (4 - case.heading) % 4,
        "ignores-start-heading" => 0,
        _ => case.heading,
    };
    let turns = match mistake {
        "turns-right" => [1, 2, 3, 0],
        "looks-ahead-first" => [0, 3, 2, 1],
        _ => [3, 2, 1, 0],
    };
    let mut count = usize::from(mistake != "start-not-counted");
    let (mut room, mut way_back, mut walk) = (case.room.clone(), Vec::new(), Walk::default());
    walk.push(Rule::Start, cell, heading, count);
    if get(&room, cell) != Some(0) {
        return walk;
    }

    const CLEANED: u8 = 2;
    room[cell.0 as usize][cell.1 as usize] = CLEANED;
    loop {
        let mut headings = turns.into_iter().map(|turn| (heading + turn) % 4);
        if let Some(turned) = headings.find(|&way| get(&room, ahead(cell, way)) == Some(0)) {
            way_back.push(cell);
            (cell, heading, count) = (ahead(cell, turned), turned, count + 1);
            room[cell.0 as usize][cell.1 as usize] = CLEANED;
            walk.push(Rule::C2, cell, heading, count);
            continue;
        }
        let behind = Some(ahead(cell, heading + 2));
        let behind = match mistake {
            "never-backs-up" => None,
            "flood-fill" => way_back.pop(),
            "backs-through-walls" => behind.filter(|&cell| get(&room, cell).is_some()),
            _ => behind.filter(|&cell| get(&room, cell) == Some(CLEANED)),
        };
        let Some(behind) = behind else {
            walk.push(Rule::C5, cell, heading, count);
            return walk;
        };
        cell = behind;
        walk.push(Rule::C4, cell, heading, count);
    }
}
