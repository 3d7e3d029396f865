// Random sequences of actions. After each, the figures must be the command's for the same selection,
// and the link must give the same view.
import assert from 'node:assert/strict';

import {
  addressOf,
  dragAcross,
  framesOf,
  hashOf,
  inBrowser,
  linesOf,
  rowsOf,
  tableRows,
  run,
  seeded,
  writeTemporary,
} from './harness.js';

const SEQUENCES = Number(process.env.SEQUENCES ?? 2);
const STEPS = 25;
const PACKAGES = ['db', 'io', 'ui'];
const NAMES = PACKAGES.flatMap((name) => [`${name}::a`, `${name}::b`, `${name}::c`]);

/** perf's text, with threads, two events, inlined frames and a clock. */
function randomProfile(next) {
  const frame = () => `\t1 ${NAMES[next(NAMES.length)]} (${next(4) ? '/bin/app' : 'inlined'})\n`;
  const sample = (i) => {
    const thread = ['web 1', 'gc 2', 'log 3'][next(3)];
    const frames = Array.from({ length: 1 + next(4) }, frame).join('');
    return `${thread} ${(1 + i / 500).toFixed(6)}: ${1 + next(9)} ${next(3) ? 'cycles' : 'faults'}:\n${frames}\t1 top::main (/bin/app)\n`;
  };
  return writeTemporary(linesOf(500, sample));
}

function actionsOn(page, next) {
  const anyOf = (items) => items[next(items.length)];
  const click = (selector) => async () =>
    anyOf(await page.locator(`${selector}:visible:enabled`).all())?.click();
  const select = (selector) => async () => {
    if (await page.isVisible(selector))
      await page.selectOption(selector, {
        index: next(await page.locator(`${selector} option`).count()),
      });
  };
  const zoom = async () => anyOf(await page.locator('#frames rect').all())?.dispatchEvent('click');
  const drag = async () => {
    await page.locator('#strip').scrollIntoViewIfNeeded();
    await dragAcross(
      page,
      await page.locator('#strip').boundingBox(),
      next(100) / 100,
      next(100) / 100,
    );
  };
  const buttons = [
    '[name=view]',
    '[name=view]',
    '[name=order]',
    '#split',
    '#legend button',
    'td.name button',
    'th button',
    '#next',
    '#unzoom',
    '#compare',
  ];
  const search = () => page.fill('#search', anyOf(['db', '::a', 'io::b', '']));
  return [
    ...buttons.map(click),
    select('#metric'),
    select('#thread'),
    zoom,
    zoom,
    drag,
    drag,
    search,
  ];
}

function optionsFor(state) {
  const given = {
    from: (t) => `${t}ns`,
    to: (t) => `${t}ns`,
    thread: (name) => `^${name}$`,
    hide: (names) => `^(${names.replaceAll(';', '|')})::`,
  };
  return [
    ...((state.view !== 'chart' || state.compare) && state.metric
      ? [`--metric=${state.metric}`]
      : []),
    ...Object.entries(given).flatMap(([key, spell]) =>
      state[key] ? `--${key}=${spell(state[key])}` : [],
    ),
  ];
}

function topOf(...args) {
  try {
    return JSON.parse(run('top', ...args, '--format=json'));
  } catch (error) {
    assert.match(error.stderr, /nothing|No stack/);
    return { total: 0, functions: [] };
  }
}

const percent = (part, whole, decimals) => Number(((100 * part) / (whole || 1)).toFixed(decimals));

async function checkFigures(page, profile, state) {
  const options = [profile, ...optionsFor(state)];
  const { total, functions } = topOf(...options, ...(state.split ? ['--split-states'] : []));
  const rows = await (
    await tableRows(page)
  ).evaluateAll((all) =>
    all.map((row) =>
      [...row.querySelectorAll('.figure:not(.change), .name')]
        .map((cell) => cell.firstChild.textContent.trim().replace(',', ''))
        .join(' '),
    ),
  );
  assert.deepEqual(
    rows.filter((row) => !row.startsWith('0 0 ')).sort(),
    functions
      .map((row) => `${row.self} ${row.total} ${row.name}${row.state ? ` [${row.state}]` : ''}`)
      .sort(),
  );
  if (state.view === 'chart' || state.compare) return;

  const [first] = await framesOf(page);
  if (state.view !== 'sandwich' && total > 0)
    assert.ok(first.tooltip.replace(/(\d),/, '$1').startsWith(`all (${total} `));
  if (state.search && state.view !== 'sandwich' && !state.hide) {
    const [, share] = /([\d.]+)%( of the whole)?$/.exec(await page.textContent('#matched'));
    assert.ok(
      Math.abs(share - percent(topOf(...options, `--focus=${state.search}`).total, total, 3)) <=
        0.051,
    );
  }
  for (const text of state.hide ? [] : await page.locator('#legend button').allTextContents()) {
    const [name, share] = text.split(' ');
    const self = functions.reduce(
      (sum, row) => sum + (row.name.startsWith(`${name}::`) ? row.self : 0),
      0,
    );
    assert.ok(Math.abs((parseInt(share) || 0) - percent(self, total, 3)) <= 0.51, text);
  }
}

async function viewOf(page) {
  const frames = (await framesOf(page)).map(({ tooltip, fill, x, width }) => [
    tooltip,
    fill,
    x,
    width,
  ]);
  const words = await page
    .locator('#summary, #matched, #legend, #notice, [aria-pressed=true]')
    .allTextContents();
  return { frames, words, rows: await rowsOf(page) };
}

inBrowser('random actions', (check) => {
  for (let seed = 1; seed <= SEQUENCES; seed++)
    check(`seed ${seed}`, async (page) => {
      const next = seeded(7919 * seed);
      const profile = randomProfile(next);
      await page.goto(addressOf(run(profile, '--format=html'), 'html'));
      const [actions, twin] = [
        actionsOn(page, next),
        await page.context().browser().newPage({ viewport: page.viewportSize() }),
      ];
      for (let step = 0; step < STEPS; step++) {
        await actions[next(actions.length)]();
        const hash = await hashOf(page);
        await twin.goto('about:blank');
        await twin.goto(page.url().replace(/(#.*)?$/, hash));
        try {
          await checkFigures(page, profile, Object.fromEntries(new URLSearchParams(hash.slice(1))));
          assert.deepEqual(await viewOf(twin), await viewOf(page));
        } catch (cause) {
          throw new Error(`at step ${step}, ${hash}: ${cause.message}`, { cause });
        }
      }
      await twin.close();
    });
});
