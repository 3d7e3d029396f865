// What only the HTML page can do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import {
  addressOf,
  chain,
  draw,
  eventually,
  frameOf,
  framesOf,
  hashOf,
  inBrowser,
  isInSight,
  linesOf,
  namesOf,
  point,
  press,
  scrollDown,
  tableRows,
  textOf,
} from './harness.js';

const BASIC = 'main;load;alloc 10\nmain;load 15\nmain;solve;alloc 30\nmain;solve;step 45\n';
const WHOLE = ['all', 'main', 'load', 'alloc', 'solve', 'alloc', 'step'];
const ALLOC = ['load', 'main', 'solve', 'main', 'alloc'];
const STATES = 'run_[j];f_[0] 10\nrun_[j];f_[j] 30\nrun_[j];g_[0];sys_[k] 60\n';
const sample = (thread, event, period, leaf) =>
  `${thread} 1.000000: ${period} ${event}:\n\t2 ${leaf} (/bin/app)\n\t1 main (/bin/app)\n\n`;
const PERF = [
  sample('web 11', 'cycles', 30, 'serve'),
  sample('gc 12', 'cycles', 10, 'sweep'),
  sample('web 11', 'page-faults', 7, 'touch'),
].join('');

const open = (page, profile, ...args) => page.goto(draw('html', profile, ...args));
const functionsOf = async (page) => (await tableRows(page)).locator('.name').allTextContents();
const focusOf = (page) => page.evaluate(() => document.activeElement.tagName);

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function isAbove(page, upper, lower) {
  return (await frameOf(page, upper)).y < (await frameOf(page, lower)).y;
}

function checkSwitches(check) {
  check(
    'the view switch gives a flame, an icicle, a reversed graph and a sandwich',
    async (page) => {
      await open(page, BASIC);
      assert.ok(await isAbove(page, 'main', 'all'));
      await point(page, 'click', 'load');
      await press(page, 'Icicle');
      assert.ok(await isAbove(page, 'all', 'main'));
      assert.deepEqual(await namesOf(page), ['all', 'main', 'load', 'alloc']);
      await press(page, 'Reversed');
      assert.equal(
        (await namesOf(page)).join(' '),
        'all alloc load main solve main load main step solve main',
      );
      await press(page, 'Sandwich');
      assert.deepEqual(await namesOf(page), ['solve', 'main', 'step']);
      assert.deepEqual(await page.locator('[name=view][aria-pressed=true]').allTextContents(), [
        'Sandwich',
      ]);
    },
  );

  check('weight order puts the heaviest first', async (page) => {
    await open(page, BASIC);
    await press(page, 'By weight');
    assert.deepEqual(await namesOf(page), [
      'all',
      'main',
      'solve',
      'step',
      'alloc',
      'load',
      'alloc',
    ]);
    await press(page, 'By name');
    assert.deepEqual(await namesOf(page), WHOLE);
  });

  check('metric and thread change the graph, the table and the caption', async (page) => {
    await open(page, PERF);
    await page.selectOption('#metric', 'cycles');
    await page.selectOption('#thread', 'gc');
    assert.deepEqual(await namesOf(page), ['all', 'gc', 'main', 'sweep']);
    assert.deepEqual(await functionsOf(page), ['sweep', 'main']);
    assert.match(await textOf(page, '#summary'), /^10 .*thread gc/);
    await page.selectOption('#thread', '');
    await page.selectOption('#metric', 'page-faults');
    await page.reload();
    assert.deepEqual(await namesOf(page), ['all', 'web', 'main', 'touch']);
    assert.match(await textOf(page, '#summary'), /^7 /);
  });

  check('a thread with none of the metric says so', async (page) => {
    await open(page, PERF);
    await page.selectOption('#metric', 'page-faults');
    await page.selectOption('#thread', 'gc');
    for (const view of ['Flame', 'Reversed', 'Sandwich']) {
      await press(page, view);
      assert.match(await textOf(page, '#notice'), /Nothing to draw/);
      assert.doesNotMatch(await page.locator('#graph').innerHTML(), /="NaN"/);
    }
  });

  check("the theme follows the reader's until one is chosen", async (page) => {
    const grounds = () =>
      page.evaluate(() => [
        getComputedStyle(document.documentElement).backgroundColor,
        getComputedStyle(document.querySelector('#graph svg > rect')).fill,
      ]);
    const [light, dark] = ['rgb(255, 255, 255)', 'rgb(13, 17, 23)'];
    await open(page, BASIC);
    assert.deepEqual(await grounds(), [light, light]);
    await page.emulateMedia({ colorScheme: 'dark' });
    await eventually(grounds, [dark, dark]);
    await page.selectOption('#theme', 'light');
    assert.deepEqual(await grounds(), [light, light]);
  });

  check('a legend entry hides its frames, whose weight goes to their callers', async (page) => {
    await open(page, STATES);
    await press(page, 'kernel 60%');
    assert.deepEqual(await namesOf(page), ['all', 'run', 'f', 'g']);
    assert.match(await textOf(page, 'tbody tr:first-child'), /^60 60\.00%60 60\.00%g/);
    assert.match(await textOf(page, '#summary'), /hidden: kernel/);
    await type(page, 'Space');
    assert.deepEqual(await namesOf(page), ['all', 'run', 'f', 'g', 'sys']);
  });

  check('states split and merge again', async (page) => {
    await open(page, STATES);
    await press(page, 'Split states');
    assert.match((await frameOf(page, 'f [interpreted]')).tooltip, /10 samples/);
    assert.deepEqual((await functionsOf(page)).slice(0, 3), [
      'sys',
      'f [optimized]',
      'f [interpreted]',
    ]);
    await press(page, 'Split states');
    assert.equal((await frameOf(page, 'f')).tooltip, 'f (40 samples, 40.00%)');
  });

  check('the highlights find optimized and unoptimized code', async (page) => {
    await open(page, 'main;f_[0] 10\nmain;f_[j] 30\nmain;g_[i] 5\nmain;h 55\n');
    await press(page, 'Optimized');
    assert.equal(await textOf(page, '#matched'), 'Matched: 35%');
    await press(page, 'Unoptimized');
    assert.equal(await textOf(page, '#matched'), 'Matched: 10%');
    await press(page, 'Unoptimized');
    assert.equal(await textOf(page, '#matched'), '');
  });

  check('a control without data is disabled and says why', async (page) => {
    await open(page, BASIC);
    const reasons = {
      metric: /one metric/,
      thread: /no threads/,
      split: /no optimization/,
      optimized: /no optimization/,
      unoptimized: /no optimization/,
    };
    for (const [id, reason] of Object.entries(reasons)) {
      assert.ok(await page.isDisabled(`#${id}`), id);
      const note = page.locator(`#${await page.getAttribute(`#${id}`, 'aria-describedby')}`);
      assert.ok(await note.isVisible());
      assert.match(await note.textContent(), reason);
    }
  });
}

function checkTable(check) {
  check('the table sorts by each column, both ways', async (page) => {
    await open(page, BASIC);
    assert.deepEqual(await functionsOf(page), ['step', 'alloc', 'load', 'main', 'solve']);
    await press(page, 'Total');
    assert.deepEqual(await functionsOf(page), ['main', 'solve', 'step', 'alloc', 'load']);
    await press(page, 'Function');
    assert.deepEqual(await functionsOf(page), ['alloc', 'load', 'main', 'solve', 'step']);
    await press(page, 'Function');
    assert.deepEqual(await functionsOf(page), ['step', 'solve', 'main', 'load', 'alloc']);
    assert.equal(await textOf(page, '[aria-sort=descending]'), 'Function');
  });

  check('the table has only the columns that the profile can fill', async (page) => {
    const headings = () => page.locator('th:visible').allTextContents();
    await open(page, BASIC);
    assert.deepEqual(await headings(), ['Self', 'Total', 'Function', 'Kind']);
    await open(page, PERF);
    assert.deepEqual(await headings(), ['Self', 'Total', 'Function', 'Kind', 'Location']);
  });

  check('the filter narrows the table, and Esc clears it before the zoom', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'load');
    await type(page, 't', '^', 'S');
    assert.deepEqual(await functionsOf(page), ['step', 'solve']);
    assert.equal(await textOf(page, '#count'), '2 functions');
    await type(page, 'Escape');
    assert.equal(await textOf(page, '#count'), '5 functions');
    assert.deepEqual(await namesOf(page), ['all', 'main', 'load', 'alloc']);
    await type(page, 'Escape');
    assert.deepEqual(await namesOf(page), WHOLE);
  });

  check('more rows come on request, and stay when one is chosen', async (page) => {
    await open(
      page,
      linesOf(60, (i) => `f${i}_[j] ${100 - i}`),
      '--split-states',
    );
    assert.equal(await textOf(page, '#count'), '50 of 60 functions');
    await press(page, 'Show more');
    assert.ok(await page.isHidden('#more'));
    // The focus goes on to the first new row.
    await type(page, 'Enter');
    assert.deepEqual(await namesOf(page), ['f50 [optimized]']);
    assert.equal((await functionsOf(page)).length, 60);
  });

  check('choosing a row opens its sandwich, for the keys too', async (page) => {
    await open(page, BASIC);
    await press(page, 'alloc');
    assert.deepEqual(await namesOf(page), ALLOC);
    assert.match(await hashOf(page), /#view=sandwich&function=alloc$/);
    await type(page, 'ArrowUp');
    assert.equal(await textOf(page, '#details b'), 'solve');
  });

  check('a sandwich opens with its function in sight, however deep its callers', async (page) => {
    await open(page, `${chain('up', 80)};f;${chain('down', 80)} 1\n`);
    await page.fill('#filter', '^f$');
    await press(page, 'f');
    assert.ok(await isInSight(page, 'f'));
  });
}

function checkActions(check) {
  check('a double click, s and the button each open a sandwich', async (page) => {
    const ways = [
      () => point(page, 'dblclick', 'alloc'),
      () => point(page, 'move', 'alloc').then(() => type(page, 's')),
      () => point(page, 'click', 'alloc').then(() => press(page, 'Callers and callees')),
    ];
    for (const way of ways) {
      await open(page, BASIC);
      await way();
      assert.deepEqual(await namesOf(page), ALLOC);
    }
  });

  check('a double click opens the frame where it began, though the zoom moves it', async (page) => {
    await open(page, `${chain('a', 12)} 1\n${chain('b', 80)} 1\n`, '--view', 'icicle');
    assert.equal(await scrollDown(page.locator('#graph'), 150), 150);
    await point(page, 'dblclick', 'a11');
    assert.match(await hashOf(page), /function=a11$/);
  });

  check('a double click on no frame opens nothing', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'load');
    const { right, y } = await frameOf(page, 'alloc');
    await page.mouse.dblclick(right + 50, y + 5);
    assert.match(await hashOf(page), /#zoom=main;load$/);
  });

  async function pasted(page) {
    await page.fill('#filter', '');
    await type(page, 'Control+v');
    return page.inputValue('#filter');
  }

  check('a name and a stack can be copied, outermost first in any view', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'step');
    await press(page, 'Copy name');
    await eventually(() => textOf(page, '#status'), 'Copied step');
    assert.equal(await pasted(page), 'step');
    await press(page, 'Reversed');
    await point(page, 'click', 'main');
    await type(page, 'C');
    await eventually(() => textOf(page, '#status'), 'Copied main;load;alloc');
    assert.equal(await pasted(page), 'main;load;alloc');
  });

  check('copying works without the clipboard API, as over plain HTTP', async (page) => {
    await page.addInitScript(() => delete Navigator.prototype.clipboard);
    await open(page, BASIC);
    await point(page, 'click', 'solve');
    await press(page, 'Copy stack');
    assert.equal(await pasted(page), 'main;solve');
  });

  check('an action that needs a frame asks for one', async (page) => {
    for (const name of ['Callers and callees', 'Copy name', 'Copy stack']) {
      await open(page, BASIC);
      await press(page, name);
      assert.equal(await textOf(page, '#status'), 'Click a frame first.');
    }
  });

  async function save(page, format) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.click(`#save-${format}`),
    ]);
    assert.equal(download.suggestedFilename(), `flamegraph.${format}`);
    return readFileSync(await download.path());
  }

  check('a saved SVG shows the current view, and says what that is', async (page) => {
    await page.goto(
      `${draw('html', STATES, '--title', 'R&D <v2>')}#view=reversed&zoom=sys&search=g&highlight=unoptimized`,
    );
    const look = async () =>
      (await framesOf(page)).map(({ tooltip, label, fill, width }) => [
        tooltip,
        label,
        fill,
        width,
      ]);
    const shown = await look();
    await page.goto(addressOf(await save(page, 'svg'), 'svg'));
    assert.equal(await page.locator('parsererror, script').count(), 0);
    assert.deepEqual(await namesOf(page), ['all', 'sys', 'g [interpreted]', 'run [optimized]']);
    assert.deepEqual(await look(), shown);
    assert.match(
      await textOf(page, '.fw-header'),
      /^R&D <v2>100 samples.*Reversed.*0% of the whole for g in unoptimized code/,
    );
  });

  check('a saved PNG shows the current view at twice the size', async (page) => {
    await page.goto(`${draw('html', BASIC)}#zoom=main;load&theme=dark`);
    const { fill, width } = await frameOf(page, 'alloc');
    const png = await save(page, 'png');
    assert.equal(png.toString('latin1', 1, 4), 'PNG');
    assert.equal(png.readUInt32BE(16), 2 * Number(await page.getAttribute('#graph svg', 'width')));
    // The corner's colour, and the lengths of the runs of the frame's.
    const [corner, runs] = await page.evaluate(
      async ([bytes, fill]) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        const pixels = new DataView(
          context.getImageData(0, 0, image.width, image.height).data.buffer,
        );
        const runs = new Set();
        for (let at = 0, run = 0; at < pixels.byteLength; at += 4) {
          if (pixels.getUint32(at) >>> 8 === parseInt(fill.slice(1), 16)) run++;
          else {
            runs.add(run);
            run = 0;
          }
        }
        return [pixels.getUint32(0), [...runs]];
      },
      [[...png], fill],
    );
    assert.equal(corner, 0x0d1117ff);
    assert.ok(runs.some((run) => Math.abs(run - 2 * width) <= 2));
  });
}

function checkAccess(check) {
  check('Tab reaches every control and the graph, with the focus visible', async (page) => {
    await open(page, PERF);
    const stops = await page
      .locator(':is(button, input, select):enabled:visible, #graph svg')
      .all();
    assert.ok(stops.length > 10);
    for (const stop of stops) {
      await type(page, 'Tab');
      const isMarked = (e) =>
        e === document.activeElement && getComputedStyle(e).outlineStyle !== 'none';
      assert.ok(await stop.evaluate(isMarked), await stop.textContent());
    }
  });

  check('keys alone switch views, search, and open a sandwich', async (page) => {
    await open(page, BASIC);
    await type(page, '2');
    assert.ok(await isAbove(page, 'all', 'main'));
    await type(page, '/', 'a', 'l', 'l', 'Enter');
    assert.equal(await textOf(page, '#matched'), 'Matched: 40%');
    for (let i = 0; i < 10 && (await focusOf(page)) !== 'svg'; i++) await type(page, 'Tab');
    await type(page, 'ArrowRight', 's');
    assert.deepEqual(await namesOf(page), ALLOC);
  });

  check('help opens with ?, takes all keys, and closes without a reset', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'load');
    await type(page, '?', '3');
    const help = page.getByRole('dialog', { name: 'Keyboard and mouse' });
    assert.ok(await help.isVisible());
    await type(page, 'Escape');
    assert.ok(await help.isHidden());
    assert.match(await hashOf(page), /#zoom=main;load$/);
    await press(page, 'Help');
    await press(page, 'Close');
    assert.ok(await help.isHidden());
  });

  check('every control has a name in words', async (page) => {
    await open(page, PERF);
    for (const role of ['button', 'combobox', 'searchbox', 'group', 'application', 'table']) {
      const count = await page.getByRole(role).count();
      assert.ok(count > 0, role);
      assert.equal(await page.getByRole(role, { name: /[a-z]{2}/i }).count(), count, role);
    }
  });

  check('at 400 px nothing scrolls sideways, and nothing covers the root', async (page) => {
    await page.setViewportSize({ width: 400, height: 800 });
    const long = 'VeryLongName'.repeat(20);
    await open(
      page,
      PERF.replaceAll('serve', long).replaceAll('gc', long),
      '--title',
      long,
      '--view',
      'icicle',
    );
    const hint = await page.locator('#details').boundingBox();
    assert.ok(hint.y + hint.height <= (await frameOf(page, 'all')).y);
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    await point(page, 'click', 'main');
    await page.fill('#search', 'Long(');
    for (const view of ['Flame', 'Reversed', 'Sandwich', 'Help']) {
      await press(page, view);
      assert.equal(await overflow(), false, view);
    }
    const { x, width } = await page.locator('#help').boundingBox();
    assert.ok(x >= 0 && x + width <= 400);
  });
}

inBrowser('the HTML page', (check) => {
  for (const group of [checkSwitches, checkTable, checkActions, checkAccess]) group(check);

  check('a link to a function that is gone says so', async (page) => {
    await page.goto(`${draw('html', BASIC)}#view=sandwich&function=gone`);
    assert.match(await textOf(page, '#notice'), /^gone is not here/);
  });

  check('a match that is grey by itself stands out from the rest', async (page) => {
    await page.goto(`${draw('html', 'a::f;[unknown] 1\nb::g 1\n')}#search=unknown`);
    const channels = (await frameOf(page, '[unknown]')).fill
      .match(/\w\w/g)
      .map((hex) => parseInt(hex, 16));
    assert.ok(Math.max(...channels) - Math.min(...channels) > 50);
  });

  check('namesakes have a sandwich each, and calls can be sorted by', async (page) => {
    const frames = [
      { name: 'f', file: 'a.py' },
      { name: 'f', file: 'b.py' },
    ];
    const calls = [
      [0, 0, 7],
      [1, 7, 8],
      [1, 8, 10],
    ];
    const events = calls.flatMap(([frame, from, to]) => [
      { type: 'O', frame, at: from },
      { type: 'C', frame, at: to },
    ]);
    await open(
      page,
      JSON.stringify({ shared: { frames }, profiles: [{ type: 'evented', unit: 'none', events }] }),
    );
    await press(page, 'Calls');
    assert.deepEqual(await (await tableRows(page)).locator('.place').allTextContents(), [
      'b.py',
      'a.py',
    ]);
    await page.locator('td.name').first().click();
    assert.equal((await frameOf(page, 'f')).tooltip, 'f (3 samples, 30.00%)');
    assert.match(await hashOf(page), /function=f&at=b\.py$/);
  });
});
