// Changes one token at a time in a right solution, and counts the mutants that the core suite kills.
// Those that it spares get the random cases. Argument: the solution. Stdin: both lists, as JSON.
"use strict";
const fs = require("fs");

const { core, random, name } = JSON.parse(fs.readFileSync(0, "utf8"));
const source = fs.readFileSync(process.argv[2], "utf8");
const TOKEN = /"[^"]*"|`[^`]*`|\/\/.*|=>|[=!]==?|[<>+\-*]=|\+\+|--|&&|\|\||<<|>>|\w+|\S/g;
const FAMILIES = [
  "< <= > >=", "=== !==", "== !=", "+ -", "* / %", "++ --", "+= -= =", "&& ||", "& | ^", "<< >>",
  "true false", "break continue", "min max", "r c", "m n", "dr dc", "n w", "i j", "push unshift",
].map((family) => family.split(" "));

function replacements(token) {
  if (/^\d+$/.test(token)) return [Number(token) + 1, `(${token - 1})`];
  return FAMILIES.filter((family) => family.includes(token)).flat().filter((other) => other !== token);
}

/** Gives a function from an input and a most number of loop turns to an answer and the turns. */
function compile(text) {
  const counted = text.replace(/while \(/g, "while (turn(), ").replace(/for \(([^;\n]*);/g, "for ($1; turn(),");
  const entry = source.includes("class Solution") ? `new Solution().${name}` : name;
  const run = new Function("require", "console", "process", "turn", `${counted}\n;return ${entry};`);
  return (input, most) => {
    let turns = 0;
    const printed = [];
    const handlers = {};
    const lines = { on: (event, handler) => ((handlers[event] = handler), lines) };
    const modules = { readFileSync: () => input, createInterface: () => lines };
    const turn = () => {
      if (++turns > most) throw new RangeError("endless");
    };
    try {
      const solve = run(() => modules, { log: (line) => printed.push(line) }, {}, turn);
      if (handlers.line) input.trimEnd().split("\n").forEach(handlers.line);
      handlers.close?.();
      return { answer: JSON.stringify(solve ? solve(JSON.parse(input)) : printed), turns };
    } catch {
      return { answer: null, turns };
    }
  };
}

const original = compile(source);
const [coreCases, randomCases] = [core, random].map((inputs) =>
  inputs.map((input) => ({ input, ...original(input, Infinity) })),
);
if (coreCases.some(({ answer }) => answer === null)) throw new Error("the sample itself fails");
const kills = (cases, mutant) =>
  cases.some(({ input, answer, turns }) => mutant(input, 100_000 + 20 * turns).answer !== answer);

const result = { mutants: 0, killed: 0, spared: 0, missed: [] };
for (const { 0: token, index } of source.matchAll(TOKEN)) {
  for (const other of replacements(token)) {
    let mutant;
    try {
      mutant = compile(source.slice(0, index) + other + source.slice(index + token.length));
    } catch {
      continue;
    }
    result.mutants++;
    if (kills(coreCases, mutant)) result.killed++;
    else if (kills(randomCases, mutant)) result.missed.push(`${token} to ${other} at byte ${index}`);
    else result.spared++;
  }
}
console.log(JSON.stringify(result));
