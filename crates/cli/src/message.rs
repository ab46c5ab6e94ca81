//! Notes and errors, on stderr.

use std::env;
use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::printable::{one_line, printable};

/// An error whose text is a whole report, with its own colours.
#[derive(Debug)]
pub(crate) struct Reported(pub(crate) String);

pub(crate) fn complain(error: &anyhow::Error) {
    let message = match error.downcast_ref() {
        Some(Reported(report)) => report.clone(),
        None => message(format_args!("error: {error:#}")),
    };
    // There is nowhere left to report a failure of stderr itself.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// The verdict stands, whether or not it can be saved.
pub(crate) fn despite_errors(saved: anyhow::Result<()>) {
    saved.unwrap_or_else(|error| complain(&error));
}

pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {}", message(text));
}

pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A message may have several lines, but none of them starts inside an argument that it quotes.
fn message(text: impl Display) -> String {
    let words = env::args_os().map(|word| word.display().to_string());
    let broken = words.filter(|word| word.contains('\n'));
    printable(broken.fold(text.to_string(), |text, word| text.replace(&word, &one_line(&word))))
}

impl Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Reported {}
