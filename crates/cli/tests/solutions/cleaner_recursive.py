import sys

sys.setrecursionlimit(100000)
n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(n)]
steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def clean(r, c, d):
    room[r][c] = 2
    for _ in range(4):
        d = (d + 3) % 4
        y, x = r + steps[d][0], c + steps[d][1]
        if room[y][x] == 0:
            return clean(y, x, d)
    y, x = r - steps[d][0], c - steps[d][1]
    if room[y][x] != 1: clean(y, x, d)


clean(r, c, d)
print(sum(row.count(2) for row in room), end="")
