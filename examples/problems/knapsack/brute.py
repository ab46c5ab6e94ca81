"""Tries every set of items."""

n, capacity = map(int, input().split())
bags = [(0, 0)]
for _ in range(n):
    weight, worth = map(int, input().split())
    bags += [(w + weight, v + worth) for w, v in bags]
print(max(v for w, v in bags if w <= capacity))
