// Whole-tree arithmetic: single passes over typed arrays, quick enough for a million nodes.

/** @import { Nodes, Shape, Tree } from './types.js' */

/** @type {(count: number, parent: Int32Array) => Int32Array} */
export function findEnds(count, parent) {
  const end = new Int32Array(count);
  for (let node = count - 1; node >= 0; node--) {
    end[node] ||= node + 1;
    end[parent[node]] ||= end[node];
  }
  return end;
}

/** @type {(nodes: Nodes) => Shape} in which each node is a limb, so that weights are by node */
export function withoutChains({ count, parent, frame, end }) {
  const limb = new Int32Array(count);
  for (let node = 0; node < count; node++) limb[node] = node;
  return { count, parent, frame, end, limb, limbs: { count, parent, end, last: limb } };
}

/** @type {(parent: Int32Array, weights: Float64Array) => void} */
function passUp(parent, weights) {
  for (let at = weights.length - 1; at > 0; at--) weights[parent[at]] += weights[at];
}

/**
 * @param {Shape} shape
 * @param {Float64Array} self
 * @param {Float64Array} rest may be empty, if nothing is left out
 * @param {Float64Array} [total] to fill
 * @returns {Tree}
 */
export function finishTree(
  { count, parent, frame, end, limb, limbs },
  self,
  rest,
  total = new Float64Array(limbs.count),
) {
  total.set(self);
  let leftOut = 0;
  for (let at = 0; at < rest.length; at++) {
    total[at] += rest[at];
    leftOut += rest[at];
  }
  passUp(limbs.parent, total);
  return { count, parent, frame, end, limb, limbs, self, rest, total, leftOut };
}

/** @type {(shape: Shape, self: Float64Array, node: number) => number} */
export const selfAt = ({ limb, limbs }, self, node) =>
  limbs.last[limb[node]] === node ? self[limb[node]] : 0;

/** @type {(shape: Shape, self: Float64Array, nodes: number[]) => number} */
export function sumSelfAt(shape, self, nodes) {
  let sum = 0;
  for (let i = 0; i < nodes.length; i++) sum += selfAt(shape, self, nodes[i]);
  return sum;
}

/** @type {(shape: Shape, weights: Float64Array, nodes: number[]) => number} of their limbs' weights */
export function sumAt({ limb }, weights, nodes) {
  let sum = 0;
  for (let i = 0; i < nodes.length; i++) sum += weights[limb[nodes[i]]];
  return sum;
}

/** @type {(shape: Shape, keys: Int32Array, key: number) => number[]} the nodes with `key`, except those under another */
export function findOutermost({ count, frame, end }, keys, key) {
  const found = [];
  for (let node = 1; node < count; node++)
    if (keys[frame[node]] === key) {
      found.push(node);
      node = end[node] - 1;
    }
  return found;
}

/** @type {(shape: Shape, flags: Uint8Array) => Uint8Array} the nodes at or under a flagged frame */
export function flagSubtrees({ count, frame, end }, flags) {
  const inside = new Uint8Array(count);
  for (let node = 0; node < count; node++)
    if (flags[frame[node]]) {
      inside.fill(1, node, end[node]);
      node = end[node] - 1;
    }
  return inside;
}

/**
 * The sum of `weights` over the flagged nodes at or under `first`. If they are totals, a flagged
 * node stands for all under it.
 * @type {(shape: Shape, first: number, flags: Uint8Array, weights: Float64Array, areTotals: boolean) => number}
 */
export function sumFlagged(shape, first, flags, weights, areTotals) {
  const { frame, end, limb } = shape;
  let sum = 0;
  for (let node = first; node < end[first]; node++)
    if (flags[frame[node]]) {
      sum += areTotals ? weights[limb[node]] : selfAt(shape, weights, node);
      if (areTotals) node = end[node] - 1;
    }
  return sum;
}

/** @type {(shape: Shape, flags: Uint8Array) => Uint8Array} the nodes at or above a flagged frame */
export function flagCallers({ count, frame, parent }, flags) {
  const leads = new Uint8Array(count);
  for (let node = count - 1; node >= 0; node--)
    leads[parent[node]] |= leads[node] |= flags[frame[node]];
  return leads;
}
