mod planted;
mod transfers;

use gridjudge_diagonal::{Algorithm, BOUNDARIES, Direction, Order, table, traverse};
use gridjudge_reference::diagonal as reference;
use gridjudge_verify::engine::Cases;
use gridjudge_verify::internal::diagonal::scrambled;
use gridjudge_verify::internal::{Dice, around, grid};
use gridjudge_verify::{Diagonal, DiagonalCase, Scope};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::{Options, Solver, Subject, assert_same};
use planted::Bug;
use transfers::Mover;

/// Boundary sides are paired with each other up to this area. Beyond it, only with themselves.
const PAIRED_CELLS: usize = 80_000;

impl Subject for Diagonal {
    type Algorithm = Algorithm;
    type Bug = Bug;

    const UNFUZZED: &[Bug] = &[Bug::SwapsTwoValuesInBlock259Of259];

    fn algorithms() -> Vec<(&'static str, Algorithm)> {
        Algorithm::all().map(|algorithm| (algorithm.name(), algorithm)).collect()
    }

    fn unavailable() -> Vec<&'static str> {
        Algorithm::unavailable().collect()
    }

    fn assert_algorithm(
        self,
        solver: Solver<Self>,
        case: &DiagonalCase,
        expected: &Vec<i32>,
        options: Options,
    ) {
        let mover = match solver {
            Solver::Crate(algorithm) => Mover::Algorithm(algorithm),
            Solver::Planted(bug) => Mover::Functions(bug),
        };
        transfers::assert_all(mover, case.matrix(), expected, options);
    }

    fn assert_functions(
        self,
        bug: Bug,
        case: &DiagonalCase,
        expected: &Vec<i32>,
        options: Options,
    ) {
        assert_same(&traverse(case.matrix()).unwrap(), expected, "`traverse`");
        if !options.is_thorough() {
            return;
        }
        let (rows, columns) = grid::shape(case.matrix());
        for &direction in options.among(1, &[Direction::UpRight, Direction::DownLeft]) {
            assert_order(bug, Order::new(rows, columns).starting(direction));
        }
        transfers::assert_all(Mover::Functions(bug), case.matrix(), expected, options);
    }

    fn enumeration(deep: bool) -> Cases<DiagonalCase> {
        let most = if deep { 200 } else { 64 };
        let small = grid::places(most, most).map(|(rows, columns)| (rows + 1, columns + 1));
        let sides = around(BOUNDARIES.iter().copied().chain([2]));
        let pairs = grid::places(sides.len(), sides.len())
            .map(move |(first, second)| (sides[first], sides[second]))
            .filter(move |&(rows, columns)| {
                deep || rows * columns <= PAIRED_CELLS
                    || (rows == columns && (rows < 1000 || rows % 2 == 1))
            });
        // The large boundaries are really areas, which a long matrix passes too.
        let large = [(97, 6000), (3000, 201)];
        let (shapes, mut dice) = (small.chain(pairs).chain(large), Dice(0));
        Box::new(
            shapes.map(move |(rows, columns)| scrambled(&mut dice, rows, columns, Scope::Beyond)),
        )
    }

    fn strategy() -> BoxedStrategy<DiagonalCase> {
        let matrices =
            (1..=24_usize, 1..=24_usize).prop_flat_map(|(m, n)| vec(vec(any::<i32>(), n), m));
        matrices.prop_map(|matrix| DiagonalCase::new(&matrix).unwrap()).boxed()
    }
}

fn assert_order(bug: Bug, order: Order) {
    let (rows, columns) = (order.rows(), order.columns());
    let path = match order.direction() {
        Direction::UpRight => reference::path(rows, columns),
        Direction::DownLeft => {
            reference::path(columns, rows).into_iter().map(|(column, row)| (row, column)).collect()
        }
    };
    assert_eq!((order.len(), order.is_empty()), (path.len(), false), "{order:?}");
    assert_same(&order.into_iter().collect::<Vec<_>>(), &path, order);
    let is_lossy = bug == Bug::BackwardWalkLosesACellOfThinMatrices && rows == 2 && columns > 64;
    let backward = order.cells().rev().skip(is_lossy.into());
    assert!(backward.eq(path.iter().rev().copied()), "{order:?} backward");
    for (position, &(row, column)) in path.iter().enumerate() {
        let asked = if bug == Bug::CellIsWrongPast32768 { position % 32_768 } else { position };
        assert_eq!(order.cell(asked), Some((row, column)), "{order:?}");
        assert_eq!(order.position(row, column), Some(position), "{order:?}");
    }
    assert_eq!(order.cell(path.len()), None, "{order:?}");
    assert_eq!((order.position(rows, 0), order.position(0, columns)), (None, None), "{order:?}");

    // Jumps from both ends, until they meet.
    let (mut cells, mut expected) = (order.cells(), path.iter().copied());
    for jump in (0..).map(|number| number * number / 2) {
        assert_eq!((cells.len(), cells.clone().count()), (expected.len(), expected.len()));
        assert_eq!(cells.clone().last(), expected.clone().next_back(), "{order:?}");
        if expected.len() == 0 {
            break;
        }
        assert_eq!(cells.nth(jump), expected.nth(jump), "{order:?}");
        assert_eq!(cells.nth_back(jump / 2), expected.nth_back(jump / 2), "{order:?}");
    }

    let indices = || path.iter().map(|(row, column)| row * columns + column).collect::<Vec<_>>();
    match path.len() {
        12 => assert_same(&table::<12>(order), &indices(), "`table`"),
        64 => assert_same(&table::<64>(order), &indices(), "`table`"),
        360 => assert_same(&table::<360>(order), &indices(), "`table`"),
        _ => {}
    }
}
