func numbers() -> [Int] { readLine()!.split(separator: " ").map { Int($0)! } }

let (size, start) = (numbers(), numbers())
var (r, c, d) = (start[0], start[1], start[2])
var room = (0..<size[0]).map { _ in numbers() }
let (dr, dc) = ([-1, 0, 1, 0], [0, 1, 0, -1])
var count = 0
while room[r][c] != 1 {
    if room[r][c] == 0 { count += 1 }
    room[r][c] = 2
    var way = -1
    for _ in 0..<4 where way < 0 {
        d = (d + 3) % 4
        if room[r + dr[d]][c + dc[d]] == 0 { way = 1 }
    }
    r += way * dr[d]
    c += way * dc[d]
}
print(count)
