//! A counterexample in words.

use std::fmt::{self, Formatter};

use super::counterexample::{Counterexample, Failure, Needs, Origin};
use crate::engine::Reply;
use crate::{Problem, Scope, Verifier};

/// Longer pictures and tests are left out.
const MAX_PICTURE: usize = 3000;
const MAX_CODE: usize = 12_000;
/// Of more inputs than this, only the wrong one is drawn.
const MAX_PICTURES: usize = 4;

impl<P: Problem> fmt::Display for Counterexample<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let failure = &*self.0;
        failure.write_headline(f)?;
        failure.write_inputs(f)?;
        match &failure.reply {
            Reply::Answer(actual) => {
                writeln!(
                    f,
                    "{}",
                    failure.verifier.problem.difference(self.case(), &failure.expected, actual)
                )?;
            }
            Reply::Failed(reason) => writeln!(f, "It {reason}")?,
            Reply::Skipped => {}
        }
        if let Some(mistake) = failure.mistake {
            writeln!(f, "\nKnown mistake: {}\n{}", mistake.name(), mistake.advice)?;
        }
        failure.write_origin(f)?;
        failure.write_test(f)
    }
}

impl<P: Problem> fmt::Debug for Counterexample<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Problem> Failure<P> {
    fn write_headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict =
            if matches!(self.reply, Reply::Answer(_)) { "Wrong answer" } else { "No answer" };
        let (name, count, minimality) = (P::NAME, self.cases.len(), self.minimality);
        match self.needs {
            _ if self.origin == Origin::Given => writeln!(f, "{verdict} on this {name} input."),
            Needs::Input | Needs::InputAlone => {
                writeln!(f, "{verdict} on this {name} input (minimal: {minimality}).")
            }
            Needs::Batch => {
                writeln!(f, "{verdict} in this {name} batch of {count} (minimal: {minimality}).")
            }
            Needs::Sequence => writeln!(
                f,
                "{verdict} on the last of these {count} {name} calls (minimal: {minimality}).\n\
                 That input passes when it is run alone, so the algorithm keeps state between calls."
            ),
            Needs::History => writeln!(
                f,
                "{verdict} on {name} call {count}.\n\
                 One input has had both a right and a wrong answer, so the algorithm keeps state \
                 between calls, or is random. This input may pass when it is run alone. To have the \
                 calls cut down to the fewest, use `Verifier::check_fresh`."
            ),
        }
    }

    fn write_inputs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let count = self.cases.len();
        for (index, case) in self.cases.iter().enumerate() {
            if index != self.index && count > MAX_PICTURES {
                continue;
            }
            writeln!(f)?;
            if count > 1 {
                let mark = if index == self.index { ", which fails" } else { "" };
                writeln!(f, "Input {} of {count}{mark}:", index + 1)?;
            }
            let ((rows, columns), picture) = (P::shape(case), P::picture(case));
            match picture.len() <= MAX_PICTURE {
                true => writeln!(f, "{picture}")?,
                false => {
                    writeln!(f, "({rows}×{columns}, too large to show: print `failure.case()`)")?;
                }
            }
        }
        writeln!(f)
    }

    fn write_origin(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let seed = self.verifier.seed;
        match self.origin {
            Origin::Drawn { source, drawn } => {
                writeln!(
                    f,
                    "\nFound with seed {seed}, by case {drawn} (source: {}).",
                    source.name()
                )
            }
            Origin::LongBatch => writeln!(f, "\nFound with seed {seed}, in a long batch."),
            Origin::Fuzzer => writeln!(f, "\nFound by fuzzing."),
            Origin::Given => Ok(()),
        }
    }

    fn write_test(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(body) = self.test_of_cases().or_else(|| self.test_of_seed()) else {
            return Ok(());
        };
        writeln!(
            f,
            "As a regression test:\n\n#[test]\nfn regression() {{\n    use gridjudge_verify::*;"
        )?;
        body.lines().try_for_each(|line| writeln!(f, "    {line}"))?;
        f.write_str("}")?;
        if self.needs == Needs::Input {
            f.write_str(
                "\n\nThe input could not be tried in a fresh state. If that test passes, the \
                 algorithm keeps state: use `Verifier::check_fresh`.",
            )?;
        }
        Ok(())
    }

    fn test_of_cases(&self) -> Option<String> {
        let (problem, function) = (self.verifier.problem.code(), self.function);
        let is_short = self.cases.len() < MAX_CODE / 20 && self.origin != Origin::Given;
        let codes: Vec<_> = is_short.then(|| self.cases.iter().map(P::case_code).collect())?;
        let list =
            || codes.iter().fold("[\n".to_owned(), |list, code| list + "    " + code + ",\n") + "]";
        let body = match self.needs {
            Needs::Input | Needs::InputAlone => format!(
                "let case = {};\nVerifier::new({problem}).check_case(&case, {function}).unwrap();",
                codes[0]
            ),
            Needs::Batch => format!(
                "let cases = {};\n\
                 let expected = cases.each_ref().map(|case| {problem}.expected(case));\n\
                 assert_eq!({function}(&cases), expected);",
                list()
            ),
            Needs::Sequence | Needs::History => format!(
                "for case in {} {{\n    \
                 Verifier::new({problem}).check_case(&case, |case| {function}(case)).unwrap();\n}}",
                list()
            ),
        };
        (body.len() <= MAX_CODE).then_some(body)
    }

    /// Inputs that are too long to paste are drawn again.
    fn test_of_seed(&self) -> Option<String> {
        let Verifier { problem, seed, scope, max_cells, .. } = self.verifier;
        let mut test = format!("Verifier::new({}).seed({seed})", problem.code());
        match self.origin {
            Origin::Drawn { drawn, .. } => test += &format!(".cases({drawn})"),
            Origin::LongBatch => {}
            Origin::Fuzzer | Origin::Given => return None,
        }
        if scope != Scope::Judge {
            test += &format!(".scope(Scope::{scope:?})");
        }
        if max_cells != usize::MAX {
            test += &format!(".max_cells({max_cells})");
        }
        let method = if self.needs == Needs::Batch { "check_batch" } else { "check" };
        Some(format!("{test}.{method}({}).unwrap();", self.function))
    }
}
