class Solution {
    fun findDiagonalOrder(mat: Array<IntArray>): IntArray {
        val (m, n) = mat.size to mat[0].size
        val order = LinkedList<Int>()
        for (k in 0 until m + n - 1) {
            val rows = max(0, k - n + 1)..min(k, m - 1)
            for (r in if (k % 2 == 0) rows.reversed() else rows) order.add(mat[r][k - r])
        }
        return order.toIntArray()
    }
}
