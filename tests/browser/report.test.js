// The first page of a report, and a trend's page.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import {
  ROOT,
  addressOf,
  chain,
  eventually,
  frameOf,
  inBrowser,
  isInSight,
  run,
  writeTemporary,
} from './harness.js';

const profile = (parse) =>
  writeTemporary(`main;${chain('f', 60)};parse ${parse}\nmain;render 9000\nmain;load 4000\n`);

/** The address of a report in which `parse` doubled. */
function failedReport() {
  const folder = `${writeTemporary('')}-report`;
  const words = ['report', profile(2000), '--baseline', profile(1000), '--scale=0.2', '-o', folder];
  assert.throws(() => run(...words), { status: 3 });
  return pathToFileURL(join(folder, 'index.html')).href;
}

async function assertZoomedToParse(page) {
  await eventually(async () => (await frameOf(page, 'parse')).width > 900, true);
  await eventually(() => isInSight(page, 'parse'), true);
}

inBrowser('a report', (check) => {
  const address = failedReport();

  check('it opens on the verdict, and a finding zooms the viewer', async (page) => {
    await page.goto(address);
    assert.ok((await page.getByRole('heading', { name: /^Failed/ }).boundingBox()).y < 100);
    await page.getByRole('link', { name: 'Zoom to it' }).click();
    await assertZoomedToParse(page);
  });

  check('a link into the viewer opens on the viewer', async (page) => {
    await page.goto(address);
    const link = await page.getByRole('link', { name: 'Zoom to it' }).evaluate((a) => a.href);
    await page.goto('about:blank');
    await page.goto(link);
    await assertZoomedToParse(page);
  });

  check('it reads fully without scripts', async (page) => {
    const context = await page.context().browser().newContext({ javaScriptEnabled: false });
    const still = await context.newPage();
    await still.goto(address);
    const text = await still.locator('body').innerText();
    assert.match(text, /^Failed.*limit.*parse grew from 1,000 to 2,000.*render.*report\.pdf/s);
  });
});

inBrowser('a trend', (check) => {
  check('a click on a change opens the diff across it', async (page) => {
    const markup = run('trend', join(ROOT, 'docs/examples/history'), '--format=html');
    await page.goto(addressOf(markup, 'html'));
    assert.equal(await page.locator('.fw-change:visible').count(), 0);
    await page.locator('svg a', { hasText: /^save.*at build-30$/s }).click();
    assert.match(await page.locator('.fw-change:visible').innerText(), /^save stepped down/);
    assert.match(
      await page.locator('.fw-change:visible svg').textContent(),
      /build-29 to build-30/,
    );
  });
});
