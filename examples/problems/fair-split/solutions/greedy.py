input()
difference = 0
for weight in sorted(map(int, input().split()), reverse=True):
    difference = abs(difference - weight)
print(difference)
