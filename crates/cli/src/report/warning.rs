//! What a report says beside its verdict.

use gridjudge_run::Leniency;

use crate::explain::Undefined;
use crate::judge::{MAX_WAIT, Unjudged};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    /// Extra cases were too much for a solution as slow as this one.
    TooHeavy(Unjudged),
    /// A case stalled once, and then passed alone.
    Stalled,
    Undefined(Undefined),
    /// The language needs a sanitizer, and this machine has none that works.
    NoSanitizer,
    Lenient(Leniency),
    /// Its judge refuses blank space before the output.
    StartsBlank,
    /// Its failure looks as if it is meant for another language, which `--lang` with `flag` selects.
    OtherLanguage {
        title: &'static str,
        flag: &'static str,
    },
    /// A compiler's warning or a remark of ours, in its own words.
    Quoted(String),
    /// Trouble with the cache, which is no concern of the solution's author.
    Cache(String),
}

impl Warning {
    pub(super) fn text(&self) -> String {
        match self {
            Self::TooHeavy(Unjudged { count, min_size }) => format!(
                "extra cases that are too heavy for a solution of this speed were stopped after {} \
                 s: {count}, from {min_size} cells up; --time-limit gives them longer, or makes \
                 that a failure",
                MAX_WAIT.as_secs()
            ),
            Self::Stalled => {
                "a case stalled once, and passed when it was run again alone".to_owned()
            }
            Self::Undefined(Undefined { finding, input }) => {
                let lines: Vec<_> = input.lines().collect();
                let input = match input.len() {
                    ..200 => format!("the input {}", lines.join(" / ")),
                    _ => format!(
                        "an input that begins {:.100}",
                        lines[..lines.len().min(2)].join(" / ")
                    ),
                };
                format!(
                    "undefined behaviour, which may fail on another machine: {finding}, on {input}"
                )
            }
            Self::NoSanitizer => {
                "no sanitizer works here, so stray reads and writes may have gone \
                unseen; it needs the compiler's AddressSanitizer library, and no `ulimit -v`"
                    .to_owned()
            }
            Self::StartsBlank => {
                "the judge will refuse it: its output starts with a blank line or a space"
                    .to_owned()
            }
            Self::Lenient(leniency) => lenient(leniency),
            Self::OtherLanguage { title, flag } => {
                format!(
                    "this error is common in code for {title}; `--lang {flag}` judges it as that"
                )
            }
            Self::Quoted(text) | Self::Cache(text) => text.clone(),
        }
    }
}

fn lenient(leniency: &Leniency) -> String {
    match leniency {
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
        Leniency::MissingInclude => "the judge may refuse it: it lacks the #include of a standard \
                header, such as <array>, <cstdint> or <limits>, which was supplied here"
            .to_owned(),
        Leniency::Import(name) => {
            format!("the judge will refuse it: add the line `import {name};`")
        }
        Leniency::Companion(name) => {
            format!("the judge will refuse it: it takes one file, so paste {name} into this one")
        }
    }
}
