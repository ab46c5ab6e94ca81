"""Wrong: it moves the start of the window back when it meets a letter from before it."""


class Solution:
    def longestRun(self, s: str, k: int) -> int:
        places: dict[str, list[int]] = {}
        start = best = 0
        for at, letter in enumerate(s):
            seen = places.setdefault(letter, [])
            seen.append(at)
            if len(seen) > k:
                start = seen[-k - 1] + 1
            best = max(best, at - start + 1)
        return best
