// When each weight arose; see timeline_data.c. A range cuts a weight as model/charges.c does.
import { numberReader } from './data.js';

/** @import { Packed, PackedTimeline, Range, State } from './types.js' */
/** @typedef {Record<'weights' | 'durations' | 'counted', Float64Array> & {longest: number, samples: number}} Series */

/**
 * Many rows share a stack. Numbering the stacks keeps a pass over the rows in the processor's cache,
 * which a table of all nodes does not fit.
 * @type {(rows: Float64Array, nodes: number) => {slots: Int32Array, stacks: Int32Array}} each stack's
 *   slot, in the tree's order, and each row's stack
 */
function numberStacks(rows, nodes) {
  const [numbers, stacks] = [new Int32Array(2 * nodes), new Int32Array(rows)];
  for (let row = 0; row < stacks.length; row++) numbers[stacks[row]] = 1;
  const slots = [];
  for (let slot = 0; slot < numbers.length; slot++)
    if (numbers[slot]) numbers[slot] = slots.push(slot) - 1;
  for (let row = 0; row < stacks.length; row++) stacks[row] = numbers[stacks[row]];
  return { slots: Int32Array.from(slots), stacks };
}

/**
 * Shares a weight among the bins that it covers. There is a spare one at both ends.
 * @type {(bins: Float64Array, first: number, count: number, start: number, width: number, weight: number) => void}
 */
function spread(bins, first, count, start, width, weight) {
  for (let bin = Math.floor(start); bin < start + width && bin <= count; bin++)
    bins[first + Math.max(bin, -1)] +=
      (weight * (Math.min(bin + 1, start + width) - Math.max(bin, start))) / width;
}

/**
 * A sample is shared between the two nearest bins, or else evenly spaced ones would make stripes.
 * @param {Timeline} timeline
 * @param {Series} series
 * @param {number} lasting how long a unit of weight lasts, in a row that has no duration
 * @param {Int32Array} firsts per stack: where its `count` bins start, or less than 0
 * @param {number} count
 * @param {Float64Array} bins
 */
function fillBins({ stacks, times, data }, { weights, durations }, lasting, firsts, count, bins) {
  const { from, to, step } = data;
  const pace = count / (to - from);
  for (let row = 0; row < weights.length; row++) {
    const first = firsts[stacks[row]];
    const weight = weights[row];
    if (first < 0 || weight === 0) continue;
    const length = (durations[row] > 0 ? durations[row] : step || lasting * weight) * pace;
    const start = (times[row] - from) * pace;
    const end = start + (length + 1) / 2;
    if (length > 1) spread(bins, first, count, start, length, weight);
    else if (end >= 0 && end < count + 1) {
      const bin = end | 0;
      bins[first + bin - 1] += weight * (bin + 1 - end);
      bins[first + bin] += weight * (end - bin);
    }
  }
}

export class Timeline {
  /** @param {Packed} packed */
  constructor(packed) {
    this.data = /** @type {PackedTimeline} */ (packed.timeline);
    this.digits = packed.digits;
    this.metrics = packed.metrics;
    /** @type {Float64Array[]} */
    this.lists = [];
    /** @type {Series[]} */
    this.series = [];
    const { slots, stacks } = numberStacks(this.list(this.data.slots), packed.trees[0].count);
    this.slots = slots;
    this.stacks = stacks;
    const times = (this.times = this.list(this.data.gaps).slice());
    for (let row = 1; row < times.length; row++) times[row] += times[row - 1];
  }

  /** @param {number} at */
  list(at) {
    if (this.lists[at]) return this.lists[at];
    const packed = this.data.lists[at];
    const values = (this.lists[at] = new Float64Array(this.data.count));
    if (typeof packed === 'number') return packed ? values.fill(packed) : values;
    if (Array.isArray(packed)) return values.set(packed), values;
    const next = numberReader(packed.text, this.digits);
    for (let row = 0; row < values.length; row++) values[row] = packed.scale * next();
    return values;
  }

  /** @param {number} metric */
  has(metric) {
    return Boolean(this.data.series[metric]);
  }

  /** @param {number} metric one that it has */
  seriesOf(metric) {
    if (this.series[metric]) return this.series[metric];
    const [weights, durations, counted] = (this.data.series[metric] ?? []).map((at) =>
      this.list(at),
    );
    let [longest, samples] = [0, 0];
    for (let row = 0; row < durations.length; row++) {
      longest = Math.max(longest, durations[row]);
      samples += Number(weights[row] > 0);
    }
    return (this.series[metric] = { weights, durations, counted, longest, samples });
  }

  /** @param {number} time as near as the page's samples can tell it */
  snap(time) {
    const { from, to, step } = this.data;
    return time <= from
      ? from
      : time >= to
        ? to
        : step
          ? Math.min(Math.max(Math.round(time / step) * step, from), to)
          : time;
  }

  /** @type {(state: State) => Range | null} null for the whole, or for nonsense */
  rangeOf(state) {
    const { from, to } = this.data;
    const [start, end] = [state.from || from, state.to || to].map((at) => this.snap(Number(at)));
    return start < end && (start > from || end < to) ? [start, end] : null;
  }

  /** @param {number} time the first row that is not before it */
  rowAt(time) {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @type {(series: Series, row: number, time: number) => number} */
  weightBefore({ weights, durations, counted }, row, time) {
    const elapsed = time - this.times[row];
    if (elapsed <= 0) return 0;
    if (elapsed >= durations[row]) return weights[row];
    return counted[row]
      ? Math.ceil((weights[row] * elapsed) / durations[row])
      : elapsed * (weights[row] / durations[row]);
  }

  /** @type {(metric: number, range: Range) => Float64Array} by stack; the last range has the last instant */
  weightsIn(metric, range) {
    const [from, to] = [range[0], range[1] >= this.data.to ? Infinity : range[1]];
    const series = this.seriesOf(metric);
    const [{ stacks }, { weights, longest }] = [this, series];
    // Only the rows near an end can be cut by it.
    const [first, end] = [this.rowAt(from - longest), this.rowAt(to)];
    const [wholeFrom, wholeTo] = [this.rowAt(from), this.rowAt(to - longest)];
    const sums = new Float64Array(this.slots.length);
    for (let row = first; row < end; row++)
      sums[stacks[row]] +=
        row >= wholeFrom && row < wholeTo
          ? weights[row]
          : this.weightBefore(series, row, to) - this.weightBefore(series, row, from);
    return sums;
  }

  /**
   * The weight in each of `count` equal stretches, for each of `kinds` kinds of stack.
   * @param {number} metric
   * @param {number} count
   * @param {number} kinds
   * @param {(limb: number) => number} kindOf -1 for a stack that does not count
   */
  histogram(metric, count, kinds, kindOf) {
    const { unit } = this.data.clock;
    const isTime = this.metrics[metric].unit === unit && unit === 'nanoseconds';
    const all = new Float64Array(kinds * (count + 2));
    const firsts = this.slots.map((slot) => kindOf(slot >> 1) * (count + 2) + 1);
    fillBins(this, this.seriesOf(metric), Number(isTime), firsts, count, all);
    return Array.from({ length: kinds }, (_, kind) => {
      const bins = all.subarray(kind * (count + 2), (kind + 1) * (count + 2));
      bins[1] += bins[0];
      bins[count] += bins[count + 1];
      return bins.subarray(1, -1);
    });
  }
}
