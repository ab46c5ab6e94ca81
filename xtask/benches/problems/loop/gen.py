import random
import sys

random.seed(sys.argv[1])
n = random.randint(1, 10)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
