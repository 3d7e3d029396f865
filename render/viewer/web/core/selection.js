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

/** @type {(shape: Shape, keys: Int32Array) => Uint8Array} the nodes whose key a caller has too */
export function flagRecursion({ count, frame, end }, keys) {
  const [isRecursive, openUntil] = [new Uint8Array(count), new Int32Array(keys.length)];
  for (let node = 1; node < count; node++) {
    const key = keys[frame[node]];
    if (node < openUntil[key]) isRecursive[node] = 1;
    else openUntil[key] = end[node];
  }
  return isRecursive;
}

/**
 * Self and total weight for each key, in which recursion counts once. `own` has each frame's self
 * weight, and `isUsed` says whether any stack has it.
 * @param {Tree} tree
 * @param {Int32Array} keys per frame: the frame that stands for it
 * @param {Uint8Array} isRecursive per node
 */
export function costsOf({ count, frame, end, self, total }, keys, isRecursive) {
  const [selves, totals, own, outermost] = [0, 0, 0, 0].map(() => new Float64Array(keys.length));
  const isUsed = new Uint8Array(keys.length);
  for (let node = 1; node < count; node++) {
    if (total[node] === 0) {
      node = end[node] - 1;
      continue;
    }
    if (self[node] > 0) own[frame[node]] += self[node];
    if (isRecursive[node]) isUsed[frame[node]] = 1;
    else outermost[frame[node]] += total[node];
  }
  for (let id = 1; id < keys.length; id++) {
    selves[keys[id]] += own[id];
    totals[keys[id]] += outermost[id];
    if (outermost[id] > 0) isUsed[id] = 1;
  }
  return { self: selves, total: totals, own, isUsed };
}
