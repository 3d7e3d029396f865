// Measures the viewer: node bench.js FLAMEWRIGHT FOLDER FOLDED
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launch } from './harness.js';

const [binary, folder, folded] = process.argv.slice(2);
const TARGETS = { html: 15, svg: 3, load: 2000, action: 100 }; // MB and ms
const RUNS = 7;
const SAMPLES = 600_000;

/** The same stacks as a V8 profile, which has a clock: each is sampled in turn, again and again. */
function withTime(path) {
  const nodes = [{ id: 1, callFrame: { functionName: '(root)' } }];
  const known = new Map();
  const childOf = (parent, functionName) => {
    const key = `${parent} ${functionName}`;
    if (!known.has(key))
      known.set(key, nodes.push({ id: nodes.length + 1, parent, callFrame: { functionName } }));
    return known.get(key);
  };
  const lines = readFileSync(folded, 'utf8').trim().split('\n');
  const leaves = lines.map((line) => line.replace(/ \d+$/, '').split(';').reduce(childOf, 1));
  const samples = Array.from({ length: SAMPLES }, (_, i) => leaves[(i * 7919) % leaves.length]);
  const timeDeltas = samples.map((_, i) => 950 + (i % 101));
  writeFileSync(path, JSON.stringify({ nodes, startTime: 0, samples, timeDeltas }));
  return path;
}

// In the page. Each time runs from the event until the frame that shows its result is painted.
async function timeActions(runs) {
  const times = {};
  const time = async (name, action) => {
    await new Promise((done) => setTimeout(done, 100));
    const [start, before] = [performance.now(), location.hash];
    action();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    (times[name] ??= []).push(performance.now() - start);
    if (location.hash === before && name !== 'more') throw new Error(`${name} changed nothing`);
  };
  const find = (selector) => document.querySelector(selector);
  const enter = (selector, value, type) => () => {
    find(selector).value = value;
    find(selector).dispatchEvent(new Event(type));
  };
  const click = (element) => element.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  const press = (selector) => () => click(find(selector));

  for (let run = 0; run < runs; run++) {
    const rects = [...document.querySelectorAll('#frames rect')];
    const wide = rects.filter((rect) => Math.abs(rect.getAttribute('width') - 300) < 250);
    await time('zoom', () => click(wide[Math.floor((run * wide.length) / runs)]));
    await time('reset', press('#unzoom'));
    await time(
      'search',
      enter('#search', wide.at(-1).previousSibling.textContent.slice(0, run + 1), 'input'),
    );
    await time('next', press('#next'));
    await time('reset', press('#unzoom'));
    if (!find('#more')) continue;

    for (let i = 0; i < 4; i++) await time('more', press('#more'));
    await time('sort', press('[data-key=total]'));
    await time('sandwich', press('tbody tr'));
    for (const view of ['reversed', 'icicle', 'flame']) await time(view, press(`[value=${view}]`));
    for (const order of ['weight', 'name']) await time('order', press(`[value=${order}]`));
    // Another group each time, since the last one's tree is kept.
    const groups = document.querySelectorAll('#legend button');
    for (const name of ['hide', 'show']) await time(name, () => click(groups[run % groups.length]));
    if (!find('#strip')) continue;

    await time('range', enter('#from', `${1 + run}%`, 'change'));
    await time('range', enter('#to', `${99 - 10 * run}%`, 'change'));
    await time('compare', press('#compare'));
    await time('compared range', enter('#to', `${95 - 10 * run}%`, 'change'));
    await time('all time', press('#whole'));
    await time('chart', press('#chart'));
    await time('pan', () =>
      find('#graph svg').dispatchEvent(new KeyboardEvent('keydown', { key: '+', bubbles: true })),
    );
    await time('flame', press('[value=flame]'));
  }
  return times;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measure(browser, profile, format) {
  const path = join(folder, `viewer.${format}`);
  execFileSync(binary, [profile, '-q', '-o', path]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(path).href);
  const load = await page.evaluate(
    () =>
      new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  const actions = Object.entries(await page.evaluate(timeActions, RUNS));
  await page.close();

  const size = statSync(path).size / 1e6;
  const misses = [
    size > TARGETS[format] && 'size',
    load > TARGETS.load && 'load',
    ...actions.map(([name, times]) => median(times) > TARGETS.action && name),
  ].filter(Boolean);
  const figures = actions.map(
    ([name, times]) => `${name} ${median(times).toFixed(0)} (${times[0].toFixed(0)})`,
  );
  console.log(
    `${basename(profile)} as ${format}: ${size.toFixed(2)} MB, load ${load.toFixed(0)} ms`,
  );
  console.log(`  ${figures.join(', ')} ms${misses.length ? `; MISSES ${misses.join(', ')}` : ''}`);
  if (misses.length > 0) process.exitCode = 1;
}

const browser = await launch();
console.log(`Targets: load ${TARGETS.load} ms, and the median of each action ${TARGETS.action} ms`);
console.log('The first use of an action is in brackets.');
await measure(browser, folded, 'svg');
await measure(browser, folded, 'html');
await measure(browser, withTime(join(folder, 'timed.cpuprofile')), 'html');
await browser.close();
