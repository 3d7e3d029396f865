// Panels, the graph that an SVG's data stands for, and what is said about one span.
import { unpackTrees } from './data.js';
import { pathTo, rootSpan } from './spans.js';
import { describeValue, formatShare } from './text.js';
import { sumSelfAt } from './tree.js';

/** @import { Box, Frame, Graph, Look, Packed, Panel, Span, Walk } from './types.js' */

/** @type {(look: Look, type: Panel['type'], walk: Walk, root: Span, isFlame: boolean) => Panel} */
export function makePanel(look, type, walk, root, isFlame) {
  const maxDepth = look.maxDepths[['calls', 'reversed', 'callers', 'callees'].indexOf(type)];
  const growsUp = type === 'callers' || (type !== 'callees' && isFlame);
  walk.meetsCallers = type === 'callers' || type === 'reversed';
  return { key: type === 'callers' ? 'callers' : 'zoom', type, walk, root, growsUp, maxDepth };
}

/** @type {(packed: Packed, frames: Frame[]) => Walk['mayFold']} */
export function foldingRule({ look, frames: { lit } }, frames) {
  const kept = new Set(lit);
  return look.foldsChains ? (id) => frames[id].kind !== 'thread' && !kept.has(id) : undefined;
}

/**
 * An SVG's trees are its panels' spans, so each is simply walked down.
 * @param {Packed} packed
 * @param {Frame[]} frames
 * @returns {Graph}
 */
export function fixedGraph(packed, frames) {
  const { start, look, total, functionSelf } = packed;
  /** @type {Panel['type'][]} */
  const types =
    start.view === 'sandwich' ? ['callers', 'callees'] : [start.reverse ? 'reversed' : 'calls'];
  const panels = types.map((type, i) => {
    const [tree] = unpackTrees(packed, packed.trees[i]);
    /** @type {Walk} */
    const walk = {
      tree,
      way: 'down',
      keyOf: (frame) => frame,
      byWeight: start.order === 'weight',
      seats: new Int32Array(frames.length),
      mayFold: foldingRule(packed, frames),
    };
    return makePanel(look, type, walk, rootSpan(walk, tree.frame[0], [0]), start.view === 'flame');
  });
  const wholePins = () => packed.pins.list.filter(({ number }) => number);
  return { panels, metric: packed.metrics[0], total, functionSelf, split: start.split, wholePins };
}

/** @type {(graph: Graph, box: Box) => number} NaN where it has no meaning, as for a caller */
function selfOf(graph, { span, panel, role }) {
  if (role === 'bar') return graph.functionSelf;
  if (panel.type === 'reversed') return span.depth === 1 ? span.value : NaN;
  if (panel.type === 'callers') return NaN;
  return sumSelfAt(panel.walk.tree, panel.walk.tree.self, span.nodes);
}

/** @type {(frames: Frame[], graph: Graph, box: Box) => [name: string, facts: string]} */
export function detailsOf(frames, graph, box) {
  /** @type {(word: string, value: number) => string} */
  const figure = (word, value) =>
    isNaN(value)
      ? ''
      : `${word} ${describeValue(value, graph.metric)} (${formatShare(value, graph.total, 2)})`;
  const { location } = frames[box.span.frame];
  const others = box.span.chain?.filter((id) => id !== box.span.frame) ?? [];
  const facts = [
    location,
    graph.chart?.describe(box.span),
    ...(graph.factsOf?.(box) ?? [
      figure('total', box.span.value),
      figure('self', box.span.joined ? NaN : selfOf(graph, box)),
    ]),
    others.length > 0 && `with ${others.map((id) => frames[id].name).join(', ')}`,
  ];
  return [box.name, facts.filter(Boolean).join(' · ')];
}

/** @type {(frames: Frame[], box: Box) => string} as a folded line would have it, outermost first */
export function stackOf(frames, { span, panel }) {
  const names = pathTo(span)
    .filter((step) => step === span || !step.isBundle)
    .flatMap((step) => step.chain ?? [step.frame])
    .filter((id) => id !== 0)
    .map((id) => frames[id].name);
  return (panel.type === 'callers' || panel.type === 'reversed' ? names.reverse() : names).join(
    ';',
  );
}

/**
 * @param {Graph} graph
 * @returns {number} the share of a panel's weight that ends in frames that the file leaves out
 */
export function shareLeftOut({ panels }) {
  const shares = panels.map(({ walk: { tree } }) => tree.leftOut / tree.total[0]);
  return Math.max(...shares) || 0;
}
