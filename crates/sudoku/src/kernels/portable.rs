//! Each digit is one bit. The OR of a unit's cells falls short of their sum exactly when a digit
//! repeats, so the 27 ORs add up to three times the board's sum exactly when it is valid.

use super::kernel::{Kernel, validate_with};
use crate::cells::Cells;

pub(super) static KERNEL: Kernel = Kernel {
    is_valid: |cells| check(cells) == Some(true),
    validate_lines: |text, verdicts| validate_with(text, verdicts, check),
};

/// The value of a byte that is not a cell. It exceeds the sum of any 81 cells, so the sum shows it.
const NO_CELL: u32 = 1 << 16;

static BITS: [u32; 256] = {
    let mut bits = [NO_CELL; 256];
    (bits[b'.' as usize], bits[b'0' as usize]) = (0, 0);
    let mut digit = 0;
    while digit < 9 {
        bits[b'1' as usize + digit] = 1 << digit;
        digit += 1;
    }
    bits
};

#[inline(always)]
fn check(cells: &Cells) -> Option<bool> {
    let (mut sum, mut unions) = (0, 0);
    let mut columns = [0; 9];
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let bits = row.map(|byte| BITS[usize::from(byte)]);
            let triples = [0, 3, 6].map(|first| bits[first] | bits[first + 1] | bits[first + 2]);
            sum += bits.iter().sum::<u32>();
            unions += triples[0] | triples[1] | triples[2];
            columns.iter_mut().zip(bits).for_each(|(column, bit)| *column |= bit);
            boxes.iter_mut().zip(triples).for_each(|(union, triple)| *union |= triple);
        }
        unions += boxes.iter().sum::<u32>();
    }
    (sum < NO_CELL).then_some(unions + columns.iter().sum::<u32>() == 3 * sum)
}
