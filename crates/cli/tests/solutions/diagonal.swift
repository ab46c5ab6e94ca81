class Solution {
    func findDiagonalOrder(_ mat: [[Int]]) -> [Int] {
        let (m, n) = (mat.count, mat[0].count)
        var order: [Int] = []
        for k in 0..<m + n - 1 {
            let run = (max(0, k - n + 1)...min(k, m - 1)).map { mat[$0][k - $0] }
            order += k % 2 == 0 ? run.reversed() : run
        }
        return order
    }
}
