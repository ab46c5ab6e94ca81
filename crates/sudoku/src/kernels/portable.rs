use crate::{Cells, is_cell};

pub(crate) fn check(cells: &Cells) -> Option<bool> {
    let (mut rows, mut columns, mut boxes) = ([0_u16; 9], [0_u16; 9], [0_u16; 9]);
    let mut repeats = 0;
    for (index, &byte) in cells.iter().enumerate() {
        let (row, column) = (index / 9, index % 9);
        let bit = 1 << (byte % 16) & 0x3fe;
        for seen in [&mut rows[row], &mut columns[column], &mut boxes[row / 3 * 3 + column / 3]] {
            repeats |= *seen & bit;
            *seen |= bit;
        }
    }
    cells.iter().all(|&byte| is_cell(byte)).then_some(repeats == 0)
}
