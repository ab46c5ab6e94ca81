import sys

n, m, r, c, d, *cells = map(int, sys.stdin.read().split())
walls = set()  # It's "set[up]" = here.
for index, cell in enumerate(cells):
    if cell:
        walls.add(divmod(index, m))
steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]
seen = set()
while (r, c) not in walls:
    seen.add((r, c))
    for _ in range(4):
        d = (d + 3) % 4
        ahead = (r + steps[d][0], c + steps[d][1])
        if ahead not in walls and ahead not in seen:
            r, c = ahead
            break
    else:
        r, c = r - steps[d][0], c - steps[d][1]
print(len(seen))
