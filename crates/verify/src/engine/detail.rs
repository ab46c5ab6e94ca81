//! A problem that asks for more than another one's final answer, on the same cases.

use super::{Cases, Comeback, Describe, Edits, Generate, Shrink};
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::{Problem, Scope};

/// No other crate can name this.
pub trait Detail {
    /// The problem whose cases it takes.
    type Of: Problem;
}

type Case<D> = <<D as Detail>::Of as Problem>::Case;

/// The other problem's published inputs, with the reference's answers.
pub(crate) fn published<D>(detail: D) -> Vec<(Case<D>, D::Answer)>
where
    D: Detail + Problem<Case = Case<D>>,
{
    use super::Answers;
    D::Of::published().into_iter().map(|(case, _)| (case.clone(), detail.expected(&case))).collect()
}

impl<D: Detail> Describe<Case<D>> for D {
    const NAME: &'static str = D::Of::NAME;

    fn shape(case: &Case<D>) -> (usize, usize) {
        D::Of::shape(case)
    }

    fn broken_limit(case: &Case<D>) -> Option<&'static str> {
        D::Of::broken_limit(case)
    }
}

impl<D: Detail> Generate<Case<D>> for D {
    fn traps() -> Vec<Case<D>> {
        D::Of::traps()
    }

    fn exhaustive(scope: Scope) -> Cases<Case<D>> {
        D::Of::exhaustive(scope)
    }

    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<Case<D>>> {
        D::Of::sweep(dice, scope)
    }

    fn variations(dice: &mut Dice, scope: Scope) -> Cases<Case<D>> {
        D::Of::variations(dice, scope)
    }

    fn comebacks() -> Vec<Comeback<Case<D>>> {
        D::Of::comebacks()
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> Case<D> {
        D::Of::largest(number, data)
    }

    fn generate(data: &mut Reader<'_>, scope: Scope) -> Case<D> {
        D::Of::generate(data, scope)
    }

    fn follow(recipe: &Recipe<'_>, scope: Scope) -> Case<D> {
        D::Of::follow(recipe, scope)
    }
}

impl<D: Detail> Shrink<Case<D>> for D {
    fn weight(case: &Case<D>) -> [usize; 3] {
        D::Of::weight(case)
    }

    fn simpler(case: &Case<D>) -> Edits<'_, Case<D>> {
        D::Of::simpler(case)
    }

    fn is_exhaustive_below(size: usize, scope: Scope) -> bool {
        D::Of::is_exhaustive_below(size, scope)
    }
}
