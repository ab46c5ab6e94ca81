//! Counts the places where a needle occurs in a text.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Find;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// The bit-parallel path takes needles of 33 letters, and has 32 bits.
    WordTooShort,
    /// The table for long needles falls back only once.
    OneFallback,
    /// A match across a border between blocks of 256 is lost.
    AcrossBlocks,
    /// A needle as long as the text is compared without its middle.
    EndsOnly,
}

/// A text and a needle, in letters from 0 to 25.
type Search = (Vec<u8>, Vec<u8>);

impl Subject for Find {
    type Case = Search;
    type Answer = usize;
    type Bug = Bug;

    const NAME: &str = "find";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::WordTooShort, 66),
        (Bug::OneFallback, 20),
        (Bug::AcrossBlocks, 259),
        (Bug::EndsOnly, 34),
    ];

    fn draw(from: &mut Choices) -> Search {
        let (text, needle) = (from.size("text", 0..=1000), from.size("needle", 1..=50));
        (
            from.list(text, |from| from.integer(0..=25)),
            from.list(needle, |from| from.integer(0..=25)),
        )
    }

    fn strategy() -> impl Strategy<Value = Search> {
        (vec(0..=25_u8, 0..=1000), vec(0..=25_u8, 1..=50))
    }

    fn generator() -> impl ValueGenerator<Output = Search> {
        let letters = |lengths| produce::<Vec<u8>>().with().len(lengths).values(0..=25_u8);
        (letters(0..=1000_usize), letters(1..=50_usize))
    }

    fn size((text, needle): &Search) -> usize {
        text.len() + needle.len()
    }

    fn reference((text, needle): &Search) -> usize {
        text.windows(needle.len()).filter(|window| window == needle).count()
    }

    fn fast((text, needle): &Search, bug: Option<Bug>) -> usize {
        let length = needle.len();
        if bug == Some(Bug::EndsOnly) && text.len() == length && length >= 8 {
            let rest = length - 8;
            return usize::from(text[..8] == needle[..8] && text[rest..] == needle[rest..]);
        }
        if length <= 8 || bug == Some(Bug::WordTooShort) && length <= 33 {
            return shift_and(text, needle, bug);
        }
        let step = |borders: &[usize], mut matched: usize, letter: u8| {
            while matched == length || matched > 0 && needle[matched] != letter {
                matched = borders[matched - 1];
                if bug == Some(Bug::OneFallback) {
                    break;
                }
            }
            matched + usize::from(needle[matched] == letter)
        };
        let mut borders = vec![0];
        for &letter in &needle[1..] {
            borders.push(step(&borders, borders[borders.len() - 1], letter));
        }
        let mut matched = 0;
        let ends = text.iter().filter(|&&letter| {
            matched = step(&borders, matched, letter);
            matched == length
        });
        ends.count()
    }
}

fn shift_and(text: &[u8], needle: &[u8], bug: Option<Bug>) -> usize {
    let bit = |at: usize| 1_u32.checked_shl(at as u32).unwrap_or(0);
    let mut masks = [0; 26];
    needle.iter().enumerate().for_each(|(at, &letter)| masks[usize::from(letter)] |= bit(at));
    let (mut state, mut count) = (0, 0);
    for (at, &letter) in text.iter().enumerate() {
        if bug == Some(Bug::AcrossBlocks) && at % 256 == 0 {
            state = 0;
        }
        state = (state << 1 | 1) & masks[usize::from(letter)];
        count += usize::from(state & bit(needle.len() - 1) != 0);
    }
    count
}
