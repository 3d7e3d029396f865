// The noise of counting samples, as in judge/counting.c.

/** @import { Change, Counting } from './types.js' */

/** @type {(counting: Counting, change: Change, side: number) => number} */
const countOf = ({ runs, period }, change, side) =>
  change.length > 2 ? change[side + 2] / period : (change[side] / period) * runs[side];

/** @type {(counting: Counting, change: Change, side: number) => number} */
function countWeight(counting, change, side) {
  const own = change[side] > 0 && countOf(counting, change, side) > 0;
  const source = own ? change : counting.whole;
  const count = countOf(counting, source, side);
  return count > 0 ? source[side] / count : 0;
}

/** @type {(hits: number, all: number, chance: number) => number} the G-test, as a normal score */
function gScore(hits, all, chance) {
  const expected = all * chance;
  const excess = hits - expected;
  const seen = expected + Math.sign(excess) * Math.max(Math.abs(excess) - 0.5, 0);
  /** @type {(count: number, mean: number) => number} */
  const deviance = (count, mean) => (count > 0 ? 2 * count * Math.log(count / mean) : 0);
  const g = deviance(seen, expected) + deviance(all - seen, all - expected);
  return Math.sign(excess) * Math.sqrt(Math.max(g, 0));
}

/** @type {(counting: Counting, change: Change, ratio: number) => number} */
function scoreAgainst(counting, change, ratio) {
  const before = countWeight(counting, change, 0) * ratio;
  const after = countWeight(counting, change, 1);
  const chance = before > 0 && after > 0 ? before / (before + after) : 0.5;
  const hits = countOf(counting, change, 1);
  const all = countOf(counting, change, 0) + hits;
  return all > 0 ? gScore(hits, all, chance) * Math.sqrt(all / (all + counting.burst)) : 0;
}

/**
 * @param {Counting} counting
 * @param {Change} change whose weights are comparable
 * @returns {number} the change net of drift, in standard deviations; negative for a fall
 */
export function countingScore(counting, change) {
  const net = scoreAgainst(counting, change, counting.drift);
  if (counting.drift === counting.unchanged) return net;
  return Math.sign(net) * scoreAgainst(counting, change, counting.unchanged) < 1 ? 0 : net;
}
