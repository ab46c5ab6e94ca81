//! The sentences on a verdict and its cause. Each states what a run showed.

use std::time::Duration;

use gridjudge_run::{Exit, Refusal, Trend, Used, Variable};

use super::figures::{self, number};
use super::model::{Counterexample, Report, Verdict};
use super::tokens;
use crate::explain::{Hint, Mistake};
use crate::judge::{Fault, Gaps, MAX_WAIT, Minimality, Objection};

const VARIES: &str = "Your program's answers vary: it has also got this very input right.";
/// A longer answer is not repeated in the first sentence.
const MAX_INLINE: usize = 24;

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
    capitalised(&verdict_id(&report.verdict).replace('-', " "))
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What went wrong, or how far nothing did. The first sentence follows the headline.
pub(super) fn summary(report: &Report) -> Vec<String> {
    let Report { verdict, coverage, terms, subject, .. } = report;
    let dialect = subject.dialect.map_or(String::new(), |title| format!(" with {title}"));
    let (all, plural) = if coverage.total() == 1 { ("", "") } else { ("all ", "s") };
    let cases = format!("{} case{plural}{dialect}", number(coverage.total()));
    let reach = figures::reach(coverage);
    let sentences = match verdict {
        Verdict::Pass(_) => vec![
            Some(format!("your program passed {all}{cases}. Others may still fail.")),
            Some(reach),
            terms.pass_note.clone(),
        ],
        Verdict::Incomplete(gaps) => {
            let first = format!("no failure was found in {cases}, but the check did not finish.");
            [first].into_iter().chain(self::gaps(gaps)).chain([reach]).map(Some).collect()
        }
        Verdict::CompileError(..) => vec![Some(format!("your program does not compile{dialect}."))],
        Verdict::Fail(found) => {
            vec![Some(format!("{}.", cause(found))), together(found), size(found, terms.measure)]
        }
    };
    sentences.into_iter().flatten().collect()
}

/// What `--verbose` adds to a check that found no failure.
pub(super) fn details(report: &Report) -> Vec<String> {
    let Used { cpu, memory, .. } = report.worst;
    let mut sentences = vec![format!("The cases: {}.", figures::details(&report.coverage))];
    if let Verdict::Pass(readings) = &report.verdict
        && let [only] = readings[..]
    {
        sentences.push(format!(
            "At a warp straight after a warp (rule W7), your program follows `--rewarp {only}`."
        ));
    }
    if !cpu.is_zero() && memory > 0 {
        let (seconds, mebibytes) = (cpu.as_secs_f64(), memory.div_ceil(1 << 20));
        sentences.push(format!(
            "The slowest case took {seconds:.3} s of CPU time. Memory peaked at {mebibytes} MiB."
        ));
    }
    sentences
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
            "Your program went wrong once, on the input {:.200}, and never again. Look for random \
             choices, threads and variables that are never set.",
            case.text.trim_end().replace('\n', " / ")
        )
    });
    let abandoned = is_abandoned
        .then_some("Your program is too slow to get through the cases that every check runs.");
    let uncompared = is_uncompared.then_some("No answer could be compared with a right one.");
    let plain = abandoned.into_iter().chain(uncompared).map(str::to_owned);
    unjudged.into_iter().chain(unsettled).chain(plain).collect()
}

/// Where it first goes wrong, then any hints.
pub(super) fn findings(found: &Counterexample) -> Vec<String> {
    let lesson = found.explanation.lesson.sentences.iter().cloned();
    lesson.chain(tokens::sentence(found)).chain(hints(found)).collect()
}

/// What the text says beside its headline, and no key of the JSON would.
pub(super) fn caveats(found: &Counterexample) -> impl Iterator<Item = String> {
    found.varies.then(|| VARIES.to_owned()).into_iter().chain(hints(found))
}

pub(super) fn refusal(refusal: &Refusal) -> String {
    let what = match refusal {
        Refusal::Write(Some(path)) => &format!("write to {path}, outside its own folder"),
        Refusal::Write(None) => "write outside its own folder",
        Refusal::Connection => "use the network",
        Refusal::Signal => "signal a process that is not its own",
    };
    format!(
        "gridjudge refused to let your program {what}. If you trust the code, --no-guard allows \
         that."
    )
}

/// A title, and advice.
pub(super) fn mistake(Mistake { id, rule, advice, .. }: &Mistake) -> (String, String) {
    let rule = rule.as_ref().map_or(String::new(), |rule| format!(" {rule}"));
    (format!("Your program behaves like a known mistake, {id}:"), format!("{advice}{rule}"))
}

pub(super) fn variable(Variable { name, value, trend }: &Variable) -> String {
    let trend = match trend {
        Some(Trend::Same) => "  (same each round)",
        Some(Trend::Grows) => "  (kept growing)",
        Some(Trend::Falls) => "  (kept falling)",
        None => "",
    };
    format!("{name} = {value}{trend}")
}

/// Which of a language's dialects failed, since the failure may be that dialect's alone.
pub(super) fn dialect(report: &Report) -> Option<String> {
    let title = report.subject.dialect.filter(|_| report.counterexample().is_some())?;
    Some(format!("Your program was run with {title}."))
}

pub(super) fn seconds(time: Duration) -> String {
    format!("{} s", (time.as_secs_f64() * 100.0).round() / 100.0)
}

fn hints(found: &Counterexample) -> impl Iterator<Item = String> {
    let hints = found.explanation.hints.iter().map(|each| hint(found, each));
    found.refused.iter().map(refusal).chain(hints)
}

fn hint(found: &Counterexample, hint: &Hint) -> String {
    match hint {
        Hint::PrintsNothing => "Your program prints nothing on this input.".to_owned(),
        Hint::WritesFile(name) => {
            format!("Your program writes to {name}, and the judge reads only what is printed.")
        }
        Hint::ExpectsCaseCount => "Your program expects a case count first: it answers once a \
            line with 1 is put before the input. This problem has no such line."
            .to_owned(),
        Hint::PrintsAroundAnswer => {
            let taken = found.answer.as_ref().map_or(String::new(), |answer| {
                format!(" The last part that looks like an answer, `{answer:.60}`, was judged.")
            });
            format!("Your program also prints other text, which the judge will refuse.{taken}")
        }
        Hint::SurroundsAnswer => "The expected answer is in your program's output, but so is \
            other text, here and on other inputs. The judge compares all that is printed."
            .to_owned(),
        Hint::Undefined(finding) => format!(
            "A second run, with checks for undefined behaviour, found {}.",
            sanitizer_finding(finding).replacen(": ", ":\n", 1)
        ),
        Hint::UnsetValue { made_at } => {
            let place = made_at.map_or(String::new(), |line| {
                format!(" It was made on line {line}, or in the function if one starts there.")
            });
            format!(
                "A second run, under the memory checker Valgrind, used a value that was never set.{place}"
            )
        }
        Hint::UnsetSize => "Your function never sets *returnSize, so the judge cannot tell how \
            long its answer is."
            .to_owned(),
        Hint::Wrapped => "The right value does not fit in 32 bits, and your program's is what is \
            left of it in 32 bits."
            .to_owned(),
        Hint::Spacing => "Your program's output has the right characters, but its spaces or line \
            breaks are in other places."
            .to_owned(),
        Hint::TooSlowToName => {
            "Your program is too slow to be compared with every known mistake.".to_owned()
        }
    }
}

fn cause(found: &Counterexample) -> String {
    let what = match &found.fault {
        Fault::WrongAnswer if matches!(found.objection, Some(Objection::Checker(_))) => {
            "gives an answer that the checker rejects"
        }
        Fault::WrongAnswer | Fault::Malformed if found.actual.as_deref() == Some("") => {
            "gives no answer"
        }
        Fault::WrongAnswer => &wrong_answer(found),
        Fault::MixesReadings => {
            "is not consistent at a warp straight after a warp (rule W7): it stops on one board, \
             and warps again on another"
        }
        Fault::Malformed => "does not give its answer in the form that the judge expects",
        Fault::Crash(crash) => &match (&crash.exit, &found.error) {
            (Exit::Sanitizer(finding), _) => {
                format!("was stopped by a sanitizer, which found {}", sanitizer_finding(finding))
            }
            (_, Some(error)) => format!("stopped with {error}"),
            (Exit::Signal(signal), None) => format!("stopped with {signal}"),
            (Exit::Status(status), None) => format!("exited with status {status}, and not 0"),
        },
        Fault::NoReturn => "exited before its function returned",
        _ if found.explanation.repeats => "never ends on this input",
        Fault::Timeout if found.is_trivial => &format!(
            "was still running after {}. On so small an input, that points to an endless loop",
            seconds(found.time_limit)
        ),
        Fault::Timeout => &format!("ran for more than the limit of {}", seconds(found.time_limit)),
        Fault::MemoryLimit => &format!("needed more than {} MiB", found.memory_limit >> 20),
        Fault::OutputLimit => &format!(
            "printed more than {} MiB, or wrote more than 256 MiB of files",
            found.output_limit >> 20
        ),
    };
    format!("your program {}", what.trim_end_matches('.'))
}

fn wrong_answer(found: &Counterexample) -> String {
    let is_short = |text: &str| (1..=MAX_INLINE).contains(&text.len()) && !text.contains('\n');
    match (&found.actual, &found.expected, &found.other_expected) {
        (Some(own), Some(right), None) if is_short(own) && is_short(right) => {
            format!("answers {own}, but the right answer is {right}")
        }
        _ => "does not give the right answer to this input".to_owned(),
    }
}

/// Adds plain words to a sanitizer's name for a fault.
fn sanitizer_finding(finding: &str) -> String {
    let plain = match finding.split(' ').next().unwrap_or_default() {
        "stack-overflow" => "calls nested too deeply",
        "SEGV" => "the use of a null or invalid address",
        name if name.ends_with("-overflow") || name.ends_with("-underflow") => {
            "a read or write out of bounds"
        }
        name if name.contains("use-after-") => "the use of memory that is gone",
        _ => return format!("this: {finding}"),
    };
    format!("{plain}: {finding}")
}

fn together(found: &Counterexample) -> Option<String> {
    let count = found.cases;
    let is_shared = count > 1 && !found.varies && found.fault != Fault::MixesReadings;
    is_shared.then(|| match found.culprit {
        Some(index) => format!("Case {} fails when these {count} cases share a run.", index + 1),
        None => format!("These {count} cases fail when they share a run."),
    })
}

fn size(found: &Counterexample, measure: &str) -> Option<String> {
    Some(match found.minimality {
        _ if found.varies => VARIES.to_owned(),
        _ if !found.times.is_empty() => return None,
        Minimality::Proven => format!("Every input with fewer {measure} passes."),
        Minimality::Local => "This is the smallest failing input that was found.".to_owned(),
        Minimality::Stalled | Minimality::Unfinished => "A smaller input may fail too.".to_owned(),
    })
}
