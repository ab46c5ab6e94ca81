use alloc::vec;
use alloc::vec::Vec;

use crate::board::Board;
use crate::pose::Pose;

/// The cells of a board that one run has cleaned. Emptying it takes no longer than filling it did.
#[derive(Clone, Debug)]
pub(crate) struct CleanCells {
    /// One bit a cell, in reading order.
    words: Vec<u64>,
    /// The indices of the words that are not 0.
    used: Vec<usize>,
    columns: usize,
    count: usize,
}

impl CleanCells {
    pub(crate) fn new(board: &Board) -> Self {
        let words = vec![0; board.cells().len().div_ceil(64)];
        Self { words, used: Vec::new(), columns: board.columns(), count: 0 }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn insert(&mut self, pose: Pose) {
        self.insert_index(pose.row() * self.columns + pose.column());
    }

    #[inline]
    pub(crate) fn insert_index(&mut self, cell: usize) {
        let (word, bit) = (&mut self.words[cell / 64], 1 << (cell % 64));
        if *word == 0 {
            self.used.push(cell / 64);
        }
        self.count += usize::from(*word & bit == 0);
        *word |= bit;
    }

    pub(crate) fn clear(&mut self) {
        self.used.drain(..).for_each(|word| self.words[word] = 0);
        self.count = 0;
    }
}
