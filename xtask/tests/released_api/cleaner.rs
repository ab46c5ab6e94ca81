use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::str::FromStr;

use gridjudge_cleaner::{
    Algorithm, Error, Heading, Input, ParseError, Pose, Room, Rule, Step, Trace,
};

use crate::implements;

const START: Pose = Pose::new(0, 0, Heading::North);
const PARTS: (usize, usize, u8) = (START.row(), START.column(), START.heading().number());

#[test]
fn rooms_count_and_trace() -> Result<(), Error> {
    implements!(Room, Input: Clone + Eq + Hash);
    implements!(Pose, Step, Rule: Copy + Eq + Hash);
    implements!(Heading: Copy + Ord + Hash);
    implements!(Algorithm: Copy);
    implements!(Trace<'_>: Clone + FusedIterator<Item = Step>);

    let room: Room = Room::new(&[0_u8, 0, 1], 1_usize, 3_usize)?;
    assert_eq!(Room::from_rows::<Vec<u8>>(&[vec![0, 0, 1]])?, room);
    assert_eq!((room.rows(), room.columns(), room.get(0, 2)), (1_usize, 3_usize, Some(1_u8)));
    assert_eq!((room.count(START)?, PARTS), (2_usize, (0, 0, 0)));

    let mut trace: Trace<'_> = room.trace(START)?;
    let steps: Vec<(Rule, &'static str, Pose)> =
        trace.by_ref().map(|step| (step.rule(), step.rule().id(), step.pose())).collect();
    let east = |column| Pose::new(0, column, Heading::East);
    assert_eq!(steps, [(Rule::Advance, "C2", east(1)), (Rule::BackUp, "C4", east(0))]);
    assert_eq!((trace.pose(), trace.cleaned()), (east(0), 2_usize));

    let algorithm: Algorithm = Algorithm::all().next().unwrap();
    let name: &'static str = algorithm.name();
    assert_eq!(algorithm.count(&room, START)?, 2_usize, "{name}");
    Ok(())
}

#[test]
fn there_are_exactly_four_headings() {
    let number = |heading| match heading {
        Heading::North => 0_u8,
        Heading::East => 1,
        Heading::South => 2,
        Heading::West => 3,
    };
    assert_eq!(Heading::ALL.map(number), [0, 1, 2, 3]);
    assert_eq!(Heading::from_number(3_u8), Some(Heading::West));
}

#[test]
fn inputs_are_read_and_written() {
    implements!(Input: Display + FromStr<Err = ParseError>);
    let input: Input = "1 2\n0 0 0\n0 0".parse().unwrap();
    let (room, start): (&Room, Pose) = (input.room(), input.start());
    assert_eq!(Input::new(room.clone(), start).as_ref(), Ok::<_, &Error>(&input));
    let trace: Trace<'_> = input.trace();
    assert_eq!((input.count(), trace.count()), (2_usize, 2));
    assert_eq!(input.to_string(), "1 2\n0 0 0\n0 0");
}

#[test]
fn errors_keep_their_fields() {
    implements!(Error, ParseError: Clone + Eq + std::error::Error);
    let error = "1 x".parse::<Input>().unwrap_err();
    assert_eq!((error.line(), error.column()), (1_usize, 3_usize));
    assert_eq!(Room::new(&[], 0, 0), Err(Error::Empty));
    assert!(matches!(Room::new(&[0], 1, 2), Err(Error::Length { found: 1_usize, .. })));
    assert!(matches!(
        Room::from_rows(&[&[0][..], &[]]),
        Err(Error::RowLength { row: 1_usize, found: 0_usize, .. })
    ));
    assert!(matches!(
        Room::new(&[0, 2], 1, 2),
        Err(Error::InvalidCell { row: 0_usize, column: 1_usize, .. })
    ));
    let wall = Room::new(&[1], 1, 1).unwrap();
    assert_eq!(wall.count(START), Err(Error::StartOnWall));
    assert_eq!(wall.count(Pose::new(1, 0, Heading::North)), Err(Error::StartOutside));
}
