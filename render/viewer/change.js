// A change and how it is shown, as in transform/comparison.c and layout/diff.c. No DOM here.
import { describeValue, formatCount, formatValue } from './text.js';

/** @import { Change, Metric, PackedDiff, Span, Walk } from './types.js' */

const NOISE_SCORE = 2.58;
const NOISE_RATIO = 0.05;
export const UNCHANGED = 3;

/** @type {(walk: Walk, span: Span) => Change} */
export function changeOf({ figures = [] }, span) {
  return (span.change ??= figures.map((each) =>
    span.origins.reduce((sum, at) => sum + each[at], 0),
  ));
}

/** @type {(diff: {scales: number[]}, change: Change) => number} after less before, made comparable */
export function deltaOf({ scales }, change) {
  const delta = change[1] * scales[1] - change[0] * scales[0];
  return Math.abs(delta) <= 1e-9 * change[0] * scales[0] ? 0 : delta;
}

/** @type {(diff: {scales: number[]}, change: Change) => number} */
export const ratioOf = (diff, change) =>
  deltaOf(diff, change) && deltaOf(diff, change) / (change[0] * diff.scales[0]);

/** @type {(diff: PackedDiff, change: Change) => number} in standard deviations, without a sign */
function scoreOf({ scales, whole }, change) {
  const [before, after] = scales.map((scale, side) => {
    const source = [change, whole].find((each) => each[side] > 0 && each[side + 2] > 0);
    return source ? (source[side] * scale) / source[side + 2] : 0;
  });
  const all = change[2] + change[3];
  const expected = all * (before > 0 && after > 0 ? before / (before + after) : 0.5);
  const excess = change[3] - expected;
  const seen = expected + Math.sign(excess) * Math.max(Math.abs(excess) - 0.5, 0);
  /** @type {(count: number, mean: number) => number} */
  const deviance = (count, mean) => (count > 0 ? 2 * count * Math.log(count / mean) : 0);
  return Math.sqrt(Math.max(deviance(seen, expected) + deviance(all - seen, all - expected), 0));
}

/** @type {(diff: PackedDiff, change: Change) => number} its position in `diff.levels` */
export function levelOf(diff, change) {
  const ratio = ratioOf(diff, change);
  if (diff.isDifference) return UNCHANGED * (1 + Math.sign(ratio));
  const size = Math.abs(ratio) + 1e-9;
  const hasSamples = diff.whole.length > 2;
  if (!ratio || (hasSamples ? scoreOf(diff, change) < NOISE_SCORE : size < NOISE_RATIO))
    return UNCHANGED;
  return UNCHANGED + Math.sign(ratio) * (1 + Number(size >= 0.15) + Number(size >= 0.5));
}

/** @type {(ratio: number, isSelf?: boolean) => string} */
export function formatChange(ratio, isSelf) {
  if (ratio === -1) return isSelf ? '-100%' : 'removed';
  if (100 * ratio === Infinity) return isSelf ? 'from 0' : 'new';
  const percent = ratio < 0 ? Math.min(-100 * ratio, 99) : 100 * ratio;
  const shown = percent < 9.95 ? Math.round(10 * percent) / 10 : Math.round(percent);
  return shown > 0 ? `${ratio < 0 ? '-' : '+'}${formatCount(shown)}%` : '0%';
}

/** @type {(diff: {scales: number[]}, change: Change, metric: Metric) => string} "+2 KiB" */
export function formatDelta(diff, change, metric) {
  const delta = deltaOf(diff, change);
  return (delta > 0 ? '+' : delta < 0 ? '-' : '') + formatValue(Math.abs(delta), metric);
}

/** @type {(diff: PackedDiff, change: Change, metric: Metric, isSelf?: boolean) => string} */
export const figureOfChange = (diff, change, metric, isSelf) =>
  diff.isDifference
    ? formatDelta(diff, change, metric)
    : formatChange(ratioOf(diff, change), isSelf);

/** @type {(diff: PackedDiff, change: Change, metric: Metric) => string} */
export function describeSides({ isDifference }, [before, after], metric) {
  if (!isDifference) return `${formatValue(before, metric)} to ${describeValue(after, metric)}`;
  const grew = after ? [`grew by ${describeValue(after, metric)}`] : [];
  const shrank = before ? [`shrank by ${describeValue(before, metric)}`] : [];
  return [...grew, ...shrank].join(', ') || 'no change';
}
