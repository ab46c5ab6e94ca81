//! Encodings, line endings, invisible characters and typographic look-alikes.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Error;

/// How much is read before the rest.
pub(crate) const HEAD: usize = 1 << 16;

pub(crate) const NOT_UTF_8: &str =
    "part of this file is binary or in another encoding; save it as text, in UTF-8";
const BINARY: &str = "this is a binary file, not text; save it as plain text or CSV";

/// UTF-8 without a byte-order mark or NULs, from inputs and sources alike. Bytes in another
/// encoding pass through, and become U+FFFD in the text.
pub(crate) fn utf8(input: impl Read) -> impl Read {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    WithoutNul(decoder)
}

/// NUL means nothing in a text, so ASCII reads the same however wide its characters were saved.
struct WithoutNul<R>(R);

impl<R: Read> Read for WithoutNul<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            let block = &mut buffer[..length];
            if memchr::memchr(0, block).is_none() {
                return Ok(length);
            } else if memchr::memmem::find(block, &[0; 4]).is_some() {
                return Err(io::Error::other(BINARY));
            }
            let mut kept = 0;
            for at in 0..length {
                block[kept] = block[at];
                kept += usize::from(block[at] != 0);
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Returns the first block and the rest. A block shorter than [`HEAD`] is the whole input.
pub(crate) fn open(input: impl Read) -> Result<(Vec<u8>, impl Read), Error> {
    let (mut input, mut head) = (utf8(input), Vec::new());
    input.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    // A tenth of compressed data is control characters.
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 0x0e..=0x1f)).count();
    if controls > 16 + head.len() / 16 || head.starts_with(b"PK\x03\x04") {
        return Err(Error::new(BINARY));
    }
    Ok((head, input))
}

/// Text with `\n` for every line ending, and ASCII for its look-alikes.
pub(crate) fn to_text(mut bytes: Vec<u8>) -> Result<String, Error> {
    if memchr::memchr(b'\r', &bytes).is_some() {
        bytes.dedup_by(|next, last| {
            let is_pair = [*last, *next] == *b"\r\n";
            *last = if is_pair { b'\n' } else { *last };
            is_pair
        });
    }
    // A large, clean file is not copied.
    if bytes.is_ascii() && memchr::memchr3(b'\r', 0x0c, 0x1a, &bytes).is_none() {
        return Ok(String::from_utf8(bytes).expect("ASCII is UTF-8"));
    }
    let mut text = String::new();
    text.try_reserve_exact(bytes.len())?;
    for chunk in bytes.utf8_chunks() {
        text.try_reserve(chunk.valid().len() + chunk.invalid().len() * 3)?;
        text.extend(chunk.valid().chars().filter_map(plain));
        text.extend(chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Ok(text)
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
