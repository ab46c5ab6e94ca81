//! The one filter between other people's text and our output.

use std::fmt::Display;

/// The text, with nothing left in it that a terminal would obey or XML would refuse.
pub(crate) fn printable(text: impl Display) -> String {
    let is_unsafe = |character: char| {
        (character.is_control() && character != '\n' && character != '\t')
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
    };
    text.to_string().replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}
