// Measures the viewer on one profile: node bench.js FLAMEWRIGHT PROFILE FOLDER
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launch } from './harness.js';

const [binary, profile, folder] = process.argv.slice(2);
const TARGETS = { html: 10, svg: 3, load: 2000, action: 100 }; // MB and ms
const RUNS = 7;

// In the page. Each time runs from the event until the frame that shows its result is painted.
async function timeActions(runs) {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const time = async (action) => {
    await new Promise((done) => setTimeout(done, 200));
    const start = performance.now();
    action();
    await painted();
    return performance.now() - start;
  };
  const input = document.querySelector('#search');
  const type = (text) => {
    input.value = text;
    input.dispatchEvent(new Event('input'));
  };
  const click = (element) => element.dispatchEvent(new MouseEvent('click', { bubbles: true }));

  const times = { zoom: [], reset: [], search: [] };
  for (let run = 0; run < runs; run++) {
    const rects = [...document.querySelectorAll('#frames rect')];
    const wide = rects.filter((rect) => Math.abs(rect.getAttribute('width') - 300) < 250);
    times.zoom.push(await time(() => click(wide[Math.floor((run * wide.length) / runs)])));
    if (!location.hash.includes('zoom=')) throw new Error('the click did not zoom');
    times.reset.push(await time(() => click(document.querySelector('#unzoom'))));
    times.search.push(await time(() => type('ChannelBuffer'.slice(0, run + 1))));
    if (!document.querySelector('#matched').textContent) throw new Error('nothing was searched');
    await time(() => type(''));
  }
  return times;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const browser = await launch();
for (const format of ['html', 'svg']) {
  const path = join(folder, `viewer.${format}`);
  execFileSync(binary, [profile, '-o', path]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(path).href);
  const load = await page.evaluate(
    () =>
      new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  const actions = Object.entries(await page.evaluate(timeActions, RUNS)).map(([name, times]) => [
    name,
    median(times),
  ]);
  await page.close();

  const size = statSync(path).size / 1e6;
  const met =
    size <= TARGETS[format] &&
    load <= TARGETS.load &&
    actions.every(([, ms]) => ms <= TARGETS.action);
  const figures = [['load', load], ...actions].map(
    ([name, ms]) => `${name} ${ms.toFixed(0).padStart(3)} ms`,
  );
  const targets = `${TARGETS[format]} MB, ${TARGETS.load} ms, ${TARGETS.action} ms`;
  console.log(
    `${format.padEnd(4)} ${size.toFixed(2)} MB  ${figures.join('  ')}   ${met ? 'meets' : 'MISSES'} ${targets}`,
  );
  if (!met) process.exitCode = 1;
}
await browser.close();
