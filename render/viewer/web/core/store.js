// The page's profile, and the trees and costs of any part of it.
import { costsOf, findTallies, keysApart } from './costs.js';
import { unpackFrames, unpackNodes, unpackPalette } from './data.js';
import { Memory } from './memory.js';
import { findLimbs, selectShape, spaceFor } from './shape.js';
import { Timeline } from './timeline.js';
import { finishTree } from './tree.js';

/** @import { Nodes, Packed, Palette, Range, Tree } from './types.js' */
/** @import { Costs } from './costs.js' */
/** @import { Selection } from './shape.js' */
/**
 * A part of the profile. Only the last tree for each `role` is kept, since one may take megabytes.
 * @typedef {object} Choice
 * @property {string} role
 * @property {number} metric
 * @property {string} thread or '' for all
 * @property {Uint8Array | null} isHidden per frame
 * @property {Range | null} range or null for all time
 */

/**
 * Adds every `stride`th weight to `sums`, which are self and rest, where its slot now belongs.
 * @type {(sums: Float64Array[], places: Int32Array, slots: ArrayLike<number>, weights: ArrayLike<number>, first?: number, stride?: number) => void}
 */
function addWeights(sums, places, slots, weights, first = 0, stride = 1) {
  for (let i = 0; i < slots.length; i++) {
    const limb = places[slots[i] >> 1];
    if (limb >= 0) sums[slots[i] & 1][limb] += weights[first + i * stride];
  }
}

/**
 * Finds the limbs, and makes each slot name its limb in place of its node.
 * @type {(nodes: Nodes, stops: Int32Array[]) => Selection}
 */
function joinLimbs(nodes, stops) {
  const isStop = new Uint8Array(nodes.count);
  isStop[0] = 1;
  for (const slots of stops) for (const slot of slots) isStop[slot >> 1] = 1;
  const whole = findLimbs(nodes, isStop);
  for (const slots of stops) slots.set(slots.map((slot) => 2 * whole.limb[slot >> 1] + (slot & 1)));
  return whole;
}

export class Store {
  /** @param {Packed} packed */
  constructor(packed) {
    this.packed = packed;
    this.memory = new Memory();
    const frames = (this.frames = unpackFrames(packed));
    const { slots, ...nodes } = unpackNodes(packed, packed.trees[0]);
    this.slots = slots;
    this.timeline = packed.timeline ? new Timeline(packed) : null;
    this.whole = joinLimbs(nodes, this.timeline ? [slots, this.timeline.slots] : [slots]);
    /** @type {Palette[]} */
    this.palettes = [];
    this.threads = [...new Set(frames.filter((f) => f.kind === 'thread').map((f) => f.name))];
    this.states = new Set(frames.map((frame) => frame.state).filter(Boolean));
    this.isThread = Uint8Array.from(frames, ({ kind }) => Number(kind === 'thread'));
    this.mergedKeys = Int32Array.from(frames, (frame) => frame.merged);
    this.seats = new Int32Array(frames.length);
    this.functionKeys = Int32Array.from(frames, (frame) => frame.function);

    /** @type {Map<string, number>} */
    const firsts = new Map();
    this.stateKeys = Int32Array.from(frames, (frame, id) => {
      if (this.states.size === 0) return frame.function;
      const key = `${frame.function} ${frame.state}`;
      return firsts.get(key) ?? (firsts.set(key, id), id);
    });
  }

  /** @param {(id: number) => boolean} passes */
  framesWhere(passes) {
    const ids = new Int32Array(this.frames.length);
    let count = 0;
    for (let id = 0; id < ids.length; id++) if (passes(id)) ids[count++] = id;
    return ids.subarray(0, count);
  }

  /** @param {number} metric */
  paletteOf(metric) {
    const at = this.packed.frames.palettes[metric] ? metric : 0;
    return (this.palettes[at] ??= unpackPalette(this.packed, at));
  }

  /** @type {(choice: Choice) => Selection} */
  shapeOf({ thread, isHidden }) {
    const { frames, whole } = this;
    if (!thread && !isHidden) return whole;
    return this.memory.keep(`shape ${!isHidden}`, [thread, isHidden], () =>
      selectShape(
        whole,
        isHidden ?? new Uint8Array(frames.length),
        (id) => !thread || (frames[id].kind === 'thread' && frames[id].name === thread),
        this.memory.keep(`space ${!isHidden}`, [], () => spaceFor(whole)),
      ),
    );
  }

  /**
   * Fresh memory costs more than the sums do, so a tree takes over that of the one it replaces.
   * @type {(name: string) => Float64Array[]} for its self, rest and total weights; not cleared
   */
  arraysFor(name) {
    const sizes = [1, Number(this.packed.leftOut > 0), 1];
    return this.memory.keep(`arrays ${name}`, [], () =>
      sizes.map((size) => new Float64Array(size * this.whole.limbs.count)),
    );
  }

  /** @type {(choice: Choice) => Tree} */
  treeOf(choice) {
    const { role, metric, isHidden, range } = choice;
    const [{ timeline }, shape] = [this, this.shapeOf(choice)];
    const name = `tree ${role} ${!isHidden} ${!range}`;
    return this.memory.keep(name, [shape, metric, ...(range ?? [])], () => {
      const [self, rest, total] = this.arraysFor(name);
      const [{ weights, stride }] = this.packed.trees;
      const sums = [self.fill(0), rest.fill(0)];
      if (range && timeline)
        addWeights(sums, shape.places, timeline.slots, timeline.weightsIn(metric, range));
      else addWeights(sums, shape.places, this.slots, weights, metric, stride);
      return finishTree(shape, self, rest, total);
    });
  }

  /** @type {(choice: Choice, isSplit: boolean) => Costs} */
  sumCosts(choice, isSplit) {
    const tree = this.treeOf(choice);
    const name = `sums ${choice.role} ${!choice.isHidden} ${!choice.range} ${isSplit}`;
    const keys = isSplit ? this.stateKeys : this.functionKeys;
    return this.memory.keep(name, [tree], () => {
      const apart = keysApart(keys, choice.isHidden);
      const tallies = this.memory.keep(`tallies ${isSplit} ${apart === keys}`, [apart], () =>
        findTallies(this.whole, apart),
      );
      return costsOf(this.whole, tallies, tree, keys, choice.isHidden);
    });
  }

  /**
   * Where the file leaves frames out, the figures that C worked out stand in for the tree's.
   * @type {(choice: Choice, isSplit: boolean) => Costs}
   */
  costsOf(choice, isSplit) {
    const tree = this.treeOf(choice);
    const keys = isSplit ? this.stateKeys : this.functionKeys;
    const { role, metric, thread, isHidden, range } = choice;
    return this.memory.keep(`costs ${role} ${!isHidden} ${isSplit}`, [tree], () => {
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
