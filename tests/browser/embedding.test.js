// Charts and folded chains in the viewer, and pictures inside other people's pages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import {
  ROOT,
  TRACE,
  addressOf,
  draw,
  eventually,
  frameOf,
  framesOf,
  hashOf,
  inBrowser,
  namesOf,
  point,
  span,
  textOf,
} from './harness.js';

const BOARD = readFileSync(join(ROOT, 'docs/examples/board.collapsed'), 'utf8');

const markupOf = (...args) => readFileSync(new URL(draw('svg', ...args)), 'utf8');
const pageOf = (body) => addressOf(`<!DOCTYPE html><meta charset=utf-8>${body}`, 'html');
const ticksOf = async (page) => [
  ...new Set(await page.locator('.fw-remarks text').allTextContents()),
];
const fillsOf = (picture) =>
  picture.locator('#frames rect').evaluateAll((all) => all.map((e) => getComputedStyle(e).fill));

inBrowser('charts', (check) => {
  for (const format of ['svg', 'html']) {
    check(
      `${format}: a click zooms every lane to a call, and short calls come apart`,
      async (page) => {
        await page.goto(draw(format, TRACE, '--view', 'chart'));
        assert.ok((await namesOf(page)).includes('2 short calls, such as speck'));
        await point(page, 'click', 'parse');
        assert.deepEqual((await ticksOf(page)).slice(0, 2), ['10 ms', '12 ms']);
        const [parse, read] = [await frameOf(page, 'parse'), await frameOf(page, 'read')];
        assert.ok(Math.abs(read.left - (parse.left + parse.width / 2)) < 1);
        await page.goto(page.url().replace(/#.*/, '#zoom=15000000~15100000'));
        await eventually(async () => (await namesOf(page)).slice(3, 5), ['speck', 'mote']);
      },
    );

    check(`${format}: dragging picks a stretch, and Backspace and Back leave it`, async (page) => {
      await page.goto(draw(format, TRACE, '--view', 'chart'));
      const { x, y, width } = await frameOf(page, 'main');
      await page.mouse.move(x + 0.595 * width, y + 5);
      await page.mouse.down();
      await page.mouse.move(x + 0.695 * width, y + 5, { steps: 3 });
      await page.mouse.up();
      assert.deepEqual((await ticksOf(page)).slice(0, 2), ['60 ms', '61 ms']);
      await page.keyboard.press('Backspace');
      assert.equal((await ticksOf(page))[0], '45 ms');
      await page.evaluate(() => history.go(-2));
      await eventually(async () => (await ticksOf(page))[0], '0 ms');
    });

    check(`${format}: a search gives its share of the busy time`, async (page) => {
      await page.goto(`${draw(format, TRACE, '--view', 'chart')}#search=parse`);
      assert.equal(await textOf(page, '#matched'), 'Matched: 35.7%');
    });
  }

  check(
    'any page offers the chart if the profile has time, and else says why not',
    async (page) => {
      await page.goto(draw('html', TRACE));
      await page.click('#chart');
      assert.equal((await namesOf(page)).filter((name) => name === 'parse').length, 2);
      await page.goto(draw('html', 'a;b 1\n'));
      assert.ok(await page.isDisabled('#chart'));
      assert.match(await textOf(page, '#reasons'), /no time/);
    },
  );

  check('a page opens at the base of the first lane, however deep that is', async (page) => {
    const deep = Array.from({ length: 90 }, (_, i) => span(1, `f${i}`, i, 200 - 2 * i));
    await page.goto(draw('html', JSON.stringify([...deep, span(2, 'read', 0, 9)]), '--view=chart'));
    const pane = await page.locator('#graph').boundingBox();
    const { y } = await frameOf(page, 'f0');
    assert.ok(y > pane.y && y < pane.y + pane.height);
  });

  check('an axis stays light on a dark background in the light theme', async (page) => {
    await page.goto(`${draw('html', TRACE, '--view=chart', '--background=#102030')}#theme=light`);
    assert.match(await page.getAttribute('.fw-remarks', 'fill'), /^#ffff/);
  });
});

inBrowser('chains and highlights', (check) => {
  for (const format of ['svg', 'html']) {
    check(`${format}: a folded frame is named on hover, and found by a search`, async (page) => {
      await page.goto(`${draw(format, 'm;a;b;c 1\nm;z 3\n', '--fold-chains')}#search=^a$`);
      assert.equal((await frameOf(page, 'c')).label, 'c +2');
      assert.equal(await textOf(page, '#matched'), 'Matched: 25%');
      assert.notEqual((await frameOf(page, 'c')).fill, (await frameOf(page, 'z')).fill);
      await point(page, 'move', 'c');
      assert.match(await textOf(page, '#details'), /with a, b$/);
    });

    check(`${format}: a highlight shows until something else is searched for`, async (page) => {
      await page.goto(draw(format, 'm;a 1\nm;b 3\n', '--highlight', 'a'));
      const coloured = async () => {
        const frames = await framesOf(page);
        return frames.filter(({ fill }) => fill !== frames[0].fill).map(({ name }) => name);
      };
      assert.deepEqual(await coloured(), ['a']);
      await page.fill('#search', 'b');
      assert.deepEqual(await coloured(), ['b']);
    });
  }
});

inBrowser('pictures inside a page', (check) => {
  check(
    'several keep their own colours, zoom alone, and leave the page as it was',
    async (page) => {
      const own =
        '<p id=header>h</p><input id=search><p id=title class=cut>t</p><svg><rect fill="#ffffff"/></svg>';
      const styles = () =>
        page
          .locator('main, main *')
          .evaluateAll((all) =>
            all.map((e) =>
              ['fill', 'color', 'font', 'height'].map((key) => getComputedStyle(e)[key]),
            ),
          );
      await page.emulateMedia({ colorScheme: 'dark' });
      await page.goto(pageOf(`<main>${own}</main>`));
      const before = await styles();

      const pictures = [[], ['--theme', 'light']].map((flags) =>
        markupOf('m;a 1\nm;b 3\n', ...flags),
      );
      const alone = [];
      for (const picture of pictures) {
        await page.goto(pageOf(picture));
        alone.push(await fillsOf(page));
      }
      await page.goto(pageOf(`${pictures.join('')}<main>${own}</main>`));
      const [first, second] = await page.locator('body > svg').all();
      assert.deepEqual([await fillsOf(first), await fillsOf(second)], alone);
      assert.notDeepEqual(...alone);
      assert.deepEqual(await styles(), before);
      assert.ok(
        await page.evaluate(() =>
          ['header', 'search', 'title'].every((id) => document.getElementById(id).closest('main')),
        ),
      );

      await second.locator('#frames rect').nth(2).click();
      assert.deepEqual([(await fillsOf(first)).length, (await fillsOf(second)).length], [4, 3]);
      assert.equal(await hashOf(page), '');
    },
  );

  check('a transparent picture darkens a window of its own, but no page', async (page) => {
    const scheme = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.goto(draw('svg', 'm;a 1\n', '--background=transparent'));
    assert.equal(await scheme(), 'dark');
    await page.goto(pageOf(markupOf('m;a 1\n', '--background=transparent')));
    assert.equal(await scheme(), 'normal');
  });

  const looks = ['readme', 'slide', 'column', 'page'].map((name) => ['--preset', name]);
  for (const flags of [...looks, ['--fonttype', 'DejaVu Sans'], ['--fonttype', 'monospace']])
    check(
      `${flags.join(' ')}: no label overflows, whatever the page's text is like`,
      async (page) => {
        const style = 'font: italic bold 30px serif; letter-spacing: 3px; word-spacing: 9px';
        await page.goto(pageOf(`<div style="${style}">${markupOf(BOARD, ...flags)}</div>`));
        await page.evaluate(() => document.fonts.ready);
        const excesses = await page
          .locator('#frames > g')
          .evaluateAll((groups) =>
            groups
              .filter((group) => group.children[2].textContent)
              .map(
                ({ children: [, rect, label] }) =>
                  label.getBoundingClientRect().right - rect.getBoundingClientRect().right,
              ),
          );
        assert.ok(excesses.length > 10);
        assert.ok(Math.max(...excesses) <= 0, `a label sticks out by ${Math.max(...excesses)} px`);
      },
    );
});
