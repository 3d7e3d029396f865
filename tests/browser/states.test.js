// Switches in combination: what one does to the view that another has made.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import {
  ROOT,
  addressOf,
  chain,
  draw,
  frameOf,
  framesOf,
  hashOf,
  inBrowser,
  isInSight,
  linesOf,
  namesOf,
  point,
  press,
  rowsOf,
  run,
  textOf,
} from './harness.js';

const DEEP = `${chain('a', 90)};leaf 5\n${chain('a', 90)};other 4\n${chain('z', 150)} 9\n`;
const DEEP_ZOOM = `#zoom=${chain('a', 90)};leaf`;
const STATES =
  'run_[0];parse_[0] 1\nrun_[j];parse_[0];lex_[j] 6\nrun_[j];parse_[j] 20\nrun_[j];emit_[j] 73\n';
const GROUPS =
  'a::main;b::wrap;a::work;a::x 3\na::main;b::wrap;a::work;a::y 2\na::main;c::rest 5\n';
const SANDWICH = 'm;a;f;x 10\nm;b;f 30\nm;g 60\n';

const matched = (page) => textOf(page, '#matched');
const tooltipsOf = async (page) => (await framesOf(page)).map(({ tooltip }) => tooltip);
const legendOf = (page) => page.locator('#legend button').allTextContents();

function checkSight(check) {
  for (const format of ['svg', 'html']) {
    check(
      `${format}: a link's zoom is on the screen, and so is its current match`,
      async (page) => {
        await page.goto(draw(format, DEEP) + DEEP_ZOOM);
        assert.ok(await isInSight(page, 'leaf'));
        await page.keyboard.press('Escape');
        await page.fill('#search', 'z140|other');
        for (const name of ['other', 'z140']) {
          await page.click('#next');
          assert.ok(await isInSight(page, name));
        }
        await page.reload();
        assert.ok(await isInSight(page, 'z140'));
        assert.match(await textOf(page, '.fw-row'), /2 of 2/);
      },
    );

    check(`${format}: a pasted name matches as text, and so does a part of one`, async (page) => {
      await page.goto(draw(format, 'Outer$Inner.run 1\nf(x) 2\nfx 7\n', '--raw-names'));
      const cases = { 'Outer$Inner.run': '10%', r$In: '10%', 'f(x)': '20%', '^f(x)': '70%' };
      for (const [text, share] of Object.entries(cases)) {
        await page.fill('#search', text);
        assert.equal((await matched(page)).split(': ')[1], share, text);
      }
    });

    check(`${format}: a sandwich's search has a share for each half that exists`, async (page) => {
      await page.goto(`${draw(format, SANDWICH, '--sandwich=f')}#search=a`);
      assert.equal(await matched(page), 'Matched: 25% of the callers, 0% of the callees');
      await page.goto(`${draw(format, SANDWICH, '--sandwich=g')}#search=m`);
      assert.equal(await matched(page), 'Matched: 100% of the callers');
    });
  }

  check('with states split and a group hidden, a click still gives the details', async (page) => {
    const profile = GROUPS.replaceAll('a::work', 'a::work_[j]') + 'a::main;a::work_[0] 1\n';
    for (const view of ['flame', 'sandwich&function=a::main']) {
      await page.goto(`${draw('html', profile)}#split=1&hide=b&view=${view}`);
      const rect = page.locator('#frames > g', { hasText: 'a::x' }).locator('rect');
      await rect.dispatchEvent('click');
      assert.match(await textOf(page, '#details'), /^a::x · total 3 samples/);
    }
  });

  check('the zoom stays on the screen through every switch that keeps it', async (page) => {
    await page.setViewportSize({ width: 400, height: 600 });
    await page.goto(draw('html', DEEP) + DEEP_ZOOM);
    for (const name of ['By weight', 'Icicle', 'By name', 'Flame']) {
      await press(page, name);
      assert.ok(await isInSight(page, 'leaf'), name);
    }
  });

  check('a shallow zoom is saved without the room that the whole took', async (page) => {
    await page.goto(draw('html', `low 9\n${chain('z', 60)} 9\n`));
    await point(page, 'click', 'low');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-svg')]);
    await page.goto(addressOf(readFileSync(await download.path()), 'svg'));
    assert.deepEqual(await namesOf(page), ['all', 'low']);
    assert.ok(Number(await page.getAttribute(':root', 'height')) < 200);
  });
}

function checkGroups(check) {
  check('the legend, the colours and hiding follow the metric', async (page) => {
    const sample = (event, name) =>
      `app 1 1.0: 1 ${event}:\n\t2 ${name}::f (/bin/app)\n\t1 top::main (/bin/app)\n\n`;
    const crowd = Array.from({ length: 12 }, (_, i) => sample('cycles', `pkg${i}`)).join('');
    const profile = crowd + sample('faults', 'pager').repeat(3) + sample('faults', 'heap');
    await page.goto(draw('svg', profile, '--metric=faults'));
    const { fill } = await frameOf(page, 'pager::f');
    await page.goto(draw('html', profile));
    await page.selectOption('#metric', 'faults');
    assert.deepEqual(await legendOf(page), ['pager 75%', 'heap 25%', 'top ']);
    assert.equal((await frameOf(page, 'pager::f')).fill, fill);
    await press(page, 'pager 75%');
    assert.ok(!(await namesOf(page)).includes('pager::f'));
  });

  check('a function has its group in a metric that saw it only in another state', async (page) => {
    const sample = (event, name) =>
      `app 1 1.0: 1 ${event}:\n\t2 ${name}\n\t1 top::main (/bin/app)\n\n`;
    const profile = sample('cycles', 'db::f (/bin/app)') + sample('faults', 'db::f (inlined)');
    await page.goto(`${draw('html', profile)}#metric=faults`);
    assert.deepEqual(await legendOf(page), ['db 100%', 'top ']);
  });

  check('a zoom stays when a group on its path is hidden, or shown again', async (page) => {
    await page.goto(draw('html', GROUPS));
    await point(page, 'click', 'a::work');
    await press(page, 'b');
    assert.deepEqual(await namesOf(page), ['all', 'a::main', 'a::work', 'a::x', 'a::y']);
    await point(page, 'click', 'a::y');
    await press(page, 'b');
    assert.deepEqual(await namesOf(page), ['all', 'a::main', 'b::wrap', 'a::work', 'a::y']);
  });
}

function checkStates(check) {
  check('a zoom keeps all its samples when states are split', async (page) => {
    await page.goto(draw('html', STATES));
    await point(page, 'click', 'parse');
    await press(page, 'Split states');
    assert.deepEqual(
      (await tooltipsOf(page)).filter((text) => text.startsWith('parse')),
      ['parse [interpreted] (7 samples, 7.00%)', 'parse [optimized] (20 samples, 20.00%)'],
    );
    await point(page, 'click', 'parse [interpreted]');
    await page.reload();
    assert.deepEqual(await namesOf(page), ['all', 'run', 'parse [interpreted]', 'lex [optimized]']);
    await press(page, 'Split states');
    assert.equal((await frameOf(page, 'parse')).tooltip, 'parse (27 samples, 27.00%)');
  });

  check("a highlight's share is what ran in that state", async (page) => {
    await page.goto(draw('html', STATES));
    for (const view of ['Flame', 'Reversed']) {
      await press(page, view);
      for (const [name, share] of [
        ['Unoptimized', '1%'],
        ['Optimized', '99%'],
      ]) {
        await press(page, name);
        assert.equal(await matched(page), `Matched: ${share}`);
      }
    }
  });

  check('a row of one state opens the sandwich of that state', async (page) => {
    await page.goto(draw('html', STATES, '--split-states'));
    await press(page, 'parse [interpreted]');
    assert.equal(
      (await frameOf(page, 'parse [interpreted]')).tooltip,
      'parse [interpreted] (7 samples, 7.00%)',
    );
  });
}

function checkSandwiches(check) {
  check(
    'Sandwich opens the chosen frame, and Esc or Reset goes back to the view before',
    async (page) => {
      await page.goto(`${draw('html', SANDWICH)}#view=icicle`);
      for (const leave of [() => page.keyboard.press('Escape'), () => page.click('#unzoom')]) {
        await point(page, 'click', 'b');
        await press(page, 'Sandwich');
        assert.deepEqual(await namesOf(page), ['m', 'b', 'f']);
        await leave();
        assert.equal(await hashOf(page), '#view=icicle');
      }
    },
  );

  check('hot lines stand beside a sandwich, with links', async (page) => {
    const folder = join(ROOT, 'tests/fixtures/lines');
    const link = '--link=https://example.com/{file}#L{line}';
    const html = run(join(folder, 'orders.jfr.gz'), '--source', folder, link, '--format=html');
    await page.goto(addressOf(html, 'html'));
    assert.ok(await page.isHidden('#lines'));
    await page.fill('#filter', 'Orders.valid');
    await press(page, 'Orders.valid');
    const hottest = page.locator('#lines .hot').last();
    assert.match(await hottest.innerText(), /^\s*145\s+8\s+return o.email/);
    assert.equal(
      await hottest.locator('a').getAttribute('href'),
      'https://example.com/Orders.java#L8',
    );
  });
}

function checkSize(check) {
  check('the table adds rows in steps, and lets the earliest go', async (page) => {
    await page.goto(
      draw(
        'html',
        linesOf(700, (i) => `f${i} ${1000 - i}`),
      ),
    );
    for (let i = 0; i < 5; i++) await page.click('#more');
    assert.equal(await textOf(page, '#count'), '201 to 550 of 700 functions');
    assert.match((await rowsOf(page)).at(-1), / f549/);
    await page.click('#earlier');
    assert.equal(await textOf(page, '#count'), '101 to 450 of 700 functions');
    assert.match((await rowsOf(page))[0], / f100/);
  });

  check('the rows in sight come with the graph, and the rest keep their room', async (page) => {
    await page.goto(
      draw(
        'html',
        linesOf(700, (i) => `f${i} ${1000 - i}`),
      ),
    );
    await rowsOf(page);
    const [before, after] = await page.evaluate(() => {
      const measure = () => ({
        height: document.documentElement.scrollHeight,
        rows: document.querySelector('tbody').rows.length,
        isFilled: document.querySelector('tbody').getBoundingClientRect().bottom >= innerHeight,
      });
      const first = measure();
      document.querySelector('[data-key=self]').click();
      return [first, measure()];
    });
    assert.ok(after.isFilled && after.rows < before.rows);
    assert.equal(after.height, before.height);
    const names = (await rowsOf(page)).map((row) => row.split(' ')[4]);
    assert.deepEqual(
      names,
      Array.from({ length: 50 }, (_, i) => `f${699 - i}`),
    );
  });

  check("the table's names have room at any width, also beside a change", async (page) => {
    const address = addressOf(
      run(join(ROOT, 'docs/examples/site-new.cpuprofile.gz'), '--format=html'),
      'html',
    );
    const cases = [
      ['a profile', address, false],
      ['a compared range', `${address}#to=50000000&compare=1`, true],
      ['a diff without locations', draw('html', 'm;f 600 400\nm;g 100 300\n'), true],
    ];
    for (const [name, link, hasChange] of cases) {
      await page.goto(link);
      assert.equal(await page.isVisible('th.change'), hasChange);
      for (let width = 401; width < 1600; width += 100) {
        await page.setViewportSize({ width, height: 800 });
        const { width: room } = await page.locator('th.name').boundingBox();
        assert.ok(room >= 170, `${room} at ${width} in ${name}`);
      }
    }
  });

  check('on a phone, names keep their useful end and an SVG its size', async (desk) => {
    const options = { viewport: { width: 400, height: 800 }, isMobile: true, hasTouch: true };
    const page = await desk.context().browser().newPage(options);
    const profile = linesOf(
      7,
      (i) => `org.package${i}.storage.internal.journal.Journal.append${i} ${9 - i}`,
    );
    await page.goto(draw('html', profile));
    assert.match(await page.locator('td.name').first().textContent(), /^\S{0,30}Journal\.append0$/);
    await page.goto(
      `${draw('svg', profile, '--title', 'A title that goes on '.repeat(4))}#search=append`,
    );
    assert.equal((await frameOf(page, 'all')).width, 376);
    assert.equal(await page.evaluate(() => visualViewport.scale * innerWidth), 400);
    const rights = await page
      .locator('text, button, input, #matched')
      .evaluateAll((all) => all.map((e) => e.getBoundingClientRect().right));
    assert.ok(Math.max(...rights) <= 400);
    await page.close();
  });
}

inBrowser('states of the viewer', (check) => {
  for (const group of [checkSight, checkGroups, checkStates, checkSandwiches, checkSize])
    group(check);
});
