// Unpacks what the C side wrote: frame_table.c, packed_tree.c and digits.h.
import { finishTree } from './tree.js';

/** @import { Bar, Frame, Packed, PackedTree, Tree } from './types.js' */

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
  const { count, numbers, fills, places } = packed.frames;
  const next = numberReader(numbers, packed.digits);
  const texts = packed.frames.texts.split('\n');
  let line = 0;

  return Array.from({ length: count }, (_, id) => {
    const [fill, group, kind, state] = [fills[next()], next(), next(), next()];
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
    const words = { kind: packed.kinds[kind], state: packed.states[state] };
    return {
      name,
      forms,
      fill,
      group,
      ...words,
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

/**
 * @param {Packed} packed
 * @param {PackedTree} from
 * @param {number} metric
 * @returns {Tree}
 */
export function unpackTree(packed, { count, stride, shape, weights }, metric) {
  const next = numberReader(shape, packed.digits);
  const [parent, frame] = [new Int32Array(count), new Int32Array(count)];
  const [self, rest] = [new Float64Array(count), new Float64Array(count)];
  let weight = metric - stride;

  for (let node = 0; node < count; node++) {
    frame[node] = next();
    const code = next();
    let above = Math.max(node - 1, 0);
    for (let steps = code >> 2; steps > 0; steps--) above = parent[above];
    parent[node] = above;
    if (code & 1) self[node] = weights[(weight += stride)];
    if (code & 2) rest[node] = weights[(weight += stride)];
  }
  return finishTree({ count, parent, frame, self, rest });
}
