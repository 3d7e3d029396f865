// What the page's switches do to a tree, and what its functions then cost.
import { finishTree } from './tree.js';

/** @import { Tree } from './types.js' */

/**
 * The tree without some frames, whose weight goes to their callers, and some of the root's children.
 * @param {Tree} from
 * @param {Uint8Array} isHidden per frame
 * @param {(frame: number) => boolean} keepsTop
 * @returns {Tree}
 */
export function selectTree(from, isHidden, keepsTop) {
  const [parent, frame, place] = [0, 0, 0].map(() => new Int32Array(from.count));
  const [self, rest] = [new Float64Array(from.count), new Float64Array(from.count)];
  let count = 1;
  rest[0] = keepsTop(0) ? from.rest[0] : 0;
  for (let node = 1; node < from.count; node++) {
    if (from.parent[node] === 0 && !keepsTop(from.frame[node])) {
      node = from.end[node] - 1;
      continue;
    }
    place[node] = place[from.parent[node]];
    if (!isHidden[from.frame[node]]) {
      parent[count] = place[node];
      frame[count] = from.frame[node];
      place[node] = count++;
    }
    self[place[node]] += from.self[node];
    rest[place[node]] += from.rest[node];
  }
  return finishTree({ count, parent, frame, self, rest });
}

/**
 * Self and total weight for each key. Recursion counts once.
 * @param {Tree} tree
 * @param {ArrayLike<number>} keys per frame: the frame that stands for it
 */
export function costsOf({ count, frame, end, self, total }, keys) {
  const costs = { self: new Float64Array(keys.length), total: new Float64Array(keys.length) };
  const openUntil = new Int32Array(keys.length);
  for (let node = 1; node < count; node++) {
    const key = keys[frame[node]];
    costs.self[key] += self[node];
    if (node < openUntil[key]) continue;
    costs.total[key] += total[node];
    openUntil[key] = end[node];
  }
  return costs;
}
