mod cases;
mod mistakes;
#[cfg(feature = "matrix")]
mod subject;

use std::fmt;

use arbitrary::Unstructured;
use gridjudge_cleaner::{Heading, Input, Pose, Room};
use gridjudge_reference::cleaner as reference;

use crate::engine::{Mistake, Rule, Walk};
use crate::grid::{self, Grid};
use crate::problem::{Cases, Sealed, published, read_published};
use crate::{Problem, Scope};

/// The robot cleaner, Baekjoon 14503. The answer is the number of cells cleaned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cleaner;

/// A room, and a start on its floor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CleanerCase {
    room: Grid<u8>,
    start: (usize, usize),
    heading: u8,
}

impl CleanerCase {
    /// The rows of floor (0) and wall (1).
    pub fn room(&self) -> &[Vec<u8>] {
        &self.room
    }

    /// The robot's `(row, column)`.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// The robot's heading: 0 north, 1 east, 2 south or 3 west.
    pub fn heading(&self) -> u8 {
        self.heading
    }

    #[doc(hidden)]
    pub fn from_input(input: &Input) -> Self {
        let (room, start) = (input.room(), input.start());
        Self {
            room: grid::build(room.rows(), room.columns(), |row, it| {
                room.get(row, it).unwrap_or(1)
            }),
            start: (start.row(), start.column()),
            heading: start.heading().number(),
        }
    }

    fn input(&self) -> Input {
        let start = Pose::new(self.start.0, self.start.1, Heading::ALL[usize::from(self.heading)]);
        Room::from_rows(&self.room).and_then(|room| Input::new(room, start)).expect("a valid case")
    }

    fn signed_start(&self) -> (isize, isize) {
        (self.start.0 as isize, self.start.1 as isize)
    }

    /// The same run, a quarter turn clockwise.
    fn rotated(&self) -> Self {
        let start = (self.start.1, self.room.len() - 1 - self.start.0);
        Self { room: grid::rotated(&self.room), start, heading: (self.heading + 1) % 4 }
    }
}

impl fmt::Display for CleanerCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input().fmt(f)
    }
}

impl Sealed for Cleaner {}

impl Problem for Cleaner {
    type Case = CleanerCase;
    type Answer = usize;

    const NAME: &'static str = "cleaner";
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn expected(self, case: &CleanerCase) -> usize {
        reference::run(&case.room, case.signed_start(), case.heading).cleaned
    }

    fn parse(text: &str) -> Option<CleanerCase> {
        Some(CleanerCase::from_input(&text.parse().ok()?))
    }

    fn cells(case: &CleanerCase) -> usize {
        grid::area(&case.room)
    }

    fn broken_limit(CleanerCase { room, .. }: &CleanerCase) -> Option<&'static str> {
        if ![room.len(), room[0].len()].iter().all(|side| (3..=50).contains(side)) {
            return Some("N and M must be from 3 to 50");
        }
        let is_walled = room.iter().all(|row| row[0] == 1 && row[row.len() - 1] == 1)
            && !room[0].contains(&0)
            && !room[room.len() - 1].contains(&0);
        (!is_walled).then_some("every border cell must be wall")
    }

    fn published() -> Vec<(CleanerCase, usize)> {
        let texts = published!("cleaner": "official-1", "official-2", "facing-west", "open-border");
        read_published::<Self>(&texts, |answer| answer.parse().ok())
    }

    fn traps() -> Vec<CleanerCase> {
        cases::traps()
    }

    fn exhaustive(scope: Scope) -> Cases<Self> {
        let border = usize::from(scope == Scope::Judge);
        let shapes = grid::shapes(1 + 2 * border).take_while(|(rows, columns)| rows * columns < 32);
        Box::new(shapes.flat_map(move |(rows, columns)| cases::every_room(rows, columns, border)))
    }

    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 32
    }

    fn generate(data: &mut Unstructured<'_>, scope: Scope) -> CleanerCase {
        cases::generate(data, scope)
    }

    fn largest(number: usize, data: &mut Unstructured<'_>) -> CleanerCase {
        cases::largest(number, data)
    }

    fn weight(case: &CleanerCase) -> [usize; 3] {
        [Self::cells(case), grid::count(&case.room, |&cell| cell == 0), case.heading.into()]
    }

    fn simpler(case: &CleanerCase) -> Cases<Self> {
        Box::new(cases::simpler(case.clone()))
    }

    fn walk(self, case: &CleanerCase) -> Walk {
        let (input, mut walk) = (case.input(), Walk::default());
        let mut trace = input.trace();
        let mut rule = Some(Rule::Start);
        loop {
            let pose = trace.pose();
            let cell = (pose.row() as isize, pose.column() as isize);
            walk.push(rule.unwrap_or(Rule::C5), cell, pose.heading().number(), trace.cleaned());
            if rule.is_none() {
                return walk;
            }
            rule = trace.next().map(|step| Rule::numbered(step.rule().id()));
        }
    }

    fn predict(self, mistake: &str, case: &CleanerCase) -> Option<usize> {
        let walk = mistakes::run(mistake, case);
        (walk.steps.len() > 1).then(|| walk.count())
    }

    fn contrast(self, mistake: &str, case: &CleanerCase) -> [Walk; 2] {
        [self.walk(case), mistakes::run(mistake, case)]
    }
}
