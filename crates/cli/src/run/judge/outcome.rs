//! What a process printed and how it ended → what became of each case.

use crate::run::Format;
use crate::run::process;
use crate::run::program::{End, Kind, Output};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome<A> {
    Answer(A),
    /// The output is not an answer in the judge's format.
    Garbled,
    /// How it ended, in words.
    Crash(String),
    Timeout,
    MemoryLimit,
    OutputLimit,
    /// A large case outlasted its share of the time, which is no failure.
    Slow,
}

/// How each language says that it ran out of memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "std::bad_alloc", "out of memory", "memory allocation of"];

/// The outcomes of the first cases, up to the first that got no answer.
pub(super) fn read<P: Format>(
    kind: Kind,
    cases: usize,
    output: &Output,
) -> Vec<Outcome<P::Answer>> {
    let text = output.answers.as_str();
    let mut outcomes: Vec<_> = match kind {
        Kind::Function => {
            let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            lines
                .skip(1)
                .take(cases)
                .map(|it| P::value(it).map_or(Outcome::Garbled, Outcome::Answer))
                .collect()
        }
        Kind::Stdin => (1..=cases)
            .zip(lines(text))
            .map_while(|(at, it)| P::answer(at, it))
            .map(Outcome::Answer)
            .collect(),
        Kind::Command => {
            P::answer(1, text).or_else(|| P::value(text)).map(Outcome::Answer).into_iter().collect()
        }
    };
    let is_complete = outcomes.len() == cases;
    let fault = match output.end {
        _ if is_complete && kind == Kind::Function => return outcomes,
        End::Cut => return outcomes,
        End::Exited(0) if kind == Kind::Function => {
            Outcome::Crash("it exited without returning".to_owned())
        }
        End::Exited(0)
            if is_complete && (kind == Kind::Command || lines(text).count() == cases) =>
        {
            return outcomes;
        }
        End::Exited(0) => Outcome::Garbled,
        End::Exited(_) if OUT_OF_MEMORY.iter().any(|it| output.errors.contains(it)) => {
            Outcome::MemoryLimit
        }
        End::Exited(status) => Outcome::Crash(process::describe(status)),
        End::OutOfTime => Outcome::Timeout,
        End::OutOfMemory => Outcome::MemoryLimit,
        End::TooMuchOutput => Outcome::OutputLimit,
    };
    outcomes.truncate(cases - 1);
    outcomes.push(fault);
    outcomes
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use gridjudge_verify::{Diagonal, Sudoku, WarpRobot};

    use super::Outcome::{Answer, Garbled, Timeout};
    use super::*;

    fn outcomes<P: Format>(
        kind: Kind,
        cases: usize,
        text: &str,
        end: End,
    ) -> Vec<Outcome<P::Answer>> {
        read::<P>(kind, cases, &Output { end, answers: text.to_owned(), errors: String::new() })
    }

    #[test]
    fn programs_are_held_to_the_judges_format_but_not_its_whitespace() {
        let read = |text, end| outcomes::<WarpRobot>(Kind::Stdin, 2, text, end);
        let done = End::Exited(0);
        assert_eq!(read("#1 4 \r\n\r\n#2  5", done), [Answer(4), Answer(5)]);
        assert_eq!(read("#1 4\n#1 5\n", done), [Answer(4), Garbled]);
        assert_eq!(read("4\n5\n", done), [Garbled]);
        assert_eq!(read("#1 4\n#2 5\ndone\n", done), [Answer(4), Garbled]);
        assert_eq!(read("#1 4\n#2 5\n", End::OutOfTime), [Answer(4), Timeout]);
    }

    #[test]
    fn commands_are_read_by_value() {
        let done = End::Exited(0);
        assert_eq!(outcomes::<WarpRobot>(Kind::Command, 1, "4\n", done), [Answer(4)]);
        assert_eq!(outcomes::<Sudoku>(Kind::Command, 1, "True\r\n", done), [Answer(true)]);
        for text in ["[1, -2]", "[\n  1,\n  -2\n]\n", "1 -2", "[1 -2]"] {
            assert_eq!(outcomes::<Diagonal>(Kind::Command, 1, text, done), [Answer(vec![1, -2])]);
        }
        assert_eq!(outcomes::<Diagonal>(Kind::Command, 1, "[[1],[2]]", done), [Garbled]);
    }

    #[test]
    fn a_line_that_was_cut_short_is_no_answer() {
        assert_eq!(
            outcomes::<Diagonal>(Kind::Function, 2, "\n[1]\n[2", End::Cut),
            [Answer(vec![1])]
        );
    }
}
