// Whole-tree arithmetic: single passes over typed arrays, quick enough for a million nodes.

/** @import { Shape, Tree } from './types.js' */

/** @type {(count: number, parent: Int32Array) => Int32Array} */
export function findEnds(count, parent) {
  const end = new Int32Array(count);
  for (let node = count - 1; node >= 0; node--) {
    end[node] ||= node + 1;
    end[parent[node]] ||= end[node];
  }
  return end;
}

/**
 * @param {Shape} shape
 * @param {Float64Array} self
 * @param {Float64Array} rest may be empty, if nothing is left out
 * @param {Float64Array} [total] to fill
 * @returns {Tree}
 */
export function finishTree(
  { count, parent, frame, end },
  self,
  rest,
  total = new Float64Array(count),
) {
  total.set(self);
  let leftOut = 0;
  for (let node = 0; node < rest.length; node++) {
    total[node] += rest[node];
    leftOut += rest[node];
  }
  for (let node = count - 1; node > 0; node--) total[parent[node]] += total[node];
  return { count, parent, frame, end, self, rest, total, leftOut };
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
export function sumFlagged({ frame, end }, first, flags, weights, areTotals) {
  let sum = 0;
  for (let node = first; node < end[first]; node++)
    if (flags[frame[node]]) {
      sum += weights[node];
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
