// The strip of activity, the range that it picks, and a chart that moves like a map.
import assert from 'node:assert/strict';

import {
  TRACE,
  dragAcross,
  draw,
  eventually,
  frameOf,
  hashOf,
  inBrowser,
  linesOf,
  namesOf,
  point,
  press,
  rowsOf,
  scrollDown,
  span,
  textOf,
} from './harness.js';

/** One sample a millisecond for a second: in `ui::paint`, but for `db::scan` from 600 to 800 ms. */
const PHASES = linesOf(1000, (i) => {
  const leaf = i >= 600 && i < 800 && i % 10 ? 'db::scan' : 'ui::paint';
  return `app 1 ${(5 + i / 1000).toFixed(6)}: cycles:\n\t2 ${leaf} (/bin/app)\n\t1 main (/bin/app)\n`;
});
const RANGE = '#from=600000000&to=800000000';

const stateOf = async (page) =>
  Object.fromEntries(new URLSearchParams((await hashOf(page)).slice(1)));
const milliseconds = (...times) => times.map((time) => Math.round(time / 1e6));
const zoomOf = async (page) => milliseconds(...((await stateOf(page)).zoom?.split('~') ?? []));
const rangeOf = (page) => stateOf(page).then(({ from, to }) => milliseconds(from / 10, to / 10));
const stripOf = (page) => page.locator('#strip').boundingBox();

function checkRange(check) {
  check('the graph, table, legend, search and caption all describe the range', async (page) => {
    await page.goto(`${draw('html', PHASES)}${RANGE}&search=scan`);
    assert.match(await textOf(page, '#summary'), /^200 of 1,000 .*from 600 ms to 800 ms/);
    assert.match((await frameOf(page, 'db::scan')).tooltip, /\(180 .*90\.00%/);
    assert.match((await rowsOf(page))[0], /^180 90.00% 180 90.00% db::scan/);
    assert.match(await textOf(page, '#legend'), /^db 90%ui 10%/);
    assert.equal(await textOf(page, '#matched'), 'Matched: 90%');
    await press(page, 'ui::paint');
    assert.match((await frameOf(page, 'ui::paint')).tooltip, /\(20 /);
  });

  check('a drag picks a range, moves an end or all of it, and is one step back', async (page) => {
    await page.goto(draw('html', PHASES));
    const strip = await stripOf(page);
    await dragAcross(page, strip, 0.5, 0.2);
    assert.deepEqual(await rangeOf(page), [20, 50]);
    await dragAcross(page, strip, 0.5, 0.6);
    assert.deepEqual(await rangeOf(page), [20, 60]);
    await dragAcross(page, { ...strip, y: strip.y + strip.height - 10 }, 0.3, 0.9);
    assert.deepEqual(await rangeOf(page), [60, 100]);
    await page.goBack();
    await eventually(() => rangeOf(page), [20, 60]);
    await page.keyboard.press('Escape');
    assert.equal(await hashOf(page), '');
  });

  check('its ends can be typed, and nonsense is refused', async (page) => {
    await page.goto(draw('html', PHASES));
    for (const [field, text] of [
      ['#from', '0.6s'],
      ['#to', '80%'],
      ['#to', 'soon'],
      ['#to', '5 ms'],
    ]) {
      await page.fill(field, text);
      await page.keyboard.press('Enter');
    }
    assert.equal(await hashOf(page), RANGE);
    assert.match(await textOf(page, '#time-note'), /^Give times/);
    await page.goto(`${draw('html', PHASES)}#from=x&to=-1&compare=1`);
    assert.match(await textOf(page, '#summary'), /^1,000 /);
  });

  check('the strip has the colour of what ran at each time', async (page) => {
    await page.goto(draw('html', PHASES));
    const [early, late, ui, db] = await page.evaluate(() => {
      const canvas = document.querySelector('canvas');
      const at = (share) =>
        `rgb(${canvas
          .getContext('2d')
          .getImageData(share * canvas.width, 20, 1, 1)
          .data.slice(0, 3)
          .join(', ')})`;
      return [
        at(0.3),
        at(0.7),
        ...[...document.querySelectorAll('#legend i')].map((i) => i.style.background),
      ];
    });
    assert.deepEqual([early, late], [ui, db]);
  });

  check('one click compares the range with the rest', async (page) => {
    await page.goto(draw('html', PHASES) + RANGE);
    await page.click('#compare');
    assert.match(await textOf(page, '#summary'), /^200 .*against 800 /);
    assert.match(
      (await rowsOf(page)).find((row) => row.includes('scan')),
      /^0.00% to 90.00% from 0/,
    );
    const fills = await Promise.all(
      ['db::scan', 'ui::paint', 'main'].map((name) => frameOf(page, name)),
    );
    assert.deepEqual(
      fills.map(({ fill }) => fill),
      ['#f08c66', '#7fb2e5', '#e6e8eb'],
    );
    await page.goto(page.url().replace(/#.*/, '#from=0&to=50000000&compare=1'));
    await eventually(
      async () => (await rowsOf(page)).some((row) => /^81.05% to 100.00% ~/.test(row)),
      true,
    );
  });

  check('a page that thins its samples says so, and its ranges stay exact', async (page) => {
    await page.goto(`${draw('html', PHASES, '--detail=200')}#from=603000000&to=798000000`);
    assert.match(await textOf(page, '#notice'), /samples are thinned.* 10 ms/);
    assert.match(await textOf(page, '#summary'), /^200 of 1,000 .*from 600 ms to 800 ms/);
  });

  check('a profile without a clock has no strip', async (page) => {
    await page.goto(draw('html', 'a;b 1\n') + RANGE);
    assert.equal(await page.locator('#strip').count(), 0);
    assert.deepEqual(await namesOf(page), ['all', 'a', 'b']);
  });
}

function checkChart(check, format) {
  const open = (page, hash, trace = TRACE) => page.goto(draw(format, trace, '--view=chart') + hash);

  check('keys zoom and pan, and stop at the ends', async (page) => {
    await open(page, '#zoom=30000000~60000000');
    const steps = { '+': [35, 55], ']': [39, 59], 'Shift+ArrowLeft': [35, 55], '-': [30, 60] };
    for (const [key, zoom] of Object.entries(steps)) {
      await page.keyboard.press(key);
      assert.deepEqual(await zoomOf(page), zoom, key);
    }
    await dragAcross(page, await frameOf(page, 'main'), 0.01, 0.99);
    await page.keyboard.press('[');
    assert.deepEqual(await zoomOf(page), [0, 30]);
  });

  check('hover gives start, end and thread, and a click keeps them', async (page) => {
    await open(page, '');
    const details = /^read · from 20 ms to 60 ms · thread \S+2.* · total 40 ms/;
    await point(page, 'move', 'read');
    assert.match(await textOf(page, '#details'), details);
    await point(page, 'click', 'read');
    for (let i = 0; i < 6; i++) await page.keyboard.press(']');
    await page.mouse.move(1, 1);
    await page.reload();
    assert.ok(!(await namesOf(page)).includes('read'));
    assert.match(await textOf(page, '#details'), details);
  });

  check('the next match zooms to a short call', async (page) => {
    await open(page, '#search=mote');
    await page.click('#next');
    assert.equal((await frameOf(page, 'mote')).label, 'mote');
    assert.match(await textOf(page, '#details'), /^mote · from 15.01 ms to 15.02 ms/);
  });

  check('the axis and the names of threads stay in view', async (page) => {
    const tower = (tid) =>
      Array.from({ length: 150 }, (_, i) => span(tid, `f${i}`, i / 10, 100 + tid - i / 5));
    await open(page, '', JSON.stringify([...tower(1), ...tower(2)]));
    await scrollDown(page.locator(format === 'svg' ? ':root' : '#graph'), 900);
    const guides = page.locator('.fw-guides text');
    await eventually(async () => /^0 ms.*2/.test((await guides.allTextContents()).join()), true);
    for (const guide of [guides.first(), guides.last()]) {
      const { y } = await guide.boundingBox();
      assert.ok(y > 0 && y < 800);
    }
  });
}

inBrowser('time', (check) => {
  checkRange(check);
  for (const format of ['svg', 'html'])
    checkChart((name, body) => check(`${format}: ${name}`, body), format);

  check("the strip is a chart's minimap, and a range bounds the chart", async (page) => {
    await page.goto(`${draw('html', TRACE)}#view=chart&zoom=20000000~40000000`);
    const [strip, window] = [await stripOf(page), await page.locator('#window').boundingBox()];
    assert.ok(Math.abs(window.x - strip.x - 0.2 * strip.width) < 1);
    await dragAcross(page, strip, 0.3, 0.6);
    assert.deepEqual(await zoomOf(page), [50, 70]);
    await dragAcross(page, strip, 0.9, 0.8);
    assert.deepEqual((await namesOf(page)).slice(1), ['main', 'parse']);
  });

  check('a chart lists only the threads that have calls to show', async (page) => {
    await page.goto(`${draw('html', TRACE)}#from=70000000`);
    const count = () => page.locator('#thread option').count();
    assert.equal(await count(), 3);
    await press(page, 'Chart');
    assert.equal(await count(), 2);
  });
});
