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

/** Each is loaded when it is first read, so a solution that has such a name of its own needs none. */
function offerLibraries() {
  for (const [library, offered] of Object.entries(LIBRARIES)) {
    for (const name of offered) {
      /** @param {unknown} value */
      const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
      const get = () => {
        const value = library === "lodash" ? require(library) : require(library)[name];
        set(value);
        return value;
      };
      Object.defineProperty(globalThis, name, { get, set, configurable: true });
    }
  }
}

/** @param {string} name */
function requireIfThere(name) {
  try {
    return require(name);
  } catch (error) {
    // Most are for its author's own tests. If it matters, a later error shows this too.
    console.error(String(error).split("\n")[0]);
    return {};
  }
}

/** @param {string} name */
function importIfThere(name) {
  const library = requireIfThere(name);
  return { default: library, ...library };
}

/** @returns {(grid: unknown[][]) => unknown} */
function load() {
  const source = fs.readFileSync("solution.cjs", "utf8");
  offerLibraries();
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
  const parameters = ["__capture", "__import", "require", "module", "exports"];
  const script = vm.compileFunction(opening + source, parameters, { filename: "solution.cjs" });
  try {
    script(capture, importIfThere, Object.assign(requireIfThere, require), own, own.exports);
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
