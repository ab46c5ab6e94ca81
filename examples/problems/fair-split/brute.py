input()
differences = [0]
for weight in map(int, input().split()):
    differences = [d + sign * weight for d in differences for sign in (1, -1)]
print(min(map(abs, differences)))
