// The main flows in each engine. SCREENSHOTS names a folder for a picture of each.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ENGINES } from './engines.js';
import { TRACE, draw, eventually, served } from './harness.js';

// Jenkins's default, and what its administrators are told to relax it to.
const STRICT = "sandbox; default-src 'none'; img-src 'self'; style-src 'self'";
const RELAXED =
  "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:";

function helpersFor(browser) {
  const boxOf = (selector, name) =>
    browser.evaluate(
      (selector, name) => {
        const all = [...document.querySelectorAll(selector)];
        const found = name
          ? all.find((rect) => rect.previousSibling.textContent.startsWith(`${name} (`))
          : all[0];
        found.scrollIntoView({ block: 'nearest' });
        return found.getBoundingClientRect().toJSON();
      },
      selector,
      name,
    );
  /** Points across an element or a frame, at shares of its width. */
  const across = async (target, ...shares) => {
    const { x, y, width, height } = await (/^[#[]/.test(target)
      ? boxOf(target, '')
      : boxOf('#frames rect', target));
    return shares.map((share) => [x + share * width, y + Math.min(height / 2, 10)]);
  };
  return {
    across,
    tap: async (pointer, target) => browser.drag(pointer, await across(target, 0.5)),
    text: (selector) => browser.evaluate((at) => document.querySelector(at).textContent, selector),
    names: () =>
      browser.evaluate(() =>
        [...document.querySelectorAll('#frames title')].map((e) => e.textContent.split(' (')[0]),
      ),
    /** The chart's zoom, in milliseconds. */
    zoom: async () => {
      const [, ...ends] =
        /zoom=([\d.]+)~([\d.]+)/.exec(await browser.evaluate(() => location.hash)) ?? [];
      return ends.map((time) => Math.round(time / 1e6));
    },
  };
}

const FLOWS = {
  async 'zoom, search and reset'(browser, { tap, names, text }, pointer) {
    for (const format of ['html', 'svg']) {
      await browser.goto(draw(format, TRACE));
      await tap(pointer, 'read');
      await eventually(async () => (await names()).includes('main'), false);
      await tap(pointer, '#search');
      await browser.press(...'parse');
      await eventually(() => text('#matched'), 'Matched: 0% of the view, 35.7% of the whole');
      await tap(pointer, '#unzoom');
      await eventually(async () => (await names()).includes('main'), true);
      assert.equal(
        await browser.evaluate(() => document.documentElement.scrollWidth > innerWidth),
        false,
      );
    }
  },

  async 'a range, and its comparison'(browser, { across, tap, text }, pointer) {
    await browser.goto(draw('html', TRACE));
    await browser.drag(pointer, await across('#strip', 0.65, 0.75, 0.85));
    await eventually(() => text('td.name'), 'parse');
    assert.match(await text('#summary'), /^(19|20)[.\d]* ms of 140 ms/);
    await tap(pointer, '#compare');
    await eventually(async () => /in the rest/.test(await text('#summary')), true);
  },

  async 'a chart zooms and pans'(browser, { across, zoom }, pointer) {
    for (const format of ['html', 'svg']) {
      await browser.goto(`${draw(format, TRACE, '--view=chart')}#zoom=40000000~60000000`);
      await browser.drag(pointer, await across('main', 0.75, 0.5, 0.25));
      await eventually(zoom, [50, 70]);
      if (pointer === 'mouse') await browser.wheel((await across('main', 0.5))[0], -120);
      else
        await browser.drag(
          pointer,
          await across('main', 0.4, 0.35, 0.3),
          await across('main', 0.6, 0.65, 0.7),
        );
      await eventually(async () => (await zoom()).map((end) => end > 50 && end < 70), [true, true]);
    }
  },

  async "a CI server's content policy"(browser, { tap, names }, pointer) {
    for (const format of ['html', 'svg'])
      for (const policy of [STRICT, RELAXED])
        await served(
          draw(format, TRACE),
          { 'content-security-policy': policy },
          async (address) => {
            await browser.goto(address);
            const controls = await browser.evaluate(
              () => document.querySelectorAll('button').length,
            );
            assert.equal(controls > 0, policy === RELAXED);
            await tap(pointer, 'read');
            await eventually(async () => (await names()).includes('main'), policy === STRICT);
          },
        );
  },
};

for (const [engine, open] of Object.entries(ENGINES))
  test(engine, async (suite) => {
    const browser = await open();
    try {
      for (const [pointer, width] of [
        ['mouse', 1100],
        [browser.lacksTouch ? 'mouse' : 'touch', 400],
      ]) {
        await browser.resize(width, 900);
        const size = await browser.evaluate(() => innerWidth);
        for (const [name, flow] of Object.entries(FLOWS))
          await suite.test(`${name}, by ${pointer} at ${size} px`, async () => {
            await flow(browser, helpersFor(browser), pointer);
            const folder = process.env.SCREENSHOTS;
            if (folder)
              writeFileSync(
                join(folder, `${engine} ${size} ${name}.png`),
                await browser.screenshot(),
              );
          });
      }
    } finally {
      await browser.close();
    }
  });
