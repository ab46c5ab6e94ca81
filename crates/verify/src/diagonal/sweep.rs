use std::iter;

use super::cases::scrambled;
use super::{DiagonalCase, MAX_CELLS, MAX_VALUE};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{PAST_U16, around_powers, in_turns, series};

type Groups = Cases<Vec<DiagonalCase>>;

pub(super) fn sweep(dice: &mut Dice, scope: Scope) -> Groups {
    let inside = inside_limits(dice);
    if scope == Scope::Judge { inside } else { Box::new(inside.chain(beyond_limits(dice))) }
}

fn inside_limits(dice: &mut Dice) -> Groups {
    let spread = iter::successors(Some(129), |side| Some(side + side / 12));
    let spread = spread.take_while(|&side| side <= MAX_CELLS);
    let long: Vec<_> = spread.chain(around_powers(255, MAX_CELLS)).chain([MAX_CELLS]).collect();
    let lists = [
        (1..=128).map(|side| (1 + side % 7, side)).collect(),
        (1..=100).map(|side| (side, side)).collect(),
        (1..=128).map(|side| (side, MAX_CELLS / side)).collect(),
        long.iter().flat_map(|&side| [(1, side), (MAX_CELLS / side, side)]).collect(),
        pairs(&(8..=128).step_by(8).collect::<Vec<_>>()),
        pairs(&around_powers(1, 1025)),
        pairs(&(1..=40).collect::<Vec<_>>()),
    ];
    let mut groups = Vec::from(lists.map(|mut shapes: Vec<_>| {
        shapes.retain(|(rows, columns)| rows * columns <= MAX_CELLS);
        both_ways(dice, shapes, Scope::Judge)
    }));
    groups.push(extremes(dice, MAX_VALUE.into(), Scope::Judge));
    in_turns(groups)
}

fn beyond_limits(dice: &mut Dice) -> Groups {
    let mut boundaries = pairs(&around_powers(15, 513));
    boundaries.retain(|(rows, columns)| rows * columns > MAX_CELLS);
    let thin = around_powers(4095, PAST_U16).into_iter();
    let lists = [
        (129..=300).map(|side| (side, 64 + side * 7 % 97)).collect(),
        pairs(&[128, 192, 256, 320]),
        boundaries,
        thin.flat_map(|side| [(1, side), (2 + side % 3, side)]).collect(),
        // Thin matrices are often walked two diagonals at a time.
        (2..=4).map(|rows| (rows, 2 * (PAST_U16 + rows))).collect(),
        vec![(1023, 1025), (1024, 1024)],
    ];
    let mut groups = Vec::from(lists.map(|shapes| both_ways(dice, shapes, Scope::Beyond)));
    groups.push(extremes(dice, 1 << 31, Scope::Beyond));
    in_turns(groups)
}

/// Every shape with both sides from the list, once.
fn pairs(sides: &[usize]) -> Vec<(usize, usize)> {
    let places = grid::places(sides.len(), sides.len()).filter(|(first, second)| second <= first);
    places.map(|(first, second)| (sides[first], sides[second])).collect()
}

/// Each shape, and then its transpose: equal areas in different shapes.
fn both_ways(dice: &mut Dice, shapes: Vec<(usize, usize)>, scope: Scope) -> Groups {
    series(dice, shapes, move |dice, (rows, columns)| {
        [scrambled(dice, rows, columns, scope), scrambled(dice, columns, rows, scope)]
    })
}

/// Matrices with values at which a narrower type ends, up to `most`, on small and on vector paths.
fn extremes(dice: &mut Dice, most: i64, scope: Scope) -> Groups {
    let powers = (0..=31).flat_map(|power| [-1, 0, 1].map(|offset| (1_i64 << power) + offset));
    let values =
        powers.chain([most]).filter(|&value| value <= most).flat_map(|value| [value, -value]);
    let values: Vec<_> = values.filter_map(|value| i32::try_from(value).ok()).collect();
    let shapes = [(3, 4), (8, 8), (1, 300), (17, 19), (64, 64), (100, 100)];
    series(dice, shapes, move |dice, (rows, columns)| {
        let mut mixed = scrambled(dice, rows, columns, scope);
        let cells = mixed.matrix.iter_mut().flatten().step_by(3);
        cells.for_each(|cell| *cell = dice.one_of(&values));
        let matrix = grid::build(rows, columns, |_, _| dice.one_of(&values));
        [mixed, DiagonalCase { matrix }, DiagonalCase { matrix: vec![vec![0; columns]; rows] }]
    })
}
