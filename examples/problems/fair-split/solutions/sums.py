input()
weights = [int(word) for word in input().split()]
total, sums = sum(weights), 1
for weight in weights:
    sums |= sums << weight
lighter = (sums & ((2 << total // 2) - 1)).bit_length() - 1
print(total - 2 * lighter)
