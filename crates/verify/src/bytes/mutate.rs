use super::recipe::{HEADER, SIZE_KINDS};
use super::{Recipe, TAG};
use crate::dice::Dice;

/// A case of this many cells is always kept, and one of ten times as many one time in ten.
const FREE_CELLS: usize = 128;
/// One input in so many is drawn afresh, with more cells than 16 bits can count.
const HUGE_ONCE_IN: usize = 2000;
const HUGE_CELLS: usize = 1 << 16;

/// The body of a libFuzzer mutator, which makes a campaign with [`Verifier::fuzz`] much faster.
///
/// It keeps inputs in the format in which one byte is one cell, and keeps large cases rare but
/// regular. It changes the first `size` bytes of `data` with `change`, and returns the new size, of
/// at most `most`. In a fuzz target, pass libFuzzer's four arguments and `fuzzer_mutate`.
///
/// ```
/// use gridjudge_verify::{Problem, Sudoku, Verifier, mutate};
///
/// let mut data = [0; 64];
/// let size = mutate(&mut data, 0, 64, 7, |_bytes, size, _most| size);
/// Verifier::new(Sudoku).fuzz(&data[..size], |case| Sudoku.expected(case));
/// ```
///
/// [`Verifier::fuzz`]: crate::Verifier::fuzz
pub fn mutate(
    data: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
    change: impl FnOnce(&mut [u8], usize, usize) -> usize,
) -> usize {
    if most < TAG.len() + HEADER {
        return change(data, size, most);
    }
    let mut dice = Dice(seed.into());
    let is_tagged = size >= TAG.len() + HEADER && data.starts_with(&TAG);
    let (tag, body) = data.split_at_mut(TAG.len());
    tag.copy_from_slice(&TAG);
    if dice.below(HUGE_ONCE_IN) == 0 {
        fill(&mut body[..HEADER], &mut dice);
        while Recipe::new(body).area() <= HUGE_CELLS {
            fill(&mut body[..HEADER], &mut dice);
        }
        return TAG.len() + HEADER;
    }

    let (mut size, most) = (size.saturating_sub(TAG.len()), most - TAG.len());
    if !is_tagged {
        size = size.max(HEADER);
        fill(&mut body[..HEADER], &mut dice);
    } else if dice.percent(8) {
        // Squares often take a path of their own, and two free sides are seldom equal.
        fill(&mut body[..2], &mut dice);
        body.copy_within(..2, 2);
    } else if dice.percent(25) {
        // Among the cells of a long input, the header would seldom be hit.
        fill(&mut body[2 * dice.below(HEADER / 2)..][..2], &mut dice);
    } else {
        size = change(body, size, most);
    }
    let size = size.clamp(HEADER, most);
    for kind in SIZE_KINDS.map(|kind| kind ^ (seed as usize & 2)) {
        if dice.below(Recipe::new(body).area()) < FREE_CELLS {
            break;
        }
        body[kind] = 0;
    }
    TAG.len() + size.min(HEADER + Recipe::new(body).area().max(FREE_CELLS))
}

fn fill(bytes: &mut [u8], dice: &mut Dice) {
    bytes.fill_with(|| dice.next() as u8);
}
