"""A solution to the cleaner that passes both official examples, and is wrong."""

n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(n)]
steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]

count = 0
while True:
    if room[r][c] == 0:
        room[r][c] = 2
        count += 1
    for _ in range(4):
        d = (d + 3) % 4
        if room[r + steps[d][0]][c + steps[d][1]] == 0:
            r, c = r + steps[d][0], c + steps[d][1]
            break
    else:
        r, c = r - steps[d][0], c - steps[d][1]
        if not (0 < r < n - 1 and 0 < c < n - 1) or room[r][c] == 1:
            break
print(count)
