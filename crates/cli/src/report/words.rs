//! Every sentence of a report.

use gridjudge_verify::Minimality;
use gridjudge_verify::engine::{Mistake, Rule};

use super::{Counterexample, Report, Verdict};
use crate::findings::{Diagnosis, Exit, Fault, Warning};

/// Text that a report shows as it is.
pub(super) struct Quote {
    pub(super) name: String,
    pub(super) text: String,
    /// How to see all of it, if it is shortened.
    pub(super) hint: &'static str,
}

pub(super) fn verdict_id(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Pass(_) => "pass",
        Verdict::CompileError(_) => "compile-error",
        Verdict::Fail(found) => match found.fault {
            Fault::WrongAnswer | Fault::MixesReadings | Fault::Garbled => "wrong-answer",
            Fault::Crash(_) | Fault::NoReturn => "crash",
            Fault::Timeout => "timeout",
            Fault::MemoryLimit => "memory-limit",
            Fault::OutputLimit => "output-limit",
        },
    }
}

pub(super) fn headline(report: &Report) -> String {
    let words = verdict_id(&report.verdict).replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// What follows the headline, on its line and below.
pub(super) fn explanation(Report { verdict, cases, coverage, .. }: &Report) -> String {
    match verdict {
        Verdict::Pass(readings) => {
            let reading = match readings[..] {
                [] => String::new(),
                [only] => format!("It follows the `{only}` reading of W7.\n"),
                _ => "No case told the two readings of W7 apart.\n".to_owned(),
            };
            let given = match cases - coverage.total() {
                0 => String::new(),
                count => format!(", and {count} given or saved"),
            };
            format!(": no failure found, which is no proof.\nTried {coverage}{given}.\n{reading}")
        }
        Verdict::CompileError(_) => ".\n".to_owned(),
        Verdict::Fail(found) => format!("{}{}.\n{}\n", company(found), cause(found), size(found)),
    }
}

pub(super) fn quotes(report: &Report) -> Vec<Quote> {
    let quote = |name: &str, text: &str| {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end() };
        Quote { name: name.to_owned(), text: text.to_owned(), hint: "" }
    };
    let found = match &report.verdict {
        Verdict::Pass(_) => return Vec::new(),
        Verdict::CompileError(message) => return vec![quote("The compiler says", message)],
        Verdict::Fail(found) => found,
    };
    let mut quotes =
        vec![Quote { hint: "; --out DIR saves them all", ..quote("Input", &found.input) }];
    match (found.reading, &found.other_expected) {
        (Some(reading), Some((other, other_expected))) => quotes.extend([
            quote(&format!("Expected with --rewarp {reading}"), &found.expected),
            quote(&format!("Expected with --rewarp {other}"), other_expected),
        ]),
        _ => quotes.push(quote("Expected", &found.expected)),
    }
    quotes.extend(found.actual.as_ref().map(|actual| quote("Actual", actual)));
    quotes.extend(found.stderr.as_ref().map(|stderr| quote("Its stderr", stderr)));
    quotes
}

/// A title, and advice.
pub(super) fn diagnosis(diagnosis: Diagnosis) -> (String, String) {
    let Mistake { id, rule, advice, .. } = mistake(diagnosis);
    let place = match rule {
        Rule::Symptom => String::new(),
        Rule::Input => " (in reading the input)".to_owned(),
        Rule::Start => " (in choosing where to start)".to_owned(),
        Rule::Score => " (in scoring a run)".to_owned(),
        numbered => format!(" (rule {numbered})"),
    };
    (format!("Known mistake: {id}{place}"), advice.to_owned())
}

pub(super) fn mistake(diagnosis: Diagnosis) -> Mistake {
    let (id, advice) = match diagnosis {
        Diagnosis::Mistake(mistake) => return *mistake,
        Diagnosis::RecursionTooDeep => (
            "recursion-too-deep",
            "It is right on small rooms, and overflows its stack in a large one. Use a loop \
             instead of a call for each move, or raise the limit (in Python, \
             sys.setrecursionlimit).",
        ),
        Diagnosis::StateKeptBetweenCases => (
            "state-kept-between-cases",
            "It is right on each case alone, and wrong after another. Look for a global, static \
             or class-level variable, or a default argument, that is not reset.",
        ),
        Diagnosis::DebugOutput => (
            "debug-output",
            "It prints the right answer after other text. Remove prompts and debugging prints, \
             or send them to stderr.",
        ),
    };
    Mistake { id, rule: Rule::Symptom, advice }
}

pub(super) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Unjudged { count, least_cells } => format!(
            "large cases that outlasted their share of the budget and were not judged: {count}, \
             from {least_cells} cells up; --time-limit makes that a failure"
        ),
        Warning::Unrepeatable => "a case failed once and passed when run again: look for \
            uninitialised variables and random choices"
            .to_owned(),
        Warning::Unreached(sources) => {
            let names: Vec<_> = sources.iter().map(|source| source.name()).collect();
            format!("the budget reached no {} case; raise --budget", names.join(" or "))
        }
        Warning::Unconfirmed => "the expected answer is the fast algorithm's: the naive one is \
            too slow for this input"
            .to_owned(),
        Warning::CacheUnusable(error) => format!("the cache cannot be used: {error}"),
        Warning::Quoted(text) => text.clone(),
    }
}

fn company(found: &Counterexample) -> String {
    if found.cases == 1 || found.fault == Fault::MixesReadings {
        return String::new();
    }
    format!(": case {} fails when these {} share a process", found.culprit + 1, found.cases)
}

fn cause(found: &Counterexample) -> String {
    let cause = match &found.fault {
        Fault::WrongAnswer => return String::new(),
        Fault::MixesReadings => {
            "it follows one reading of W7 on one board, and the other on another"
        }
        Fault::Garbled => "its output is not in the judge's format",
        Fault::Crash(crash) => &match &crash.exit {
            Exit::Status(status) => format!("it exited with status {status}"),
            Exit::Signal(signal) => format!("it was ended by {signal}"),
        },
        Fault::NoReturn => "it exited without returning",
        Fault::Timeout => &format!("it ran for more than {} s", found.time_limit.as_secs_f64()),
        Fault::MemoryLimit => "it ran out of memory",
        Fault::OutputLimit => "it printed more than 8 MiB",
    };
    format!(": {cause}")
}

fn size(found: &Counterexample) -> String {
    match found.minimality {
        Minimality::Proven => format!("Every input with fewer {} passes.", found.measure),
        Minimality::Local => "No step makes this input smaller and still fails.".to_owned(),
        _ => "Time ran out while shrinking; a larger --budget may give a smaller input.".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{Name, Problem, Task};

    #[test]
    fn only_numbered_rules_are_called_rules() {
        struct Mistakes;
        impl Task for Mistakes {
            type Output = &'static [Mistake];
            fn run<P: Problem>(&self) -> Self::Output {
                P::MISTAKES
            }
        }
        let names = <Name as clap::ValueEnum>::value_variants();
        for mistake in names.iter().flat_map(|name| name.run(&Mistakes)) {
            let (title, _) = diagnosis(Diagnosis::Mistake(mistake));
            let is_numbered = mistake.rule.id().ends_with(|last: char| last.is_ascii_digit());
            assert_eq!(title.contains("(rule "), is_numbered, "{title}");
        }
    }
}
