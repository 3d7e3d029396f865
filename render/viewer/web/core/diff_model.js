// The page's data for a diff: the change, or either side as an ordinary graph.
import { UNCHANGED, deltaOf, formatChange, directionOf, formatDelta, ratioOf } from './change.js';
import { describeChange, joinSides } from './diff.js';
import { Model, isSplit } from './model.js';
import { describeValue } from './text.js';
import { finishTree } from './tree.js';

/** @import { Change, Packed, PackedDiff, State, Tree } from './types.js' */

const SIDES = ['before', 'after'];

export class DiffModel extends Model {
  /** @param {Packed} packed */
  constructor(packed) {
    super(packed);
    this.diff = /** @type {PackedDiff} */ (packed.diff);
    this.defaults.side = 'change';
  }

  /** @param {State} state */
  showsChange({ side }) {
    return !SIDES.includes(side);
  }

  /** @param {State} state */
  metricIndex(state) {
    const { columns, shown } = this.diff;
    return columns[this.showsChange(state) ? shown : SIDES.indexOf(state.side)];
  }

  /** @param {State} state */
  treeInputs(state) {
    return [...super.treeInputs(state), this.showsChange(state)];
  }

  /**
   * The tree of the stacks that the shown side lacks, as layout/diff.c finds them.
   * @param {Tree[]} sides
   * @param {boolean} isReversed
   */
  absentTree(sides, isReversed) {
    const { shown, scales } = this.diff;
    const [other, drawn] = [sides[1 - shown], sides[shown][isReversed ? 'self' : 'total']];
    /** @param {Float64Array} weights */
    const absent = (weights) =>
      weights.map((weight, node) => (node && !drawn[node] ? weight * scales[1 - shown] : 0));
    return finishTree({ ...other, self: absent(other.self), rest: absent(other.rest) });
  }

  /** @param {State} state */
  makeGraph(state) {
    if (!this.showsChange(state)) return super.makeGraph(state);
    const isReversed = state.view === 'reversed';
    const trees = this.diff.columns.map((metric) => this.treeFor(state, { metric }));
    const shown = super.makeGraph(state);
    // The command found these changes in all threads and groups.
    const found = this.isWhole(state) ? this.packed.pins.list : [];
    shown.wholePins = () => found.filter(({ number }) => number);
    const absent = super.makeGraph(state, this.absentTree(trees, isReversed));
    const own = trees.map(({ self }) => self[0]); // the padding of --total
    for (const { walk, root } of [...shown.panels, ...absent.panels]) {
      walk.figures = trees.map((tree) => (isReversed ? tree.self : tree.total));
      if (walk.way === 'down') walk.ownFigures = trees.map(({ self }) => self);
      if (!root.frame) root.change = trees.map(({ total }, i) => total[0] - own[i]);
    }
    const { frame } = shown.panels[0].root;
    const costs = frame ? this.sideCosts(state, this.functionKeys) : [];
    return joinSides(
      this.diff,
      this.frames,
      shown,
      absent,
      costs.map(({ self }) => self[frame]),
    );
  }

  /** @type {(state: State, keys: Int32Array) => ReturnType<Model['costsFor']>[]} */
  sideCosts(state, keys) {
    return this.diff.columns.map((metric) => this.costsFor(state, metric, keys));
  }

  /** @type {Model['rowsFor']} */
  rowsFor(state) {
    return this.remember(`rows ${isSplit(state)}`, this.treeInputs(state), () => {
      const costs = this.sideCosts(state, isSplit(state) ? this.stateKeys : this.functionKeys);
      const side = this.diff.columns.indexOf(this.metricIndex(state));
      return this.frames.flatMap(({ kind }, id) => {
        const [self, total] = [costs.map((c) => c.self[id]), costs.map((c) => c.total[id])];
        if (!(kind === 'thread' ? self : total).some(Boolean)) return [];
        const [selfChange, totalChange] = [self, total].map((c) => Math.abs(deltaOf(this.diff, c)));
        const figures = { self: self[side], total: total[side], calls: NaN };
        return [{ id, ...figures, selfChange, totalChange, changes: [self, total] }];
      });
    });
  }

  /**
   * For the table: "+214", "+223%", and its colour unless it is noise.
   * @param {Change} change
   * @param {number} id of its frame
   * @param {boolean} isSelf
   */
  cellFor(change, id, isSelf) {
    const level = UNCHANGED + 2 * directionOf(this.diff, change, this.frames[id], isSelf);
    return {
      amount: formatDelta(this.diff, change, this.packed.metrics[0]),
      ratio: this.diff.isDifference ? '' : formatChange(ratioOf(this.diff, change), isSelf),
      colour: level === UNCHANGED ? null : this.diff.levels[level].colour,
    };
  }

  /** @type {Model['amountsFor']} */
  amountsFor(state) {
    const [metric, thread] = [this.packed.metrics[0], this.threadFor(state)];
    if (!this.showsChange(state)) {
      const amount = describeValue(this.totalFor(state), metric);
      const verb = state.side === 'before' ? 'shrank' : 'grew';
      return [this.diff.isDifference ? `${verb} by ${amount}` : `${amount} ${state.side}`, thread];
    }
    if (!thread) return [];
    const totals = this.diff.columns.map((at) => this.treeFor(state, { metric: at }).total[0]);
    return [
      describeChange({ ...this.diff, scales: [1, 1], sampleScales: undefined }, totals, metric),
      thread,
    ];
  }

  /** @type {Model['keyFor']} */
  keyFor(state) {
    return this.showsChange(state) ? [...this.diff.levels].reverse() : null;
  }
}
