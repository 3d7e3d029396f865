// What the page's switches do to a tree, and what its functions then cost.
import { findEnds } from './tree.js';

/** @import { Shape, Tree } from './types.js' */

/**
 * The tree without some frames, and without some of the root's children. `places` has the new node
 * that gets each old one's weight, or -1.
 * @param {Shape} from
 * @param {Uint8Array} isHidden per frame
 * @param {(frame: number) => boolean} keepsTop
 * @returns {Shape & {places: Int32Array}}
 */
export function selectShape(from, isHidden, keepsTop) {
  const [parent, frame, places] = [0, 0, 0].map(() => new Int32Array(from.count));
  let count = 1;
  for (let node = 1; node < from.count; node++) {
    if (from.parent[node] === 0 && !keepsTop(from.frame[node])) {
      places.fill(-1, node, from.end[node]);
      node = from.end[node] - 1;
      continue;
    }
    places[node] = places[from.parent[node]];
    if (isHidden[from.frame[node]]) continue;
    parent[count] = places[node];
    frame[count] = from.frame[node];
    places[node] = count++;
  }
  if (!keepsTop(0)) places[0] = -1;
  return { count, parent, frame, end: findEnds(count, parent), places };
}

/**
 * Self and total weight for each key, in which recursion counts once. `own` has each frame's self
 * weight, and `isUsed` says whether any stack has it.
 * @param {Tree} tree
 * @param {Int32Array} keys per frame: the frame that stands for it
 */
export function costsOf({ count, frame, end, self, total }, keys) {
  const [selves, totals, own] = [0, 0, 0].map(() => new Float64Array(keys.length));
  const [openUntil, isUsed] = [new Int32Array(keys.length), new Uint8Array(keys.length)];
  for (let node = 1; node < count; node++) {
    if (total[node] === 0) {
      node = end[node] - 1;
      continue;
    }
    const id = frame[node];
    const key = keys[id];
    own[id] += self[node];
    isUsed[id] = 1;
    if (node < openUntil[key]) continue;
    totals[key] += total[node];
    openUntil[key] = end[node];
  }
  for (let id = 1; id < keys.length; id++) selves[keys[id]] += own[id];
  return { self: selves, total: totals, own, isUsed };
}
