//! A fifth problem, made here at run time: print the sum of a list of digits.

use std::time::Duration;

use anyhow::{bail, ensure};
use gridjudge_run::{Handicap, Kind, Observation, Output, Patience, Request, Runner, Startup};

use crate::judge::{
    self, Case, Clock, Domain, Draw, Draws, Failure, Fault, Findings, Grade, Limits, Minimality,
    Options, Oracle, Probe, Problem, Protocol, Shrinking, Tester,
};

struct Sum {
    max_length: usize,
    /// The oracle is too slow beyond this length, and fails on that one.
    reach: usize,
    breaks_on: Option<usize>,
}

/// A program that gives its answer at once.
struct Script(fn(&[u32]) -> u32);

fn case(digits: Vec<u32>) -> Case {
    Case::new(digits.iter().map(u32::to_string).collect::<String>(), digits.len(), digits)
}

fn digits(text: &str) -> Vec<u32> {
    text.chars().filter_map(|digit| digit.to_digit(10)).collect()
}

impl Domain for Sum {
    fn core(&self) -> Draws<'_> {
        let lists = (1..=self.max_length).map(|length| (1..=9).cycle().take(length).collect());
        Box::new(lists.map(|list| Ok(Draw::one("counting", case(list)))))
    }

    fn extra(&self, _: u64) -> Draws<'_> {
        Box::new(std::iter::empty())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Case> {
        Ok(case(digits(text)))
    }

    fn shrink(
        &self,
        mut best: Case,
        shrinking: Shrinking<'_>,
    ) -> anyhow::Result<(Case, Minimality)> {
        loop {
            let list: &Vec<u32> = best.value();
            let without = |index| case([&list[..index], &list[index + 1..]].concat());
            let mut shorter: Vec<_> = (0..list.len()).map(without).collect();
            let Probe::Fails(index) = (shrinking.probe)(&shorter) else {
                return Ok((best, Minimality::Local));
            };
            best = shorter.swap_remove(index);
        }
    }

    fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        vec![("length".to_owned(), case.size as u64)]
    }
}

impl Oracle for Sum {
    fn grade(&self, cases: &[Case], answers: &[String]) -> anyhow::Result<Vec<Grade>> {
        let grade = |(case, answer)| {
            let right = self.confirm(case, 0)?;
            Ok(right.map_or(Grade::Unknown, |right| {
                if &right == answer { Grade::Right } else { Grade::Wrong }
            }))
        };
        cases.iter().zip(answers).map(grade).collect()
    }

    fn confirm(&self, case: &Case, _: usize) -> anyhow::Result<Option<String>> {
        ensure!(Some(case.size) != self.breaks_on, "the oracle broke");
        Ok((case.size <= self.reach)
            .then(|| case.value::<Vec<u32>>().iter().sum::<u32>().to_string()))
    }
}

impl Protocol for Sum {
    fn encode(&self, _: &Case, _: &mut Vec<u8>) -> anyhow::Result<()> {
        bail!("it has no function")
    }
}

impl Runner for Script {
    fn kind(&self) -> Kind {
        Kind::Stdin
    }

    fn startup(&self) -> Option<Startup> {
        Some(Startup { allowance: Duration::ZERO, is_slow: false })
    }

    fn handicap(&self) -> Handicap {
        Handicap::NATIVE
    }

    fn run(&self, request: Request<'_>, _: Patience<'_>) -> anyhow::Result<Output> {
        let answers = self.0(&digits(str::from_utf8(request.input)?)).to_string();
        Ok(Output { answers, ..Output::default() })
    }

    fn observe(&self, _: Request<'_>, _: Patience<'_>) -> anyhow::Result<Observation> {
        bail!("the judge observes nothing")
    }

    fn blamed_line(&self, _: &str) -> Option<usize> {
        None
    }

    fn restart_warm(&self) {}

    fn distrust_warm(&self) {}
}

impl Clock for Script {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn check(sum: &Sum, script: &Script) -> anyhow::Result<(Findings, Option<Failure>)> {
    let problem = Problem { domain: sum, oracle: sum, protocol: sum, limits: None };
    let options = Options {
        seed: 0,
        budget: Duration::ZERO,
        time_limit: None,
        memory_limit: None,
        first: Vec::new(),
        has_core: true,
        workers: 2,
    };
    let limits = Limits::new(script, problem, &options)?;
    let tester = Tester::new(script, problem, &options, &limits);
    let (findings, conviction) = judge::search(tester, script, &|_| {})?;
    let failure = conviction.map(|found| judge::conclude(tester, &findings, found, &|_| {}));
    Ok((findings, failure.transpose()?))
}

const RIGHT: Script = Script(|digits| digits.iter().sum());
const SKIPS_SEVEN: Script = Script(|digits| digits.iter().filter(|&&digit| digit != 7).sum());

#[test]
fn its_failure_is_found_and_shrunk() {
    let (_, failure) =
        check(&Sum { max_length: 30, reach: 30, breaks_on: None }, &SKIPS_SEVEN).unwrap();
    let failure = failure.unwrap();
    assert_eq!((&*failure.case().text, failure.answer()), ("7", Some("0")));
    assert_eq!(
        (failure.fault, failure.expected),
        (Fault::WrongAnswer, vec![Some(vec!["7".to_owned()])])
    );
}

#[test]
fn what_its_oracle_cannot_answer_is_run_but_not_compared() {
    let (findings, failure) =
        check(&Sum { max_length: 30, reach: 12, breaks_on: None }, &RIGHT).unwrap();
    assert!(failure.is_none() && findings.gaps.is_empty());
    assert_eq!(
        (findings.coverage.total(), findings.coverage.sizes[0].max_compared),
        (30, Some(12))
    );

    let (findings, _) =
        check(&Sum { max_length: 30, reach: 0, breaks_on: None }, &SKIPS_SEVEN).unwrap();
    assert!(findings.gaps.is_uncompared);
}

#[test]
fn its_broken_oracle_blames_nobody() {
    let error =
        check(&Sum { max_length: 30, reach: 30, breaks_on: Some(3) }, &SKIPS_SEVEN).unwrap_err();
    assert_eq!(error.to_string(), "the oracle broke");
}
