// The walk of layout/spans.c, done lazily: a span finds its children when they are first needed.

/** @import { Span, Walk } from './types.js' */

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
  const value = nodes.reduce((sum, node) => sum + walk.tree.total[node], 0);
  return { frame, start: 0, value, depth: 0, parent: null, nodes, origins: nodes, children: null };
}

/**
 * @param {Walk} walk
 * @param {Span} span
 * @param {(node: number, origin: number) => void} visit is given each strand that leaves the span
 */
function followStrands({ way, tree }, span, visit) {
  if (way === 'leaves' && !span.parent) {
    for (let node = 1; node < tree.count; node++) if (tree.self[node] > 0) visit(node, node);
    return;
  }
  span.nodes.forEach((node, i) => {
    if (way !== 'down' && tree.parent[node] !== 0) visit(tree.parent[node], span.origins[i]);
    if (way !== 'down') return;
    for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) visit(child, child);
  });
}

/**
 * @param {Walk} walk
 * @param {Span} span
 * @returns {Span[]} from left to right
 */
export function childrenOf(walk, span) {
  if (span.children) return span.children;
  const weights = weightsOf(walk);
  /** @type {Map<number, Span>} */
  const byFrame = new Map();
  followStrands(walk, span, (node, origin) => {
    if (!(weights[origin] > 0)) return;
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

  const children = [...byFrame.values()];
  children.sort((a, b) => (walk.byWeight && b.value - a.value) || a.frame - b.frame);
  let start = span.start;
  for (const child of children) {
    child.start = start;
    start += child.value;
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
