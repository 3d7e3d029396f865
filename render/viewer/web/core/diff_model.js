// The views of a diff: the change, or either side as an ordinary graph.
import {
  UNCHANGED,
  changeAt,
  deltaOf,
  deltasOf,
  describeSides,
  directionOf,
  figureOfChange,
  formatDelta,
} from './change.js';
import { describeChange, joinSides, unpackDiff } from './diff.js';
import { Model } from './model.js';
import { isSplit } from './state.js';
import { describeValue } from './text.js';
import { finishTree } from './tree.js';

/** @import { Change, Diff, Pin, State, Tree } from './types.js' */
/** @import { Choice } from './store.js' */

const SIDES = ['before', 'after'];

/**
 * The tree of the stacks that the shown side lacks, as layout/diff.c finds them.
 * @type {(other: Tree, scale: number, drawn: Float64Array, arrays: Float64Array[]) => Tree}
 */
function absentTree(other, scale, drawn, [self, rest, total]) {
  /** @type {(weights: Float64Array, found: Float64Array) => Float64Array} */
  const absent = (weights, found) => {
    for (let limb = 1; limb < weights.length; limb++)
      found[limb] = drawn[limb] === 0 ? weights[limb] * scale : 0;
    return found;
  };
  return finishTree(other, absent(other.self, self), absent(other.rest, rest), total);
}

export class DiffModel extends Model {
  /** @param {ConstructorParameters<typeof Model>} args */
  constructor(...args) {
    super(...args);
    this.defaults.side = 'change';
  }

  /** @type {(state: State) => Diff} */
  diffFor() {
    return this.memory.keep('diff', [], () => unpackDiff(this.packed, this.frames));
  }

  /** @param {State} state */
  showsChange({ side }) {
    return !SIDES.includes(side);
  }

  /** @param {State} state the side that gives the widths */
  sideFor(state) {
    return this.showsChange(state) ? (this.packed.diff?.shown ?? 1) : SIDES.indexOf(state.side);
  }

  /** @param {State} state */
  metricIndex(state) {
    return this.packed.diff?.columns[this.sideFor(state)] ?? super.metricIndex(state);
  }

  /** @type {(state: State) => Choice[]} one for each figure of a change */
  figuresFor(state) {
    const choice = super.choiceFor(state);
    return this.diffFor(state).columns.map((metric) => ({ ...choice, role: `${metric}`, metric }));
  }

  /** @type {(sums: number[]) => Change} from the same sum over each figure; may alter them */
  toChange(sums) {
    return sums;
  }

  /** @type {(trees: Tree[], diff: Diff) => Tree} the side that is not shown, wherever the shown one is empty */
  otherTree(trees, { shown }) {
    return trees[1 - shown];
  }

  /** @param {State} state */
  totalsFor(state) {
    return this.toChange(this.figuresFor(state).map((each) => this.store.treeOf(each).total[0]));
  }

  /** @type {Model['choiceFor']} */
  choiceFor(state) {
    return this.figuresFor(state)[this.sideFor(state)];
  }

  /** @type {Model['graphInputs']} */
  graphInputs(state) {
    return [...super.graphInputs(state), this.showsChange(state)];
  }

  /** @type {(state: State) => Pin[]} the command found them in all threads and groups */
  pinsFor(state) {
    return this.isWhole(state) ? this.packed.pins.list.filter(({ number }) => number) : [];
  }

  /** @type {Model['makeGraph']} */
  makeGraph(state) {
    if (!this.showsChange(state)) return super.makeGraph(state);
    const [diff, isReversed] = [this.diffFor(state), state.view === 'reversed'];
    const trees = this.figuresFor(state).map((choice) => this.store.treeOf(choice));
    const shown = { ...super.makeGraph(state), wholePins: () => this.pinsFor(state) };
    const figures = trees.map((tree) => (isReversed ? tree.self : tree.total));
    const [other, scale] = [this.otherTree(trees, diff), diff.scales[1 - diff.shown]];
    const arrays = this.store.arraysFor('absent');
    const absent = this.graphOfTree(state, absentTree(other, scale, figures[diff.shown], arrays));
    for (const { walk, root } of [...shown.panels, ...absent.panels]) {
      Object.assign(walk, { figures, sides: trees, toChange: this.toChange });
      // The root's own weight is the padding of --total.
      if (!root.frame)
        root.change = this.toChange(trees.map(({ total, self }) => total[0] - self[0]));
    }
    const { frame } = shown.panels[0].root;
    const costs = frame ? this.sideCosts(state, Boolean(shown.barState)) : [];
    return joinSides(
      diff,
      shown,
      absent,
      costs.map(({ self }) => self[frame]),
    );
  }

  /** @type {(state: State, isByState: boolean) => {self: Float64Array, total: Float64Array}[]} */
  sideCosts(state, isByState) {
    return this.figuresFor(state).map((choice) => this.store.costsOf(choice, isByState));
  }

  /** @type {Model['rowsFor']} */
  rowsFor(state, isByState = isSplit(state)) {
    const [costs, side] = [this.sideCosts(state, isByState), this.sideFor(state)];
    return this.memory.keep(`rows ${isByState}`, [side, ...costs], () => {
      const diff = this.diffFor(state);
      const [selves, totals] = [costs.map(({ self }) => self), costs.map(({ total }) => total)];
      const ids = this.store.framesWhere((id) => {
        const listed = this.store.isThread[id] ? selves : totals;
        return id > 0 && listed[0][id] + listed[1][id] > 0;
      });
      const [selfChange, totalChange] = [selves, totals].map((each) => deltasOf(diff, each));
      return { ids, self: selves[side], total: totals[side], selfChange, totalChange };
    });
  }

  /** @type {(state: State) => (id: number) => boolean} whether a row's self weight really changed */
  realnessFor(state) {
    const diff = this.diffFor(state);
    const selves = this.sideCosts(state, isSplit(state)).map(({ self }) => self);
    return (id) => directionOf(diff, changeAt(selves, id), id, true) !== 0;
  }

  /**
   * For the table: "+214", "+223%", and its level unless nothing changed.
   * @param {State} state
   * @param {number} id of its frame
   * @param {boolean} isSelf
   */
  cellFor(state, id, isSelf) {
    const change = this.sideCosts(state, isSplit(state)).map(
      (costs) => costs[isSelf ? 'self' : 'total'][id],
    );
    const [diff, metric] = [this.diffFor(state), this.packed.metrics[this.metricIndex(state)]];
    const level = UNCHANGED + 2 * directionOf(diff, change, id, isSelf);
    return {
      amount: (diff.isNormalized ? describeSides : formatDelta)(diff, change, metric),
      ratio: diff.isDifference ? '' : figureOfChange(diff, change, metric, isSelf),
      level: deltaOf(diff, change) ? diff.levels[level] : null,
      isNoise: level === UNCHANGED && deltaOf(diff, change) !== 0,
    };
  }

  /** @type {Model['amountsFor']} */
  amountsFor(state) {
    const [diff, metric] = [this.diffFor(state), this.packed.metrics[0]];
    const thread = this.scopeFor(state)[2];
    if (!this.showsChange(state)) {
      const amount = describeValue(this.totalFor(state), metric);
      const verb = state.side === 'before' ? 'shrank' : 'grew';
      return [diff.isDifference ? `${verb} by ${amount}` : `${amount} ${state.side}`, thread];
    }
    if (!thread) return [];
    const measured = { ...diff, isNormalized: false, scales: [1, 1], sampleScales: undefined };
    return [
      describeChange(measured, this.totalsFor(state), metric),
      thread,
      diff.isNormalized ? 'shares compared' : '',
    ];
  }

  /** @type {Model['keyFor']} */
  keyFor(state) {
    return this.showsChange(state) ? [...this.diffFor(state).levels].reverse() : null;
  }
}
