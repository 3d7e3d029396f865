// Unpacks what the C side wrote: frame_table.c, packed_tree.c and digits.h.
import { findEnds, finishTree, withoutChains } from './tree.js';

/** @import { Bar, Frame, Nodes, Packed, PackedTree, Palette, Tree } from './types.js' */

/**
 * @param {string} text
 * @param {string} digits
 * @returns {() => number} gives the next number, or NaN after the last
 */
export function numberReader(text, digits) {
  const base = digits.length / 2;
  const values = new Uint8Array(128);
  [...digits].forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  let at = 0;
  return () => {
    let number = 0;
    for (let scale = 1; at < text.length; scale *= base) {
      const value = values[text.charCodeAt(at++)];
      if (value < base) return number + value * scale;
      number += (value - base) * scale;
    }
    return NaN;
  };
}

/** @type {(code: number) => Bar} */
const unpackBar = (code) => ({ hundredths: Math.floor(code / 3), direction: (code % 3) - 1 });

/**
 * @param {Packed} packed
 * @returns {Frame[]}
 */
export function unpackFrames(packed) {
  const { count, numbers, places } = packed.frames;
  const next = numberReader(numbers, packed.digits);
  const texts = packed.frames.texts.split('\n');
  let line = 0;

  return Array.from({ length: count }, (_, id) => {
    const [kind, state] = [packed.kinds[next()], packed.states[next()]];
    const [place, row, own, merged] = [places[next()], next(), next() || id, next() || id];
    const bars = packed.diff && [next(), next()].map(unpackBar);
    const origin = packed.diff && next() - 1;
    const name = texts[line++];
    let form = name;
    const forms = Array.from({ length: next() }, () => {
      const code = next();
      if (code === 1) form = texts[line++];
      else form = code % 2 ? form.slice(0, -(code >> 1)) : form.slice(code >> 1);
      return form;
    });
    const location = row ? `${place}:${row}` : place;
    return {
      name,
      forms,
      kind,
      state,
      place,
      line: row,
      location,
      function: own,
      merged,
      bars,
      origin,
    };
  });
}

/** @type {(packed: Packed, metric: number) => Palette} */
export function unpackPalette({ frames, digits }, metric) {
  const { groups, numbers } = frames.palettes[metric] ??
    frames.palettes[0] ?? { groups: [], numbers: '' };
  const next = numberReader(numbers, digits);
  const slots = new Uint8Array(frames.count);
  const fills = Array.from(slots, (_, id) => {
    const fill = frames.fills[next()];
    slots[id] = next();
    return fill;
  });
  return { groups, fills, slots };
}

/**
 * `slots` says where each of the tree's weights belongs: twice its node, plus one for a rest.
 * @type {(packed: Packed, from: PackedTree) => Nodes & {slots: Int32Array}}
 */
export function unpackNodes({ digits }, { count, stride, shape, weights }) {
  const next = numberReader(shape, digits);
  const [parent, frame] = [new Int32Array(count), new Int32Array(count)];
  const slots = new Int32Array(weights.length / stride);
  for (let node = 0, slot = 0; node < count; node++) {
    frame[node] = next();
    const code = next();
    let above = Math.max(node - 1, 0);
    for (let steps = code >> 2; steps > 0; steps--) above = parent[above];
    parent[node] = above;
    if (code & 1) slots[slot++] = 2 * node;
    if (code & 2) slots[slot++] = 2 * node + 1;
  }
  return { count, parent, frame, end: findEnds(count, parent), slots };
}

/** @type {(packed: Packed, from: PackedTree) => Tree[]} one for each metric, by node */
export function unpackTrees(packed, from) {
  const { slots, ...nodes } = unpackNodes(packed, from);
  const shape = withoutChains(nodes);
  return Array.from({ length: from.stride }, (_, metric) => {
    const sums = [new Float64Array(shape.count), new Float64Array(shape.count)];
    slots.forEach(
      (slot, i) => (sums[slot & 1][slot >> 1] = from.weights[i * from.stride + metric]),
    );
    return finishTree(shape, sums[0], sums[1]);
  });
}
