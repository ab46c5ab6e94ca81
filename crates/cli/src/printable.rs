//! The one filter between other people's text and our output.

use std::fmt::Display;

/// The text, with nothing left in it that a terminal would obey or XML would refuse.
pub(crate) fn printable(text: impl Display) -> String {
    let is_unsafe = |character: char| {
        let sets_direction = matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        (character.is_control() && character != '\n' && character != '\t')
            || sets_direction
            || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    text.to_string().replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}

/// The same for a name, which must not start a line or a column of its own.
pub(crate) fn one_line(text: impl Display) -> String {
    printable(text).replace(['\n', '\t'], "\u{fffd}")
}

/// The first so many characters, and a sign if there were more.
pub(crate) fn shortened(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{} …", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_is_left() {
        for unsafe_one in
            "\x1b\r\u{9b}\u{61c}\u{200f}\u{202e}\u{2028}\u{2066}\u{2067}\u{2068}\u{2069}".chars()
        {
            assert_eq!(printable(format!("a{unsafe_one}b")), "a\u{fffd}b", "{unsafe_one:?}");
        }
        assert_eq!(printable("가\t나\r\n"), "가\t나\n");
        assert_eq!(one_line("가\t나\n"), "가\u{fffd}나\u{fffd}");
    }
}
