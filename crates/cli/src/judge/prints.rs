//! Finds the answer among debugging prints, so that they do not hide a real bug.

use std::slice;

use super::candidate::Candidate;
use super::schedule;
use super::timing::{Timing, is_small};
use crate::problems::Format;
use gridjudge_run::Kind;

/// How many cases show where a program puts its answer.
const SAMPLE: usize = 12;

/// Which part of the output is taken for the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    /// The last line that is an answer and nothing else.
    Line,
    /// The end of the last line that ends with an answer, as after a prompt.
    Tail,
}

impl Pick {
    /// The way that finds the right answer most often, if one ever does.
    pub(super) fn best<P: Format>(candidate: &Candidate<'_, P>) -> anyhow::Result<Option<Self>> {
        let mut scores = [(Self::Tail, 0), (Self::Line, 0)];
        let cases = schedule::core::<P>().into_iter().map(|(_, case)| case);
        for case in cases.filter(is_small::<P>).take(SAMPLE) {
            let trial = candidate.trial(slice::from_ref(&case), Timing::Quick)?;
            let right = candidate.options.readings[0].quick_answer(&case);
            for (pick, score) in &mut scores {
                let answer = pick.answer::<P>(candidate.kind, 1, &trial.actual);
                *score += usize::from(answer.as_ref() == Some(&right));
            }
        }
        let best = scores.into_iter().max_by_key(|&(_, score)| score);
        Ok(best.filter(|&(_, score)| score > 0).map(|(pick, _)| pick))
    }

    /// The output with only its answers left.
    pub(super) fn answers<P: Format>(self, kind: Kind, cases: usize, text: &str) -> String {
        let answers = (1..=cases).map_while(|number| self.answer::<P>(kind, number, text));
        P::output(&answers.collect::<Vec<_>>())
    }

    pub(super) fn answer<P: Format>(
        self,
        kind: Kind,
        number: usize,
        text: &str,
    ) -> Option<P::Answer> {
        let read = |part| {
            P::answer(number, part).or_else(|| P::value(part).filter(|_| kind == Kind::Command))
        };
        text.lines().rev().find_map(|line| {
            let tails = line.match_indices([' ', '\t', ':', '=', '>']).map(|(at, _)| at + 1);
            let tails = tails.take(if self == Self::Tail { 16 } else { 0 });
            [0].into_iter().chain(tails).find_map(|at| read(&line[at..]))
        })
    }
}
