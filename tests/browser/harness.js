// What the viewer's tests share: running the command, and opening what it wrote in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COMMAND = resolve(process.env.FLAMEWRIGHT ?? join(ROOT, 'build/cli/flamewright'));
const PATIENCE = 10_000;

const folder = mkdtempSync(join(tmpdir(), 'flamewright-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
let files = 0;

export const run = (...args) =>
  execFileSync(COMMAND, [...args, '-q'], { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });

export function writeTemporary(text, extension = 'txt') {
  const path = join(folder, `${files++}.${extension}`);
  writeFileSync(path, text);
  return path;
}

/** Puts a document in a file, for the browser to open. */
export const addressOf = (content, format) => pathToFileURL(writeTemporary(content, format)).href;

/** Draws a profile, given as text, and returns the picture's address. */
export const draw = (format, profile, ...args) =>
  addressOf(run('--format', format, writeTemporary(profile), ...args), format);

/** What the command packed into a page or an SVG. */
export const dataOf = (document) =>
  JSON.parse(/class="fw-data">(.*?)<\/script>/s.exec(document)[1]);

/** Folded text: `count` lines, each made from its index. */
export const linesOf = (count, line) =>
  Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');

/** A stack such as `f0;f1;f2`. */
export const chain = (prefix, length) => Array.from({ length }, (_, i) => prefix + i).join(';');

/** A call in a trace, with its times in milliseconds. */
export const span = (tid, name, start, length) => ({
  ph: 'X',
  pid: 1,
  tid,
  name,
  ts: start * 1e3,
  dur: length * 1e3,
});
export const TRACE = JSON.stringify([
  span(1, 'main', 0, 100),
  span(1, 'parse', 10, 20),
  span(1, 'speck', 15, 0.01),
  span(1, 'mote', 15.01, 0.01),
  span(1, 'parse', 60, 30),
  span(2, 'read', 20, 40),
]);

/** Whole numbers below a limit, the same for the same seed. */
export const seeded = (seed) => (limit) =>
  Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);

/** Waits for what the browser does in its own time, such as going back. */
export async function eventually(read, expected) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const textOf = (page, selector) => page.locator(selector).textContent();

/** Asks the page, since `page.url()` learns of a new fragment only some time after. */
export const hashOf = (page) => page.evaluate(() => location.hash);

/** Returns how far it got. Not by the wheel, which Chromium ignores until it has first painted. */
export const scrollDown = (pane, pixels) =>
  pane.evaluate((element, top) => {
    element.scrollTo({ top, behavior: 'instant' });
    return element.scrollTop;
  }, pixels);

/** The frames that are drawn, each before its descendants. */
export const framesOf = (page) =>
  page.locator('#frames > g').evaluateAll((groups) =>
    groups.map(({ children: [title, rect, label] }) => ({
      name: title.textContent.replace(/ \([^(]*\)$/, ''),
      tooltip: title.textContent,
      label: label.textContent,
      fill: rect.getAttribute('fill'),
      ...rect.getBoundingClientRect().toJSON(),
    })),
  );

export const namesOf = async (page) => (await framesOf(page)).map(({ name }) => name);

export async function frameOf(page, name, nth = 0) {
  const frames = await framesOf(page);
  const found = frames.filter((frame) => frame.name === name)[nth];
  assert.ok(found, `${name} is not among ${frames.map((frame) => frame.name)}`);
  return found;
}

/** @param {'move' | 'click' | 'dblclick'} action */
export async function point(page, action, name, nth = 0) {
  const { x, y, width, height } = await frameOf(page, name, nth);
  await page.mouse[action](x + width / 2, y + height / 2);
}

/** Whether a pointer could reach the frame, without scrolling. */
export async function isInSight(page, name) {
  const { x, y, width, height } = await frameOf(page, name);
  const found = await page.evaluate(
    (at) => document.elementFromPoint(...at)?.closest('#frames > g')?.textContent,
    [x + width / 2, y + height / 2],
  );
  return found?.startsWith(`${name} (`) ?? false;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits for the rows below the window, which are drawn a moment after the others. */
export async function tableRows(page) {
  await page.locator('tbody[aria-busy=true]').waitFor({ state: 'detached' });
  return page.locator('#functions tbody tr');
}

/** Each row of the table, as its words. */
export const rowsOf = async (page) =>
  (await tableRows(page)).evaluateAll((rows) =>
    rows.map((row) => row.innerText.split(/\s+/).filter(Boolean).join(' ')),
  );

/** Drags across an element, between two shares of its width. */
export async function dragAcross(page, box, from, to) {
  await page.mouse.move(box.x + from * box.width, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x + to * box.width, box.y + 5, { steps: 2 });
  await page.mouse.up();
}

export async function launch() {
  const places = (process.env.PATH ?? '').split(delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    ['chromium', 'chromium-browser']
      .flatMap((name) => places.map((place) => join(place, name)))
      .find(existsSync);
  assert.ok(executablePath, 'Install Chromium, or set CHROMIUM to its path.');
  const { chromium } = await import('playwright-core');
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-gpu'];
  return chromium.launch({ executablePath, args, ignoreDefaultArgs: ['--hide-scrollbars'] });
}

/**
 * Runs a file's tests in one browser. Each gets a new tab, and fails on an uncaught error.
 * @param {string} title
 * @param {(check: (name: string, body: (page: object) => Promise<void>) => void) => void} define
 */
export function inBrowser(title, define) {
  const checks = [];
  define((name, body) => checks.push({ name, body }));
  test(title, async (suite) => {
    const browser = await launch();
    try {
      const context = await browser.newContext({
        viewport: { width: 1024, height: 800 },
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      context.setDefaultTimeout(PATIENCE);
      for (const { name, body } of checks)
        await suite.test(name, async () => {
          const page = await context.newPage();
          const errors = [];
          page.on('pageerror', (error) => errors.push(error));
          await body(page).finally(() => page.close());
          assert.deepEqual(errors, []);
        });
    } finally {
      await browser.close();
    }
  });
}

/** Serves a picture on the loopback interface, for as long as `body` runs. */
export async function served(address, headers, body) {
  const type = address.endsWith('.svg') ? 'image/svg+xml' : 'text/html';
  const server = createServer((_, response) => {
    response.writeHead(200, { 'content-type': type, connection: 'close', ...headers });
    response.end(readFileSync(new URL(address)));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  try {
    await body(`http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
