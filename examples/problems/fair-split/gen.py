import random
import sys

random.seed(sys.argv[1] if len(sys.argv) > 1 else None)
n = random.randint(8, 12)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
