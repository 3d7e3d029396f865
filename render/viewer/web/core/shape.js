// The limbs of the page's tree, and what is left of it when frames or threads are hidden.
import { findEnds } from './tree.js';

/** @import { Nodes, Shape } from './types.js' */
/**
 * `places` has, for each limb, the limb that gets its self weight here, or -1.
 * @typedef {Shape & {places: Int32Array}} Selection
 */
/**
 * What a selection is written to. `starts` has, for each limb, the number of nodes before it.
 * @typedef {Record<'parent' | 'frame' | 'end' | 'limb' | 'last' | 'starts' | 'places', Int32Array>} Space
 */

/**
 * @param {Nodes} nodes
 * @param {Uint8Array} isStop per node: whether stacks may end there, as they may at the root
 * @returns {Selection} of everything
 */
export function findLimbs({ count, parent, frame, end }, isStop) {
  const limb = new Int32Array(count);
  for (let node = 1; node < count; node++) {
    const isOnlyChild = end[node - 1] === end[node];
    limb[node] = limb[node - 1] + Number(!isOnlyChild || isStop[node - 1] > 0);
  }
  const size = limb[count - 1] + 1;
  const [above, last, places] = [0, 0, 0].map(() => new Int32Array(size));
  for (let node = 0; node < count; node++) last[limb[node]] = node;
  for (let at = 1; at < size; at++) {
    above[at] = limb[parent[last[at - 1] + 1]];
    places[at] = at;
  }
  const limbs = { count: size, parent: above, end: findEnds(size, above), last };
  return { count, parent, frame, end, limb, limbs, places };
}

/** @type {(whole: Shape) => Space} for any selection from it */
export function spaceFor({ count, limbs }) {
  const [parent, frame, end, limb] = [0, 0, 0, 0].map(() => new Int32Array(count));
  const [last, starts, places] = [0, 0, 0].map(() => new Int32Array(limbs.count + 1));
  return { parent, frame, end, limb, last, starts, places };
}

/**
 * Copies a limb's nodes. A hidden one is written over, which is quicker than a branch would be.
 * @type {(whole: Shape, at: number, isHidden: Uint8Array, space: Space) => void}
 */
function copyLimb({ frame: frames, limbs }, at, isHidden, space) {
  const { parent, frame, limb, last, starts } = space;
  let count = starts[at];
  let tip = last[limbs.parent[at]];
  for (let node = limbs.last[at - 1] + 1, stop = limbs.last[at]; node <= stop; node++) {
    const isKept = 1 - isHidden[frames[node]];
    parent[count] = tip;
    frame[count] = frames[node];
    limb[count] = at;
    tip += isKept * (count - tip);
    count += isKept;
  }
  last[at] = tip;
  starts[at + 1] = count;
  space.places[at] = limb[tip];
}

/** @type {(whole: Shape, at: number, space: Space) => void} */
function endLimb({ limbs }, at, { end, starts }) {
  const stop = starts[limbs.end[at]];
  for (let node = starts[at]; node < starts[at + 1]; node++) end[node] = stop;
}

/**
 * The tree without some frames, and without some of the root's children. It has all limbs of the
 * whole. The `last` of one that is left without nodes is the nearest above, or the root.
 * @param {Shape} whole
 * @param {Uint8Array} isHidden per frame
 * @param {(frame: number) => boolean} keepsTop
 * @param {Space} space which the last selection gives up, since fresh memory is slow
 * @returns {Selection}
 */
export function selectShape(whole, isHidden, keepsTop, space) {
  const { parent, frame, end, limb, last, starts, places } = space;
  const { limbs } = whole;
  places.fill(-1)[0] = keepsTop(0) ? 0 : -1;
  last.fill(0);
  starts[1] = 1;
  for (let top = 1; top < limbs.count; top = limbs.end[top]) {
    const stop = limbs.end[top];
    if (keepsTop(whole.frame[limbs.last[top - 1] + 1]))
      for (let at = top; at < stop; at++) copyLimb(whole, at, isHidden, space);
    else starts.fill(starts[top], top, stop + 1);
  }
  for (let at = 0; at < limbs.count; at++) endLimb(whole, at, space);
  const count = starts[limbs.count];
  return {
    count,
    parent,
    frame: frame.subarray(0, count),
    end,
    limb,
    limbs: { ...limbs, last },
    places,
  };
}
