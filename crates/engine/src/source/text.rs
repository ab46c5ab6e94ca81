//! Texts that get past a parser's first check: numbers, separators, brackets, line ends and escapes.
//!
//! Letters that are picked one by one almost never spell `2147483648`, `1.2.3.256` or `\r\n`.

use crate::random::Random;
use crate::range::{Kind, Range};

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
/// The digits of the largest number that is spelled.
const MAX_DIGITS: usize = 21;
/// What real text is made of. Code that works in chunks may cut one of the longer pieces in two.
const PIECES: [&str; 16] = [
    "a", "Z", "0", " ", "\t", "\n", "\r\n", "\0", ",", "\"", "\\\"", "\\\\", "é", "€", "😀",
    "\u{feff}",
];

/// Text without end, of a few kinds of pieces.
pub(super) fn prose(random: &mut Random) -> impl Iterator<Item = &'static str> {
    let kinds: Vec<_> = (0..2 + random.below(4)).map(|_| random.pick(&PIECES)).collect();
    std::iter::repeat_with(move || random.pick(&kinds))
}

/// The index of each letter in the alphabet. It gives none if that has neither digits nor brackets.
pub(super) fn spell(random: &mut Random, length: usize, alphabet: &[char]) -> Vec<usize> {
    let has = |letter: &char| alphabet.contains(letter);
    let has_digits = ('0'..='9').all(|digit| has(&digit));
    let brackets: Vec<_> = BRACKETS.into_iter().filter(|pair| pair.iter().all(has)).collect();
    if !has_digits && brackets.is_empty() {
        return Vec::new();
    }
    let is_other =
        |letter: &char| !letter.is_ascii_digit() && !brackets.as_flattened().contains(letter);
    let others: Vec<char> = alphabet.iter().copied().filter(is_other).collect();
    let kinds = if others.is_empty() { 0 } else { 1 + random.below(4) };
    let separators: Vec<char> = (0..kinds).map(|_| random.pick(&others)).collect();
    // In hundredths: how likely a bracket is to open, and to close.
    let (opens, closes) = random.pick(&[(0, 0), (25, 50), (50, 50), (60, 20), (100, 0)]);
    let digits = random.pick(&[1, 2, 3, 3, 5, 10, MAX_DIGITS, MAX_DIGITS]);

    let (mut text, mut unclosed) = (Vec::new(), Vec::new());
    let room =
        |text: &[char], unclosed: &[char]| length.saturating_sub(text.len() + unclosed.len());
    while room(&text, &unclosed) > 0 {
        while room(&text, &unclosed) >= 2 + usize::from(has_digits)
            && !brackets.is_empty()
            && random.below(100) < opens.max(if has_digits { 0 } else { 50 })
        {
            let [open, close] = random.pick(&brackets);
            text.push(open);
            unclosed.push(close);
        }
        if has_digits {
            if has(&'-')
                && room(&text, &unclosed) > 1
                && random.one_in(if text.is_empty() { 3 } else { 10 })
            {
                text.push('-');
            }
            text.extend(number(random, digits, room(&text, &unclosed)).chars());
        }
        while !unclosed.is_empty() && random.below(100) < closes {
            text.extend(unclosed.pop());
        }
        match room(&text, &unclosed) {
            0 => {}
            1 if has_digits => text.push('0'),
            1 => text.push(alphabet[0]),
            _ if separators.is_empty() => {}
            _ => text.push(random.pick(&separators)),
        }
    }
    text.extend(unclosed.into_iter().rev());
    text.iter().filter_map(|letter| alphabet.iter().position(|known| known == letter)).collect()
}

/// It takes all of the room if that is at most one more than `digits`, as a separator needs two.
fn number(random: &mut Random, digits: usize, room: usize) -> String {
    let is_last = room <= digits + 1;
    let width = if is_last { room } else { digits };
    let min =
        if is_last && width > 1 && !random.one_in(8) { 10_i128.pow(width as u32 - 1) } else { 0 };
    let range = Range { kind: Kind::Integer, min, max: 10_i128.pow(width as u32) - 1 };
    let value = match random.below(4) {
        0 => range.any(random),
        // The ends of the machine's types that have so many digits.
        1 if is_last => {
            let ends = [7, 8, 15, 16, 31, 32, 63, 64]
                .map(|bits| (1 << bits) + random.pick(&[-1, 0, 0, 1]));
            let fitting: Vec<i128> = ends.into_iter().filter(|&end| range.contains(end)).collect();
            fitting.get(random.below(fitting.len())).copied().unwrap_or(range.max)
        }
        _ => range.edge(random),
    };
    format!("{value:0padded$}", padded = if is_last { width } else { 0 })
}
