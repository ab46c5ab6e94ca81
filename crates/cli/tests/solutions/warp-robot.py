TURNS = {1: {1: 0, 2: 3}, 2: {2: 1, 3: 0}, 3: {0: 1, 3: 2}, 4: {0: 3, 1: 2}}
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
STOPS = True


def run(start, first):
    (r, c), d, seen, warped = start, first, {start}, False
    while True:
        r, c = r + STEPS[d][0], c + STEPS[d][1]
        cell = board.get((r, c), 5)
        if cell == -1 or ((r, c) == start and d == first):
            return len(seen)
        if cell >= 6:
            if warped and STOPS:
                return len(seen)
            seen.add((r, c))
            r, c = [end for end in warps[cell] if end != (r, c)][0]
            warped = True
        elif cell == 0 or d in TURNS.get(cell, ()):
            d, warped = TURNS[cell][d] if cell else d, False
        else:
            d ^= 2
            continue
        seen.add((r, c))


best = 0
for t in range(1, int(input()) + 1):
    board = {(r, c): int(word) for r in range(int(input())) for c, word in enumerate(input().split())}
    warps = {k: [place for place in board if board[place] == k] for k in range(6, 11)}
    best = max(run(place, d) for place in board if board[place] == 0 for d in range(4))
    print(f"#{t} {best}")
