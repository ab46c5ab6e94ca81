//! For each problem, which inputs are timed and how its crate is entered in the race.

use gridjudge_cleaner::Input;
use gridjudge_diagonal::{Direction, Matrix};

use super::{Race, inputs};
use crate::{
    Cleaner, Diagonal, DiagonalCase, Problem, Sudoku, SudokuCase, WarpRobot, WarpRobotCase,
};

/// One kind of input by rising size: a name, and cases of that size.
type Sizes<P> = Box<dyn Iterator<Item = (String, Vec<<P as Problem>::Case>)>>;

/// The four problems that have a crate to be timed against.
pub trait Timed: Problem {
    /// Each kind of input.
    fn inputs(is_beyond: bool) -> Vec<Sizes<Self>>;
    /// Adds the crate's algorithms, and last its default with the conversion from a case.
    fn enter<'a>(self, race: &mut Race<'a, Vec<Self::Answer>>, cases: &'a [Self::Case]);
}

const FROM_A_CASE: &str = "from a case";

fn squares<P: Problem>(
    kind: &'static str,
    [inside, beyond]: [&'static [usize]; 2],
    is_beyond: bool,
    cases: impl Fn(usize) -> Vec<P::Case> + 'static,
) -> Sizes<P> {
    let sides = inside.iter().chain(if is_beyond { beyond } else { &[] });
    Box::new(sides.map(move |&side| (format!("{kind} {side}²"), cases(side))))
}

impl Timed for Cleaner {
    fn inputs(is_beyond: bool) -> Vec<Sizes<Self>> {
        let kind = |name, make: inputs::Maker<u8>, sides| {
            squares::<Self>(name, sides, is_beyond, move |side| inputs::rooms(make, side))
        };
        vec![
            kind("cluttered", inputs::cluttered, [&[10, 50], &[]]),
            kind("open", inputs::open, [&[50], &[400, 1265]]),
            kind("maze", inputs::maze, [&[49], &[499]]),
            kind("corridor", inputs::corridor, [&[49], &[999]]),
        ]
    }

    fn enter<'a>(self, race: &mut Race<'a, Vec<usize>>, cases: &'a [Self::Case]) {
        for algorithm in gridjudge_cleaner::Algorithm::all() {
            race.each(
                algorithm.name(),
                cases.iter().map(Input::from).collect::<Vec<_>>(),
                move |input: &Input| {
                    algorithm.count(input.room(), input.start()).expect("a valid case")
                },
            );
        }
        race.each(FROM_A_CASE, cases, |case| Input::from(case).count());
    }
}

impl Timed for WarpRobot {
    fn inputs(is_beyond: bool) -> Vec<Sizes<Self>> {
        let kinds = inputs::BOARDS.map(|(kind, make)| {
            squares::<Self>(kind, [&[10, 100], &[316, 1000]], is_beyond, move |side| {
                let case = |board: &Vec<_>| WarpRobotCase::new(board).expect("a valid board");
                inputs::boards(kind, make, side).iter().map(case).collect()
            })
        });
        kinds.into()
    }

    fn enter<'a>(self, race: &mut Race<'a, Vec<usize>>, cases: &'a [WarpRobotCase]) {
        for algorithm in gridjudge_warp_robot::Algorithm::all() {
            let boards: Vec<_> = cases.iter().map(WarpRobotCase::to_board).collect();
            race.each(algorithm.name(), boards, move |board| {
                algorithm.best(board, self.rewarp()).score()
            });
        }
        race.each(FROM_A_CASE, cases, move |case| case.to_board().best(self.rewarp()).score());
    }
}

impl Timed for Diagonal {
    fn inputs(is_beyond: bool) -> Vec<Sizes<Self>> {
        let cases = |(rows, columns): (usize, usize)| {
            // The judge's values have 17 bits.
            let (_, values) = inputs::matrices(&[(rows, columns)], |bits| bits as i32 >> 15);
            let case = |values: &[i32]| DiagonalCase::new(&Vec::from_iter(values.chunks(columns)));
            values.chunks(rows * columns).flat_map(case).collect()
        };
        let thin = [(2, 5000), (10_000, 1)].into_iter();
        vec![
            squares::<Self>("square", [&[3, 8, 17, 100], &[316, 1000]], is_beyond, move |side| {
                cases((side, side))
            }),
            Box::new(
                thin.map(move |shape| (format!("thin {}×{}", shape.0, shape.1), cases(shape))),
            ),
        ]
    }

    /// The crate's other algorithms are the parts that its default chooses among.
    fn enter<'a>(self, race: &mut Race<'a, Vec<Vec<i32>>>, cases: &'a [DiagonalCase]) {
        let flat: Vec<_> =
            cases.iter().map(|case| (case.matrix().concat(), case.matrix().len())).collect();
        race.each("traverse_into", flat, |(values, rows): &(Vec<i32>, usize)| {
            let mut order = vec![0; values.len()];
            Matrix::new(values, *rows, values.len() / rows)
                .and_then(|matrix| {
                    gridjudge_diagonal::traverse_into(matrix, Direction::UpRight, &mut order)
                })
                .expect("a valid case");
            order
        });
        race.each(FROM_A_CASE, cases, |case| {
            gridjudge_diagonal::traverse(case.matrix()).expect("a valid case")
        });
    }
}

impl Timed for Sudoku {
    fn inputs(_: bool) -> Vec<Sizes<Self>> {
        let text = String::from_utf8_lossy(&inputs::sudoku_lines(4096)).into_owned();
        let cases = text.lines().flat_map(str::parse).collect();
        vec![Box::new([("mixed 9²".to_owned(), cases)].into_iter())]
    }

    fn enter<'a>(self, race: &mut Race<'a, Vec<bool>>, cases: &'a [SudokuCase]) {
        for algorithm in gridjudge_sudoku::Algorithm::all() {
            let boards: Vec<_> = cases.iter().map(SudokuCase::to_board).collect();
            race.each(algorithm.name(), boards, move |board| algorithm.is_valid(board));
        }
        race.each(FROM_A_CASE, cases, |case| case.to_board().is_valid());
    }
}
