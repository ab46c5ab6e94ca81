//! Bytes → text with one kind of line ending, and ASCII for its typographic look-alikes.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Error;
use super::limits::MAX_BYTES;

/// UTF-8 without a byte-order mark. Bytes in an unmarked encoding pass through.
pub(crate) fn utf8(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The text of some bytes and of all that follows them.
pub(crate) fn read_rest(mut bytes: Vec<u8>, rest: impl Read) -> Result<String, Error> {
    rest.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    let length = bytes.len();
    let text = to_text(bytes)?;
    if length.max(text.len()) >= MAX_BYTES {
        return Err(Error::new("the input is longer than the limit of 2 GiB"));
    }
    Ok(text)
}

/// Bytes that are not UTF-8 become U+FFFD, which no form takes for data.
pub(crate) fn to_text(bytes: Vec<u8>) -> Result<String, Error> {
    let has = |one, other| memchr::memchr2(one, other, &bytes).is_some();
    // A large, clean file is not copied.
    if bytes.is_ascii() && !has(b'\r', 0) && !has(0x0c, 0x1a) {
        return Ok(String::from_utf8(bytes).expect("ASCII is UTF-8"));
    }
    if memchr::memmem::find(&bytes, &[0; 4]).is_some() {
        let message = "this is a binary file, not text; save it as plain text or CSV";
        return Err(Error::new(message).past_limit());
    }
    let (decoded, mut text, mut last) = (String::from_utf8_lossy(&bytes), String::new(), '\n');
    text.try_reserve_exact(decoded.len())?;
    for character in decoded.chars().filter_map(plain) {
        match (last, character) {
            ('\r', '\n') => {}
            (_, '\r') => text.push('\n'),
            _ => text.push(character),
        }
        last = character;
    }
    Ok(text)
}

/// Whether some of a text was not UTF-8, so that its words cannot be known.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(|character| matches!(character, '\u{fffd}' | '\x01'..='\x08' | '\x0e'..='\x1f'))
}

#[inline]
fn plain(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' => character,
        '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\0' | '\x1a' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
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
