// Reads the report that class.rs wrote, as a teacher would. Arguments: the browser, and the index.
"use strict";
const assert = require("node:assert/strict");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [executablePath, index] = process.argv.slice(2);

/** @param {import("playwright-core").Page} page @param {number} width */
async function isSound(page, width) {
  assert.equal(await page.locator("i").count(), 0, "text became markup");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, `${page.url()} is too wide`);
}

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    for (const width of [360, 1280]) {
      const page = await browser.newPage({ viewport: { width, height: 740 }, offline: true });
      /** @type {string[]} */
      const complaints = [];
      page.on("console", (message) => complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
      await page.goto(pathToFileURL(index).href);
      await isSound(page, width);
      const input = await page.locator("#group-1 pre").first().boundingBox();
      assert.ok(input && input.y + input.height < 740, "the largest group's input is on the first screen");

      const names = await page.locator("td:first-child").allInnerTexts();
      const verdicts = await page.locator("td:nth-child(2)").allInnerTexts();
      for (const [row, name] of names.entries()) {
        await page.locator("td:first-child a").nth(row).click();
        await page.waitForURL(/feedback/);
        assert.equal(await page.innerText("h1"), verdicts[row]);
        assert.ok((await page.innerText("header")).includes(name), name);
        await isSound(page, width);
        await page.goBack();
      }
      assert.deepEqual(complaints, []);
      console.log(`${names.length} pages at ${width}`);
    }
  } finally {
    await browser.close();
  }
}

main();
