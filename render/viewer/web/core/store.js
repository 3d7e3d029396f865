// The page's profile, and the trees and costs of any part of it.
import { unpackFrames, unpackPalette, unpackShape } from './data.js';
import { Memory } from './memory.js';
import { costsOf, selectShape } from './selection.js';
import { Timeline } from './timeline.js';
import { finishTree } from './tree.js';

/** @import { Packed, Palette, Range, Shape, Tree } from './types.js' */
/**
 * A part of the profile. Only the last tree for each `role` is kept, since one may take 16 MB.
 * @typedef {object} Choice
 * @property {string} role
 * @property {number} metric
 * @property {string} thread or '' for all
 * @property {Uint8Array | null} isHidden per frame
 * @property {Range[] | null} ranges or null for all time
 */

export class Store {
  /** @param {Packed} packed */
  constructor(packed) {
    this.packed = packed;
    this.memory = new Memory();
    const frames = (this.frames = unpackFrames(packed));
    const { slots, ...shape } = unpackShape(packed, packed.trees[0]);
    const places = new Int32Array(shape.count);
    for (let node = 0; node < shape.count; node++) places[node] = node;
    this.whole = { ...shape, places };
    this.slots = slots;
    this.timeline = packed.timeline ? new Timeline(packed) : null;
    /** @type {Palette[]} */
    this.palettes = [];
    this.threads = [...new Set(frames.filter((f) => f.kind === 'thread').map((f) => f.name))];
    this.states = new Set(frames.map((frame) => frame.state).filter(Boolean));
    this.functionKeys = Int32Array.from(frames, (frame) => frame.function);

    /** @type {Map<string, number>} */
    const firsts = new Map();
    this.stateKeys = Int32Array.from(frames, (frame, id) => {
      if (this.states.size === 0) return frame.function;
      const key = `${frame.function} ${frame.state}`;
      return firsts.get(key) ?? (firsts.set(key, id), id);
    });
  }

  /** @param {number} metric */
  paletteOf(metric) {
    const at = this.packed.frames.palettes[metric] ? metric : 0;
    return (this.palettes[at] ??= unpackPalette(this.packed, at));
  }

  /** @type {(choice: Choice) => Shape & {places: Int32Array}} */
  shapeOf({ thread, isHidden }) {
    const { frames, whole } = this;
    if (!thread && !isHidden) return whole;
    return this.memory.keep(`shape ${!isHidden}`, [thread, isHidden], () =>
      selectShape(
        whole,
        isHidden ?? new Uint8Array(frames.length),
        (id) => !thread || (frames[id].kind === 'thread' && frames[id].name === thread),
      ),
    );
  }

  /** @type {(sums: Float64Array[], places: Int32Array, metric: number) => void} */
  addAllTime(sums, places, metric) {
    const { slots } = this;
    const [{ weights, stride }] = this.packed.trees;
    for (let i = 0; i < slots.length; i++) {
      const node = places[slots[i] >> 1];
      if (node >= 0) sums[slots[i] & 1][node] += weights[i * stride + metric];
    }
  }

  /** @type {(choice: Choice) => Tree} */
  treeOf(choice) {
    const { role, metric, isHidden, ranges } = choice;
    const shape = this.shapeOf(choice);
    const inputs = [shape, metric, ...(ranges?.flat() ?? [null])];
    return this.memory.keep(`tree ${role} ${!isHidden} ${!ranges}`, inputs, () => {
      const sums = [shape.count, this.packed.leftOut && shape.count].map(
        (n) => new Float64Array(n),
      );
      if (!ranges) this.addAllTime(sums, shape.places, metric);
      for (const range of ranges ?? []) this.timeline?.addRange(sums, shape.places, metric, range);
      return finishTree(shape, sums[0], sums[1]);
    });
  }

  /**
   * Where the file leaves frames out, the figures that C worked out stand in for the tree's.
   * @type {(choice: Choice, isSplit: boolean) => ReturnType<typeof costsOf>}
   */
  costsOf(choice, isSplit) {
    const tree = this.treeOf(choice);
    const keys = isSplit ? this.stateKeys : this.functionKeys;
    const { role, metric, thread, isHidden, ranges } = choice;
    return this.memory.keep(`costs ${role} ${!isHidden} ${isSplit}`, [tree], () => {
      const costs = costsOf(tree, keys);
      const exact = ((isSplit && this.packed.splitCosts) || this.packed.costs)?.[metric];
      if (!exact || thread || isHidden || ranges) return costs;
      costs.self.fill(0);
      costs.total.fill(0);
      keys.forEach((key, id) => {
        costs.self[key] += exact[2 * id];
        costs.total[key] += exact[2 * id + 1];
      });
      return costs;
    });
  }
}
