import java.io.StreamTokenizer

val turns = listOf("0123", "2031", "2310", "1302", "3201", "2301").map { row -> IntArray(4) { row[it] - '0' } }.toTypedArray()

fun main(args: Array<String>) = with(StreamTokenizer(System.`in`.bufferedReader())) {
    fun next() = nextToken().let { nval.toInt() }
    for (t in 1..next()) {
        val w = next() + 2
        val board = IntArray(w * w) { if (it / w % (w - 1) > 0 && it % w % (w - 1) > 0) next() else 5 }
        val ends = IntArray(11) { board.indexOf(it) + board.lastIndexOf(it) }
        val (steps, seen) = intArrayOf(-w, 1, w, -1) to IntArray(w * w)
        var best = 0
        for (pose in 0 until 4 * w * w) {
            var (at, d, score) = Triple(pose / 4, pose % 4, 0)
            if (board[at] != 0) continue
            do {
                var cell = board[at]
                if (cell == -1) break
                if (cell >= 6) {
                    if (seen[at] != pose) score++
                    seen[at] = pose
                    at = ends[cell] - at
                    cell = 0
                }
                if (turns[cell][d] != d xor 2) {
                    if (seen[at] != pose) score++
                    seen[at] = pose
                }
                d = turns[cell][d]
                at += steps[d]
            } while (4 * at + d != pose)
            best = maxOf(best, score)
        }
        println("#$t $best")
    }
}
