// Drives the pages that page.rs wrote. Arguments: the browser, and their folder.
"use strict";
const assert = require("node:assert/strict");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [executablePath, folder] = process.argv.slice(2);
/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page @param {string} finalCount */
async function plays(page, finalCount) {
  const step = async () => Number(await page.inputValue("#scrub"));
  const drawn = () => page.$$eval("[data-layer] path", (all) => all.map((element) => element.getAttribute("d")).join(""));
  const [last, whole] = [await step(), await drawn()];
  assert.match(await page.innerText(".count"), new RegExp(finalCount));

  await page.keyboard.press("Home");
  assert.ok((await drawn()).length < whole.length);
  await page.keyboard.press("ArrowRight");
  await page.click("#forward");
  await page.click("#forward");
  await page.click("#back");
  assert.equal(await step(), 2);
  assert.match(await page.innerText(".words"), /\w+ \w+/);

  await page.click("#scrub");
  assert.ok(Math.abs((await step()) / last - 0.5) < 0.15, "a click on the middle of the slider");
  await page.keyboard.press("End");
  assert.equal(await drawn(), whole);

  await page.keyboard.press(" ");
  await page.waitForSelector("#place:not(:has-text('Step 0 '))");
  await page.click("#play");
  const paused = await step();
  await page.waitForTimeout(500);
  assert.equal(await step(), paused);
}

/**
 * Whether all of each match can be seen: it is on the screen, and neither clipped nor covered.
 * @param {Page} page @param {string} selector
 */
async function isInView(page, selector) {
  const seen = await page.$$eval(selector, (all) =>
    all.map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const hits = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].map(([x, y]) => element.ownerDocument.elementFromPoint(x, y));
      return hits.every((hit) => (element.closest(".board") ?? element).contains(hit));
    }),
  );
  return seen.length > 0 && seen.every(Boolean);
}

/**
 * What a failure's page must show before any scrolling, and of two boards after one scroll.
 * @param {Page} page @param {RegExp} words @param {string} [second] The name of the second run.
 */
async function opensOnTheVerdict(page, words, second) {
  for (const [width, height] of [[1280, 800], [390, 720]]) {
    await page.setViewportSize({ width, height });
    await page.goto("about:blank");
    await page.goBack();
    assert.match(await page.innerText("header"), words);
    for (const selector of ["h1", ".answers th", ".answers .spot", ".lead"]) {
      assert.ok(await isInView(page, selector), `${selector} of ${page.url()} at ${width}`);
    }
    const columns = await page.$$eval(".answers .spot", (all) => all.map((cell) => cell.getBoundingClientRect().left));
    assert.deepEqual(columns, [columns[0], columns[0]]);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    assert.deepEqual(await page.locator("figure h2").allInnerTexts(), second ? ["The rules", second] : ["The rules"]);

    if (width < height) await page.$eval(".player", (player) => player.scrollIntoView());
    assert.ok(await isInView(page, ".view, #play"), `the boards of ${page.url()} at ${width}`);
    await page.evaluate("scrollTo(0, 0)");
  }
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const checks = {
  cleaner: (page) => plays(page, "Cleaned: 57$"),
  "warp-robot": (page) => plays(page, "Cleaned: 9$"),
  diagonal: (page) => plays(page, "Values: 9$"),
  sudoku: (page) => plays(page, "Conflicts: 2$"),
  async largest(page) {
    assert.ok(await isInView(page, ".cursor"));
    const [view, rows] = await Promise.all([".view", ".rows"].map((name) => page.locator(name).boundingBox()));
    assert.equal(rows?.x, view?.x, "the row numbers stay in view");
    await plays(page, "Cleaned: \\d{4}");

    const step = await page.inputValue("#scrub");
    await page.$eval(".view", (view) => (view.scrollLeft = 0));
    await page.focus(".view");
    await page.keyboard.press("ArrowRight");
    // The page's policy forbids the `eval` with which `waitForFunction` polls.
    for (let tries = 0; (await page.$eval(".view", (view) => view.scrollLeft)) === 0; tries++) {
      assert.ok(tries < 100, "an arrow key scrolls a wide board");
      await page.waitForTimeout(100);
    }
    assert.equal(await page.inputValue("#scrub"), step, "a key that scrolls takes no step");
  },
  async order(page) {
    await opensOnTheVerdict(page, /^Wrong answer[^]*program's \w+ cell is[^]*turns-right/, "Your program");
    const cursors = () => page.$$eval(".cursor", (all) => all.map((element) => element.getAttribute("transform")?.split(" rotate")[0]));
    assert.notEqual(...(await cursors()));
    await page.keyboard.press("ArrowLeft");
    assert.equal(...(await cursors()));
    assert.match(await page.innerText(".source .spot"), /room\[r\]\[c\] = 2/);
    assert.match(await page.innerText(".facts"), /'<i>\.py'/);

    await page.selectOption("#speed", "0.25");
    await page.click("#first");
    await page.keyboard.press(" ");
    assert.equal(await page.innerText("#play"), "Pause", "Space after a click");
    await page.selectOption("#speed", "16");
    await page.waitForSelector("#play:has-text('Play')");
  },
  list: (page) => opensOnTheVerdict(page, /^Wrong answer[^]*program's 29th value/, "Your program"),
  async model(page) {
    await opensOnTheVerdict(page, /^Wrong answer[^]*no-column-check/, "A model of the mistake");
    assert.match(await page.innerText(".summary"), /ends on your program's answer/);
  },
  async crash(page) {
    assert.match(await page.innerText("header"), /IndexError[^]*n = 3[^]*Next: Compare each index/);
  },
  async endless(page) {
    assert.match(await page.innerText("header"), /never ends[^]*while n: pass[^]*Next: /);
  },
  async long(page) {
    assert.ok(await isInView(page, ".answers th"));
    const left = await page.$eval(".answers td", (cell) => {
      const text = cell.ownerDocument.createRange();
      text.selectNodeContents(cell);
      return text.getBoundingClientRect().right;
    });
    assert.ok(left < 200, "the expected answer is in sight");
  },
  async brackets(page) {
    const [expected, own] = await page.locator(".answers td").allInnerTexts();
    assert.match(expected, /^\[\d+\]$/);
    assert.match(own, /^\d+ /);
  },
  async mixed(page) {
    assert.deepEqual(await page.locator("figure h2").allInnerTexts(), ["With --rewarp stop", "With --rewarp again"]);
    const header = await page.innerText("header");
    for (const words of [/only with --rewarp stop/, /only with --rewarp again/, /Next: /]) assert.match(header, words);
  },
  async pass(page) {
    assert.equal(await page.innerText("h1"), "Pass");
    assert.equal(await page.locator("figure").count(), 0);
  },
  async markup(page) {
    assert.match(await page.innerText(".facts"), /<\/pre><\/script><i>\{title\}/);
  },
};

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    for (const [name, check] of Object.entries(checks)) {
      const page = await browser.newPage({ viewport: { width: 360, height: 740 }, offline: true });
      const url = pathToFileURL(`${folder}/${name}.html`).href;
      /** @type {string[]} */
      const complaints = [];
      page.on("console", (message) => complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("request", (request) => request.url() === url || complaints.push(request.url()));
      await page.goto(url);
      await check(page);
      assert.equal(await page.locator("i").count(), 0, "text became markup");
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize()?.width, `${name} is too wide`);
      assert.deepEqual(complaints, [], name);
      await page.close();
    }
    console.log(`${Object.keys(checks).length} pages`);
  } finally {
    await browser.close();
  }
}

main();
