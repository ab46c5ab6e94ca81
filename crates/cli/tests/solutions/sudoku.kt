package leetcode.medium

class ValidSudoku() {
    fun isValidSudoku(board: Array<CharArray>): Boolean {
        val seen = HashSet<Pair<Int, Char>>()
        for (r in 0..8) for (c in 0..8) for (unit in listOf(r, 9 + c, 18 + r / 3 * 3 + c / 3)) {
            if (board[r][c] != '.' && !seen.add(unit to board[r][c])) return false
        }
        return true
    }
}

fun main() = println(ValidSudoku().isValidSudoku(arrayOf()))
