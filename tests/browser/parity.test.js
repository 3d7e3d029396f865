// The viewer lays a graph out again in JavaScript. These tests hold it to what C draws.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Chart } from '../../render/viewer/web/core/chart.js';
import { unpackFrames } from '../../render/viewer/web/core/data.js';
import { fixedDiffGraph } from '../../render/viewer/web/core/diff.js';
import { DiffModel } from '../../render/viewer/web/core/diff_model.js';
import { fixedGraph } from '../../render/viewer/web/core/graph.js';
import { Layout, tooltipOf } from '../../render/viewer/web/core/layout.js';
import { Model } from '../../render/viewer/web/core/model.js';
import { childrenOf } from '../../render/viewer/web/core/spans.js';
import { Ruler } from '../../render/viewer/web/core/text.js';
import { encodePath, findPath } from '../../render/viewer/web/core/zoom.js';
import { ROOT, dataOf, run, seeded, writeTemporary } from './harness.js';

const WIDTHS = [400, 1200, 2531];
const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

const unescape = (text) =>
  text.replace(/&(#?)(\w+);/g, (_, isCode, name) =>
    isCode ? String.fromCodePoint(Number(`0${name}`)) : ENTITIES[name],
  );
const attribute = (tag, name) => Number(new RegExp(` ${name}="([^"]*)"`).exec(tag)[1]);
const layerOf = (svg, id) => new RegExp(`<g (id="|class="fw-)${id}".*?\n</g>\n`, 's').exec(svg)[0];
const textsOf = (markup) =>
  [...markup.matchAll(/<text( [^>]*)>(.*?)<\/text>/g)].map(([, tag, text]) => ({
    text: unescape(text),
    x: attribute(tag, 'x'),
    y: attribute(tag, 'y'),
  }));

/** Of the shapes in a layer, but for the lines of a chart's grid. */
const centresOf = (markup) =>
  [...markup.matchAll(/<(rect|circle|line)( (?![^>]*#e1e4e8)[^>]*)>/g)].map(([, shape, tag]) => {
    const at = (name) => attribute(tag, name);
    if (shape === 'circle') return { x: at('cx'), y: at('cy') };
    if (shape === 'line') return { x: (at('x1') + at('x2')) / 2, y: (at('y1') + at('y2')) / 2 };
    return { x: at('x') + at('width') / 2, y: at('y') + at('height') / 2 };
  });
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** Only a diff's colours are worked out again, those of a sandwich's bold bar excepted. */
function readPicture(svg) {
  const hasChanges = svg.includes('colour its change');
  const groups = layerOf(svg, 'frames').matchAll(/<title>(.*?)<\/title>(<rect.*?>)(.*)/g);
  const boxes = [...groups].map(([, title, rect, label]) => ({
    tooltip: unescape(title),
    ...Object.fromEntries(['x', 'y', 'width', 'height'].map((key) => [key, attribute(rect, key)])),
    label: textsOf(label)[0] ?? null,
    ...(hasChanges && !label.includes('font-weight') && { fill: [/ fill="(.*?)"/.exec(rect)[1]] }),
  }));
  const [shares, remarks, words] = ['shares', 'remarks', 'pins'].map((id) =>
    textsOf(layerOf(svg, id)),
  );
  const [marks, cuts] = ['pins', 'remarks'].map((id) => centresOf(layerOf(svg, id)));
  return { boxes, shares, remarks, words, marks, cuts };
}

function layOut(packed, frames, graph, width, top, zoom) {
  const ruler = new Ruler(packed, (text) => assert.fail(`the font lacks some of ${text}`));
  const { boxes, remarks, words, marks, cuts } = new (graph.Layout ?? Layout)(
    { look: packed.look, frames, ruler, pins: packed.pins },
    graph,
    width,
    top,
  ).run(
    graph.panels.map(({ root }) => zoom ?? graph.chart?.whole ?? root),
    [0],
  );
  return {
    boxes: boxes.map((box) => ({
      ...box,
      tooltip: tooltipOf(graph, box),
      fill: box.fill?.slice(0, 1),
    })),
    shares: boxes.map(({ share }) => share).filter(Boolean),
    remarks,
    words,
    marks: marks.map(centreOf),
    cuts: cuts.map(centreOf),
  };
}

/** Text must be equal, and numbers as near as C's two decimals allow. */
function assertAlike(actual, expected, where) {
  if (typeof expected === 'number')
    return assert.ok(Math.abs(actual - expected) < 0.011, `${where}: ${actual}, not ${expected}`);
  if (!expected || !actual || typeof expected === 'string')
    return assert.equal(actual, expected, `${where}: ${JSON.stringify([actual, expected])}`);
  for (const key in expected)
    assertAlike(actual[key], expected[key], `${where} ${expected[key]?.tooltip ?? key}`);
  assert.equal(actual.length, expected.length, `${where}: ${actual.length} of ${expected.length}`);
}

/** Holds one view, from the page's data and from the SVG's own, against the still picture. */
function checkView(input, model, changes, options, width) {
  const args = [...input, ...options, '--width', String(width), '--format', 'svg'];
  const expected = readPicture(run(...args, '--no-script'));
  const own = dataOf(run(...args));
  const top = own.look.graphTop;
  const graph = model.graphFor({ ...model.defaults, highlight: '', ...changes });
  const where = `${options.join(' ')} at ${width} px`;
  const frames = unpackFrames(own);
  const fixed = own.chart
    ? new Chart(own).graph(own, own.start.split)
    : (own.diff ? fixedDiffGraph : fixedGraph)(own, frames);
  assertAlike(layOut(own, frames, fixed, width, top), expected, `SVG ${where}`);
  assertAlike(layOut(model.packed, model.frames, graph, width, top), expected, `HTML ${where}`);
}

function modelOf(...args) {
  const packed = dataOf(run(...args, '--format', 'html'));
  return packed.diff ? new DiffModel(packed) : new Model(packed);
}

const topOf = (...args) => JSON.parse(run('top', ...args, '--format', 'json')).functions;

function checkTable(input, model, changes, options, digits = 12) {
  const line = (name, { self, total, calls }) =>
    `${name} ${self.toPrecision(digits)} ${total.toPrecision(digits)} ${calls || 0}`;
  const rows = model.rowsFor({ ...model.defaults, highlight: '', ...changes });
  assert.deepEqual(
    Array.from(rows.ids, (id) =>
      line(model.frames[id].name, {
        self: rows.self[id],
        total: rows.total[id],
        calls: rows.calls?.[id],
      }),
    ).sort(),
    topOf(...input, ...options)
      .map((row) => line(row.name, row))
      .sort(),
  );
}

/** The table and the graph of a few ranges, one of them within a page that was itself cut. */
function checkRanges(input) {
  const whole = modelOf(...input);
  const { to: length, clock } = whole.packed.timeline ?? {};
  const at = (share) => String(Math.round(share * length));
  if (clock?.unit !== 'nanoseconds') return;
  const cut = modelOf(...input, `--from=${at(0.11)}ns`, `--to=${at(0.93)}ns`);
  for (const [model, from, to] of [
    [whole, at(0), at(0.6)],
    [whole, at(0.3), at(1)],
    [cut, at(0.2), at(0.9)],
  ]) {
    const range = [`--from=${from}ns`, `--to=${to}ns`];
    const timed = otherMetrics(model).filter((_, i) => model.packed.timeline.series[i + 1]);
    for (const [changes, options] of [[{}, []], ...timed])
      if (model.totalFor({ ...model.defaults, from, to, ...changes }) > 0)
        checkTable(input, model, { from, to, ...changes }, [...range, ...options], 6);
  }
}

const otherMetrics = ({ packed }) =>
  packed.metrics.slice(1).map(({ name }) => [{ metric: name }, ['--metric', name]]);

function checkProfile(title, ...input) {
  test(`${title}: a range has the figures of top --from --to`, () => checkRanges(input));

  test(`${title}: every view is laid out as C lays it out`, () => {
    const model = modelOf(...input);
    for (const width of WIDTHS) checkView(input, model, {}, [], width);
    const folding = [...input, '--fold-chains'];
    checkView(folding, modelOf(...folding), {}, [], 1200);
    checkView(folding, modelOf(...folding), { view: 'sandwich' }, ['--view', 'sandwich'], 1200);
    for (const width of model.packed.chart ? WIDTHS : [])
      checkView(input, model, { view: 'chart' }, ['--view', 'chart'], width);
    const views = [
      [{ view: 'icicle' }, ['--view', 'icicle']],
      [{ view: 'reversed' }, ['--reverse', '--view', 'icicle']],
      [{ order: 'weight' }, ['--order', 'weight']],
      [{ split: '1' }, ['--split-states']],
      ...otherMetrics(model),
    ];
    for (const [changes, options] of views)
      for (const width of WIDTHS.slice(0, 2)) checkView(input, model, changes, options, width);
  });

  test(`${title}: sandwiches are those of C`, () => {
    const model = modelOf(...input);
    checkView(input, model, { view: 'sandwich' }, ['--view', 'sandwich'], 1200);
    const names = topOf(...input, '--sort', 'total')
      .filter(({ total, kind }) => total > 0 && kind !== 'thread')
      .map(({ name }) => name)
      .filter((name, _, all) => all.indexOf(name) === all.lastIndexOf(name));
    [0, 0.1, 0.5].forEach((place, i) => {
      const name = names[Math.floor(place * names.length)];
      checkView(
        input,
        model,
        { view: 'sandwich', function: name },
        ['--sandwich', name],
        WIDTHS[i],
      );
    });
  });

  test(`${title}: the table's figures are those of top, also when detail is dropped`, () => {
    for (const detail of [[], ['--detail', '3', '--minwidth', '20%']]) {
      const model = modelOf(...input, ...detail);
      const views = [[{}, []], [{ split: '1' }, ['--split-states']], ...otherMetrics(model)];
      for (const [changes, options] of views) checkTable(input, model, changes, options);
    }
  });
}

for (const folder of ['tests/fixtures', 'docs/examples'])
  for (const name of readdirSync(join(ROOT, folder)))
    if (!/\.(c|md)$|^draw-gallery$/.test(name) && statSync(join(ROOT, folder, name)).isFile())
      checkProfile(name, join(ROOT, folder, name));

test('notes and highlights are pinned as C pins them', () => {
  const input = [
    join(ROOT, 'docs/examples/shop.perf.txt'),
    ...[
      '--highlight',
      'alloc|lock',
      '--annotate',
      'sort=Sorted once for each of the many requests, which is too often',
      '--annotate',
      'fib=Recursive',
    ],
  ];
  const model = modelOf(...input);
  for (const width of WIDTHS) checkView(input, model, {}, [], width);
  checkView(input, model, { view: 'reversed' }, ['--reverse', '--view', 'icicle'], 1200);
  checkView(input, model, { view: 'chart' }, ['--view', 'chart'], 1200);
  checkView(input, model, { view: 'sandwich', function: 'main' }, ['--sandwich', 'main'], 1200);
});

/** Two columns, with stacks that only one side has, from a seeded generator. */
function randomPair(seed, weigh) {
  const next = seeded(seed);
  const count = () => (next(3) ? weigh(next(4) ? next(30) : next(600)) : 0);
  const stack = () => Array.from({ length: 1 + next(6) }, () => `call${'abc'[next(3)]}`).join(';');
  const lines = Array.from({ length: 80 }, () => `main;run;${stack()} ${count()} ${count()}\n`);
  return [writeTemporary(lines.join('')), '--input-format', 'folded-diff'];
}

const SERVERS = ['server', 'server-next'].map((name) =>
  join(ROOT, `tests/fixtures/${name}.folded`),
);
const SHOP = join(ROOT, 'docs/examples/shop.perf.txt');
const SITES = ['old', 'new'].map((age) => join(ROOT, `docs/examples/site-${age}.cpuprofile.gz`));
const DIFFS = {
  'two builds': ['diff', ...SERVERS],
  negated: ['diff', ...SERVERS, '--negate'],
  normalized: [...randomPair(1, (n) => n), '--normalize'],
  'counted samples': randomPair(2, (n) => n),
  'folded chains': [...randomPair(3, (n) => n), '--fold-chains'],
  'no samples': randomPair(4, (n) => n / 8),
  'weighted samples': ['diff', '--before', SHOP, '--before', SHOP, '--after', SHOP, '--total=6e8'],
  'compared by samples': ['diff', ...SITES, '--ignore=renderBlock'],
  'ignored bytes': ['diff', ...SERVERS, '--unit=bytes', '--ignore=Tree.find'],
  'nothing left': [writeTemporary('m;a 30 0\nm;b 5 0\n')],
};
for (const [title, input] of Object.entries(DIFFS))
  test(`a diff, ${title}: every view is laid out and coloured as C does it`, () => {
    const model = modelOf(...input);
    for (const width of WIDTHS) checkView(input, model, {}, [], width);
    checkView(input, model, { view: 'reversed' }, ['--reverse', '--view', 'icicle'], 1200);
    checkView(input, model, { view: 'sandwich' }, ['--view', 'sandwich'], 1200);
    checkView(input, model, { order: 'weight' }, ['--order', 'weight'], 700);
  });

/** A zoom must give the boxes that C draws for only the stacks through the frame. */
test('a zoom, at every depth, is laid out as C lays out those stacks alone', () => {
  const lines = readFileSync(join(ROOT, 'docs/examples/board.collapsed'), 'utf8').split('\n');
  const stacks = lines.map((line) => line.replaceAll(/_\[\w\]|\(.*?\)[^; ]*/g, '')).filter(Boolean);
  const file = writeTemporary(stacks.join('\n'));
  const model = modelOf(file, '--raw-names');
  const graph = model.graphFor({ ...model.defaults, highlight: '' });
  const [{ walk, root }] = graph.panels;
  const places = (boxes) => boxes.map(({ x, width }) => ({ x, width }));
  const path = [];
  for (let span = root; childrenOf(walk, span).length > 0; ) {
    span = childrenOf(walk, span).reduce((a, b) => (b.value > a.value ? b : a));
    path.push(model.frames[span.frame].name);
    const start = path.join(';');
    const own = stacks.filter((line) => [' ', ';'].some((end) => line.startsWith(start + end)));
    const expected = readPicture(run(writeTemporary(own.join('\n')), '--raw-names', '--no-script'));
    const { boxes } = layOut(model.packed, model.frames, graph, 1200, 0, span);
    assertAlike(places(boxes), places(expected.boxes), start);
  }
  assert.ok(path.length > 4);
});

test('every path keeps its weight when states are split, and finds its own span again', () => {
  const model = modelOf(join(ROOT, 'tests/fixtures/app.v8.log'));
  const [merged, split] = ['', '1'].map(
    (each) => model.graphFor({ ...model.defaults, split: each }).panels[0],
  );
  for (const panel of [merged, split])
    for (const pending = [panel.root]; pending.length > 0; ) {
      const span = pending.pop();
      const found = findPath(model.frames, split, encodePath(model.frames, span));
      assert.equal(found.value, span.value);
      assert.equal(findPath(model.frames, panel, encodePath(model.frames, found)), span);
      pending.push(...childrenOf(panel.walk, span));
    }
});

const WORDS = [
  'décode::Ünïcode',
  'Привет.мир.Разобрать',
  'λόγος/Ανάλυση.τρέχω',
  'Łódź_żółć_straße',
];
const accented = WORDS.flatMap((outer, i) =>
  WORDS.map((inner, j) => `main;${outer};${inner}${j} ${1 + i * i + 3 * j}\n`),
);
checkProfile('names beyond ASCII', writeTemporary(accented.join('')));

// Ties for printf, and each side of every change of unit.
const WEIGHTS = [
  [1e-9, 2.5e-7, 1e-6, 0.00012345, 0.0625, 0.09995, 0.1, 0.125, 0.25, 0.375, 0.5, 0.9995, 1],
  [1.0625, 1.125, 1.25, 2.5, 59.994, 59.996, 60, 999.994, 999.996, 1000, 1023.94, 1023.96, 1024],
  [1125, 1280, 1375, 3599, 3600, 999994, 999996, 1048524, 1048576, 1234567.891, 999996e3, 59996e6],
  [3.6e12, 2 ** 40, 2 ** 53, 1.5e18, 2 ** 70, 9.9e20, 1e21, 1.2345e24, 1e30],
].flat();

for (const unit of ['count', 'ns', 'us', 'ms', 's', 'bytes'])
  test(`figures in ${unit} read as in C, for ties, fractions, and tiny and huge values`, () => {
    // Each weight is a line of its own. With no least width, even the smallest has a tooltip.
    const decimal = (weight) =>
      weight.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
    const lists = [WEIGHTS, WEIGHTS.slice(0, 17), [1, 3, 5, 7, 2, 10, 772]];
    for (const weights of lists) {
      const lines = weights.map((weight, i) => `f${100 + i} ${decimal(weight)}\n`);
      const input = [writeTemporary(lines.join('')), '--unit', unit, '--minwidth', '0'];
      checkView(input, modelOf(...input), {}, [], 1200);
    }
  });
