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

/** @type {Record<string, (page: Page) => Promise<void>>} */
const checks = {
  cleaner: (page) => plays(page, "Cleaned: 57$"),
  "warp-robot": (page) => plays(page, "Cleaned: 9$"),
  diagonal: (page) => plays(page, "Values: 9$"),
  sudoku: (page) => plays(page, "Repeats: 2$"),
  largest: (page) => plays(page, "Cleaned: \\d{4}"),
  async mistake(page) {
    const cursors = () => page.$$eval(".cursor", (all) => all.map((element) => element.getAttribute("transform")));
    assert.notEqual(...(await cursors()));
    await page.keyboard.press("ArrowLeft");
    assert.equal(...(await cursors()));
    assert.match(await page.innerText(".facts"), /turns-right[^]*'<i>\.py'/);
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
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360, `${name} is too wide`);
      assert.deepEqual(complaints, [], name);
      await page.close();
    }
    console.log(`${Object.keys(checks).length} pages`);
  } finally {
    await browser.close();
  }
}

main();
