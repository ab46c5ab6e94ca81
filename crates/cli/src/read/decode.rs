//! Encodings, line endings and typographic look-alikes.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Error;

/// How much is read before the rest, if the input comes that fast.
pub(crate) const HEAD: usize = 1 << 16;

/// UTF-8 without a byte-order mark, from inputs and sources alike. Bytes in an older encoding
/// such as CP949 pass through, and become U+FFFD in the text.
pub(crate) fn utf8(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Returns the first block and the rest.
pub(crate) fn open(input: impl Read) -> Result<(Vec<u8>, impl Read), Error> {
    let (mut input, mut head) = (utf8(input), Vec::new());
    input.by_ref().take(4).read_to_end(&mut head)?;
    let mut block = vec![0; HEAD];
    let length = input.read(&mut block)?;
    head.extend(&block[..length]);
    if head.contains(&0) || head.starts_with(b"PK\x03\x04") {
        let message = "this is a binary file, or UTF-16 without a byte-order mark";
        return Err(Error::new(message).help("save it as plain text or CSV, in UTF-8"));
    }
    Ok((head, input))
}

/// Text with `\n` for every line ending, and ASCII for its look-alikes.
pub(crate) fn to_text(bytes: Vec<u8>) -> String {
    // A large, clean file is not copied.
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    let text = if text.contains('\r') { text.replace("\r\n", "\n") } else { text };
    let is_plain = text.is_ascii() && memchr::memchr3(b'\r', 0x0c, 0x1a, text.as_bytes()).is_none();
    if is_plain { text } else { text.chars().filter_map(plain).collect() }
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '\r' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\x1a' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '−' | '‐'..='―' | '─' | '━' | '═' | '┄' | '╌' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '·' | '•' => '.',
        // The other box-drawing characters: bars, corners and crossings.
        '\u{2500}'..='\u{257f}' => '|',
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => character,
    })
}
