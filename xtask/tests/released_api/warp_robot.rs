use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::str::FromStr;

use gridjudge_warp_robot::{
    Algorithm, Best, Board, Error, Heading, Input, ParseError, Pose, Rewarp, Rule, Step, Trace,
};

use crate::implements;

const START: Pose = Pose::new(0, 1, Heading::East);
const PARTS: (usize, usize, u8) = (START.row(), START.column(), START.heading().number());

#[test]
fn boards_score_and_trace() -> Result<(), Error> {
    implements!(Board, Input: Clone + Eq + Hash + Display + FromStr<Err = ParseError>);
    implements!(Best, Pose, Rewarp, Rule, Step: Copy + Eq + Hash);
    implements!(Heading: Copy + Ord + Hash);
    implements!(Algorithm: Copy);
    implements!(Trace<'_>: Clone + FusedIterator<Item = Step>);

    let board: Board = Board::new(&[6_i8, 0, 5, 6], 1_usize, 4_usize)?;
    assert_eq!(Board::from_rows::<Vec<i8>>(&[vec![6, 0, 5, 6]])?, board);
    assert_eq!((board.rows(), board.columns(), board.get(0, 2)), (1_usize, 4_usize, Some(5_i8)));
    assert_eq!((board.score(START, Rewarp::Again)?, PARTS), (3_usize, (0, 1, 1)));

    let (best, (stop, again)): (Best, (Best, Best)) =
        (board.best(Rewarp::default()), board.best_both());
    assert_eq!([best, stop, again].map(Best::score), [3_usize; 3]);
    assert_eq!(best.start().map(Pose::column), Some(1));

    let mut trace: Trace<'_> = board.trace(START, Rewarp::Stop)?;
    let step: Step = trace.nth(2).unwrap();
    assert_eq!((step.entered(), step.cell()), ((0_isize, 0_isize), (0_isize, 3_isize)));
    assert_eq!(
        (step.rule(), step.heading(), trace.cleaned()),
        (Rule::Warp, Heading::West, 3_usize)
    );

    let algorithm: Algorithm = Algorithm::all().next().unwrap();
    let name: &'static str = algorithm.name();
    assert_eq!(algorithm.best(&board, Rewarp::Stop), best, "{name}");
    Ok(())
}

#[test]
fn headings_and_rules_keep_their_numbers() {
    let number = |heading| match heading {
        Heading::North => 0_u8,
        Heading::East => 1,
        Heading::South => 2,
        Heading::West => 3,
    };
    assert_eq!(Heading::ALL.map(number), [0, 1, 2, 3]);
    assert_eq!(
        (Heading::from_number(3_u8), Rewarp::default()),
        (Some(Heading::West), Rewarp::Stop)
    );
    let rules = [
        Rule::Floor,
        Rule::Turn,
        Rule::Bounce,
        Rule::Warp,
        Rule::Ledge,
        Rule::Return,
        Rule::Rewarp,
    ];
    let ids: [&'static str; 7] = rules.map(Rule::id);
    assert_eq!(ids, ["W1", "W2", "W3", "W4", "W5", "W6", "W7"]);
}

#[test]
fn inputs_are_read_and_written() {
    let input: Input = "1\n2\n0 0\n-1 5".parse().unwrap();
    let boards: &[Board] = input.boards();
    assert_eq!(
        (input.to_string(), boards[0].to_string()),
        ("1\n2\n0 0\n-1 5".into(), "0 0\n-1 5".into())
    );
    let boards: Vec<Board> = input.clone().into_boards();
    assert_eq!(Input::new(boards), Ok::<_, Error>(input));
}

#[test]
fn errors_keep_their_fields() {
    implements!(Error, ParseError: Clone + Eq + std::error::Error);
    let error = "0 x".parse::<Board>().unwrap_err();
    assert_eq!((error.line(), error.column()), (1_usize, 3_usize));
    assert_eq!(Board::new(&[], 0, 0), Err(Error::Empty));
    assert!(matches!(Board::new(&[0], 1, 2), Err(Error::Length { found: 1_usize, .. })));
    assert!(matches!(
        Board::from_rows(&[&[0][..], &[]]),
        Err(Error::RowLength { row: 1_usize, found: 0_usize, .. })
    ));
    assert!(matches!(
        Board::new(&[0, 11], 1, 2),
        Err(Error::InvalidCell { row: 0_usize, column: 1_usize, .. })
    ));
    assert!(matches!(
        Board::new(&[0, 6], 1, 2),
        Err(Error::UnpairedWarp { row: 0_usize, column: 1_usize, .. })
    ));
    let board = Board::new(&[0, 5], 1, 2).unwrap();
    assert_eq!(board.score(START, Rewarp::Stop), Err(Error::StartOffFloor));
    assert_eq!(
        board.score(Pose::new(1, 0, Heading::North), Rewarp::Stop),
        Err(Error::StartOutside)
    );
    assert_eq!(Input::new(vec![board]), Err(Error::NotSquare));
}
