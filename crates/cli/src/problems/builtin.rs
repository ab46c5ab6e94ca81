//! A built-in problem, as the values that the judge takes.

use std::collections::HashSet;
use std::slice;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gridjudge_run::Kind;
use gridjudge_verify::{Scope, Source, engine};

use super::format::Format;
use crate::judge::{
    Case, Domain, Draw, Draws, Grade, MAX_WAIT, Minimality, Oracle, Probe, Protocol, Shrinking,
};

pub(crate) struct Builtin<P> {
    /// A solution may follow any one of these, throughout.
    pub(super) readings: Vec<P>,
    core: OnceLock<Vec<Draw>>,
}

impl<P: Format> Builtin<P> {
    pub(crate) fn new(readings: Vec<P>) -> Self {
        Self { readings, core: OnceLock::new() }
    }

    pub(crate) fn case(case: P::Case) -> Case {
        Case::new(P::input(slice::from_ref(&case)), P::cells(&case), case)
    }

    /// The same cases for every seed, language and machine. Small ones go first, and last those
    /// that brute force may not finish.
    fn draw_core(&self) -> Vec<Draw> {
        let (mut quotas, mut seen, mut draws) = (P::CORE, HashSet::new(), Vec::new());
        for (source, case) in engine::suite::<P>(0, Scope::Judge) {
            match quotas.iter_mut().find(|(named, _)| *named == source) {
                Some((_, 0)) => continue,
                Some((_, left)) => *left -= 1,
                None => {}
            }
            if matches!(source, Source::Published | Source::Largest) || P::is_cheap(&case) {
                let case = Self::case(case);
                draws.extend(seen.insert(case.clone()).then(|| Draw::one(source.name(), case)));
            }
            if quotas.iter().all(|&(source, left)| left == 0 || source != Source::Sweep) {
                break;
            }
        }
        let (source, cases) = (Source::Largest.name(), P::largest_input());
        let cases: Vec<_> = cases.into_iter().map(Self::case).collect();
        draws.extend((!cases.is_empty()).then_some(Draw { source, cases }));
        draws.sort_by_cached_key(|draw| {
            let case = &draw.cases[0];
            (self.work(case) >= MAX_WAIT, draw.source == source, !case.is_small())
        });
        draws
    }

    /// The lightest case of the core suite that fails, if that is lighter than this one.
    fn lighter_failure(&self, case: Case, shrinking: &mut Shrinking<'_>) -> Case {
        let weight = |case: &Case| P::weight(case.value());
        let core = self.core.get_or_init(|| self.draw_core()).iter().map(|draw| &draw.cases[0]);
        let mut lighter: Vec<_> = core.filter(|other| other.size < case.size).cloned().collect();
        lighter.sort_by_key(weight);
        lighter.truncate(shrinking.others);
        match (shrinking.probe)(&lighter) {
            Probe::Fails(index) => lighter.swap_remove(index),
            _ => case,
        }
    }
}

impl<P: Format> Domain for Builtin<P> {
    fn core(&self) -> Draws<'_> {
        Box::new(self.core.get_or_init(|| self.draw_core()).iter().cloned().map(Ok))
    }

    fn extra(&self, seed: u64) -> Draws<'_> {
        let cases = engine::cases::<P>(seed, Scope::Judge);
        let new = cases.filter(|(source, _)| *source != Source::Published);
        Box::new(new.map(|(source, case)| Ok(Draw::one(source.name(), Self::case(case)))))
    }

    fn parse(&self, text: &str) -> anyhow::Result<Case> {
        let case = P::parse(text.trim_end()).context("it is not in the judge's format")?;
        if let Some(limit) = P::broken_limit(&case) {
            bail!("it is outside the judge's limits: {limit}");
        }
        Ok(Self::case(case))
    }

    fn shrink(
        &self,
        mut case: Case,
        mut shrinking: Shrinking,
    ) -> anyhow::Result<(Case, Minimality)> {
        if shrinking.is_failure_costly && shrinking.others > 0 {
            case = self.lighter_failure(case, &mut shrinking);
        }
        let Shrinking { probe, batch, others, .. } = shrinking;
        let shrinker = engine::Shrinker { scope: Scope::Judge, batch, enumerated: others };
        let (case, minimality) = shrinker.shrink::<P>(case.value::<P::Case>().clone(), |cases| {
            match probe(&cases.iter().cloned().map(Self::case).collect::<Vec<_>>()) {
                Probe::Fails(index) => engine::Probe::Fails(index),
                Probe::Passes => engine::Probe::Passes,
                Probe::Stop => engine::Probe::OutOfTime,
            }
        });
        let minimality = match minimality {
            gridjudge_verify::Minimality::Proven => Minimality::Proven,
            gridjudge_verify::Minimality::Local => Minimality::Local,
            _ => Minimality::Unfinished,
        };
        Ok((Self::case(case), minimality))
    }

    fn sizes(&self, case: &Case) -> Vec<(String, u64)> {
        let (rows, columns) = P::shape(case.value());
        vec![("rows".to_owned(), rows as u64), ("columns".to_owned(), columns as u64)]
    }

    fn work(&self, case: &Case) -> Duration {
        if case.is_small() { Duration::ZERO } else { P::work(case.value()) }
    }

    fn is_trivial(&self, case: &Case) -> bool {
        case.is_small()
    }
}

impl<P: Format> Oracle for Builtin<P> {
    fn grade(&self, cases: &[Case], answers: &[String]) -> anyhow::Result<Vec<Grade>> {
        let grade = |(case, answer): (&Case, &String)| {
            let Some(answer) = P::returned(answer) else { return Grade::Malformed };
            let is_unfit = |&at: &usize| self.readings[at].quick_answer(case.value()) != answer;
            let mut unfit = (0..self.readings.len()).filter(is_unfit);
            match unfit.next() {
                None => Grade::Right,
                Some(_) if 1 + unfit.count() == self.readings.len() => Grade::Wrong,
                Some(reading) => Grade::RightExcept(reading),
            }
        };
        Ok(cases.iter().zip(answers).map(grade).collect())
    }

    fn confirm(&self, case: &Case, reading: usize) -> anyhow::Result<Option<String>> {
        let (reading, case) = (self.readings[reading], case.value());
        let (quick, naive) = (reading.quick_answer(case), reading.expected(case));
        ensure!(
            naive == quick,
            "gridjudge's two algorithms disagree, so it cannot judge: {naive:?} and {quick:?}"
        );
        Ok(Some(P::text(&naive)))
    }

    fn right_answer(&self, case: &Case) -> anyhow::Result<Option<String>> {
        Ok(Some(P::text(&self.readings[0].quick_answer(case.value()))))
    }

    fn readings(&self) -> usize {
        self.readings.len()
    }

    fn is_ambiguous(&self, case: &Case) -> bool {
        let answer = |reading: P| reading.quick_answer(case.value());
        self.readings.windows(2).any(|pair| answer(pair[0]) != answer(pair[1]))
    }
}

impl<P: Format> Protocol for Builtin<P> {
    fn cases_per_input(&self) -> usize {
        P::CASES_PER_INPUT
    }

    fn max_output(&self) -> u64 {
        8 << 20
    }

    fn input(&self, cases: &[Case]) -> String {
        match cases {
            [case] => case.text.to_string(),
            _ => P::input(
                &cases.iter().map(|case| case.value::<P::Case>().clone()).collect::<Vec<_>>(),
            ),
        }
    }

    fn output(&self, answers: &[String]) -> String {
        let lines = (1..).zip(answers).map(|(number, answer)| P::label(number) + answer);
        lines.collect::<Vec<_>>().join("\n")
    }

    fn encode(&self, case: &Case, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        P::encode(case.value(), bytes);
        Ok(())
    }

    fn answers(&self, kind: Kind, cases: usize, output: &str) -> (Vec<String>, bool) {
        if kind == Kind::Command {
            return (Vec::from_iter(self.answer(kind, 1, output)), true);
        }
        let lines = || output.lines().filter(|line| !line.trim().is_empty());
        let answers =
            (1..=cases).zip(lines()).map_while(|(number, line)| self.answer(kind, number, line));
        (answers.collect(), lines().nth(cases).is_none())
    }

    /// A command's answer is read as a value, and a program's is held to the judge's format.
    fn answer(&self, kind: Kind, number: usize, text: &str) -> Option<String> {
        let answer =
            P::answer(number, text).or_else(|| P::value(text).filter(|_| kind == Kind::Command));
        answer.map(|answer| P::text(&answer))
    }
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Diagonal, Sudoku, WarpRobot};

    use super::*;

    fn read<P: Format>(problem: P, kind: Kind, cases: usize, text: &str) -> (String, bool) {
        let (answers, is_all) = Builtin::new(vec![problem]).answers(kind, cases, text);
        (answers.join(" "), is_all)
    }

    #[test]
    fn programs_are_held_to_the_judges_format_but_not_its_whitespace() {
        for (text, answers, is_all) in [
            ("#1 4 \r\n\r\n#2  5", "4 5", true),
            ("#1 4\n#1 5\n", "4", true),
            ("#1 04\n", "", true),
            ("#1 +4\n", "", true),
            ("#01 4\n", "", true),
            ("4\n5\n", "", true),
            ("#1 4\n#2 5\ndone\n", "4 5", false),
        ] {
            assert_eq!(read(WarpRobot::STOP, Kind::Stdin, 2, text), (answers.to_owned(), is_all));
        }
    }

    #[test]
    fn commands_are_read_by_value() {
        assert_eq!(read(WarpRobot::STOP, Kind::Command, 1, "4\n").0, "4");
        assert_eq!(read(Sudoku, Kind::Command, 1, "True\r\n").0, "true");
        for text in ["[1, -2]", "[\n  1,\n  -2\n]\n", "1 -2", "[1 -2]"] {
            assert_eq!(read(Diagonal, Kind::Command, 1, text).0, "[1,-2]");
        }
        assert_eq!(read(Diagonal, Kind::Command, 1, "[[1],[2]]").0, "");
    }

    #[test]
    fn a_function_must_return_the_right_type() {
        fn grades<P: Format>(problem: P, input: &str, answers: [&str; 2]) -> Vec<Grade> {
            let builtin = Builtin::new(vec![problem]);
            let case = builtin.parse(input).unwrap();
            builtin.grade(&[case.clone(), case], &answers.map(str::to_owned)).unwrap()
        }
        assert_eq!(grades(Diagonal, "[[1]]", ["[1]", "1"]), [Grade::Right, Grade::Malformed]);
        let empty = format!("{:?}", [["."; 9]; 9]).replace(' ', "");
        assert_eq!(grades(Sudoku, &empty, ["true", "1"]), [Grade::Right, Grade::Malformed]);
    }

    #[test]
    fn the_largest_warp_input_is_in_the_core_suite() {
        let builtin = Builtin::new(vec![WarpRobot::STOP]);
        let lengths = builtin.core().map(|draw| builtin.input(&draw.unwrap().cases).len());
        assert!(lengths.max() > Some(1_000_000));
    }
}
