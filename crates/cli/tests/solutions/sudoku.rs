use std::collections::HashSet;

struct Solution;

impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        let mut seen = HashSet::new();
        (0..81).map(|it| (it / 9, it % 9)).filter(|&(r, c)| board[r][c] != '.').all(|(r, c)| {
            [r, 9 + c, 18 + r / 3 * 3 + c / 3].iter().all(|&unit| seen.insert((unit, board[r][c])))
        })
    }
}

fn main() {
    println!("{}", Solution::is_valid_sudoku(vec![vec!['.'; 9]; 9]));
}
