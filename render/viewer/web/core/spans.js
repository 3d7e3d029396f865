// The walk of layout/spans.c, done lazily: a span finds its children when they are first needed.
import { sumAt, sumSelfAt } from './tree.js';

/** @import { Change, Span, Walk } from './types.js' */

/** @type {(parent: Span | null, frame: number, value: number, nodes: number[], origins: number[]) => Span} not yet placed */
function newSpan(parent, frame, value, nodes, origins) {
  const depth = parent ? parent.depth + 1 : 0;
  return { frame, start: 0, value, depth, parent, nodes, origins, children: null, change: null };
}

/** @type {(walk: Walk, frame: number, nodes: number[]) => Span} */
export const rootSpan = ({ tree }, frame, nodes) =>
  newSpan(null, frame, sumAt(tree, tree.total, nodes), nodes, nodes);

/** @type {(walk: Walk, limb: number) => boolean} in a diff, on any side */
function hasFigure({ figures }, limb) {
  for (const figure of figures ?? []) if (figure[limb]) return true;
  return false;
}

/**
 * Adds a strand that leaves `span` to the child that has its frame. A seat is believed only if that
 * child is in it, so seats need no clearing.
 * @type {(walk: Walk, span: Span, children: Span[], node: number, origin: number) => void}
 */
function addStrand(walk, span, children, node, origin) {
  const { tree, way, seats } = walk;
  const weight = (way === 'leaves' ? tree.self : tree.total)[tree.limb[origin]];
  if (!(weight > 0 || hasFigure(walk, tree.limb[origin]))) return;
  const frame = walk.keyOf(tree.frame[node]);
  const child = seats[frame] < children.length ? children[seats[frame]] : null;
  if (child?.frame === frame) {
    child.value += weight;
    child.nodes.push(node);
    if (child.origins !== child.nodes) child.origins.push(origin);
    return;
  }
  const nodes = [node];
  const added = newSpan(span, frame, weight, nodes, node === origin ? nodes : [origin]);
  seats[frame] = children.push(added) - 1;
}

/** @type {(walk: Walk, span: Span) => Span[]} in no order, and not yet placed */
function bundlesOf(walk, span) {
  const [{ way, tree }, { nodes, origins }] = [walk, span];
  const { parent, end, limbs } = tree;
  /** @type {Span[]} */
  const children = [];
  if (way === 'down')
    for (const node of nodes)
      for (let child = node + 1; child < end[node]; child = end[child])
        addStrand(walk, span, children, child, child);
  else if (way === 'leaves' && !span.parent)
    for (let at = 1; at < limbs.count; at++) {
      if (tree.limb[limbs.last[at]] === at)
        addStrand(walk, span, children, limbs.last[at], limbs.last[at]);
    }
  else
    for (let i = 0; i < nodes.length; i++)
      if (parent[nodes[i]] !== 0) addStrand(walk, span, children, parent[nodes[i]], origins[i]);
  return children.filter((child) => child.value > 0);
}

/**
 * Takes each child that has all the span's weight into its row, which shows the callee.
 * @param {Walk} walk
 * @param {Span} span
 */
function foldChain(walk, span) {
  const isDown = !walk.meetsCallers;
  const chain = (span.chain = [span.frame]);
  for (;;) {
    const [child, other] = bundlesOf(walk, span);
    if (!child || other || child.value < span.value * (1 - 1e-12)) return;
    if (walk.differ?.(span, child) || !walk.mayFold?.(isDown ? span.frame : child.frame)) return;
    chain.push(child.frame);
    [span.nodes, span.origins] = [child.nodes, child.origins];
    if (isDown) span.frame = child.frame;
  }
}

/**
 * @param {Walk} walk
 * @param {Span} span
 * @returns {Span[]} from left to right
 */
export function childrenOf(walk, span) {
  if (span.children) return span.children;
  if (walk.expand) return (span.children = walk.expand(span));
  const children = bundlesOf(walk, span);
  if (children.length > 1)
    children.sort((a, b) => (walk.byWeight && b.value - a.value) || a.frame - b.frame);
  let start = span.start;
  for (const child of children) {
    child.start = start;
    start += child.value;
    if (walk.mayFold) foldChain(walk, child);
  }
  return (span.children = children);
}

/**
 * @param {Span} span
 * @returns {Span[]} from the root to `span`
 */
export function pathTo(span) {
  const path = [span];
  for (let at = span.parent; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** @type {(walk: Walk, sums: number[]) => Change} in a diff, from a sum over each figure */
export const changeFrom = ({ toChange }, sums) => toChange?.(sums) ?? sums;

/** @type {(walk: Walk, span: Span) => Change} */
export function changeOf(walk, span) {
  if (span.change) return span.change;
  const sums = [];
  for (const figure of walk.figures ?? []) sums.push(sumAt(walk.tree, figure, span.origins));
  return (span.change = changeFrom(walk, sums));
}

/** @type {(walk: Walk, span: Span) => Change | null} null if no stack ends in it */
export function selfChangeOf(walk, { frame, nodes }) {
  const { tree, sides, way } = walk;
  if (!frame || way !== 'down' || !sides) return null;
  const sums = sides.map(({ self }) => sumSelfAt(tree, self, nodes));
  return sums.some(Boolean) ? changeFrom(walk, sums) : null;
}
