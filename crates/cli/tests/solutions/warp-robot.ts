const turns = [[0, 1, 2, 3], [2, 0, 3, 1], [2, 3, 1, 0], [1, 3, 0, 2], [3, 2, 0, 1], [2, 3, 0, 1]];
const numbers: number[] = [];
require("readline").createInterface({ input: process.stdin })
  .on("line", (line: string) => numbers.push(...line.trim().split(" ").map(Number)))
  .on("close", () => {
    numbers.reverse();
    for (let t = 1, cases = numbers.pop(); t <= cases; t++) {
      const n = numbers.pop(), w = n + 2, board = Array(w * w).fill(5), steps = [-w, 1, w, -1];
      for (let r = 1; r <= n; r++) for (let c = 1; c <= n; c++) board[r * w + c] = numbers.pop();
      let best = 0;
      for (let pose = 0; pose < 4 * w * w; pose++) {
        let at = pose >> 2, d = pose & 3;
        if (board[at] !== 0) continue;
        const seen = new Set<number>();
        do {
          let cell = board[at];
          if (cell === -1) break;
          if (cell >= 6) seen.add(at), (at = board.indexOf(cell) + board.lastIndexOf(cell) - at), (cell = 0);
          if (turns[cell][d] !== (d ^ 2)) seen.add(at);
          at += steps[(d = turns[cell][d])];
        } while (4 * at + d !== pose);
        best = Math.max(best, seen.size);
      }
      console.log(`#${t} ${best}`);
    }
  });
