//! Finds the answer among debugging prints, so that they do not hide a real bug.

use std::collections::HashSet;
use std::slice;

use gridjudge_run::Kind;

use crate::judge::{Case, Failure, Protocol, Tester, Timing};

/// How many cases show where a program puts its answer, and how many of them may share an answer.
const SAMPLE: usize = 12;
const MAX_ALIKE: usize = 3;
/// How much of an output's end is searched for an answer. An endless loop may print megabytes.
const MAX_SEARCHED: usize = 1 << 16;

/// On so many other answers, text must surround the right one.
const SURROUNDED: usize = 4;

/// Whether the right answer stands among other text, in the failure and for other answers too. One
/// number in a dump may be the answer by chance.
pub(super) fn surrounds_answer(tester: Tester<'_>, failure: &Failure) -> anyhow::Result<bool> {
    let (problem, mut seen) = (tester.problem, Vec::new());
    let Some(answers) = &failure.expected[0] else { return Ok(false) };
    if !surrounds(&failure.output, &problem.protocol.output(answers)) {
        return Ok(false);
    }
    for case in problem.small_cases(3 * SURROUNDED)? {
        let Some(right) = problem.oracle.confirm(&case, 0)? else { continue };
        if answers.contains(&right) || seen.contains(&right) {
            continue;
        }
        let output = tester.trial(slice::from_ref(&case), Timing::AGAIN)?.output;
        if !surrounds(&output, &problem.protocol.output(slice::from_ref(&right))) {
            return Ok(false);
        }
        seen.push(right);
        if seen.len() == SURROUNDED {
            break;
        }
    }
    Ok(!seen.is_empty())
}

/// Whether an output has each word of an answer, in order, and more.
fn surrounds(output: &str, answer: &str) -> bool {
    let is_gap = |letter: char| letter.is_whitespace() || ":=>?,[]()".contains(letter);
    let words = |text| str::split(text, is_gap).filter(|word| !word.is_empty());
    let mut own = words(output);
    !output.split_whitespace().eq(answer.split_whitespace())
        && words(answer).all(|word| own.any(|other| other == word))
}

/// A protocol that overlooks all that a program prints besides its answers.
#[derive(Clone, Copy)]
pub(super) struct Picking<'a> {
    pub(super) protocol: &'a dyn Protocol,
    /// Whether an answer may end a line, as after a prompt, or must be all of it.
    pub(super) takes_tails: bool,
}

impl<'a> Picking<'a> {
    /// The way that finds the right answer most often. A number that is right only where the answer
    /// happens to be that number is no answer, so it must find two different ones.
    pub(super) fn best(tester: Tester<'a>) -> anyhow::Result<Option<Self>> {
        let protocol = tester.problem.protocol;
        let mut ways =
            [true, false].map(|takes_tails| (Self { protocol, takes_tails }, Vec::new()));
        let (mut cases, mut answers) = (tester.problem.small_cases(8 * SAMPLE)?, Vec::new());
        cases.sort_by_key(|case| case.size);
        for case in &cases {
            let right = tester.problem.oracle.confirm(case, 0)?;
            let alike = answers.iter().filter(|other| **other == right).count();
            if answers.len() == SAMPLE || alike == MAX_ALIKE {
                continue;
            }
            let trial = tester.trial(slice::from_ref(case), Timing::Quick)?;
            for (way, found) in &mut ways {
                let answer = way.answer(tester.kind(), 1, &trial.output);
                found.extend(answer.filter(|answer| Some(answer) == right.as_ref()));
            }
            answers.push(right);
        }
        let sure = ways.into_iter().filter(|(_, found)| HashSet::<_>::from_iter(found).len() > 1);
        Ok(sure.max_by_key(|(_, found)| found.len()).map(|(way, _)| way))
    }
}

impl Protocol for Picking<'_> {
    fn cases_per_input(&self) -> usize {
        self.protocol.cases_per_input()
    }

    fn max_output(&self) -> u64 {
        self.protocol.max_output()
    }

    fn input(&self, cases: &[Case]) -> String {
        self.protocol.input(cases)
    }

    fn output(&self, answers: &[String]) -> String {
        self.protocol.output(answers)
    }

    fn encode(&self, case: &Case, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        self.protocol.encode(case, bytes)
    }

    fn answers(&self, kind: Kind, cases: usize, output: &str) -> (Vec<String>, bool) {
        ((1..=cases).map_while(|number| self.answer(kind, number, output)).collect(), true)
    }

    /// The last one in the text.
    fn answer(&self, kind: Kind, number: usize, text: &str) -> Option<String> {
        let mut searched = 0;
        let mut lines = text.lines().rev().take_while(|line| {
            searched += line.len() + 1;
            searched <= MAX_SEARCHED
        });
        lines.find_map(|line| {
            let tails = line.match_indices([' ', '\t', ':', '=', '>']).map(|(at, _)| at + 1);
            let tails = tails.take(if self.takes_tails { 16 } else { 0 });
            [0].into_iter()
                .chain(tails)
                .find_map(|at| self.protocol.answer(kind, number, &line[at..]))
        })
    }
}
