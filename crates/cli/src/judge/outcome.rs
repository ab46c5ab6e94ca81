//! What a process printed and how it ended → what became of each case.

use crate::findings::{Crash, Exit, Fault};
use crate::problems::Format;
use gridjudge_run::{End, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome<A> {
    Answer(A),
    Fault(Fault),
    /// A large case outlasted a limit that is only ours, which is no failure.
    Unjudged,
}

impl<A: PartialEq> Outcome<A> {
    pub(super) fn is_timeout(&self) -> bool {
        *self == Self::Fault(Fault::Timeout)
    }

    /// Whether it went over a limit, which the same run may just keep the next time.
    pub(super) fn is_excess(&self) -> bool {
        matches!(self, Self::Fault(Fault::Timeout | Fault::MemoryLimit))
    }

    pub(super) fn sanitizer_finding(&self) -> Option<&str> {
        match self {
            Self::Fault(Fault::Crash(Crash { exit: Exit::Sanitizer(finding), .. })) => {
                Some(finding)
            }
            _ => None,
        }
    }

    pub(super) fn rules_out<P: Format<Answer = A>>(&self, reading: P, case: &P::Case) -> bool {
        match self {
            Self::Answer(answer) => *answer != reading.quick_answer(case),
            Self::Fault(_) => true,
            Self::Unjudged => false,
        }
    }
}

/// The outcomes of the first cases, up to the first that got no answer.
pub(super) fn read<P: Format>(
    kind: Kind,
    cases: usize,
    text: &str,
    end: &End,
) -> Vec<Outcome<P::Answer>> {
    let mut outcomes: Vec<_> = match kind {
        Kind::Function => {
            let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            lines
                .skip(1)
                .take(cases)
                .map(|line| P::value(line).map_or(Outcome::Fault(Fault::Garbled), Outcome::Answer))
                .collect()
        }
        Kind::Stdin => (1..=cases)
            .zip(lines(text))
            .map_while(|(number, line)| P::answer(number, line))
            .map(Outcome::Answer)
            .collect(),
        Kind::Command => {
            P::answer(1, text).or_else(|| P::value(text)).map(Outcome::Answer).into_iter().collect()
        }
    };
    let is_complete = outcomes.len() == cases;
    let has_no_more = kind == Kind::Command || lines(text).nth(cases).is_none();
    let fault = match end {
        End::OutOfMemory => Fault::MemoryLimit,
        _ if is_complete && kind == Kind::Function => return outcomes,
        End::Cut => return outcomes,
        End::Success if kind == Kind::Function => Fault::NoReturn,
        End::Success if is_complete && has_no_more => return outcomes,
        End::Success => Fault::Garbled,
        End::Crashed(crash) => Fault::Crash(crash.clone()),
        End::OutOfTime => Fault::Timeout,
        End::TooMuchOutput => Fault::OutputLimit,
    };
    outcomes.truncate(cases - 1);
    outcomes.push(Outcome::Fault(fault));
    outcomes
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Diagonal, Sudoku, WarpRobot};

    use super::Outcome::Answer;
    use super::*;

    fn outcomes<P: Format>(
        kind: Kind,
        cases: usize,
        text: &str,
        end: End,
    ) -> Vec<Outcome<P::Answer>> {
        read::<P>(kind, cases, text, &end)
    }

    #[test]
    fn programs_are_held_to_the_judges_format_but_not_its_whitespace() {
        let read = |text, end| outcomes::<WarpRobot>(Kind::Stdin, 2, text, end);

        assert_eq!(read("#1 4 \r\n\r\n#2  5", End::Success), [Answer(4), Answer(5)]);
        assert_eq!(read("#1 4\n#1 5\n", End::Success), [Answer(4), Outcome::Fault(Fault::Garbled)]);
        for padded in ["#1 04\n", "#1 +4\n", "#01 4\n"] {
            assert_eq!(read(padded, End::Success), [Outcome::Fault(Fault::Garbled)]);
        }
        assert_eq!(read("4\n5\n", End::Success), [Outcome::Fault(Fault::Garbled)]);
        assert_eq!(
            read("#1 4\n#2 5\ndone\n", End::Success),
            [Answer(4), Outcome::Fault(Fault::Garbled)]
        );
        assert_eq!(
            read("#1 4\n#2 5\n", End::OutOfTime),
            [Answer(4), Outcome::Fault(Fault::Timeout)]
        );
    }

    #[test]
    fn commands_are_read_by_value() {
        assert_eq!(outcomes::<WarpRobot>(Kind::Command, 1, "4\n", End::Success), [Answer(4)]);
        assert_eq!(outcomes::<Sudoku>(Kind::Command, 1, "True\r\n", End::Success), [Answer(true)]);
        for text in ["[1, -2]", "[\n  1,\n  -2\n]\n", "1 -2", "[1 -2]"] {
            assert_eq!(
                outcomes::<Diagonal>(Kind::Command, 1, text, End::Success),
                [Answer(vec![1, -2])]
            );
        }
        assert_eq!(
            outcomes::<Diagonal>(Kind::Command, 1, "[[1],[2]]", End::Success),
            [Outcome::Fault(Fault::Garbled)]
        );
    }

    #[test]
    fn a_line_that_was_cut_short_is_no_answer() {
        assert_eq!(
            outcomes::<Diagonal>(Kind::Function, 2, "\n[1]\n[2", End::Cut),
            [Answer(vec![1])]
        );
    }
}
