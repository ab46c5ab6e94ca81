use std::collections::HashSet;

const TURNS: [[usize; 4]; 6] = [[0, 1, 2, 3], [2, 0, 3, 1], [2, 3, 1, 0], [1, 3, 0, 2], [3, 2, 0, 1], [2, 3, 0, 1]];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<isize>().unwrap());
    for t in 1..=numbers.next().unwrap() {
        let n = numbers.next().unwrap();
        let (w, mut best) = (n + 2, 0);
        let is_inside = |at: isize| (1..=n).contains(&(at / w)) && (1..=n).contains(&(at % w));
        let board: Vec<_> = (0..w * w).map(|at| if is_inside(at) { numbers.next().unwrap() } else { 5 }).collect();
        for start in (0..4 * board.len()).map(|at| (at / 4, at % 4)).filter(|start| board[start.0] == 0) {
            let ((mut at, mut d), mut seen) = (start, HashSet::new());
            while board[at] != -1 && (seen.is_empty() || (at, d) != start) {
                let mut cell = board[at] as usize;
                if cell >= 6 {
                    seen.insert(at);
                    (at, cell) = ((0..).find(|&end| end != at && board[end] == board[at]).unwrap(), 0);
                }
                if TURNS[cell][d] != (d ^ 2) { seen.insert(at); }
                d = TURNS[cell][d];
                at = at.wrapping_add_signed([-w, 1, w, -1][d]);
            }
            best = best.max(seen.len());
        }
        println!("#{t} {best}");
    }
}
