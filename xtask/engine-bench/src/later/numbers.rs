//! Parses a list of `i32` with commas between them.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Numbers;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// The magnitude is checked before the sign is applied.
    LeastRefused,
    /// A number is refused by its count of digits, though they may be leading zeros.
    LongRefused,
    /// A minus sign that ends a block of 64 letters is forgotten.
    SignAtBlockEnd,
    /// Only 32 numbers are kept.
    FixedCapacity,
}

const ALPHABET: &str = "0123456789,-";

impl Subject for Numbers {
    type Case = String;
    type Answer = Option<Vec<i32>>;
    type Bug = Bug;

    const NAME: &str = "numbers";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::LeastRefused, 11),
        (Bug::LongRefused, 11),
        (Bug::SignAtBlockEnd, 65),
        (Bug::FixedCapacity, 65),
    ];

    fn draw(from: &mut Choices) -> String {
        let length = from.size("length", 0..=200);
        from.text(length, ALPHABET)
    }

    fn strategy() -> impl Strategy<Value = String> {
        "[0-9,-]{0,200}"
    }

    fn generator() -> impl ValueGenerator<Output = String> {
        let indices = produce::<Vec<usize>>().with().len(0..=200_usize).values(0..ALPHABET.len());
        indices.map_gen(|indices| indices.into_iter().map(|at| &ALPHABET[at..=at]).collect())
    }

    fn size(case: &String) -> usize {
        case.len()
    }

    fn reference(case: &String) -> Self::Answer {
        case.split(',').map(|number| number.parse().ok()).collect()
    }

    fn fast(case: &String, bug: Option<Bug>) -> Self::Answer {
        let (mut numbers, mut value, mut digits, mut is_negative) = (Vec::new(), 0_i64, 0, false);
        for (at, byte) in case.bytes().chain([b',']).enumerate() {
            is_negative &= !(bug == Some(Bug::SignAtBlockEnd) && at % 64 == 0 && digits == 0);
            match byte {
                b'-' if digits == 0 && !is_negative => is_negative = true,
                b'0'..=b'9' if digits == 10 && bug == Some(Bug::LongRefused) => return None,
                b'0'..=b'9' if value < 1 << 32 => {
                    (value, digits) = (10 * value + i64::from(byte - b'0'), digits + 1);
                }
                b',' if value == 1 << 31 && bug == Some(Bug::LeastRefused) => return None,
                b',' if digits > 0 => {
                    numbers.push(i32::try_from(if is_negative { -value } else { value }).ok()?);
                    (value, digits, is_negative) = (0, 0, false);
                }
                _ => return None,
            }
        }
        numbers.truncate(if bug == Some(Bug::FixedCapacity) { 32 } else { usize::MAX });
        Some(numbers)
    }
}
