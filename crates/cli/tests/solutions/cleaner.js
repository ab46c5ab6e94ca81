const text = require("fs").readFileSync("/dev/stdin", "utf8");
let [, [r, c, d], ...room] = text.trim().split("\n").map((line) => line.split(" ").map(Number));
const dr = [-1, 0, 1, 0], dc = [0, 1, 0, -1];
let count = 0;
while (room[r][c] !== 1) {
  if (room[r][c] === 0) (room[r][c] = 2), count++;
  let way = -1;
  for (let i = 0; i < 4 && way < 0; i++) {
    d = (d + 3) % 4;
    if (room[r + dr[d]][c + dc[d]] === 0) way = 1;
  }
  r += way * dr[d];
  c += way * dc[d];
}
console.log(count);
