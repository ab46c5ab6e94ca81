use super::designs::{comb, dead_end, scattered, serpentine, shuttle, unwalled};
use super::{CleanerCase, MAX_SIDE, records};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{PAST_U16, around_powers, in_turns, series};

type Groups = Cases<Vec<CleanerCase>>;

const WHOLE: usize = usize::MAX;

pub(super) fn sweep(dice: &mut Dice, scope: Scope) -> Groups {
    let inside = inside_limits(dice);
    if scope == Scope::Judge { inside } else { Box::new(inside.chain(beyond_limits(dice))) }
}

fn inside_limits(dice: &mut Dice) -> Groups {
    let sides = || 3..=MAX_SIDE;
    let one_at_a_time = in_turns([
        series(dice, 1..=47, |_, length| both_ways(dead_end(length, false), length)),
        series(dice, sides(), |_, side| both_ways(serpentine(side, 53 - side, WHOLE), side)),
        series(dice, 1..=46, |_, length| both_ways(dead_end(length, true), length)),
        series(dice, sides(), |dice, side| [0, 4].map(|walls| scattered(dice, side, side, walls))),
        series(dice, around_powers(1, 1025), |_, length| [corridor(length)]),
        series(dice, around_powers(1, 513), |_, teeth| [alcoves(teeth)]),
        series(dice, sides(), |_, side| both_ways(comb(side, MAX_SIDE, WHOLE), side)),
        series(dice, 1..=6, |_, trips| both_ways(shuttle(trips), trips)),
        series(dice, records::rooms(), |_, case| both_ways(case, 0)),
    ]);
    let shapes = grid::places(MAX_SIDE + 1, MAX_SIDE + 1);
    let shapes = shapes.filter(|&(rows, columns)| (3..=rows).contains(&columns));
    let every_shape = series(dice, shapes, |dice, (rows, columns)| {
        let walls = dice.one_of(&[0, 0, 2, 5]);
        [
            serpentine(rows, columns, WHOLE).rotated(2 * dice.below(2)),
            serpentine(rows, columns, WHOLE).rotated(1 + 2 * dice.below(2)),
            scattered(dice, columns, rows, walls),
            scattered(dice, rows, columns, walls),
        ]
    });
    Box::new(one_at_a_time.chain(every_shape))
}

fn beyond_limits(dice: &mut Dice) -> Groups {
    // With and without its border, a design has its sides at both kinds of boundary.
    let open = |make: fn(&mut Dice, usize, usize) -> CleanerCase| {
        move |dice: &mut Dice, (rows, columns): (usize, usize)| {
            let case = make(dice, rows + 2, columns + 2);
            both_ways(unwalled(case), dice.below(4))
        }
    };
    let winding = open(|_, rows, columns| serpentine(rows, columns, WHOLE));
    let roomy = open(|dice, rows, columns| scattered(dice, rows, columns, 0));
    let powers = |least, most| around_powers(least, most).into_iter();
    in_turns([
        series(dice, (1..=300).map(|side| (1 + side % 11, side)), winding),
        series(dice, (1..=300).map(|side| (side, 2 + side % 29)), roomy),
        series(dice, powers(1, 513).map(|side| (side, side)), roomy),
        series(dice, powers(1, 513).map(|side| (side, side)), winding),
        series(dice, powers(511, PAST_U16).map(|side| (1 + side % 4, side)), winding),
        series(dice, powers(63, 257), |dice, side| {
            [1, 3].map(|walls| scattered(dice, side, side, walls))
        }),
        series(dice, powers(63, PAST_U16), |_, length| {
            both_ways(unwalled(dead_end(length, length % 2 == 0)), length)
        }),
        series(dice, powers(2047, PAST_U16), |_, length| [corridor(length)]),
        series(dice, powers(1023, PAST_U16), |_, teeth| [alcoves(teeth)]),
        series(dice, powers(7, 129), |_, trips| both_ways(unwalled(shuttle(trips)), trips)),
    ])
}

/// Two rotations of a case: equal areas in different shapes.
fn both_ways(case: CleanerCase, quarter_turns: usize) -> [CleanerCase; 2] {
    let case = case.rotated(quarter_turns);
    [case.clone(), case.rotated(1)]
}

/// A room whose answer is `length`.
fn corridor(length: usize) -> CleanerCase {
    let inner = (2 * length).isqrt() + 1;
    serpentine(2 * length.div_ceil(inner + 1) + 2, inner + 2, length).rotated(length)
}

/// A room in which the robot backs out of so many alcoves.
fn alcoves(teeth: usize) -> CleanerCase {
    let in_a_band = (3 * teeth).isqrt() + 1;
    comb(3 * teeth.div_ceil(in_a_band) + 2, in_a_band + 6, teeth).rotated(teeth)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cleaner::reference_run;

    /// The length of each retreat after which the robot goes on.
    fn retreats(case: &CleanerCase) -> Vec<usize> {
        let path = reference_run(case).path;
        let stretches: Vec<_> = path.chunk_by(|step, next| step.rule == next.rule).collect();
        let pairs = stretches.windows(2).filter(|pair| pair[0][0].rule == "C4");
        pairs.map(|pair| pair[0].len()).collect()
    }

    #[test]
    fn designs_give_the_counts_that_they_are_asked_for() {
        for count in around_powers(1, 1025) {
            assert_eq!(reference_run(&corridor(count)).cleaned, count);
            assert_eq!(retreats(&dead_end(count, true)), [count]);
            assert_eq!(retreats(&dead_end(count, false)), [count]);
            assert_eq!(retreats(&alcoves(count)).len(), count);
        }
        assert!(reference_run(&shuttle(129)).path.len() > PAST_U16);
        let [busiest, fullest] = records::rooms().map(|case| reference_run(&case));
        assert_eq!((busiest.path.len(), fullest.cleaned), (3413, 2200));
    }
}
