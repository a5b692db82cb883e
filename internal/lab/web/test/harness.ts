// Starts `plenum lab` and headless Chromium, and works the page as a user would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const plenum = process.env.PLENUM;

export function launch() {
  return chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
}

/** Opens a lab of its own in a new tab. With reduced motion, the page draws only when the world has changed. */
export async function openLab(browser, args = [], options = {}) {
  const server = spawn(plenum, ["lab", "--no-open", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  const page = await browser.newPage({ viewport: { width: 920, height: 620 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    if (!request.url().startsWith(url) && !/^(data|blob):/.test(request.url())) faults.push(`fetched ${request.url()}`);
  });
  await page.goto(url);
  await page.waitForSelector("canvas.map[data-camera]");

  const pixel = async ([x, y]) => {
    await lab.drawn();
    const map = page.locator("canvas.map");
    const [left, top, scale] = (await map.getAttribute("data-camera")).split(",").map(Number);
    const box = await map.boundingBox();
    return [box.x + (x + 0.5 - left) * scale, box.y + (y + 0.5 - top) * scale];
  };
  const lab = {
    page,
    pixel,
    button: (name) => page.locator(`button[aria-label="${name}"]`).first(),
    drawn: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    /** Takes up a tool, sets its options, and drags it through some cells. */
    async use(tool, cells, options = {}) {
      await page.locator(`.toolbox [aria-label="${tool}"]`).click();
      for (const [label, value] of Object.entries(options)) {
        const control = page.locator(".options label", { hasText: new RegExp(`^${label}`) }).locator("select, input");
        await ((await control.evaluate((e) => e.tagName)) === "SELECT"
          ? control.selectOption(value)
          : control.fill(value));
      }
      const [first, ...rest] = await Promise.all(cells.map(pixel));
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point);
      await page.mouse.up();
    },
    /** Waits until the text of the first element that a selector finds passes a test. */
    async until(selector, wanted) {
      const deadline = Date.now() + 60_000;
      for (;;) {
        const text = await page.locator(selector).first().textContent();
        if (wanted instanceof RegExp ? wanted.test(text) : wanted(text)) return text;
        assert.ok(Date.now() < deadline, `${selector} reads "${text}", and not ${wanted}`);
        await page.waitForTimeout(50);
      }
    },
    async show(example) {
      await page.keyboard.press("e");
      await page.locator(`[data-example="${example}"]`).dispatchEvent("click");
    },
    async close() {
      await page.close();
      server.kill();
      await once(server, "exit");
      assert.deepEqual(faults, []);
    },
  };
  return lab;
}
