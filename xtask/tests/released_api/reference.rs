use gridjudge_reference::{cleaner, diagonal, sudoku, warp_robot};

use crate::implements;

#[test]
fn the_robots_run() {
    implements!(cleaner::Run, warp_robot::Run: Clone + Eq);
    implements!(cleaner::Step, warp_robot::Step, warp_robot::Rewarp: Copy + Eq);

    let run = cleaner::run(&[vec![0_u8, 0]], (0_isize, 0_isize), 0_u8);
    let (steps, end): (&Vec<cleaner::Step>, ((isize, isize), u8)) = (&run.path, run.end);
    assert_eq!((run.cleaned, end), (2_usize, ((0, 0), 1)));
    assert_eq!((steps[0].rule, steps[0].cell, steps[0].heading), ("C2", (0_isize, 1_isize), 1_u8));

    let board = [vec![0_i8, -1]];
    for rewarp in [warp_robot::Rewarp::Stop, warp_robot::Rewarp::Again] {
        let run: warp_robot::Run = warp_robot::run(&board, (0_isize, 0_isize), 1_u8, rewarp);
        let steps: &Vec<warp_robot::Step> = &run.path;
        assert_eq!(
            (steps[0].rule, steps[0].cell, steps[0].heading),
            ("W5", (0_isize, 1_isize), 1_u8)
        );
        assert_eq!(run.score, 1_usize);
        assert_eq!(warp_robot::best_score(&board, rewarp), 1_usize);
    }
}

#[test]
fn matrices_and_boards_are_answered() {
    implements!(sudoku::Conflict: Clone + Eq);
    assert_eq!(diagonal::traverse::<String>(&[vec!["a".to_owned()]]), ["a"]);
    assert_eq!(diagonal::path(2_usize, 1_usize), vec![(0_usize, 0_usize), (1, 0)]);

    let mut board = vec![vec!['.'; 9]; 9];
    (board[0][0], board[0][8]) = ('4', '4');
    let conflicts: Vec<sudoku::Conflict> = sudoku::conflicts(&board);
    let sudoku::Conflict { rule, unit, digit, cells, .. } = conflicts[0].clone();
    assert_eq!((rule, unit, digit, cells), ("S1", 0_usize, '4', vec![(0_usize, 0_usize), (0, 8)]));
    assert!(!sudoku::is_valid(&board));
}
