//! The sentences on a verdict and its cause.

use gridjudge_run::{Exit, Refusal, Used};
use serde_json::Value;

use super::figures::{self, number};
use super::model::{Counterexample, Report, Verdict};
use crate::explain::{Hint, Mistake};
use crate::judge::{Fault, Gaps, MAX_WAIT, Minimality, Objection};

const VARIES: &str = "Its answers vary: it has also got this very input right. Look for \
    uninitialised variables, random choices, threads and the order of a set.";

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
        Verdict::Incomplete(_) => "incomplete",
        Verdict::CompileError(..) => "compile-error",
        Verdict::Fail(found) => match found.fault {
            Fault::WrongAnswer | Fault::MixesReadings | Fault::Malformed => "wrong-answer",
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
pub(super) fn explanation(report: &Report) -> String {
    let Report { verdict, coverage, terms, .. } = report;
    let (cases, reach) = (number(coverage.total()), figures::reach(coverage));
    let language = report.subject.language.map_or(String::new(), |title| format!(" as {title}"));
    match verdict {
        Verdict::Pass(readings) => {
            let reading = match readings[..] {
                [only] => format!("It follows the `{only}` reading of W7.\n"),
                _ => String::new(),
            };
            let note = terms.pass_note.as_ref().map_or(String::new(), |note| format!("{note}\n"));
            format!(
                ": no failure found, which is no proof.\nTried {cases} cases{language}: {reach}.\n{reading}{note}"
            )
        }
        Verdict::Incomplete(gaps) => {
            let gaps: String = self::gaps(gaps).into_iter().map(|gap| gap + "\n").collect();
            format!(
                ": no failure was found, but the check did not finish.\n{gaps}Tried {cases} cases{language}: {reach}.\n"
            )
        }
        Verdict::CompileError(..) => format!("{language}.\n"),
        Verdict::Fail(found) => {
            format!(
                "{language}{}{}.\n{}\n",
                together(found),
                cause(found),
                size(found, terms.measure)
            )
        }
    }
}

/// What `--verbose` adds to a check that found no failure.
pub(super) fn details(report: &Report) -> String {
    let Used { cpu, memory, .. } = report.worst;
    let mut text = format!("The cases: {}.\n", figures::details(&report.coverage));
    if !cpu.is_zero() && memory > 0 {
        let (seconds, mebibytes) = (cpu.as_secs_f64(), memory.div_ceil(1 << 20));
        text += &format!(
            "The slowest case took {seconds:.3} s of CPU time. Memory peaked at {mebibytes} MiB.\n"
        );
    }
    text
}

/// Why a check is incomplete.
pub(super) fn gaps(
    Gaps { unjudged, is_abandoned, unsettled, is_uncompared }: &Gaps,
) -> Vec<String> {
    let unjudged = unjudged.map(|cases| {
        format!(
            "Large cases that were stopped after {} s without an answer: {}, from {} cells up. \
             --time-limit gives them longer, or makes that a failure.",
            MAX_WAIT.as_secs(),
            cases.count,
            number(cases.min_size)
        )
    });
    let unsettled = unsettled.as_ref().map(|case| {
        format!(
            "It went wrong once, on the input {:.200}, and never again. Look for random choices, \
             threads and uninitialised values.",
            case.text.trim_end().replace('\n', " / ")
        )
    });
    let abandoned =
        is_abandoned.then_some("It is too slow to get through the cases that every check runs.");
    let uncompared = is_uncompared.then_some("No answer could be compared with a right one.");
    let plain = abandoned.into_iter().chain(uncompared).map(str::to_owned);
    unjudged.into_iter().chain(unsettled).chain(plain).collect()
}

pub(super) fn quotes(report: &Report) -> Vec<Quote> {
    let quote = |name: &str, text: &str| {
        let text = if text.is_empty() { "(nothing)" } else { text.trim_end() };
        Quote { name: name.to_owned(), text: text.to_owned(), hint: "" }
    };
    let found = match &report.verdict {
        Verdict::Pass(_) | Verdict::Incomplete(_) => return Vec::new(),
        Verdict::CompileError(rejection) => {
            return vec![quote("The compiler says", &rejection.message)];
        }
        Verdict::Fail(found) => found,
    };
    let mut quotes = vec![match found.is_long() {
        true => quote("Input", &outline(found)),
        false => Quote { hint: "; --out DIR saves them all", ..quote("Input", &found.input) },
    }];
    quotes.extend(found.sketch.as_ref().map(|sketch| quote("Drawn", sketch)));
    match (&found.expected, found.reading, &found.other_expected) {
        (Some(expected), Some(reading), Some((other, other_expected))) => quotes.extend([
            quote(&format!("Expected with --rewarp {reading}"), expected),
            quote(&format!("Expected with --rewarp {other}"), other_expected),
        ]),
        (Some(expected), ..) if matches!(found.objection, Some(Objection::Checker(_))) => {
            quotes.push(quote("One right answer", expected));
        }
        (expected, ..) => {
            quotes.extend(expected.as_ref().map(|expected| quote("Expected", expected)))
        }
    }
    quotes.extend(found.actual.as_ref().map(|actual| quote("Actual", actual)));
    if let Some(Objection::Checker(words)) = &found.objection {
        quotes.push(quote("The checker says", words));
    }
    quotes.extend(found.explanation.prints.as_ref().map(|prints| quote("It printed", prints)));
    quotes.extend(found.stderr.as_ref().map(|stderr| quote("Its stderr", stderr)));
    quotes
}

/// Stands for an input that is too long to read.
fn outline(found: &Counterexample) -> String {
    let place = match &found.saved {
        Some(path) => format!("saved as {}", path.display()),
        None => "--out DIR saves it".to_owned(),
    };
    let parts = [found.outline.clone(), format!("{} bytes", number(found.input.len())), place];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
}

/// Where it first goes wrong, then any hints.
pub(super) fn sentences(report: &Report) -> Vec<String> {
    let Some(found) = report.counterexample() else { return Vec::new() };
    let mut sentences = found.explanation.lesson.sentences.clone();
    if let Some(Objection::Token { index, expected, actual, is_sorted }) = &found.objection {
        let token = |token: &Option<Value>| match token {
            Some(Value::String(text)) => format!("`{text:.60}`"),
            Some(value) => format!("`{:.60}`", value.to_string()),
            None => "nothing more".to_owned(),
        };
        let start = if *is_sorted { "With both answers sorted, the" } else { "The" };
        sentences.push(format!(
            "{start} first difference is at token {}: expected {}, but got {}.",
            index + 1,
            token(expected),
            token(actual)
        ));
    }
    if !found.times.is_empty() {
        let time = |(sizes, time): &(String, std::time::Duration)| {
            format!("{:.2} s at {sizes}", time.as_secs_f64())
        };
        let times: Vec<_> = found.times.iter().map(time).collect();
        sentences.push(format!("On smaller inputs it took {}.", times.join("; ")));
    }
    sentences.extend(hints(found));
    sentences.extend(report.terms.failure_note.clone());
    sentences
}

fn hints(found: &Counterexample) -> impl Iterator<Item = String> {
    found.refused.iter().map(refusal).chain(found.explanation.hints.iter().map(hint))
}

pub(super) fn refusal(refusal: &Refusal) -> String {
    let what = match refusal {
        Refusal::Write(Some(path)) => &format!("write to {path}, outside its own folder"),
        Refusal::Write(None) => "write outside its own folder",
        Refusal::Connection => "use the network",
        Refusal::Signal => "signal a process that is not its own",
    };
    format!("gridjudge refused to let it {what}. If you trust the code, --no-guard allows that.")
}

fn hint(hint: &Hint) -> String {
    match hint {
        Hint::PrintsNothing => "It prints nothing, and the judge reads the answer from stdout. \
            Check that the code is called, and that its output is flushed."
            .to_owned(),
        Hint::WritesFile(name) => {
            format!("It writes to {name}, and the judge reads only stdout. Print the answer.")
        }
        Hint::ExpectsCaseCount => "It expects a case count first: it answers once a line with 1 \
            is put before the input. This judge gives one case, and no count."
            .to_owned(),
        Hint::PrintsAroundAnswer => "It also prints other text, which the judge will refuse, so \
            only its last answer was judged here. Send debugging prints to stderr."
            .to_owned(),
        Hint::NamingCutShort => "It is too slow to be compared with every known mistake, so \
            naming was cut short."
            .to_owned(),
    }
}

/// A title, and advice.
pub(super) fn mistake(Mistake { id, place, advice, .. }: &Mistake) -> (String, String) {
    let place = place.as_ref().map_or(String::new(), |place| format!(" ({place})"));
    (format!("Known mistake: {id}{place}"), (*advice).to_owned())
}

/// What the text says beside its headline, and no key of the JSON would.
pub(super) fn caveats(found: &Counterexample) -> impl Iterator<Item = String> {
    found.varies.then(|| VARIES.to_owned()).into_iter().chain(hints(found))
}

fn together(found: &Counterexample) -> String {
    match found.culprit {
        _ if found.cases == 1 || found.varies || found.fault == Fault::MixesReadings => {
            String::new()
        }
        Some(index) => {
            format!(": case {} fails when these {} share a process", index + 1, found.cases)
        }
        None => format!(": these {} cases fail when they share a process", found.cases),
    }
}

fn cause(found: &Counterexample) -> String {
    let cause = match &found.fault {
        Fault::WrongAnswer => return String::new(),
        Fault::MixesReadings => {
            "it follows one reading of W7 on one board, and the other on another"
        }
        Fault::Malformed if found.actual.as_deref() == Some("") => "it gave no answer",
        Fault::Malformed => "its output is not in the judge's format",
        Fault::Crash(crash) => &match &crash.exit {
            Exit::Status(status) => format!("it exited with status {status}"),
            Exit::Signal(signal) => format!("it was ended by {signal}"),
            Exit::Sanitizer(finding) => format!("a sanitizer found {finding}"),
        },
        Fault::NoReturn => "it exited without returning",
        Fault::Timeout => &format!(
            "it ran for more than {} s",
            (found.time_limit.as_secs_f64() * 100.0).round() / 100.0
        ),
        Fault::MemoryLimit => &format!("it needed more than {} MiB", found.memory_limit >> 20),
        Fault::OutputLimit => "it printed more than 8 MiB",
    };
    format!(": {cause}")
}

fn size(found: &Counterexample, measure: &str) -> String {
    match found.minimality {
        _ if found.varies => VARIES.to_owned(),
        Minimality::Proven => format!("Every input with fewer {measure} passes."),
        Minimality::Local => "No step makes this input smaller and still fails.".to_owned(),
        Minimality::Stalled => "Shrinking stopped when it no longer gained.".to_owned(),
        Minimality::Unfinished => "A smaller input may fail too.".to_owned(),
    }
}
