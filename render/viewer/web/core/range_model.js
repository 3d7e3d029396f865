// A range of time against the rest of the recording, as a diff of their shares.
import { changeAt, deltaOf, describeSides, directionsOf, formatChange, ratioOf } from './change.js';
import { DiffModel } from './diff_model.js';
import { Model } from './model.js';
import { isSplit } from './state.js';
import { describeValue } from './text.js';

/** @import { Diff, PackedTimeline, Pin, State } from './types.js' */

const FALSE_ALARMS = 0.05;
const SLIGHT_RATIO = 0.05;
const LEAST_PINNED = 0.005; // of the range
const LEVEL_NAMES = [
  'less in the range',
  'less in its callees',
  '',
  'more in its callees',
  'more in the range',
];

/** @param {number} tests the normal score that leaves FALSE_ALARMS among them all, both ways */
function scoreFor(tests) {
  const square = 2 * Math.log((2 * tests) / FALSE_ALARMS);
  return Math.sqrt(square - Math.log(2 * Math.PI * square));
}

/** @type {(all: number, part: number) => number} without what rounding leaves */
const restOf = (all, part) => (all - part > 1e-9 * all ? all - part : 0);

/** @type {(all: Float64Array, part: Float64Array) => Float64Array} */
function subtract(all, part) {
  const rest = new Float64Array(all.length);
  for (let at = 0; at < all.length; at++) rest[at] = restOf(all[at], part[at]);
  return rest;
}

export class RangeModel extends DiffModel {
  showsChart() {
    return false;
  }

  showsChange() {
    return true;
  }

  /**
   * All time stands in for the rest, whose tree would have to be made anew for each range.
   * @type {DiffModel['figuresFor']}
   */
  figuresFor(state) {
    const inside = Model.prototype.choiceFor.call(this, state);
    const sides = [{ ...inside, range: null }, inside];
    const { samples = -1 } = this.packed.metrics[inside.metric];
    if (samples === inside.metric) return [...sides, ...sides];
    const counted = this.store.timeline?.has(samples) ? sides : [];
    return [...sides, ...counted.map((side) => ({ ...side, role: 'samples', metric: samples }))];
  }

  /** @type {DiffModel['toChange']} */
  toChange(sums) {
    for (let i = 0; i < sums.length; i += 2) sums[i] = restOf(sums[i], sums[i + 1]);
    return sums;
  }

  /** @type {DiffModel['otherTree']} */
  otherTree([all, inside]) {
    return { ...all, rest: subtract(all.rest, inside.rest) };
  }

  /** @type {DiffModel['sideCosts']} */
  sideCosts(state, isByState) {
    const costs = this.figuresFor(state).map((choice) => this.store.sumCosts(choice, isByState));
    return this.memory.keep(`costs ${isByState}`, costs, () =>
      costs.map(({ self, total }, i) =>
        i % 2
          ? { self, total }
          : { self: subtract(self, costs[i + 1].self), total: subtract(total, costs[i + 1].total) },
      ),
    );
  }

  /** @type {(state: State) => Diff} with no verdicts yet */
  scaleSides(state) {
    const { levels, hatch } = /** @type {PackedTimeline} */ (this.packed.timeline);
    const whole = this.totalsFor(state);
    const scales = [(whole[0] && whole[1] / whole[0]) || 1, 1];
    const constants = { runs: [1, 1], period: 1, drift: 1, unchanged: 1, burst: 0 };
    const isCounted = whole.length > 2;
    const unchanged = isCounted ? 'within noise' : 'within 5%';
    return {
      shown: 1,
      isDifference: false,
      isNormalized: true,
      scales,
      counting: isCounted
        ? { ...constants, whole: [whole[0] * scales[0], ...whole.slice(1)] }
        : null,
      leastRatio: SLIGHT_RATIO,
      whole,
      selfChange: [],
      columns: [],
      levels: levels.map(({ colour }, i) => ({ colour, name: LEVEL_NAMES[i] || unchanged })),
      absent: 'other',
      hatch,
      finding: '',
      isOfRange: true,
      verdictOf: () => ({}),
      sideNames: ['the rest', 'the range'],
    };
  }

  /** @param {State} state the diff, and the direction in which each function's self weight really moved */
  judge(state) {
    const costs = this.sideCosts(state, false);
    return this.memory.keep('judgement', costs, () => {
      const [diff, [rest, range]] = [this.scaleSides(state), costs];
      const tests = 1 + this.store.framesWhere((id) => rest.total[id] + range.total[id] > 0).length;
      const bar = { hundredths: diff.counting ? 100 * scoreFor(2 * tests) : 0, direction: 0 };
      const verdicts = [-1, 0, 1].map((direction) => ({
        bars: [bar, { ...bar, direction }],
        origin: 0,
      }));
      const directions = directionsOf(
        diff,
        costs.map(({ self }) => self),
        bar,
      );
      diff.verdictOf = (frame) => verdicts[1 + directions[this.store.functionKeys[frame]]];
      return { diff, directions };
    });
  }

  /** @type {DiffModel['diffFor']} */
  diffFor(state) {
    return this.judge(state).diff;
  }

  /** @type {DiffModel['realnessFor']} */
  realnessFor(state) {
    if (isSplit(state)) return super.realnessFor(state);
    const { directions } = this.judge(state);
    return (id) => directions[id] !== 0;
  }

  /** @type {(state: State) => Pin[]} */
  pinsFor(state) {
    const { diff, directions } = this.judge(state);
    const selves = this.sideCosts(state, false).map(({ self }) => self);
    const metric = this.packed.metrics[this.metricIndex(state)];
    return Array.from(
      this.store.framesWhere((id) => directions[id] !== 0),
      (id) => {
        const change = changeAt(selves, id);
        return { id, change, size: Math.abs(deltaOf(diff, change)) };
      },
    )
      .filter(({ size }) => size >= LEAST_PINNED * diff.whole[1])
      .sort((a, b) => b.size - a.size || a.id - b.id)
      .slice(0, this.packed.pins.most)
      .map(({ id, change }, i) => ({
        type: 'change',
        number: i + 1,
        frame: id,
        text: `self ${describeSides(diff, change, metric)} (${formatChange(ratioOf(diff, change), true)})`,
      }));
  }

  /** @type {Model['amountsFor']} */
  amountsFor(state) {
    const metric = this.packed.metrics[this.metricIndex(state)];
    const [rest, range] = this.diffFor(state).whole.map((value) => describeValue(value, metric));
    const [when, ...others] = this.scopeFor(state);
    return [`${range} ${when}, against ${rest} in the rest`, 'shares compared', ...others];
  }
}
