//! Small runs, worked out from the rule text. `gridjudge-verify` runs the published examples.

use crate::warp_robot::Rewarp;
use crate::{cleaner, diagonal, sudoku, warp_robot};

#[test]
fn the_cleaner_turns_left_backs_up_and_stops() {
    let run = cleaner::run(&[vec![0, 0, 1], vec![0, 1, 0]], (0, 0), 0);
    let path: Vec<_> = run.path.iter().map(|step| (step.rule, step.cell, step.heading)).collect();
    assert_eq!(path, [("C2", (1, 0), 2), ("C4", (0, 0), 2), ("C2", (0, 1), 1), ("C4", (0, 0), 1)]);
    assert_eq!((run.cleaned, run.end), (3, ((0, 0), 1)));
}

#[test]
fn the_warp_robot_gives_the_scores_in_the_rules() {
    let board =
        [[0, 4, 0, 0, 0], [0, 0, 3, 6, 0], [0, 2, 0, 0, 5], [0, 0, -1, 0, 0], [0, 6, 0, 1, 0]];
    let board = board.map(Vec::from);
    for (start, heading, score) in [((0, 0), 1, 6), ((3, 1), 2, 9), ((4, 0), 1, 4)] {
        assert_eq!(warp_robot::run(&board, start, heading, Rewarp::Stop).score, score);
    }
    assert_eq!(warp_robot::best_score(&board, Rewarp::Stop), 9);
    assert_eq!(warp_robot::best_score(&[vec![1, 5]], Rewarp::Stop), 0);
}

#[test]
fn the_readings_of_w7_part_on_a_bounce_into_the_exit() {
    let rules = |rewarp| {
        let run = warp_robot::run(&[vec![6, 0, 5, 6]], (0, 1), 3, rewarp);
        run.path.iter().map(|step| step.rule).collect::<Vec<_>>()
    };
    assert_eq!(rules(Rewarp::Stop), ["W4", "W3", "W7"]);
    assert_eq!(rules(Rewarp::Again), ["W4", "W3", "W4", "W1", "W3", "W6"]);
}

#[test]
fn the_diagonal_walk_turns_at_every_corner() {
    let matrix = [vec![1, 2, 3], vec![4, 5, 6], vec![7, 8, 9]];
    assert_eq!(diagonal::traverse(&matrix), [1, 2, 4, 7, 5, 3, 6, 8, 9]);
    assert_eq!(diagonal::path(2, 2), [(0, 0), (0, 1), (1, 0), (1, 1)]);
    assert_eq!(diagonal::path(0, 3), []);
}

#[test]
fn each_sudoku_unit_has_its_own_rule() {
    for (other, rule, unit) in [((4, 0), "S1", 4), ((0, 7), "S2", 7), ((3, 6), "S3", 5)] {
        let mut board = vec![vec!['.'; 9]; 9];
        board[4][7] = '9';
        assert!(sudoku::is_valid(&board));
        board[other.0][other.1] = '9';
        let conflict = sudoku::Conflict { rule, unit, digit: '9', cells: vec![other, (4, 7)] };
        assert_eq!((sudoku::is_valid(&board), sudoku::conflicts(&board)), (false, vec![conflict]));
    }
}

#[test]
fn each_box_is_its_own_unit() {
    let corners = [(0, 0), (0, 3), (0, 6), (3, 0), (3, 3), (3, 6), (6, 0), (6, 3), (6, 6)];
    for (number, (top, left)) in corners.into_iter().enumerate() {
        let mut board = vec![vec!['.'; 9]; 9];
        (board[top][left], board[top + 2][left + 2]) = ('1', '1');
        let units: Vec<_> = sudoku::conflicts(&board)
            .iter()
            .map(|conflict| (conflict.rule, conflict.unit))
            .collect();
        assert_eq!(units, [("S3", number)]);
    }
}

#[test]
fn each_triangle_turns_two_headings_and_reverses_the_others() {
    let starts = [(2, 1), (1, 0), (0, 1), (1, 2)];
    for (triangle, exits) in
        [(1, [2, 0, 3, 1]), (2, [2, 3, 1, 0]), (3, [1, 3, 0, 2]), (4, [3, 2, 0, 1])]
    {
        let board = [vec![0; 3], vec![0, triangle, 0], vec![0; 3]];
        let exit = |way: u8| {
            warp_robot::run(&board, starts[usize::from(way)], way, Rewarp::Stop).path[0].heading
        };
        assert_eq!([0, 1, 2, 3].map(exit), exits);
    }
}
