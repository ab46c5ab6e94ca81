//! The inputs of a description, without those that a validator refuses.

use std::sync::Arc;

use super::described::Described;
use super::rules::Rules;
use crate::judge::{Case, Domain, Draw, Draws, Minimality, Shrinking};

/// A core suite with fewer inputs is an error, if the validator has refused most.
const MIN_LEFT: usize = 20;
/// The extra cases end when so many in a row are refused.
const MAX_REFUSED: usize = 300;

pub(super) struct Filtered(pub(super) Arc<Rules>);

impl Filtered {
    fn described(&self) -> &Described {
        self.0.described.as_ref().expect("it is made for a description")
    }

    fn if_legal(&self, draw: anyhow::Result<Draw>) -> anyhow::Result<Option<Draw>> {
        let draw = draw?;
        Ok(self.0.validators.allows(&draw.cases[0].text)?.then_some(draw))
    }
}

impl Domain for Filtered {
    fn core(&self) -> Draws<'_> {
        let mut legal =
            self.described().core().filter_map(|draw| self.if_legal(draw).transpose()).fuse();
        let (validators, mut left) = (&self.0.validators, Some(0));
        Box::new(std::iter::from_fn(move || {
            if let Some(draw) = legal.next() {
                left = left.map(|left| left + 1);
                return Some(draw);
            }
            let (left, refused) = (left.take()?, validators.refused());
            let did = format!(
                "accepts only {left} of {} inputs of the description, too few without a --generator",
                left + refused
            );
            (left < MIN_LEFT && refused > 3 * left)
                .then(|| Err(validators.parts[0].broken(&did, &[])))
        }))
    }

    fn extra(&self, seed: u64) -> Draws<'_> {
        let mut draws = self.described().extra(seed);
        let next = move || {
            draws.by_ref().take(MAX_REFUSED).find_map(|draw| self.if_legal(draw).transpose())
        };
        Box::new(std::iter::from_fn(next).fuse())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Case> {
        self.0.parse(text)
    }

    fn shrink(&self, case: Case, shrinking: Shrinking<'_>) -> anyhow::Result<(Case, Minimality)> {
        self.0.shrink(case, shrinking)
    }

    fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        self.0.sizes(case)
    }

    fn is_tiny(&self, case: &Case) -> bool {
        self.described().is_tiny(case)
    }

    fn apart(&self, case: &Case) -> Vec<Case> {
        self.0.apart(case)
    }

    fn growing(&self, case: &Case) -> Vec<Case> {
        self.0.growing(case)
    }

    fn sketch(&self, case: &Case) -> Option<String> {
        self.described().sketch(case)
    }

    fn shape(&self, case: &Case) -> Option<String> {
        self.described().shape(case)
    }
}
