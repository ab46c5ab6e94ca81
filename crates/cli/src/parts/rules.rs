//! Which texts are legal inputs, by a description, by validators, by both or by neither. And how
//! such an input gets smaller.

use std::slice;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridjudge_run::{End, Start};

use super::described::Described;
use super::oracle::Answers;
use super::part::Broken;
use super::text::{self, Step};
use super::validator::Validators;
use crate::judge::{Case, Domain, Minimality, Probe, Shrinking};

/// The judge bounds the steps that it is given. This bounds the others, counted as runs of a
/// validator on a small input.
const MAX_EFFORT: usize = 8000;
const BYTES_PER_EFFORT: usize = 20_000;
/// What a step costs on which a validator or the reference runs out of time.
const HANG_EFFORT: usize = 1000;
/// A step may be garbage to a validator, which is then not waited for.
const STEP_WAIT: Duration = Duration::from_secs(2);
/// So many bytes of text count as one value, where its words are long.
const BYTES_PER_VALUE: usize = 12;
/// How many steps are tried for smaller inputs of the same shape.
const MAX_GROWING_STEPS: usize = 100;

pub(super) struct Rules {
    pub(super) described: Option<Described>,
    pub(super) validators: Arc<Validators>,
    pub(super) oracle: Arc<Answers>,
}

impl Rules {
    /// Whether any text but the user's own can be known to be legal.
    pub(super) fn can_shrink(&self) -> bool {
        self.described.is_some() || !self.validators.parts.is_empty()
    }

    /// The cases of a text that a program printed. Only a function's may be several.
    pub(super) fn printed(&self, text: &str, origin: &str) -> anyhow::Result<Vec<Case>> {
        let cases = self.cases(text).map_err(|error| {
            Broken::error(
                &format!("{origin} breaks the description"),
                &[("Input", text), ("Why", &format!("{error:#}"))],
            )
        })?;
        cases.iter().try_for_each(|case| self.validators.require(&case.text, origin))?;
        Ok(cases)
    }

    /// The same for a file. An editor may have changed its line ends, on which testlib insists.
    pub(super) fn saved(&self, text: &str, name: &str) -> anyhow::Result<Vec<Case>> {
        let cases = self.cases(text).with_context(|| format!("{name} breaks the description"))?;
        for case in &cases {
            let tidy: String =
                case.text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            if !self.validators.allows(&tidy)? {
                self.validators.require(&case.text, name)?;
            }
        }
        Ok(cases)
    }

    pub(super) fn parse(&self, text: &str) -> anyhow::Result<Case> {
        let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let text = format!("{text}{end}");
        // A saved input that has become illegal is no fault of a part's.
        let mut cases = self.saved(&text, "it").map_err(|error| match error.is::<Broken>() {
            true => anyhow!("the validator refuses it"),
            false => error,
        })?;
        self.described
            .as_ref()
            .map_or_else(|| Ok(cases.remove(0)), |described| described.parse(&text))
    }

    fn cases(&self, text: &str) -> anyhow::Result<Vec<Case>> {
        self.described
            .as_ref()
            .map_or_else(|| Ok(vec![plain(text)]), |described| described.read(text))
    }

    pub(super) fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        match &self.described {
            Some(described) => described.sizes(case),
            None => vec![("tokens".to_owned(), *case.value::<usize>() as u64)],
        }
    }

    pub(super) fn shrink(
        &self,
        case: Case,
        shrinking: Shrinking<'_>,
    ) -> anyhow::Result<(Case, Minimality)> {
        let mut error = None;
        let shrunk = match &self.described {
            Some(described) => {
                let probe = &mut |cases: &[Case]| {
                    self.probe_legal(cases, shrinking.probe)
                        .map_err(|cause| error = Some(cause))
                        .unwrap_or(Probe::Stop)
                };
                described.shrink(case, Shrinking { probe, ..shrinking })?
            }
            None => self.shrink_text(case, shrinking.probe)?,
        };
        error.map_or(Ok(shrunk), Err)
    }

    pub(super) fn apart(&self, case: &Case) -> Vec<Case> {
        let cases = Vec::from_iter(self.described.iter().flat_map(|it| it.apart(case)));
        let are_legal = cases.iter().all(|it| self.validators.allows(&it.text).unwrap_or(false));
        if are_legal { cases } else { Vec::new() }
    }

    /// Smaller inputs that are cut from this one, each at most a third of the next.
    pub(super) fn growing(&self, case: &Case) -> Vec<Case> {
        if let Some(described) = &self.described {
            let mut cases = described.growing(case);
            cases.retain(|case| self.validators.allows(&case.text).unwrap_or(false));
            return cases;
        }
        let (mut cases, mut steps, mut uncompared) = (Vec::new(), 0, case.clone());
        uncompared.is_compared = false;
        // An error only leaves the list short, and comes again when the case is shrunk.
        let _ = self.shrink_text(uncompared, &mut |smaller| {
            let last: &Case = cases.last().unwrap_or(case);
            steps += 1;
            if last.is_small() || steps > MAX_GROWING_STEPS {
                return Probe::Stop;
            }
            if 3 * smaller[0].size <= last.size {
                cases.push(smaller[0].clone());
            }
            Probe::Fails(0)
        });
        cases.reverse();
        cases
    }

    fn probe_legal(
        &self,
        cases: &[Case],
        probe: &mut dyn FnMut(&[Case]) -> Probe,
    ) -> anyhow::Result<Probe> {
        let (mut indices, mut legal) = (Vec::new(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            if self.validators.allows(&case.text)? {
                indices.push(index);
                legal.push(case.clone());
            }
        }
        Ok(match probe(&legal) {
            Probe::Fails(index) => Probe::Fails(indices[index]),
            other => other,
        })
    }

    fn shrink_text(
        &self,
        mut best: Case,
        probe: &mut dyn FnMut(&[Case]) -> Probe,
    ) -> anyhow::Result<(Case, Minimality)> {
        let start = best.clone();
        // A package's own data has not met the validators yet, and they may be broken.
        self.saved(&start.text, "the failing input")?;
        let group = self.validators.group_of(&start.text)?.unwrap_or(0);
        let (mut effort, mut error) = (0, None);
        let mut step = |text: &str| {
            if effort > MAX_EFFORT {
                return Ok(None);
            }
            if let Some((_, output)) =
                self.validators.refusal(text, group, Start::Warm, STEP_WAIT)?
            {
                effort += if output.end == End::OutOfTime {
                    HANG_EFFORT
                } else {
                    1 + text.len() / BYTES_PER_EFFORT
                };
                return Ok(Some(Step::Illegal));
            }
            let mut case = plain(text);
            case.is_compared = start.is_compared;
            match self.oracle.agreed(&case) {
                // The input may break a guarantee that the validator does not check.
                Err(error) if error.is::<Broken>() => {
                    effort += 10;
                    return Ok(Some(Step::Illegal));
                }
                Ok(None) if case.is_compared && self.oracle.reference.is_some() => {
                    effort += HANG_EFFORT;
                }
                agreed => drop(agreed?),
            }
            anyhow::Ok(match probe(slice::from_ref(&case)) {
                Probe::Fails(_) => {
                    best = case;
                    Some(Step::Fails)
                }
                Probe::Passes => Some(Step::Passes),
                Probe::Stop => None,
            })
        };
        let ended = text::shrink(&start.text, &mut |text| {
            step(text).map_err(|cause| error = Some(cause)).ok()?
        });
        let minimality = if ended.is_some() { Minimality::Local } else { Minimality::Unfinished };
        error.map_or(Ok((best, minimality)), Err)
    }
}

/// A case of which only the text is known. Its value is its number of tokens.
pub(super) fn plain(text: &str) -> Case {
    let tokens = text.split_ascii_whitespace().count();
    Case::new(text, tokens.max(text.len() / BYTES_PER_VALUE), tokens)
}
