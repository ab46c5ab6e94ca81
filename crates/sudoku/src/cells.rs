//! The 81 cells as the kernels read them: one byte of text each, in reading order.

pub(crate) type Cells = [u8; 81];

pub(crate) const BLANK: u8 = b'.';

#[inline]
pub(crate) fn is_cell(byte: u8) -> bool {
    matches!(byte, BLANK | b'0'..=b'9')
}

/// A cell's place in reading order, or `None` outside the board.
#[inline]
pub(crate) fn index(row: usize, column: usize) -> Option<usize> {
    (row < 9 && column < 9).then(|| row * 9 + column)
}

/// The number of the box that holds a cell.
#[inline]
pub(crate) const fn box_of(row: usize, column: usize) -> usize {
    row / 3 * 3 + column / 3
}

/// For each cell, the 20 other cells of its row, column and box.
pub(crate) static PEERS: [[u8; 20]; 81] = {
    let mut peers = [[0; 20]; 81];
    let (mut pair, mut found) = (0, 0);
    while pair < 81 * 81 {
        let (cell, other) = (pair / 81, pair % 81);
        let share_a_unit = cell / 9 == other / 9
            || cell % 9 == other % 9
            || box_of(cell / 9, cell % 9) == box_of(other / 9, other % 9);
        if share_a_unit && cell != other {
            peers[cell][found % 20] = other as u8;
            found += 1;
        }
        pair += 1;
    }
    peers
};

/// [`PEERS`] as masks for a whole board: all ones on a peer, and 0 elsewhere.
pub(crate) static PEER_MASKS: [Cells; 81] = {
    let mut masks = [[0; 81]; 81];
    let mut slot = 0;
    while slot < 81 * 20 {
        masks[slot / 20][PEERS[slot / 20][slot % 20] as usize] = u8::MAX;
        slot += 1;
    }
    masks
};
