// The graph of a diff: one for the shown side, and beside it one for the stacks that it lacks.
import { UNCHANGED, deltaOf, describeSides, figureOfChange, levelOfBox } from './change.js';
import { unpackTrees } from './data.js';
import { DiffLayout } from './diff_layout.js';
import { fixedGraph } from './graph.js';
import { changeOf } from './spans.js';

/** @import { Change, Diff, Frame, Graph, Metric, Packed, PackedDiff } from './types.js' */

/** @type {(diff: Diff, change: Change, metric: Metric) => string} */
function basedRatio(diff, change, metric) {
  const figure = figureOfChange(diff, change, metric);
  return diff.sampleScales && figure.endsWith('%') ? `${figure} in samples` : figure;
}

/** @type {(diff: Diff, change: Change, metric: Metric) => string} */
export const describeChange = (diff, change, metric) =>
  describeSides(diff, change, metric) +
  (diff.isDifference ? '' : ` (${basedRatio(diff, change, metric)})`);

/** @type {(packed: Packed, frames: Frame[]) => Diff} */
export function unpackDiff(packed, frames) {
  const diff = /** @type {PackedDiff} */ (packed.diff);
  const sideNames = diff.isDifference ? ['what shrank', 'what grew'] : ['before', 'after'];
  return { ...diff, verdictOf: (frame) => frames[frame], sideNames };
}

/**
 * @param {Diff} diff
 * @param {Graph} shown
 * @param {Graph} absent
 * @param {Change} [selfChange] of a sandwich
 * @returns {Graph} whose walks still need their figures
 */
export function joinSides(diff, shown, absent, selfChange) {
  /** @type {Graph['factsOf']} */
  const factsOf = ({ panel, span }) => {
    const change = changeOf(panel.walk, span);
    const isSlight = deltaOf(diff, change) && levelOfBox(diff, { panel, span }) === UNCHANGED;
    return [
      `total ${describeChange(diff, change, shown.metric)}`,
      isSlight ? diff.levels[UNCHANGED].name : '',
    ];
  };
  for (const panel of absent.panels) panel.isAbsent = true;
  for (const { walk } of [...shown.panels, ...absent.panels])
    walk.differ = (caller, callee) =>
      [0, 1].some(
        (side) => changeOf(walk, callee)[side] < changeOf(walk, caller)[side] * (1 - 1e-12),
      );
  const common = { ...shown, diff, selfChange, factsOf, Layout: DiffLayout };
  return { ...common, beside: { ...common, panels: absent.panels } };
}

/**
 * An SVG has the absent stacks' trees after the others. Each node has its width, then the figures of its
 * total, and then those of its self weight.
 * @type {(packed: Packed, frames: Frame[]) => Graph}
 */
export function fixedDiffGraph(packed, frames) {
  const diff = unpackDiff(packed, frames);
  const half = packed.trees.length / 2;
  const [shown, absent] = [0, half].map((from) => {
    const trees = packed.trees.slice(from, from + half);
    const graph = fixedGraph({ ...packed, trees }, frames);
    graph.panels.forEach(({ walk }, i) => {
      const [, ...columns] = unpackTrees(packed, trees[i]).map(({ self }) => self);
      walk.figures = columns.slice(0, diff.whole.length);
      walk.sides = walk.figures.map((total, at) => ({
        total,
        self: columns[diff.whole.length + at],
      }));
    });
    return graph;
  });
  return joinSides(diff, shown, absent, diff.selfChange);
}
