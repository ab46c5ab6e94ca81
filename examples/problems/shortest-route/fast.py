"""Wrong: it keeps the first route that reaches a town, before a shorter one is found."""

import heapq

n, m = map(int, input().split())
roads: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))
distance = {1: 0}
queue = [(0, 1)]
while queue:
    length, town = heapq.heappop(queue)
    for other, w in roads[town]:
        if other not in distance:
            distance[other] = length + w
            heapq.heappush(queue, (length + w, other))
print(distance[n])
