// Runs a program for each line on stdin, in a context of its own. Argument: its file. It gets
// stand-ins for Node's own objects, and whatever they lack ends this server.
"use strict";
const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const filename = path.resolve(process.argv[2]);
const source = fs.readFileSync(filename, "utf8").replace(/^#!.*/, "");
/** These keep nothing from one run to the next. */
const HARMLESS = ["assert", "buffer", "events", "os", "path", "readline", "readline/promises", "util"];
/** What `await` and TypeScript's imports look for in any object. */
const PROBED = ["then", "__esModule"];
const EXIT = Symbol("exit");
const giveUp = () => process.exit(1);

/**
 * @template {object} T
 * @param {T} known
 */
const strict = (known) =>
  new Proxy(known, {
    get: (_, key) =>
      key in known || typeof key === "symbol" || PROBED.includes(key) ? Reflect.get(known, key) : giveUp(),
  });

/** The arguments of the run. */
let words = [""];

class Run {
  hasEnded = false;
  input = fs.openSync("stdin", "r");
  outputs = ["stdout", "stderr"].map((name) => fs.openSync(name, "a"));
  /** @type {(() => void)[]} */
  cancellers = [];
  /** @type {Readable | undefined} */
  stdin;
  /** A module that waits for ever ends with this status. */
  unsettled = 0;
  host = this.makeProcess();
  files = this.makeFiles();

  /** The real file for a name or a descriptor. */
  file(/** @type {any} */ name) {
    const files = [this.input, ...this.outputs];
    const named = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(name);
    return named === 0 ? "stdin" : (files[typeof name === "number" ? name : named] ?? name);
  }

  makeFiles() {
    const names = ["readFileSync", "readFile", "readSync", "writeSync", "writeFileSync", "appendFileSync"];
    const redirect = (/** @type {string} */ name) => [
      name,
      (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) => {
        if (this.hasEnded) throw EXIT;
        return Reflect.get(fs, name)(this.file(file), ...rest);
      },
    ];
    return strict({ ...Object.fromEntries(names.map(redirect)), existsSync: fs.existsSync });
  }

  makeProcess() {
    const [stdout, stderr] = this.outputs.map((descriptor, index) => {
      /** @type {Writable["_write"]} */
      const write = (chunk, _, done) => {
        if (!this.hasEnded) fs.writeSync(descriptor, chunk);
        done();
      };
      return Object.assign(new Writable({ write }), { fd: index + 1 });
    });
    const stdin = () => (this.stdin ??= this.makeStdin());
    const host = {
      ...{ stdout, stderr, platform: process.platform, env: { ...process.env } },
      ...{ argv: [process.execPath, filename, ...words], cwd: process.cwd, hrtime: process.hrtime, nextTick: process.nextTick },
      /** @type {number | undefined} */
      exitCode: undefined,
      get stdin() {
        return stdin();
      },
      exit: (/** @type {number | undefined} */ code) => {
        this.end(code ?? host.exitCode ?? 0);
        throw EXIT;
      },
    };
    return host;
  }

  makeStdin() {
    const read = () => {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = fs.readSync(this.input, chunk);
      setImmediate(() => stream.push(length > 0 ? chunk.subarray(0, length) : null));
    };
    /** @type {Readable} */
    const stream = new Readable({ read: () => this.hasEnded || read() });
    return Object.assign(stream, { fd: 0 });
  }

  require(/** @type {string} */ specifier) {
    const name = specifier.replace(/^node:/, "");
    if (name === "fs") return this.files;
    if (name === "process") return strict(this.host);
    return HARMLESS.includes(name) ? require(name) : giveUp();
  }

  makeContext() {
    /** @type {(set: Function, clear: (timer: any) => void) => Function} */
    const timer =
      (set, clear) =>
      (/** @type {unknown[]} */ ...given) => {
        const made = set(...given);
        this.cancellers.push(() => clear(made));
        return made;
      };
    const context = vm.createContext({
      ...{ process: strict(this.host), console: new Console(this.host.stdout, this.host.stderr) },
      ...{ Buffer, TextDecoder, TextEncoder, performance, queueMicrotask, structuredClone },
      ...{ clearTimeout, clearInterval, clearImmediate, setTimeout: timer(setTimeout, clearTimeout) },
      ...{ setInterval: timer(setInterval, clearInterval), setImmediate: timer(setImmediate, clearImmediate) },
    });
    context.global = vm.runInContext("globalThis", context);
    return context;
  }

  startScript() {
    const module = { exports: {} };
    const load = Object.assign(this.require.bind(this), { main: module });
    const names = ["exports", "require", "module", "__filename", "__dirname"];
    const options = { filename, parsingContext: this.makeContext() };
    const script = vm.compileFunction(source, names, options);
    script.call(module.exports, module.exports, load, module, filename, path.dirname(filename));
  }

  async startModule() {
    const context = this.makeContext();
    const link = async (/** @type {string} */ name) => {
      const known = this.require(name);
      const keys = Object.keys(known);
      const module = new vm.SyntheticModule(["default", ...keys], () => {}, { context });
      await module.link(giveUp);
      module.setExport("default", known);
      keys.forEach((key) => module.setExport(key, known[key]));
      return module;
    };
    const module = new vm.SourceTextModule(source, { context, importModuleDynamically: giveUp });
    await module.link(link).catch(giveUp);
    this.unsettled = 13;
    await module.evaluate();
    this.unsettled = 0;
  }

  /** Nothing that the program does after this is heard. */
  end(status = this.host.exitCode ?? this.unsettled) {
    if (!this.hasEnded) this.status = Number(status) & 0xff;
    this.hasEnded = true;
    this.stdin?.destroy();
    this.cancellers.splice(0).forEach((cancel) => cancel());
  }
}

/** @type {Run | undefined} */
let run;

function request() {
  let line = Buffer.alloc(0);
  while (line[line.length - 1] !== 10) {
    const chunk = Buffer.allocUnsafe(1 << 10);
    const length = fs.readSync(0, chunk);
    if (length === 0) process.exit(0);
    line = Buffer.concat([line, chunk.subarray(0, length)]);
  }
  return line.toString().slice(0, -1);
}

/** The event loop has run dry, which is when a real process would end. */
function next() {
  run?.end();
  if (run) [run.input, ...run.outputs].forEach((descriptor) => fs.closeSync(descriptor));
  fs.writeSync(1, `${run?.status ?? 0}\n`);
  words = request().split("\t").slice(1);
  const started = (run = new Run());
  setImmediate(() => (filename.endsWith(".mjs") ? started.startModule() : started.startScript()));
}

/** @param {unknown} error */
function crash(error) {
  if (run && !run.hasEnded) fs.writeSync(run.outputs[1], `${String(error)}\n`);
  run?.end(1);
}

process.on("uncaughtException", crash).on("unhandledRejection", crash).on("beforeExit", next);
