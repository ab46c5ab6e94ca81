//! Sudoku validation with SIMD kernels, and the conflicts of an invalid board.
