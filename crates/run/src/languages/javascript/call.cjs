// Calls a solution's function as LeetCode does. Arguments: its types, then its names.
"use strict";
const fs = require("fs");
const vm = require("vm");

const [returns, parameters, ...names] = process.argv.slice(2);
const kinds = parameters.split(",");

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
function importModule(name) {
  const library = require(name);
  return { default: library, ...library };
}

/** As functions, so that a solution may extend them in either way. */
Object.assign(globalThis, {
  ListNode: /** @this {any} */ function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
  },
  TreeNode: /** @this {any} */ function TreeNode(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  },
});

/**
 * What a name means at the top of the solution.
 * @type {(name: string) => any}
 */
let lookUp = () => undefined;

/** @returns {(...given: unknown[]) => unknown} */
function load() {
  const source = fs.readFileSync("solution.cjs", "utf8");
  offerLibraries();
  const own = { exports: {} };
  const capture = (/** @type {typeof lookUp} */ inside) => (lookUp = inside);
  // This shares the first line, so that line numbers stay the user's.
  const opening = "__capture((__name) => { try { return eval(__name); } catch {} });";
  const given = ["__capture", "__import", "require", "module", "exports"];
  const script = vm.compileFunction(opening + source, given, { filename: "solution.cjs" });
  script(capture, importModule, require, own, own.exports);

  // The second form is what becomes of a TypeScript namespace.
  const owners = source.matchAll(/\bclass\s+(\w+)|\bvar (\w+);\s*\(function\b/g);
  const classes = ["Solution", ...Array.from(owners, (found) => found[1] ?? found[2])];
  for (const name of names) {
    const plain = [lookUp(name), Reflect.get(Object(own.exports), name)];
    const found = plain.find((value) => typeof value === "function");
    if (found) return found;
    for (const Owner of classes.map(lookUp)) {
      if (Owner?.prototype?.[name]) return (...values) => new Owner()[name](...values);
      if (Owner?.[name]) return Owner[name].bind(Owner);
    }
  }
  if (typeof own.exports === "function") return (...values) => Reflect.apply(Object(own.exports), null, values);
  throw new ReferenceError(`${names[0]} is not defined`);
}

const data = fs.readFileSync("cases");
let at = 0;
/** Takes some bytes, and returns where they start. */
const take = (/** @type {number} */ count) => (at += count) - count;
const view = new DataView(data.buffer, data.byteOffset, data.length);
const int = () => view.getInt32(take(4), true);

/**
 * Makes a function that reads one value.
 * @param {string} kind
 * @returns {() => any}
 */
function reader(kind) {
  if (kind.endsWith("[]")) {
    const item = reader(kind.slice(0, -2));
    return () => {
      const items = [];
      for (let left = int(); left > 0; left--) items.push(item());
      return items;
    };
  }
  if (kind.endsWith("Node")) {
    const [ints, Node] = [reader("int[]"), lookUp(kind)];
    return kind === "ListNode" ? () => linkedList(ints(), Node) : () => tree(ints(), Node);
  }
  if (kind === "long") return () => Number(data.readBigInt64LE(take(8)));
  if (kind === "double") return () => data.readDoubleLE(take(8));
  if (kind === "bool") return () => int() === 1;
  if (kind === "char") return () => String.fromCharCode(int());
  return kind === "string" ? () => data.toString("utf8", take(int()), at) : int;
}

/** @type {(values: number[], Node: any) => unknown} */
const linkedList = (values, Node) =>
  values.reduceRight((next, value) => Object.assign(new Node(value), { next }), null);

/** @type {(numbers: number[], Node: any) => unknown} */
function tree(numbers, Node) {
  const nodes = numbers.filter((_, index) => index % 2 === 0).map((value) => new Node(value));
  let child = 1;
  nodes.forEach((node, index) => {
    node.left = numbers[2 * index + 1] & 1 ? nodes[child++] : null;
    node.right = numbers[2 * index + 1] & 2 ? nodes[child++] : null;
  });
  return nodes[0] ?? null;
}

/** @type {(root: any, links: string[]) => boolean} */
function hasCycle(root, links) {
  const pending = [[root, null, 1]];
  for (let top = pending.pop(); top; top = pending.pop()) {
    const [node, above, depth] = top;
    if (!node) continue;
    if (node === above) return true;
    for (const link of links) pending.push([node[link], depth & (depth - 1) ? above : node, depth + 1]);
  }
  return false;
}

/** @type {(root: any, links: string[]) => string} */
function writtenNodes(root, links) {
  if (hasCycle(root, links)) return `a ${links.length === 1 ? "list" : "tree"} with a cycle`;
  const nodes = [root];
  for (const node of nodes) if (node) links.forEach((link) => nodes.push(node[link]));
  while (nodes.length > 0 && !nodes[nodes.length - 1]) nodes.pop();
  return `[${nodes.map((node) => (node ? written(node.val, "int") : "null")).join()}]`;
}

/**
 * JSON, or else words.
 * @type {(value: any, kind: string) => string}
 */
function written(value, kind) {
  if (kind.endsWith("[]")) {
    const items = ArrayBuffer.isView(value) ? Object.values(value) : value;
    if (Array.isArray(items)) {
      let isPlain = kind === "int[]";
      for (let index = 0; isPlain && index < items.length; index++) isPlain = Number.isSafeInteger(items[index]);
      return isPlain ? JSON.stringify(items) : `[${Array.from(items, (item) => written(item, kind.slice(0, -2))).join()}]`;
    }
  } else if (kind.endsWith("Node")) {
    if (value === null || (typeof value === "object" && "val" in value)) {
      return writtenNodes(value, kind === "ListNode" ? ["next"] : ["left", "right"]);
    }
  } else if (kind === "bool") {
    if (typeof value === "boolean") return String(value);
  } else if (kind === "char" || kind === "string") {
    if (typeof value === "string" && (kind === "string" || value.length === 1)) return JSON.stringify(value);
  } else if (typeof value === "bigint" || Number.isInteger(value)) {
    // A long is written as JavaScript shows it, which past 2^53 is rounded.
    return String(value);
  } else if (kind === "double" && Number.isFinite(value)) {
    return String(value);
  }
  const shown = require("util").inspect(value, { depth: 1 }).replace(/\s+/g, " ").slice(0, 200);
  return `${shown} (not of the type ${kind})`;
}

const answers = fs.openSync("answers", "a");
const solve = load();
const readers = kinds.map(reader);
fs.writeSync(answers, "\n");
while (at < data.length) {
  const values = readers.map((read) => read());
  const result = solve(...values);
  fs.writeSync(answers, (returns === "void" ? written(values[0], kinds[0]) : written(result, returns)) + "\n");
}
process.exit(0);
