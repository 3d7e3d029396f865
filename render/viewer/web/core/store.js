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
 * @property {Range | null} range or null for all time
 * @property {boolean} [isRest] all time but the range
 */

/** @type {(all: Float64Array, part: Float64Array, rest?: Float64Array) => Float64Array} without what rounding leaves */
function subtract(all, part, rest = new Float64Array(all.length)) {
  for (let at = 0; at < all.length; at++)
    if (all[at] - part[at] > 1e-9 * all[at]) rest[at] = all[at] - part[at];
  return rest;
}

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

  /**
   * Fresh memory costs more than the sums do, so a tree takes over that of the one it replaces.
   * @type {(name: string, shape: Shape) => Float64Array[]} for its self, rest and total weights
   */
  arraysFor(name, { count }) {
    const sizes = [1, Number(this.packed.leftOut > 0), 1];
    const arrays = this.memory.keep(`arrays ${name}`, [], () =>
      sizes.map((size) => new Float64Array(size * this.whole.count)),
    );
    return arrays.map((array, i) => (i < 2 ? array.fill(0) : array).subarray(0, count));
  }

  /** @type {(choice: Choice) => Tree} */
  treeOf(choice) {
    const { role, metric, isHidden, range, isRest } = choice;
    const shape = this.shapeOf(choice);
    const name = `tree ${role} ${!isHidden} ${!range} ${isRest}`;
    return this.memory.keep(name, [shape, metric, ...(range ?? [])], () => {
      const [self, rest, total] = this.arraysFor(name, shape);
      if (isRest) {
        const part = { ...choice, isRest: undefined };
        const [all, inside] = [this.treeOf({ ...part, range: null }), this.treeOf(part)];
        subtract(all.self, inside.self, self);
        subtract(all.rest, inside.rest, rest);
      } else if (range) this.timeline?.addRange([self, rest], shape.places, metric, range);
      else this.addAllTime([self, rest], shape.places, metric);
      return finishTree(shape, self, rest, total);
    });
  }

  /** @type {(choice: Choice, isSplit: boolean) => ReturnType<typeof costsOf>} */
  sumCosts(choice, isSplit) {
    const tree = this.treeOf(choice);
    const name = `sums ${choice.role} ${!choice.isHidden} ${!choice.range} ${isSplit}`;
    return this.memory.keep(name, [tree], () =>
      costsOf(tree, isSplit ? this.stateKeys : this.functionKeys),
    );
  }

  /**
   * Where the file leaves frames out, the figures that C worked out stand in for the tree's.
   * @type {(choice: Choice, isSplit: boolean) => ReturnType<typeof costsOf>}
   */
  costsOf(choice, isSplit) {
    const tree = this.treeOf(choice);
    const keys = isSplit ? this.stateKeys : this.functionKeys;
    const { role, metric, thread, isHidden, range, isRest } = choice;
    return this.memory.keep(`costs ${role} ${!isHidden} ${isSplit} ${isRest}`, [tree], () => {
      if (isRest) {
        const part = { ...choice, isRest: undefined };
        const [all, inside] = [null, range].map((each) =>
          this.sumCosts({ ...part, range: each }, isSplit),
        );
        return {
          ...all,
          self: subtract(all.self, inside.self),
          total: subtract(all.total, inside.total),
        };
      }
      const costs = this.sumCosts(choice, isSplit);
      const exact = ((isSplit && this.packed.splitCosts) || this.packed.costs)?.[metric];
      if (!exact || thread || isHidden || range) return costs;
      const [self, total] = [new Float64Array(keys.length), new Float64Array(keys.length)];
      keys.forEach((key, id) => {
        self[key] += exact[2 * id];
        total[key] += exact[2 * id + 1];
      });
      return { ...costs, self, total };
    });
  }
}
