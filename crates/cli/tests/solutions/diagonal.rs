impl Solution {
    pub fn find_diagonal_order(mat: Vec<Vec<i32>>) -> Vec<i32> {
        let (m, n, mut order) = (mat.len(), mat[0].len(), Vec::new());
        for k in 0..m + n - 1 {
            let before = order.len();
            order.extend(((k + 1).saturating_sub(n)..m.min(k + 1)).map(|r| mat[r][k - r]));
            if k % 2 == 0 {
                order[before..].reverse();
            }
        }
        order
    }
}
