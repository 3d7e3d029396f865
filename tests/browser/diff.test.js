// A diff in the viewer: its two panels, and the page's switch between the sides.
import assert from 'node:assert/strict';

import {
  addressOf,
  draw,
  eventually,
  frameOf,
  inBrowser,
  namesOf,
  point,
  press,
  rowsOf,
  run,
  textOf,
  writeTemporary,
} from './harness.js';

const PAIR = 'm;a;keep 600 600\nm;a;gone;deep 400 0\nm;b;slow 100 400\nm;b;fresh 0 200\n';

inBrowser('diffs', (check) => {
  for (const format of ['svg', 'html']) {
    check(`${format}: a zoom keeps what vanished under it, at the same scale`, async (page) => {
      await page.goto(`${draw(format, PAIR)}#zoom=m;a`);
      const [keep, gone] = [await frameOf(page, 'keep'), await frameOf(page, 'gone')];
      assert.ok(Math.abs(gone.width / keep.width - 400 / 600) < 0.01);
      await page.goto(page.url().replace(/#.*/, '#zoom=m;b'));
      await eventually(() => namesOf(page), ['all', 'm', 'b', 'fresh', 'slow']);
    });

    check(`${format}: what vanished can be zoomed to, and left again`, async (page) => {
      await page.goto(draw(format, PAIR));
      const all = await namesOf(page);
      await point(page, 'click', 'gone');
      assert.deepEqual(await namesOf(page), ['all', 'm', 'a', 'gone', 'deep']);
      await page.reload();
      assert.deepEqual(await namesOf(page), ['all', 'm', 'a', 'gone', 'deep']);
      await page.keyboard.press('Escape');
      assert.deepEqual(await namesOf(page), all);
    });

    check(
      `${format}: a search gives its share of each side, and finds what vanished`,
      async (page) => {
        for (const view of [[], ['--reverse']]) {
          await page.goto(`${draw(format, PAIR, ...view)}#search=gone|slow`);
          assert.equal(await textOf(page, '#matched'), 'Matched: 45.5% of before, 33.3% of after');
          await page.fill('#search', 'gone');
          assert.equal(await textOf(page, '#matched'), 'Matched: 36.4% of before, 0% of after');
          await page.click('#next');
          assert.equal(await textOf(page, '#details b'), 'gone');
        }
      },
    );

    check(`${format}: under --normalize, the sides are shares`, async (page) => {
      await page.goto(draw(format, PAIR, '--normalize'));
      await point(page, 'move', 'slow');
      assert.equal(await textOf(page, '#details'), 'slow · total 9.09% to 33.33% (+267%)');
      if (format === 'html') assert.match((await rowsOf(page))[0], /^36.36% to 0.00% -100% /);
    });

    check(`${format}: hovering gives both sides`, async (page) => {
      await page.goto(draw(format, PAIR));
      await point(page, 'move', 'slow');
      assert.equal(await textOf(page, '#details'), 'slow · total 100 to 400 samples (+300%)');
    });
  }

  check('the page switches between before, after and change', async (page) => {
    await page.goto(draw('html', PAIR));
    assert.ok(await page.isVisible('#key'));
    await page.click('button[value=before]');
    assert.deepEqual(await namesOf(page), ['all', 'm', 'a', 'gone', 'deep', 'keep', 'b', 'slow']);
    assert.equal(await textOf(page, '#summary'), '1,100 samples before');
    assert.ok(await page.isHidden('#key'));
    await page.keyboard.press('a');
    assert.deepEqual(await namesOf(page), ['all', 'm', 'a', 'keep', 'b', 'fresh', 'slow']);
    await page.click('button[value=change]');
    assert.equal(await textOf(page, '#summary'), '1,100 to 1,200 samples (+9.1%)');
  });

  check('the table starts with the largest changes, and opens what is gone', async (page) => {
    await page.setViewportSize({ width: 1280, height: 800 }); // Room for every column.
    await page.goto(draw('html', PAIR));
    assert.deepEqual((await rowsOf(page)).slice(0, 3), [
      '-400 -100% -400 removed 0 0.00% 0 0.00% deep native',
      '+300 +300% +300 +300% 400 33.33% 400 33.33% slow native',
      '+200 from 0 +200 new 200 16.67% 200 16.67% fresh native',
    ]);
    await page.click('tbody tr');
    assert.deepEqual(await namesOf(page), ['gone', 'a', 'm', 'deep']);
  });

  check('a column of changes sorts by sign, and marks noise', async (page) => {
    await page.goto(draw('html', `${PAIR}m;wobble 100 103\n`));
    const changes = async () => (await rowsOf(page)).map((row) => row.split(' ')[0]).join(' ');
    await press(page, 'Self change');
    assert.equal(await changes(), '+300 +200 +3 0 0 0 0 0 -400');
    assert.match((await rowsOf(page))[2], /^\+3 ~\+3% /);
    await press(page, 'Self change');
    await page.reload();
    assert.equal(await changes(), '-400 0 0 0 0 0 +3 +200 +300');
  });

  check('a thread is chosen on both sides', async (page) => {
    const before = writeTemporary('[a tid=1];f 10\n[b tid=2];f 40\n');
    const after = writeTemporary('[a tid=3];f 30\n[b tid=4];f 20\n');
    await page.goto(addressOf(run('diff', before, after, '--format=html'), 'html'));
    await page.selectOption('#thread', 'b');
    assert.equal(await textOf(page, '#summary'), '40 to 20 samples (-50%) · thread b');
  });
});
