fun numbers() = readln().trim().split(" ").map { it.toInt() }

fun main() {
    val (n, _) = numbers()
    var (r, c, d) = numbers()
    val room = List(n) { numbers().toIntArray() }
    val (dr, dc) = listOf(-1, 0, 1, 0) to listOf(0, 1, 0, -1)
    var count = 0
    while (room[r][c] != 1) {
        if (room[r][c] == 0) count++
        room[r][c] = 2
        val isAhead = (1..4).any {
            d = (d + 3) % 4
            room[r + dr[d]][c + dc[d]] == 0
        }
        val way = if (isAhead) 1 else -1
        r += way * dr[d]
        c += way * dc[d]
    }
    println(count)
}
