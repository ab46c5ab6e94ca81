import sys

input = sys.stdin.readline
n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(n)]
dr, dc = [-1, 0, 1, 0], [0, 1, 0, -1]
count = 0
while True:
    if room[r][c] == 0:
        room[r][c] = 2
        count += 1
    for _ in range(4):
        d = (d + 1) % 4
        if room[r + dr[d]][c + dc[d]] == 0:
            r, c = r + dr[d], c + dc[d]
            break
    else:
        r, c = r - dr[d], c - dc[d]
        if room[r][c] == 1:
            break
print(count)
