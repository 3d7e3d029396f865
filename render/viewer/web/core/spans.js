// The walk of layout/spans.c, done lazily: a span finds its children when they are first needed.

/** @import { Change, Span, Walk } from './types.js' */

/** @type {(weights: Float64Array, nodes: number[]) => number} */
export const sumAt = (weights, nodes) => nodes.reduce((sum, at) => sum + weights[at], 0);

/**
 * @param {Walk} walk
 * @returns {Float64Array} the weight of a strand, by its origin
 */
const weightsOf = ({ way, tree }) => (way === 'leaves' ? tree.self : tree.total);

/**
 * @param {Walk} walk
 * @param {number} frame
 * @param {number[]} nodes
 * @returns {Span}
 */
export function rootSpan(walk, frame, nodes) {
  const value = sumAt(walk.tree.total, nodes);
  return { frame, start: 0, value, depth: 0, parent: null, nodes, origins: nodes, children: null };
}

/**
 * @param {Walk} walk
 * @param {Span} span
 * @param {(node: number, origin: number) => void} visit is given each strand that leaves the span
 */
function followStrands({ way, tree }, span, visit) {
  if (way === 'leaves' && !span.parent) {
    for (let node = 1; node < tree.count; node++) visit(node, node);
    return;
  }
  span.nodes.forEach((node, i) => {
    if (way !== 'down' && tree.parent[node] !== 0) visit(tree.parent[node], span.origins[i]);
    if (way !== 'down') return;
    for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) visit(child, child);
  });
}

/** @type {(walk: Walk, span: Span) => Span[]} in no order, and not yet placed */
function bundlesOf(walk, span) {
  const weights = weightsOf(walk);
  /** @type {Map<number, Span>} */
  const byFrame = new Map();
  followStrands(walk, span, (node, origin) => {
    if (!(weights[origin] > 0 || walk.figures?.some((figure) => figure[origin]))) return;
    const frame = walk.keyOf(walk.tree.frame[node]);
    let child = byFrame.get(frame);
    if (!child) {
      const depth = span.depth + 1;
      child = {
        frame,
        start: 0,
        value: 0,
        depth,
        parent: span,
        nodes: [],
        origins: [],
        children: null,
      };
      byFrame.set(frame, child);
    }
    child.value += weights[origin];
    child.nodes.push(node);
    child.origins.push(origin);
  });
  return [...byFrame.values()].filter((child) => child.value > 0);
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
  const { figures = [] } = walk;
  return (span.change ??= changeFrom(
    walk,
    figures.map((each) => sumAt(each, span.origins)),
  ));
}
