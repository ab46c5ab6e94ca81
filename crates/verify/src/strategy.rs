//! Our generator and our shrinking steps, as a proptest strategy.

use std::marker::PhantomData;

use proptest::prelude::any;
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::dice::Dice;
use crate::engine::cases::random;
use crate::{Problem, Scope};

pub(crate) fn cases<P: Problem>(scope: Scope) -> BoxedStrategy<P::Case> {
    Random::<P>(scope, PhantomData).boxed()
}

#[derive(Debug)]
struct Random<P>(Scope, PhantomData<P>);

struct Tree<P: Problem> {
    scope: Scope,
    /// The simplest case that is known to fail.
    failing: P::Case,
    /// The edit of it that proptest is trying, with that edit's number.
    trying: Option<(usize, P::Case)>,
}

impl<P: Problem> Strategy for Random<P> {
    type Tree = Tree<P>;
    type Value = P::Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice(any::<u64>().new_tree(runner)?.current());
        loop {
            let is_any_shape = dice.percent(25);
            if let Some(failing) = random::<P>(&mut dice, self.0, is_any_shape) {
                return Ok(Tree { scope: self.0, failing, trying: None });
            }
        }
    }
}

impl<P: Problem> Tree<P> {
    fn try_edit_from(&mut self, first: usize) -> bool {
        let weight = P::weight(&self.failing);
        let edits = P::simpler(&self.failing).enumerate().skip(first);
        let mut edited = edits.filter_map(|(number, edit)| Some((number, edit()?)));
        self.trying =
            edited.find(|(_, case)| P::weight(case) < weight && self.scope.allows::<P>(case));
        self.trying.is_some()
    }
}

impl<P: Problem> ValueTree for Tree<P> {
    type Value = P::Case;

    fn current(&self) -> P::Case {
        self.trying.as_ref().map_or(&self.failing, |(_, case)| case).clone()
    }

    /// The current case has failed.
    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.try_edit_from(0)
    }

    /// The current case has passed.
    fn complicate(&mut self) -> bool {
        self.trying.take().is_some_and(|(number, _)| self.try_edit_from(number + 1))
    }
}
