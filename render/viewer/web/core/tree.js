// Whole-tree arithmetic: single passes over typed arrays, quick enough for a million nodes.

/** @import { Tree } from './types.js' */

/**
 * @param {Omit<Tree, 'total' | 'end'>} tree
 * @returns {Tree}
 */
export function finishTree(tree) {
  const { count, parent, self, rest } = tree;
  const [total, end] = [new Float64Array(count), new Int32Array(count)];
  for (let node = count - 1; node >= 0; node--) {
    total[node] += self[node] + rest[node];
    end[node] ||= node + 1;
    if (node === 0) break;
    total[parent[node]] += total[node];
    end[parent[node]] ||= end[node];
  }
  return { ...tree, total, end };
}

/**
 * The weight of the stacks that hold a flagged frame: for each node, `inside` if its own does, and
 * `below` for all that pass through it.
 * @param {Tree} tree
 * @param {Uint8Array} flags per frame
 */
export function matchTree({ count, parent, frame, self, rest }, flags) {
  const [inside, below] = [new Uint8Array(count), new Float64Array(count)];
  for (let node = 0; node < count; node++) inside[node] = inside[parent[node]] | flags[frame[node]];
  for (let node = count - 1; node >= 0; node--) {
    if (inside[node]) below[node] += self[node] + rest[node];
    if (node > 0 && below[node] > 0) below[parent[node]] += below[node];
  }
  return { inside, below };
}
