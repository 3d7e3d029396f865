// What the functions of a tree cost.

/** @import { Shape, Tree } from './types.js' */
/**
 * Self and total weight for each key, in which recursion counts once. `own` has each frame's self
 * weight, and `isUsed` says whether any stack has it.
 * @typedef {Record<'self' | 'total' | 'own', Float64Array> & {isUsed: Uint8Array}} Costs
 */

/**
 * @param {Shape} whole
 * @param {Int32Array} keys per frame: the frame that stands for it
 * @returns {Int32Array} per node: twice its frame, plus one if a caller has its key too
 */
export function findTallies({ count, frame, end }, keys) {
  const tallies = new Int32Array(count);
  const openUntil = new Int32Array(keys.length);
  for (let node = 1; node < count; node++) {
    const key = keys[frame[node]];
    const isOutermost = Number(node >= openUntil[key]);
    tallies[node] = 2 * frame[node] + 1 - isOutermost;
    openUntil[key] += isOutermost * (end[node] - openUntil[key]);
  }
  return tallies;
}

/**
 * A hidden frame must not count as the caller of one that is shown. That matters only if they share
 * a key, which is rare.
 * @type {(keys: Int32Array, isHidden: Uint8Array | null) => Int32Array} for findTallies()
 */
export const keysApart = (keys, isHidden) =>
  isHidden?.some((own, id) => own !== isHidden[keys[id]])
    ? keys.map((key, id) => (isHidden[id] ? 0 : key))
    : keys;

/** @type {(whole: Shape, total: Float64Array, tallies: Int32Array, sums: Float64Array) => Float64Array} */
function sumTotals({ limbs: { last } }, total, tallies, sums) {
  for (let at = 1; at < total.length; at++) {
    const weight = total[at];
    if (weight === 0) continue;
    for (let node = last[at - 1] + 1, stop = last[at]; node <= stop; node++)
      sums[tallies[node]] += weight;
  }
  return sums;
}

/** @type {(tree: Tree, sums: Float64Array) => Float64Array} */
function sumSelves({ frame, limbs: { last }, self }, sums) {
  for (let at = 1; at < self.length; at++) sums[frame[last[at]]] += self[at];
  return sums;
}

/**
 * @param {Shape} whole
 * @param {Int32Array} tallies of its nodes, which serve for any selection, since that has its limbs
 * @param {Tree} tree
 * @param {Int32Array} keys
 * @param {Uint8Array | null} isHidden per frame
 * @returns {Costs}
 */
export function costsOf(whole, tallies, tree, keys, isHidden) {
  const sums = sumTotals(whole, tree.total, tallies, new Float64Array(2 * keys.length));
  const own = sumSelves(tree, new Float64Array(keys.length));
  const [self, total] = [new Float64Array(keys.length), new Float64Array(keys.length)];
  const isUsed = new Uint8Array(keys.length);
  for (let id = 1; id < keys.length; id++) {
    if (isHidden?.[id]) continue;
    self[keys[id]] += own[id];
    total[keys[id]] += sums[2 * id];
    isUsed[id] = Number(sums[2 * id] + sums[2 * id + 1] > 0);
  }
  return { self, total, own, isUsed };
}
