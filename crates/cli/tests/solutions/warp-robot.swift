import Foundation

let turns = [[0, 1, 2, 3], [2, 0, 3, 1], [2, 3, 1, 0], [1, 3, 0, 2], [3, 2, 0, 1], [2, 3, 0, 1]]

func numbers() -> [Int] { readLine()!.components(separatedBy: " ").compactMap { Int($0) } }

func best(_ n: Int) -> Int {
    let (w, ledge) = (n + 2, [Int](repeating: 5, count: n + 2))
    var board = ledge
    for _ in 0..<n { board += [5] + numbers() + [5] }
    board += ledge
    let steps = [-w, 1, w, -1]
    let ends = (0...10).map { (board.firstIndex(of: $0) ?? 0) + (board.lastIndex(of: $0) ?? 0) }
    var (seen, best) = ([Int](repeating: 0, count: w * w), 0)
    for pose in 0..<4 * w * w where board[pose / 4] == 0 {
        var (at, d, score) = (pose / 4, pose % 4, 0)
        func clean() {
            if seen[at] != pose { score += 1 }
            seen[at] = pose
        }
        repeat {
            var cell = board[at]
            if cell == -1 { break }
            if cell >= 6 {
                clean()
                (at, cell) = (ends[cell] - at, 0)
            }
            if turns[cell][d] != d ^ 2 { clean() }
            d = turns[cell][d]
            at += steps[d]
        } while 4 * at + d != pose
        best = max(best, score)
    }
    return best
}

for t in 1...numbers()[0] { print("#\(t) \(best(numbers()[0]))") }
