// Writes down the solution's variables at each exception, and once more if it runs for long.
// Node loads this first in an observed run. `snapshot.rs` reads the result.
"use strict";
const fs = require("fs");
const { Session } = require("inspector");
const { inspect } = require("util");
const { Worker, isMainThread, workerData } = require("worker_threads");

const MAX_VARIABLES = 8;
const DELAY_MILLISECONDS = 120;

/**
 * Writes the variables of a line, and then the other numbers and texts that are in scope.
 * @param {string} file @param {number} line @param {(name: string) => unknown} valueOf
 */
function write(file, line, valueOf) {
  const lines = fs.readFileSync(file, "utf8").split("\n");
  const namesIn = (/** @type {string} */ text) => text.match(/(?<![\w$.])[A-Za-z_$][\w$]*/g) ?? [];
  /** @type {string[]} */
  const own = namesIn(lines[line - 1] ?? "");
  const variables = [];
  for (const name of new Set([...own, ...namesIn(lines.slice(0, line).reverse().join("\n"))])) {
    try {
      // Neither a keyword nor one of Node's own names is a variable.
      new Function(`"use strict"; let ${name}`);
      const value = name in globalThis || name.startsWith("__") ? write : valueOf(name);
      if (typeof value === "function" || (Object(value) === value && !own.includes(name))) continue;
      // Optimised code may have dropped a variable, which then reads as undefined.
      if (value === undefined && process.env.GRIDJUDGE_FOLLOW) continue;
      const options = { depth: 1, maxArrayLength: 8, maxStringLength: 30, customInspect: false };
      const text = inspect(value, options).replace(/\s+/g, " ");
      variables.push([name, text.length > 70 ? `${text.slice(0, 67)}...` : text, ""]);
    } catch {
      // It is not in scope here.
    }
  }
  fs.writeFileSync(`${__dirname}/snapshot`, JSON.stringify({ line, variables: variables.slice(0, MAX_VARIABLES) }));
}

/** @param {import("inspector").Session} session */
function writeAtPauses(session) {
  /** @type {Map<string, string>} */
  const files = new Map();
  session.on("Debugger.scriptParsed", ({ params }) => {
    const file = /(?:^|\/)(solution\.[cm]js)$/.exec(params.url);
    if (file) files.set(params.scriptId, file[1]);
  });
  session.on("Debugger.paused", ({ params }) => {
    const frame = params.callFrames.find(({ location }) => files.has(location.scriptId));
    if (frame) {
      const { callFrameId, location } = frame;
      const place = `"${files.get(location.scriptId)}", ${location.lineNumber + 1}`;
      const expression = `gridjudgeWrite(${place}, (gridjudgeName) => eval(gridjudgeName))`;
      session.post("Debugger.evaluateOnCallFrame", { callFrameId, expression, silent: true });
    }
    session.post("Debugger.resume");
  });
  session.post("Debugger.enable");
}

const session = new Session();
if (isMainThread) {
  Object.defineProperty(globalThis, "gridjudgeWrite", { value: write });
  if (process.env.GRIDJUDGE_FOLLOW) {
    // Only another thread can stop a loop.
    new Worker(__filename, { workerData: __filename }).unref();
  } else {
    session.connect();
    writeAtPauses(session);
    session.post("Debugger.setPauseOnExceptions", { state: "all" });
  }
} else if (workerData === __filename) {
  session.connectToMainThread();
  writeAtPauses(session);
  setInterval(() => session.post("Debugger.pause"), DELAY_MILLISECONDS);
}
