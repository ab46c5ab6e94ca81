import * as fs from "fs";

enum Cell { Dirty, Wall, Clean }
interface Step {
  dr: number;
  dc: number;
}

const text: string = fs.readFileSync("/dev/stdin", "utf8");
let [, [r, c, d], ...room] = text.trim().split("\n").map((line) => line.split(" ").map(Number));
const steps: Step[] = [{ dr: -1, dc: 0 }, { dr: 0, dc: 1 }, { dr: 1, dc: 0 }, { dr: 0, dc: -1 }];
let count = 0;
while (room[r][c] !== Cell.Wall) {
  if (room[r][c] === Cell.Dirty) (room[r][c] = Cell.Clean), count++;
  let way = -1;
  for (let i = 0; i < 4 && way < 0; i++) {
    d = (d + 3) % 4;
    if (room[r + steps[d].dr][c + steps[d].dc] === Cell.Dirty) way = 1;
  }
  r += way * steps[d].dr;
  c += way * steps[d].dc;
}
console.log(count);
