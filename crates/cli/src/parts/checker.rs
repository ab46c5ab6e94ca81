//! Decides whether an output is as good as the right answer.

use gridjudge_run::{Output, Request, Runner, Start};

use super::compare::Comparison;
use super::kattis::DefaultValidator;
use super::part::{Part, WAIT, status};
use crate::judge::Objection;

const FILES: [&str; 3] = ["case.in", "case.out", "case.ans"];
const FEEDBACK: &str = "feedback/";
const MESSAGE: &str = "feedback/judgemessage.txt";
const MAX_WORDS: usize = 1000;

pub(super) enum Checker {
    Comparison(Comparison),
    Testlib(Box<Part>),
    /// With no program, the format's default validator.
    Kattis(Vec<Part>),
}

/// One output to check.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) input: &'a str,
    pub(super) expected: &'a str,
    pub(super) actual: &'a str,
    /// Only a Kattis package has any.
    pub(super) arguments: &'a [String],
}

impl Checker {
    pub(super) fn programs(&self) -> &[Part] {
        match self {
            Self::Comparison(_) => &[],
            Self::Testlib(part) => std::slice::from_ref(&**part),
            Self::Kattis(parts) => parts,
        }
    }

    /// None if the output is right.
    pub(super) fn objection(
        &self,
        question: Question<'_>,
        start: Start,
    ) -> anyhow::Result<Option<Objection>> {
        let Question { expected, actual, arguments, .. } = question;
        match self {
            Self::Comparison(comparison) => Ok(comparison.difference(expected, actual)),
            Self::Kattis(parts) if parts.is_empty() => {
                Ok(DefaultValidator::new(arguments)?.difference(expected, actual))
            }
            _ => self
                .programs()
                .iter()
                .find_map(|part| self.ask(part, question, start).transpose())
                .transpose(),
        }
    }

    fn ask(
        &self,
        part: &Part,
        question: Question<'_>,
        start: Start,
    ) -> anyhow::Result<Option<Objection>> {
        let Question { input, expected, actual, arguments } = question;
        let mut files: Vec<_> =
            FILES.into_iter().zip([input, actual, expected].map(str::as_bytes)).collect();
        let is_testlib = matches!(self, Self::Testlib(_));
        let output = if is_testlib {
            part.run(
                Request {
                    arguments: &FILES.map(str::to_owned),
                    files: &files,
                    start,
                    ..Request::default()
                },
                WAIT,
            )?
        } else {
            files[1] = ("feedback/.keep", b"");
            let arguments =
                &[&[FILES[0], FILES[2], FEEDBACK].map(str::to_owned), arguments].concat();
            let wanted_file = Some(MESSAGE);
            part.run(
                Request {
                    input: actual.as_bytes(),
                    arguments,
                    files: &files,
                    wanted_file,
                    start,
                    ..Request::default()
                },
                WAIT,
            )?
        };
        // An exception ends most runtimes with the same status as a rejection.
        let has_crashed = || part.program.blamed_line(&output.errors).is_some();
        match (is_testlib, status(&output)) {
            (true, Some(0)) | (false, Some(42)) => Ok(None),
            // Only a fresh process tells a rejection from a crash.
            _ if start == Start::Warm => self.ask(part, question, Start::Fresh),
            // testlib's wrong answer, presentation error, extra output and early end of output.
            (true, Some(1 | 2 | 4 | 8)) if !has_crashed() => {
                Ok(Some(Objection::Checker(words(&output))))
            }
            (false, Some(43)) => Ok(Some(Objection::Checker(words(&output)))),
            (true, Some(status @ (3 | 7))) | (false, Some(status @ 0)) => {
                let did = match status {
                    3 => "finds fault with itself or with the right answer",
                    7 => "gives points, which gridjudge does not count",
                    _ => "exits with 0, where 42 accepts and 43 rejects",
                };
                let words = words(&output);
                Err(part.broken(
                    did,
                    &[
                        ("Input", input),
                        ("Right answer", expected),
                        ("Output", actual),
                        ("It says", &words),
                    ],
                ))
            }
            _ => Err(part.failed(&output, input)),
        }
    }
}

fn words(output: &Output) -> String {
    let texts = output.file.iter().chain([&output.errors, &output.answers]);
    let said = texts.map(|text| text.trim()).find(|text| !text.is_empty());
    said.unwrap_or("it gives no reason").chars().take(MAX_WORDS).collect()
}
