"use strict";
/**
 * @typedef {[layer: number, path: string]} Mark
 * @typedef {[x: number, y: number, angle: number, count: number, saying: number, marks: Mark[]]} Step
 * @typedef {{ending: string, sayings: [rule: string, words: string][], steps: Step[]}} Run
 */

/** Steps share a path in blocks of this many, so that one step redraws little. */
const BLOCK = 128;
/** A long run plays in about this many milliseconds, and a short one at this many for each step. */
const [LONGEST_PLAY, SLOWEST_STEP] = [30000, 450];
/** The cursor is kept this many pixels inside its view, clear of the numbers of rows and columns. */
const CLEARANCE = 30;

/** @param {string} selector @param {ParentNode} [root] */
const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * Scrolls a box, and not the page, so that something near or past its edge is in its middle.
 * @param {Element} thing @param {Element} box
 */
function reveal(thing, box) {
  const [inner, outer] = [thing.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.left < outer.left + CLEARANCE || inner.right > outer.right - CLEARANCE) {
    box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top + CLEARANCE || inner.bottom > outer.bottom - CLEARANCE) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}

/**
 * Returns a function that shows a run as it stands after a step.
 * @param {Run} run @param {string} counted @param {Element} figure
 */
function stage({ ending, sayings, steps }, counted, figure) {
  const layers = Array.from(figure.querySelectorAll("[data-layer]"));
  const numbers = Array.from(figure.querySelectorAll("[data-step]"));
  const [view, cursor] = [one(".view", figure), one(".cursor", figure)];
  /** @type {Map<number, Element>} */
  const paths = new Map();
  let shown = 0;

  /** @param {number} block @param {number} end */
  function draw(block, end) {
    const data = layers.map(() => "");
    for (const step of steps.slice(block * BLOCK, Math.min(end, (block + 1) * BLOCK))) {
      for (const [layer, path] of step[5]) data[layer] += path;
    }
    data.forEach((path, layer) => {
      const key = block * layers.length + layer;
      if (path && !paths.has(key)) {
        const element = document.createElementNS(cursor.namespaceURI, "path");
        paths.set(key, layers[layer].appendChild(element));
      }
      const element = paths.get(key);
      if (element && element.getAttribute("d") !== path) element.setAttribute("d", path);
    });
  }

  return (/** @type {number} */ index) => {
    const end = Math.min(index + 1, steps.length);
    cursor.style.display = end ? "" : "none";
    for (let block = Math.floor(Math.min(shown, end) / BLOCK); block * BLOCK < Math.max(shown, end); block++) {
      draw(block, end);
    }
    shown = end;
    for (const number of numbers) {
      const [from, until] = [number.getAttribute("data-step"), number.getAttribute("data-until") ?? Infinity];
      number.classList.toggle("shown", Number(from) < end && end <= Number(until));
    }
    const [x, y, angle, count, saying] = steps[end - 1] ?? [0, 0, 0, 0, 0];
    const [rule, words] = index < end ? sayings[saying] : ["end", ending];
    cursor.setAttribute("transform", `translate(${x} ${y}) rotate(${angle})`);
    one(".rule", figure).textContent = rule;
    one(".words", figure).textContent = words;
    one(".count", figure).textContent = `${counted}: ${count}`;
    if (end) reveal(cursor, view);
  };
}

function play() {
  /** @type {{parting: number | null, opening: number | null, counted: string, runs: Run[]}} */
  const { parting, opening, counted, runs } = JSON.parse(one("#data").textContent ?? "");
  const figures = document.querySelectorAll("figure");
  const stages = runs.map((run, index) => stage(run, counted, figures[index]));
  const last = Math.max(parting ?? 0, ...runs.map((run) => run.steps.length - 1));
  const scrub = /** @type {HTMLInputElement} */ (one("#scrub"));
  const speed = /** @type {HTMLSelectElement} */ (one("#speed"));
  let current = 0;
  let frame = 0;

  /** @param {number} index */
  function show(index) {
    current = Math.max(0, Math.min(last, index));
    stages.forEach((showRun) => showRun(current));
    scrub.value = String(current);
    one("#place").textContent = `Step ${current} of ${last}`;
    one("#parting").classList.toggle("here", current === parting);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    cancelAnimationFrame(frame);
    frame = 0;
    one("#play").textContent = isPlaying ? "Pause" : "Play";
    // A screen reader should speak each step that was asked for, but not a whole run.
    document.querySelectorAll("figcaption").forEach((caption) => (caption.ariaLive = isPlaying ? "off" : "polite"));
    if (!isPlaying) return;
    const [first, started] = [current === last ? 0 : current, performance.now()];
    const pace = Math.min(SLOWEST_STEP, LONGEST_PLAY / last) / Number(speed.value);
    const tick = () => {
      const due = first + Math.floor((performance.now() - started) / pace);
      if (due !== current) show(due);
      if (current === last) setPlaying(false);
      else frame = requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} index */
  function go(index) {
    setPlaying(false);
    show(index);
  }

  /** @type {[id: string, key: string, action: () => void][]} */
  const controls = [
    ["first", "Home", () => go(0)],
    ["back", "ArrowLeft", () => go(current - 1)],
    ["play", " ", () => setPlaying(!frame)],
    ["forward", "ArrowRight", () => go(current + 1)],
    ["last", "End", () => go(last)],
    ["parting", "", () => go(parting ?? 0)],
  ];
  for (const [id, , action] of controls) {
    one(`#${id}`).addEventListener("click", (event) => {
      // Space presses a button that has the focus, so only the keyboard may leave it there.
      if (event.detail) one(`#${id}`).blur();
      action();
    });
  }
  speed.addEventListener("change", () => setPlaying(Boolean(frame)));
  scrub.addEventListener("input", () => go(Number(scrub.value)));
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const box = /** @type {Element} */ (event.target);
    const scrolls = event.key.startsWith("Arrow") && box.matches("[tabindex]") && box.scrollWidth > box.clientWidth;
    const control = controls.find(([, key]) => key === event.key);
    if (!control || pressesButton || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    control[2]();
  });

  scrub.max = String(last);
  one("#parting").hidden = parting === null;
  go(parting ?? opening ?? last);
}

if (one(".player")) play();
const [item, line] = [one(".answers .spot"), one(".source .spot")];
if (item) reveal(item, one(".answers"));
if (line) {
  reveal(line, one(".source pre"));
  one(".source pre").scrollLeft = 0;
}
