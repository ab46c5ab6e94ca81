//! What to try next. It is advice, so it claims nothing about the solution.

use gridjudge_run::Exit;
use regex_lite::Regex;

use super::model::{Counterexample, Report, Verdict};
use crate::explain::{Hint, Role};
use crate::judge::{Fault, Minimality};

const BOUNDS: &str = "Compare each index with the size of its array. The first is 0, and the last \
    is the size minus 1.";
const ONLY_THE_ANSWER: &str = "Print the answer and nothing else, in the form of the expected one. \
    Remove prompts, and send debugging prints to stderr.";

/// By the first pattern that an error matches.
const STEPS: [(&str, &str); 9] = [
    (
        "Recursion|recursion|StackOverflow|call stack|stack.overflow",
        "Check that every chain of calls reaches a case that returns. If it does, the calls go too \
         deep: use a loop, or raise the limit.",
    ),
    ("Index|[oO]ut.of.(bounds|range)|buffer-(over|under)flow", BOUNDS),
    ("KeyError", "Check that the key is there before you read it, or give it a default."),
    (
        "[zZ]ero|SIGFPE",
        "Find the divisor that is 0 on this input, and handle that case before you divide.",
    ),
    (
        r#"EOFError|NoSuchElement|InputMismatch|NumberFormat|invalid literal|to unpack|Parse|readLine|"str" is null"#,
        "Compare what your program expects to read or convert with the input above.",
    ),
    (
        "NoneType|Null|null|undefined|nil|`None`",
        "Find the value that is missing on this input, and handle that case before you use it.",
    ),
    (
        "NameError|UnboundLocal|ReferenceError",
        "Check the spelling of that name, and that it is set before it is used.",
    ),
    ("overflow|shift exponent", "Use a wider type, such as a 64-bit integer, for that value."),
    (
        "SIGSEGV|SEGV",
        "Check your indices and pointers on this input, that no list is read while it is empty, and how deep your calls go.",
    ),
];

pub(super) fn next_step(report: &Report) -> Option<&'static str> {
    match &report.verdict {
        Verdict::Pass(_) | Verdict::Incomplete(_) => None,
        Verdict::CompileError(_) => {
            Some("Fix the first error that the compiler names. Later ones often follow from it.")
        }
        Verdict::Fail(found) => Some(after_failure(found)),
    }
}

fn after_failure(found: &Counterexample) -> &'static str {
    let explanation = &found.explanation;
    if found.refused.is_some() {
        return "Remove what was refused, and run the check again.";
    }
    if explanation.suspicious.passed_when_edited.is_some() {
        return "Follow this input by hand, and check each name, number and sign on a suspicious \
                line, and which block it stands in.";
    }
    if let Some(step) = explanation.hints.iter().find_map(after_hint) {
        return step;
    }
    let is_raised = explanation.line.is_some_and(|(_, role)| role == Role::Crashed);
    match &found.fault {
        _ if found.varies => {
            "Look for variables that are never set, random choices, threads, and code that relies \
             on the order of a set."
        }
        _ if explanation.mistake.is_some() => {
            "Look for that mistake in your code, fix it, and run the check again."
        }
        Fault::Crash(crash) => {
            let (Exit::Signal(ending) | Exit::Sanitizer(ending)) = &crash.exit else {
                return found.error.as_deref().map_or(
                    "The judge takes any exit status but 0 for a crash. Find where your program \
                     exits on this input.",
                    after_error,
                );
            };
            after_error(found.error.as_deref().unwrap_or(ending))
        }
        Fault::WrongAnswer | Fault::Malformed if is_raised => {
            after_error(found.error.as_deref().unwrap_or_default())
        }
        _ if found.cases > 1 && found.fault != Fault::MixesReadings => {
            "Look for a variable or a list that keeps its value from one case to the next."
        }
        Fault::WrongAnswer if found.is_long() => {
            "Look for what only a large input reaches: a number too large for its type, an array \
             that is too short, or a starting value that is not large enough."
        }
        Fault::WrongAnswer if needs_large_number(found) => {
            "Look for what only large numbers reach: a sum or a product that is too large for its \
             type, or a wrong constant, such as a modulus or a starting value."
        }
        Fault::WrongAnswer if explanation.lesson.line.is_some() => {
            "Follow this input by hand up to that line, and compare what it does with the rule."
        }
        Fault::WrongAnswer if !explanation.suspicious.lines.is_empty() => {
            "Work this input out by hand. Then print your variables at the suspicious lines, and \
             compare."
        }
        Fault::WrongAnswer => {
            "Work this input out by hand. Then print your variables at each step, and find the \
             first that is not what you worked out."
        }
        Fault::MixesReadings => {
            "Choose whether the robot stops or warps again, and do that every time, also after a \
             bounce."
        }
        Fault::Malformed if found.is_function => {
            "Check that every way through your function returns a value of the expected type."
        }
        Fault::Malformed => {
            "Give the answer in the form of the expected one, with no prompt or debugging print."
        }
        Fault::NoReturn => "Return the answer from your function, and remove the call that exits.",
        _ if explanation.repeats || found.is_trivial => {
            "Find what should end the loop on this input, and check that every way through the \
             loop moves towards that."
        }
        Fault::Timeout if !found.times.is_empty() => {
            "Look for work that is repeated for every value, such as a loop inside a loop or a \
             search of a list, and replace it with a faster method."
        }
        Fault::Timeout => {
            "Check that every loop and every chain of calls ends on this input. If so, look for \
             work that is done again and again, such as calls with the same arguments."
        }
        Fault::MemoryLimit => {
            "Look for a list or a chain of calls that never stops growing, or a table that is \
             larger than it needs to be."
        }
        Fault::OutputLimit => "Look for a print inside a loop, and check that the loop ends.",
    }
}

/// Whether one is left in the input or the right answer, though shrinking has lowered what it could.
fn needs_large_number(found: &Counterexample) -> bool {
    let large = Regex::new(r"(^|[^\d.])[1-9]\d{5}").expect("it is our own");
    let mut texts = [Some(&found.input), found.expected.as_ref()].into_iter().flatten();
    found.minimality == Minimality::Local && texts.any(|text| large.is_match(text))
}

fn after_hint(hint: &Hint) -> Option<&'static str> {
    Some(match hint {
        Hint::PrintsNothing => {
            "Check that your program reaches its print on this input, and that its output is \
             flushed."
        }
        Hint::WritesFile(_) => "Print the answer instead.",
        Hint::ExpectsCaseCount => "Remove the line that reads the count, and the loop over cases.",
        Hint::SurroundsAnswer => ONLY_THE_ANSWER,
        Hint::Undefined(finding) => after_error(finding),
        Hint::UnsetValue { .. } => "Give each variable and array a value before it is read.",
        Hint::Wrapped => "Use a 64-bit integer for the answer, and for each step that computes it.",
        Hint::Spacing => "Print a space or a line break wherever the expected answer has one.",
        Hint::UnsetSize => "Set *returnSize to the length of the answer before you return.",
        Hint::PrintsAroundAnswer | Hint::TooSlowToName => return None,
    })
}

fn after_error(error: &str) -> &'static str {
    let fits = |pattern| Regex::new(pattern).expect("it is our own").is_match(error);
    let step = STEPS.iter().find(|(pattern, _)| fits(pattern)).map(|(_, step)| *step);
    step.unwrap_or("Run your program on this input, and check the values that the error is about.")
}
