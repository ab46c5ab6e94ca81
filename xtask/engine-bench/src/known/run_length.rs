//! Run-length coding with an escape byte, there and back.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct RunLength;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// A run of 256 is written with a count of 0.
    CountWraps,
    /// An escape byte in the last place of a long input is written bare.
    LastEscape,
    /// The last block is lost if it is full.
    FullLastBlock,
    /// A count that equals the escape byte is taken for the end.
    CountIsEscape,
}

const ESCAPE: u8 = 0x90;

impl Subject for RunLength {
    type Case = Vec<u8>;
    type Answer = Vec<u8>;
    type Bug = Bug;

    const NAME: &str = "run-length";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::CountWraps, 256),
        (Bug::LastEscape, 17),
        (Bug::FullLastBlock, 1000),
        (Bug::CountIsEscape, 144),
    ];

    fn draw(from: &mut Choices) -> Vec<u8> {
        let length = from.size("length", 0..=5000);
        from.bytes(length)
    }

    fn strategy() -> impl Strategy<Value = Vec<u8>> {
        vec(any::<u8>(), 0..=5000)
    }

    fn generator() -> impl ValueGenerator<Output = Vec<u8>> {
        produce::<Vec<u8>>().with().len(0..=5000_usize)
    }

    fn size(case: &Vec<u8>) -> usize {
        case.len()
    }

    fn reference(case: &Vec<u8>) -> Vec<u8> {
        case.clone()
    }

    fn fast(case: &Vec<u8>, bug: Option<Bug>) -> Vec<u8> {
        let mut blocks: Vec<_> = case.chunks(1000).collect();
        blocks.pop_if(|last| bug == Some(Bug::FullLastBlock) && last.len() == 1000);
        let longest = if bug == Some(Bug::CountWraps) { 256 } else { 255 };
        let runs = blocks.iter().flat_map(|block| block.chunk_by(|a, b| a == b));
        let mut runs = runs.flat_map(|run| run.chunks(longest)).peekable();
        let mut code = Vec::new();
        while let Some(run) = runs.next() {
            let is_bare = bug == Some(Bug::LastEscape) && case.len() > 16 && runs.peek().is_none();
            match run.len() < 4 && (run[0] != ESCAPE || is_bare) {
                true => code.extend(run),
                false => code.extend([ESCAPE, run.len() as u8, run[0]]),
            }
        }
        let (mut bytes, mut rest) = (Vec::new(), &code[..]);
        loop {
            rest = match *rest {
                [ESCAPE, ESCAPE, ..] if bug == Some(Bug::CountIsEscape) => return bytes,
                [ESCAPE, count, byte, ..] => {
                    bytes.resize(bytes.len() + usize::from(count), byte);
                    &rest[3..]
                }
                [] | [ESCAPE, ..] => return bytes,
                [byte, ..] => {
                    bytes.push(byte);
                    &rest[1..]
                }
            };
        }
    }
}
