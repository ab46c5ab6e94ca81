n, m = map(int, input().split())
r, c, d = map(int, input().split())
width = m + 2
room = [1] * (width * (n + 2))
for i in range(n):
    for j, cell in enumerate(input().split()):
        room[(i + 1) * width + j + 1] = int(cell)
at, steps, count = (r + 1) * width + c + 1, [-width, 1, width, -1], 0
while room[at] != 1:
    if not room[at]:
        room[at], count = 2, count + 1
    for _ in range(4):
        d = (d + 3) % 4
        if room[at + steps[d]] == 0:
            at += steps[d]
            break
    else:
        at -= steps[d]
print(count)
