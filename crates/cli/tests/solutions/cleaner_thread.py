import sys
import threading

DX, DY = [0, 1, 0, -1], [-1, 0, 1, 0]


def go(room, seen, x, y, d):
    for _ in range(4):
        d = (d + 3) % 4
        nx, ny = x + DX[d], y + DY[d]
        if room[ny][nx] == 0 and not seen[nx][ny]:
            seen[nx][ny] = True
            return 1 + go(room, seen, nx, ny, d)
    return 0 if room[y - DY[d]][x - DX[d]] else go(room, seen, x - DX[d], y - DY[d], d)


def main():
    n, m = map(int, input().split())
    y, x, d = map(int, input().split())
    room = [list(map(int, input().split())) for _ in range(n)]
    visited = [[False] * n for _ in range(m)]
    visited[x][y] = True
    print(1 + go(room, visited, x, y, d))


sys.setrecursionlimit(100000)
threading.stack_size(64 << 20)
threading.Thread(target=main).start()
