// Calls a solution's function as LeetCode does. Arguments: its cell type, its result type, its names.
"use strict";
const fs = require("fs");
const vm = require("vm");

const [cell, returns, ...names] = process.argv.slice(2);

/** What LeetCode offers without an import, and the packages that hold it. */
const LIBRARIES = {
  lodash: ["_", "lodash"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};

/** @param {string} source */
function offerLibraries(source) {
  for (const [library, offered] of Object.entries(LIBRARIES)) {
    for (const name of offered.filter((name) => new RegExp(`\\b${name}[.(]`).test(source))) {
      try {
        Reflect.set(globalThis, name, library === "lodash" ? require(library) : require(library)[name]);
      } catch {
        // If it matters, the solution fails on the name.
      }
    }
  }
}

/** @returns {(grid: unknown[][]) => unknown} */
function load() {
  const source = fs.readFileSync("solution.cjs", "utf8");
  offerLibraries(source);
  const own = { exports: {} };
  /** @type {(name: string) => any} */
  let lookUp = () => undefined;
  const capture = (/** @type {typeof lookUp} */ inside) => (lookUp = inside);
  // The second form is what becomes of a TypeScript namespace.
  const owners = source.matchAll(/\bclass\s+(\w+)|\bvar (\w+);\s*\(function\b/g);
  const classes = ["Solution", ...Array.from(owners, (found) => found[1] ?? found[2])];

  const find = () => {
    for (const name of names) {
      const plain = lookUp(name) ?? Reflect.get(Object(own.exports), name);
      if (typeof plain === "function") return plain;
      for (const Owner of classes.map(lookUp)) {
        if (Owner?.prototype?.[name]) return (/** @type {unknown} */ grid) => new Owner()[name](grid);
        if (Owner?.[name]) return Owner[name].bind(Owner);
      }
    }
    return typeof own.exports === "function" ? own.exports : undefined;
  };

  // This shares the first line, so that line numbers stay the user's.
  const opening = "__capture((__name) => { try { return eval(__name); } catch {} });";
  const parameters = ["__capture", "require", "module", "exports"];
  const script = vm.compileFunction(opening + source, parameters, { filename: "solution.cjs" });
  try {
    script(capture, require, own, own.exports);
  } catch (error) {
    // What follows the solution is its author's own testing.
    if (!find()) throw error;
    // But if it stopped at a library that is missing, a later failure needs this.
    console.error(String(error));
  }
  const found = find();
  if (!found) throw new ReferenceError(`${names[0]} is not defined`);
  return found;
}

/** @param {unknown} answer */
function written(answer) {
  if (returns === "Boolean" && (answer === 0 || answer === 1)) return String(answer === 1);
  const value = ArrayBuffer.isView(answer) ? Object.values(answer) : answer;
  return JSON.stringify(value) ?? String(value);
}

const data = fs.readFileSync("cases");
const answers = fs.openSync("answers", "a");
const solve = load();
let at = -4;
const next = () => data.readInt32LE((at += 4));

fs.writeSync(answers, "\n");
while (at + 4 < data.length) {
  const [rows, columns] = [next(), next()];
  const grid = [];
  while (grid.length < rows) {
    const row = [];
    while (row.length < columns) row.push(cell === "Character" ? String.fromCharCode(next()) : next());
    grid.push(row);
  }
  fs.writeSync(answers, written(solve(grid)) + "\n");
}
process.exit(0);
