//! The sentences on a verdict, its cause and its warnings.

use gridjudge_verify::Minimality;
use gridjudge_verify::engine::{Mistake, Rule};

use super::{Counterexample, Report, Verdict};
use crate::findings::{Diagnosis, Exit, Extent, Fault, Leniency, Used, Warning};

const VARIES: &str = "Its answers vary: it has also got this very input right. Look for \
    uninitialised variables, random choices and threads.";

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
        Verdict::CompileError(..) => "compile-error",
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
    if report.is_pass() && !report.is_complete() {
        return "Incomplete pass".to_owned();
    }
    let words = verdict_id(&report.verdict).replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// What follows the headline, on its line and below.
pub(super) fn explanation(Report { verdict, cases, coverage, extent, .. }: &Report) -> String {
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
            let (gaps, worst) = (gaps(extent), worst(extent.worst));
            format!(
                ": no failure found, which is no proof.\n{gaps}Tried {coverage}{given}.\n{worst}{reading}"
            )
        }
        Verdict::CompileError(..) => ".\n".to_owned(),
        Verdict::Fail(found) => format!("{}{}.\n{}\n", company(found), cause(found), size(found)),
    }
}

/// What a pass leaves open.
fn gaps(&Extent { core_cases, core_passed, unjudged, is_abandoned, .. }: &Extent) -> String {
    let abandoned = is_abandoned.then(|| {
        format!(
            "It needs over a minute for the core suite, so only {core_passed} of those \
             {core_cases} cases were judged.\n"
        )
    });
    let unjudged = (unjudged > 0)
        .then(|| format!("Large cases that took too long and were not judged: {unjudged}.\n"));
    abandoned.into_iter().chain(unjudged).collect()
}

fn worst(Used { cpu, memory, .. }: Used) -> String {
    if cpu.is_zero() || memory == 0 {
        return String::new();
    }
    let (seconds, mebibytes) = (cpu.as_secs_f64(), memory.div_ceil(1 << 20));
    format!("The slowest case took {seconds:.3} s of CPU time. Memory peaked at {mebibytes} MiB.\n")
}

pub(super) fn quotes(report: &Report) -> Vec<Quote> {
    let quote = |name: &str, text: &str| {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end() };
        Quote { name: name.to_owned(), text: text.to_owned(), hint: "" }
    };
    let found = match &report.verdict {
        Verdict::Pass(_) => return Vec::new(),
        Verdict::CompileError(message, _) => return vec![quote("The compiler says", message)],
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
    // A list that differs only in its spaces would not line up with the expected one.
    let is_same =
        |answer: &&String| found.actual.iter().any(|own| own.replace(", ", ",") == **answer);
    let actual = found.evidence.answer.as_ref().filter(is_same).or(found.actual.as_ref());
    quotes.extend(actual.map(|actual| quote("Actual", actual)));
    quotes.extend(found.evidence.prints.as_ref().map(|prints| quote("It printed", prints)));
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
        Diagnosis::Mistake(mistake) => return Mistake { id: mistake.name(), ..*mistake },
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
            "It prints the right answer among other text. Remove prompts and debugging prints, \
             or send them to stderr.",
        ),
    };
    Mistake { id, rule: Rule::Symptom, advice }
}

pub(super) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Unjudged { count, least_cells, limit } => format!(
            "large cases that outlasted {} s and were not judged: {count}, from {least_cells} \
             cells up; --time-limit gives them longer, or makes that a failure",
            limit.as_secs()
        ),
        Warning::Unrepeatable => "a case failed or stalled once, and passed when it was run again \
            alone: look for random choices, threads and uninitialised values"
            .to_owned(),
        Warning::Undefined { finding, input } => {
            let lines: Vec<_> = input.lines().collect();
            let input = match input.len() {
                ..200 => format!("the input {}", lines.join(" / ")),
                _ => format!("an input that begins {}", lines[..lines.len().min(2)].join(" / ")),
            };
            format!("undefined behaviour, which may fail on another machine: {finding}, on {input}")
        }
        Warning::NoSanitizer => "no sanitizer works here, so stray reads and writes may have gone \
            unseen; it needs the compiler's AddressSanitizer library, and no `ulimit -v`"
            .to_owned(),
        Warning::Lenient(leniency) => match leniency {
            Leniency::InputFile(name) => {
                format!("the judge will refuse it: it has no {name}, so read stdin instead")
            }
            Leniency::Header(name) => {
                format!("the judge will refuse it: it has no {name}, so remove that #include")
            }
            Leniency::Package(name) => {
                format!("the judge will refuse it: remove the line `package {name};`")
            }
            Leniency::MainClass(name) => {
                format!("the judge will refuse it: the class {name} must be called Main")
            }
            Leniency::MainPackage(name) => {
                format!("the judge will refuse it: the package {name} must be called main")
            }
            Leniency::VoidMain => "the judge may refuse it: write `int main`, as `void main` \
                leaves its exit status to chance"
                .to_owned(),
            Leniency::Invisible { character, line } => format!(
                "the judge may refuse it: it holds invisible characters, such as U+{:04X} on line \
                 {line}, which were cleaned here",
                u32::from(*character)
            ),
            Leniency::TooNew { judge, feature } => match feature {
                Some(name) => format!("the judge will refuse it: its {judge} has no `{name}`"),
                None => format!("the judge will refuse it: it does not compile for {judge}"),
            },
            Leniency::Import(name) => {
                format!("the judge will refuse it: add the line `import {name};`")
            }
            Leniency::Companion(name) => {
                format!(
                    "the judge will refuse it: it takes one file, so paste {name} into this one"
                )
            }
        },
        Warning::CacheUnusable(error) => format!("the cache cannot be used: {error}"),
        Warning::Quoted(text) => text.clone(),
    }
}

/// What the text says beside its headline, and no key of the JSON would.
pub(super) fn caveats(found: &Counterexample) -> impl Iterator<Item = String> {
    let hints = found.evidence.hints.iter().map(super::evidence::hint);
    found.varies.then(|| VARIES.to_owned()).into_iter().chain(hints)
}

fn company(found: &Counterexample) -> String {
    if found.cases == 1 || found.varies || found.fault == Fault::MixesReadings {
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
        Fault::Garbled if found.actual.as_deref() == Some("") => "it gave no answer",
        Fault::Garbled => "its output is not in the judge's format",
        Fault::Crash(crash) => &match &crash.exit {
            Exit::Status(status) => format!("it exited with status {status}"),
            Exit::Signal(signal) => format!("it was ended by {signal}"),
            Exit::Sanitizer(finding) => format!("AddressSanitizer found a {finding}"),
        },
        Fault::NoReturn => "it exited without returning",
        Fault::Timeout => &format!("it ran for more than {} s", found.time_limit.as_secs_f64()),
        Fault::MemoryLimit => &format!("it needed more than {} MiB", found.memory_limit >> 20),
        Fault::OutputLimit => "it printed more than 8 MiB",
    };
    format!(": {cause}")
}

fn size(found: &Counterexample) -> String {
    match found.minimality {
        _ if found.varies => VARIES.to_owned(),
        Minimality::Proven => format!("Every input with fewer {} passes.", found.measure),
        Minimality::Local => "No step makes this input smaller and still fails.".to_owned(),
        _ => "Shrinking was cut short; a larger --budget may give a smaller input.".to_owned(),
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
