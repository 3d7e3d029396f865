// What is left of a page's tree when frames or threads are hidden, against the same done to each stack.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Store } from '../../render/viewer/web/core/store.js';
import { selfAt } from '../../render/viewer/web/core/tree.js';
import { dataOf, run, seeded, writeTemporary } from './harness.js';

const THREADS = ['web', 'gc', 'log'];

/** Stacks that share their beginnings, and so have long chains. Some end within others. */
function randomStacks(next) {
  const stacks = THREADS.map((thread) => ({ thread, names: [], weight: 0 }));
  for (let i = 0; i < 40; i++) {
    const { thread, names } = stacks[next(stacks.length)];
    const more = Array.from({ length: next(7) }, () => `f${next(8)}`);
    const start = names.slice(0, next(names.length + 1));
    stacks.push({ thread, names: ['main', ...start.slice(1), ...more], weight: 1 + next(9) });
  }
  return stacks.slice(THREADS.length);
}

function storeOf(stacks) {
  const sample = ({ thread, names, weight }, i) => {
    const frames = names.toReversed().map((name) => `\t1 ${name} (/bin/app)\n`);
    return `${thread} ${1 + THREADS.indexOf(thread)} ${1 + i}.000000: ${weight} cycles:\n${frames.join('')}\n`;
  };
  return new Store(dataOf(run(writeTemporary(stacks.map(sample).join('')), '--format=html')));
}

const add = (sums, key, weight) => weight && (sums[key] = (sums[key] ?? 0) + weight);

/** The weights of each path, and of each key. */
function expectedOf(stacks, keyOf) {
  const sums = { total: {}, self: {}, keyTotal: {}, keySelf: {} };
  for (const { names, weight } of stacks) {
    names.forEach((_, i) => add(sums.total, names.slice(0, i + 1).join(';'), weight));
    add(sums.self, names.join(';'), weight);
    for (const key of new Set(names.map(keyOf))) add(sums.keyTotal, key, weight);
    add(sums.keySelf, keyOf(names.at(-1)), weight);
  }
  return sums;
}

function foundIn(store, choice) {
  const sums = { total: {}, self: {}, keyTotal: {}, keySelf: {} };
  const [tree, costs] = [store.treeOf(choice), store.sumCosts(choice, false)];
  const visit = (above, path) => {
    for (let node = above + 1; node < tree.end[above]; node = tree.end[node]) {
      const names = [...path, store.frames[tree.frame[node]].name];
      assert.equal(tree.parent[node], above);
      add(sums.total, names.join(';'), tree.total[tree.limb[node]]);
      add(sums.self, names.join(';'), selfAt(tree, tree.self, node));
      visit(node, names);
    }
  };
  visit(0, []);
  store.frames.forEach(({ name }, id) => {
    add(sums.keyTotal, name, costs.total[id]);
    add(sums.keySelf, name, costs.self[id]);
  });
  return sums;
}

for (let seed = 1; seed <= 10; seed++)
  test(`seed ${seed}: each selection in turn has the weights of its stacks`, () => {
    const next = seeded(7919 * seed);
    const stacks = randomStacks(next);
    const store = storeOf(stacks);
    // One function has two frames, of which only one may be hidden.
    const idOf = (name) => store.frames.findIndex((frame) => frame.name === name);
    store.functionKeys[idOf('f1')] = idOf('f0');
    const keyOf = (name) => (name === 'f1' ? 'f0' : name);

    for (let step = 0; step < 20; step++) {
      const hidden = ['main', 'f0', 'f1', 'f2', 'f3', 'f4'].filter(() => next(3) === 0);
      const isHidden = Uint8Array.from(store.frames, ({ name }) => Number(hidden.includes(name)));
      const [thread, first] = [THREADS[next(6)] ?? '', next(2) * next(stacks.length)];
      const range = first ? [(first - 0.5) * 1e9, Infinity] : null;
      const choice = { role: '', metric: 0, thread, isHidden: hidden[0] ? isHidden : null, range };
      const left = stacks
        .filter((stack, i) => i >= first && (!thread || stack.thread === thread))
        .map((stack) => ({
          ...stack,
          names: [stack.thread, ...stack.names.filter((name) => !hidden.includes(name))],
        }));
      assert.deepEqual(foundIn(store, choice), expectedOf(left, keyOf), `step ${step}`);
    }
  });
