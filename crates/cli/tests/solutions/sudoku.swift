class Solution {
    func isValidSudoku(_ board: [[Character]]) -> Bool {
        var seen = [Set<Character>](repeating: [], count: 27)
        for r in 0..<9 {
            for c in 0..<9 where board[r][c] != "." {
                let box: Int = r / 3 * 3 + c / 3
                for unit in [r, 9 + c, 18 + box] where !seen[unit].insert(board[r][c]).inserted {
                    return false
                }
            }
        }
        return true
    }
}

print("its own test", sqrt(4.0))
