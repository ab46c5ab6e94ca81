//! The inputs that the user's files supply: those of generators, and fixed ones.

use std::iter;
use std::sync::Arc;

use super::generator::{self, Generators};
use super::kattis::Test;
use super::listing;
use super::oracle::Sample;
use super::part::Part;
use super::rules::{Rules, plain};
use crate::judge::{Case, Domain, Draw, Draws, Minimality, Probe, Shrinking};

pub(super) struct Supplied {
    pub(super) rules: Arc<Rules>,
    pub(super) generators: Generators,
    /// Programs that each print one input.
    pub(super) printers: Vec<Part>,
    /// A package's data may be larger than memory, so a file is read when its turn comes.
    pub(super) tests: Vec<Test>,
}

impl Supplied {
    fn printed(&self, part: &Part) -> anyhow::Result<Draw> {
        let (text, _) = generator::print(part, &[])?;
        Ok(Draw {
            source: "fixed",
            cases: self.rules.printed(&text, &format!("the input of {}", part.name))?,
        })
    }

    fn test(&self, test: &Test) -> anyhow::Result<Draw> {
        let case = plain(&listing::data(&test.input)?);
        self.rules.oracle.learn(&case, Sample::File(test.answer.clone(), test.arguments.clone()));
        if test.is_sample {
            self.rules.oracle.check_reference(&case, &test.input.display().to_string())?;
        }
        Ok(Draw::one(if test.is_sample { "sample" } else { "secret" }, case))
    }
}

impl Domain for Supplied {
    fn core(&self) -> Draws<'_> {
        let (samples, secret) =
            self.tests.split_at(self.tests.partition_point(|test| test.is_sample));
        let reach = iter::once_with(|| self.generators.check_reach().err()).flatten().map(Err);
        let first = samples.iter().map(|test| self.test(test)).chain(self.generators.core());
        let fixed = secret
            .iter()
            .map(|test| self.test(test))
            .chain(self.printers.iter().map(|part| self.printed(part)));
        Box::new(first.chain(fixed).chain(reach))
    }

    fn extra(&self, seed: u64) -> Draws<'_> {
        self.generators.extra(seed)
    }

    fn parse(&self, text: &str) -> anyhow::Result<Case> {
        let case = self.rules.parse(text)?;
        // An official input keeps its official answer.
        for test in self.tests.iter().filter(|test| test.bytes == text.len() as u64) {
            self.test(test)?;
        }
        Ok(case)
    }

    fn shrink(&self, case: Case, shrinking: Shrinking<'_>) -> anyhow::Result<(Case, Minimality)> {
        if self.rules.can_shrink() {
            return self.rules.shrink(case, shrinking);
        }
        let mut smaller = self.generators.smaller(&case)?;
        smaller.truncate(shrinking.others);
        Ok(match (shrinking.probe)(&smaller) {
            Probe::Fails(index) => (smaller.swap_remove(index), Minimality::Unfinished),
            _ => (case, Minimality::Unfinished),
        })
    }

    fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        self.rules.sizes(case)
    }

    fn is_tiny(&self, case: &Case) -> bool {
        self.rules.described.as_ref().is_some_and(|described| described.is_tiny(case))
    }

    fn apart(&self, case: &Case) -> Vec<Case> {
        self.rules.apart(case)
    }

    fn growing(&self, case: &Case) -> Vec<Case> {
        if self.rules.can_shrink() { self.rules.growing(case) } else { Vec::new() }
    }

    fn sketch(&self, case: &Case) -> Option<String> {
        self.rules.described.as_ref()?.sketch(case)
    }
}
