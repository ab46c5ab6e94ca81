import sys

first, second = sys.stdin.read().splitlines()
weights = [int(word) for word in second.split()]
assert 1 <= int(first) == len(weights) <= 100
assert all(1 <= weight <= 1000 for weight in weights)
