//! The rules in words.

/// A rule, what it means in a right run, and what can still be said of a mistaken one.
const RULES: &[[&str; 3]] = &[
    ["start", "The robot starts here, and cleans its cell.", "It starts here."],
    [
        "C2",
        "Turning left, it finds dirty floor, moves onto it and cleans it.",
        "It moves onto dirty floor.",
    ],
    ["C4", "No neighbour is dirty, so it backs up and keeps its heading.", "It goes back."],
    ["C5", "No neighbour is dirty and the cell behind is wall, so it stops.", "It stops."],
    ["W1", "It steps onto floor, and cleans it.", "It steps onto floor."],
    ["W2", "It meets a triangle's slope, cleans it and turns.", "It turns at a triangle."],
    [
        "W3",
        "It hits a block, the edge or a flat side, and reverses without cleaning.",
        "It bounces.",
    ],
    ["W4", "It cleans a warp and its partner, and goes on from the partner.", "It warps."],
    ["W5", "It falls off a ledge, which is not cleaned.", "It reaches a ledge."],
    [
        "W6",
        "It is back on its start cell with its start heading.",
        "It takes its run to be complete.",
    ],
    [
        "W7",
        "It steps into a warp straight after a warp, which ends the run.",
        "It meets a warp straight after a warp.",
    ],
    ["D1", "Start at the top left, moving up and to the right.", "It starts here."],
    ["D2", "Step along the diagonal.", "It steps along the diagonal."],
    [
        "D3",
        "The step left the matrix: come back in and flip the direction.",
        "It changes diagonal.",
    ],
    ["S1", "This digit is already in its row.", "It takes this for a repeat in a row."],
    ["S2", "This digit is already in its column.", "It takes this for a repeat in a column."],
    ["S3", "This digit is already in its box.", "It takes this for a repeat in a box."],
    ["S4", "A blank is ignored.", "It ignores a blank."],
    ["new", "This digit is new to its row, column and box.", "It accepts this digit."],
    ["reject", "", "It rejects the board, for a reason that is in no rule."],
];

pub(crate) const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

pub(super) fn of(rule: &str, is_right: bool) -> &'static str {
    let found = RULES.iter().find(|[id, ..]| *id == rule);
    found.map_or("", |[_, right, mistaken]| if is_right { right } else { mistaken })
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
