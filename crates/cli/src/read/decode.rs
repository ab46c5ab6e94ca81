//! Encodings, line endings and typographic look-alikes.

use std::io::{Cursor, Read};

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Error;

/// How much is read before the rest, if the input comes that fast.
pub(super) const HEAD: usize = 1 << 16;

/// Returns the first block and the rest, with UTF-16 turned into UTF-8 and no byte-order mark.
pub(super) fn open<'a>(mut input: impl Read + 'a) -> Result<(Vec<u8>, Box<dyn Read + 'a>), Error> {
    let mut mark = Vec::new();
    input.by_ref().take(4).read_to_end(&mut mark)?;
    let encoding = match mark[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, _] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, _, _] => Some(UTF_16BE),
        _ => None,
    };
    let mut head = Vec::new();
    let mut input: Box<dyn Read> = if encoding.is_some() {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Box::new(decoder.encoding(encoding).build(Cursor::new(mark).chain(input)))
    } else {
        head.extend(mark.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&mark));
        Box::new(input)
    };

    let mut block = vec![0; HEAD];
    let length = input.read(&mut block)?;
    head.extend(&block[..length]);
    if head.contains(&0) || head.starts_with(b"PK\x03\x04") {
        let help = "save it as plain text or CSV, in UTF-8 or UTF-16";
        return Err(Error::new("this is a binary file, not text").help(help));
    }
    Ok((head, input))
}

/// Text with `\n` for every line ending, and ASCII for its look-alikes.
pub(super) fn to_text(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        // Only titles can be in CP949, so a wrong guess changes no value.
        let lines = error.as_bytes().split_inclusive(|&byte| byte == b'\n');
        lines
            .map(|line| {
                str::from_utf8(line)
                    .map_or_else(|_| EUC_KR.decode_without_bom_handling(line).0, Into::into)
            })
            .collect()
    });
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
