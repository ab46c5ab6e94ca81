//! Which inputs are legal.

use std::iter;

use crate::choices::{Choices, MAX_CHOICES};
use crate::record::Record;
use crate::source::Source;

/// The legal inputs of a function. Any `Fn(&mut Choices) -> Case` is a domain.
pub trait Domain {
    /// One input.
    type Case;

    /// Makes one case, from nothing but the choices.
    fn draw(&self, from: &mut Choices) -> Self::Case;

    /// Cases of the domain's own, such as published examples or a tuned sweep. They are tried first.
    fn examples(&self) -> Box<dyn Iterator<Item = Self::Case> + '_> {
        Box::new(iter::empty())
    }

    /// Shrinking steps of the domain's own, boldest first, to follow the engine's. Each must give a
    /// legal case that is strictly simpler, so that shrinking ends.
    fn simpler<'a>(
        &'a self,
        _case: &'a Self::Case,
    ) -> Box<dyn Iterator<Item = Step<'a, Self::Case>> + 'a> {
        Box::new(iter::empty())
    }
}

/// One edit of a case, which is made only if it is needed. It gives `None` where it does not apply.
pub type Step<'a, Case> = Box<dyn FnOnce() -> Option<Case> + 'a>;

/// A case, and the choices that made it.
#[derive(Clone, Debug)]
pub struct Drawn<Case> {
    /// What the draw function returned.
    pub case: Case,
    /// What it chose.
    pub record: Record,
}

impl<Case, F: Fn(&mut Choices) -> Case> Domain for F {
    type Case = Case;

    fn draw(&self, from: &mut Choices) -> Case {
        self(from)
    }
}

impl<Case> Drawn<Case> {
    /// The case that these choices make, unless it is rejected. A value outside its range becomes
    /// the nearest one inside, and a missing value the simplest.
    pub fn from_values<D: Domain<Case = Case> + ?Sized>(
        domain: &D,
        values: impl IntoIterator<Item = i128>,
    ) -> Option<Self> {
        Self::new(domain, Source::Values(Vec::from_iter(values).into_iter()), MAX_CHOICES)
    }

    /// The case that a fuzzer's bytes stand for, unless it is rejected. Any bytes will do.
    pub fn from_bytes<D: Domain<Case = Case> + ?Sized>(domain: &D, bytes: &[u8]) -> Option<Self> {
        Self::new(domain, Source::Bytes(Vec::from(bytes).into_iter()), MAX_CHOICES)
    }

    pub(crate) fn new<D: Domain<Case = Case> + ?Sized>(
        domain: &D,
        source: Source,
        max_choices: usize,
    ) -> Option<Self> {
        let (case, record) = Choices::run(source, max_choices, |from| domain.draw(from));
        Some(Self { case: case.ok()?, record })
    }
}
