//! The order in which cases are drawn.

use std::{iter, mem};

use super::{Cases, Comeback};
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::{Problem, Scope, Source};

/// The sources take this many turns before the rest of the sweep is run.
const EVEN_TURNS: usize = 6000;
/// Random cases of any shape are dropped above this size, as the sweep has the large ones.
const MAX_RANDOM_CELLS: usize = 10_000;

/// The cases that the seed fixes for a program: every published example, trap and sweep, and some
/// thousands more. The sources take turns, so that a short run reaches them all.
pub fn suite<P: Problem>(
    seed: u64,
    scope: Scope,
) -> impl Iterator<Item = (Source, P::Case)> + Send {
    drawn::<P>(seed, scope, EVEN_TURNS, boxed(None))
}

/// The [`suite`], the problem's variations, and then random and enumerated cases without end.
pub fn cases<P: Problem>(
    seed: u64,
    scope: Scope,
) -> impl Iterator<Item = (Source, P::Case)> + Send {
    drawn::<P>(seed, scope, usize::MAX, variations::<P>(seed, scope))
}

/// The cases of a verifier. It calls a function in this process, and so can afford the calls that
/// wrap a 16-bit counter. Random cases follow if it `is_endless`.
pub(crate) fn long_suite<P: Problem>(
    seed: u64,
    scope: Scope,
    is_endless: bool,
) -> Cases<(Source, P::Case)> {
    let repeats = iter::once_with(repeats::<P>).flatten().map(|case| (Source::Repeat, case));
    let turns = if is_endless { usize::MAX } else { EVEN_TURNS };
    boxed(drawn::<P>(seed, scope, turns, boxed(variations::<P>(seed, scope).chain(repeats))))
}

/// They are built when they are reached, so that a short run does not pay for them.
fn variations<P: Problem>(seed: u64, scope: Scope) -> Cases<(Source, P::Case)> {
    let cases = iter::once_with(move || P::variations(&mut Dice(!seed), scope));
    boxed(cases.flatten().map(|case| (Source::Sweep, case)))
}

fn drawn<P: Problem>(
    seed: u64,
    scope: Scope,
    turns: usize,
    after_sweep: Cases<(Source, P::Case)>,
) -> impl Iterator<Item = (Source, P::Case)> + Send {
    let published = P::published().into_iter().map(|(case, _)| (Source::Published, case));
    let (mut dice, mut largest) = (Dice(seed), 0..);
    let (mut traps, mut exhaustive) = (P::traps().into_iter(), P::exhaustive(scope));
    let mut sweep = whole_sweep::<P>(&mut dice, scope);
    let mut after_sweep = Some(after_sweep);
    let groups = (1..=turns).map(move |turn| {
        // Large cases are slow, so they thin out.
        let is_largest = turn.is_multiple_of(if turn < 100 { 10 } else { 401 });
        let (source, group) = match turn % 6 {
            _ if turn == EVEN_TURNS => {
                let rest = mem::replace(&mut sweep, boxed(None)).flatten();
                let rest = rest.map(|case| (Source::Sweep, case));
                return boxed(rest.chain(after_sweep.take().into_iter().flatten()));
            }
            _ if is_largest => {
                let data = dice.bytes();
                let case = largest.next().map(|number| P::largest(number, &mut Reader(&data)));
                (Source::Largest, boxed(case))
            }
            1 | 4 => (Source::Trap, boxed(traps.next())),
            3 => (Source::Sweep, boxed(sweep.next().unwrap_or_default())),
            5 => (Source::Exhaustive, boxed(exhaustive.next())),
            _ => (Source::Random, boxed(random::<P>(&mut dice, scope, turn.is_multiple_of(48)))),
        };
        boxed(group.map(move |case| (source, case)))
    });
    published.chain(groups.flatten()).filter(move |(_, case)| scope.allows::<P>(case))
}

fn boxed<Case>(cases: impl IntoIterator<Item = Case, IntoIter: Send + 'static>) -> Cases<Case> {
    Box::new(cases.into_iter())
}

/// A small and dense case, or one of any shape if that is not too large.
pub(crate) fn random<P: Problem>(
    dice: &mut Dice,
    scope: Scope,
    is_any_shape: bool,
) -> Option<P::Case> {
    let data = dice.bytes();
    if !is_any_shape {
        return Some(P::generate(&mut Reader(&data), scope));
    }
    let recipe = Recipe::new(&data[..=dice.below(data.len())]);
    (recipe.area() <= MAX_RANDOM_CELLS).then(|| P::follow(&recipe, scope))
}

/// The problem's sweep, and then a large case that comes back after as many small ones as make a
/// byte wrap. That shows marks which are stamped with the number of the call and never cleared.
fn whole_sweep<P: Problem>(dice: &mut Dice, scope: Scope) -> Cases<Vec<P::Case>> {
    let comebacks = [254, 255, 256].into_iter().map(|between| {
        let large = P::largest(0, &mut Reader(&[]));
        let small = P::exhaustive(Scope::Judge).take(between);
        iter::once(large.clone()).chain(small).chain([large]).collect()
    });
    Box::new(P::sweep(dice, scope).chain(comebacks))
}

/// For each comeback, its cases twice in a row. Then it comes back after 65,535 calls and again
/// after 65,536, which are the periods of a 16-bit stamp with and without zero.
fn repeats<P: Problem>() -> impl Iterator<Item = P::Case> + Send {
    P::comebacks().into_iter().flat_map(|Comeback { case, between }| {
        let twice = between.iter().chain([&case]).flat_map(|case| [case.clone(), case.clone()]);
        let twice = Vec::from_iter(twice);
        twice.into_iter().chain([65_535, 65_536].into_iter().flat_map(move |period| {
            between.clone().into_iter().cycle().take(period - 1).chain([case.clone()])
        }))
    })
}
