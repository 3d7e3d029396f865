// A change and how it is shown, as in transform/comparison.c and layout/diff.c.
import { countingScore } from './noise.js';
import { changeOf, selfChangeOf } from './spans.js';
import { describeValue, formatCount, formatShare, formatValue } from './text.js';

/** @import { Bar, Change, Diff, Metric, PackedDiff, Target } from './types.js' */
/** @typedef {Pick<PackedDiff, 'scales' | 'sampleScales'>} Scaling */

const LEANING_SCORE = 1;
const OWN_PART = 1 / 3;
const HIDDEN_PART = 0.1;
export const UNCHANGED = 2;

/** @type {(figures: Float64Array[], at: number) => Change} */
export const changeAt = (figures, at) =>
  figures.length > 2
    ? [figures[0][at], figures[1][at], figures[2][at], figures[3][at]]
    : [figures[0][at], figures[1][at]];

/** @type {(scaling: Scaling, change: Change, side: number) => number} made comparable */
const comparableWeight = ({ scales, sampleScales }, change, side) =>
  sampleScales ? change[side + 2] * sampleScales[side] : change[side] * scales[side];

/** @type {(before: number, after: number) => number} without what rounding leaves */
const riseOf = (before, after) => (Math.abs(after - before) <= 1e-9 * before ? 0 : after - before);

/** @type {(scaling: Scaling, change: Change) => number} after less before, made comparable */
export const deltaOf = (scaling, change) =>
  riseOf(comparableWeight(scaling, change, 0), comparableWeight(scaling, change, 1));

/** @type {(scaling: Scaling, figures: Float64Array[]) => Float64Array} the same at each position */
export function deltasOf({ scales, sampleScales }, figures) {
  const [[before, after], [first, second]] = [
    figures.slice(sampleScales ? 2 : 0),
    sampleScales ?? scales,
  ];
  const deltas = new Float64Array(before.length);
  for (let at = 0; at < deltas.length; at++)
    deltas[at] = riseOf(before[at] * first, after[at] * second);
  return deltas;
}

/** @type {(scaling: Scaling, change: Change) => number} */
export const ratioOf = (scaling, change) =>
  deltaOf(scaling, change) && deltaOf(scaling, change) / comparableWeight(scaling, change, 0);

/** @type {(diff: PackedDiff, change: Change, bar: Bar) => boolean} as in judge/bars.c */
function clearsBar(diff, change, { hundredths, direction }) {
  const ratio = ratioOf(diff, change);
  const sign = Math.sign(ratio);
  if (sign === 0) return false;
  if (!diff.counting)
    return Math.abs(ratio) + 1e-9 >= diff.leastRatio && (hundredths === 0 || sign === direction);
  const comparable = change.slice();
  for (let side = 0; side < 2; side++) comparable[side] = comparableWeight(diff, change, side);
  const score = sign * countingScore(diff.counting, comparable);
  return 100 * score >= hundredths || (sign === direction && score >= LEANING_SCORE);
}

/**
 * @type {(diff: Diff, change: Change, frame: number, isSelf: boolean) => number}
 * 1, -1, or 0 within noise
 */
export function directionOf(diff, change, frame, isSelf) {
  const { bars = [] } = diff.verdictOf(frame);
  const isReal = diff.isDifference || clearsBar(diff, change, bars[Number(isSelf)]);
  return isReal ? Math.sign(ratioOf(diff, change)) : 0;
}

/** @type {(diff: PackedDiff, figures: Float64Array[], bar: Bar) => Int8Array} the same at each position but the root's */
export function directionsOf(diff, figures, bar) {
  const directions = new Int8Array(figures[0].length);
  for (let at = 1; at < directions.length; at++) {
    if (figures[0][at] + figures[1][at] === 0) continue;
    const change = changeAt(figures, at);
    if (clearsBar(diff, change, bar)) directions[at] = Math.sign(ratioOf(diff, change));
  }
  return directions;
}

/** @type {(box: Target) => boolean} */
const isSelfBox = ({ panel, span }) => panel.type === 'reversed' && span.depth === 1;

/** @type {(diff: Diff, box: Target) => number} */
export const directionOfBox = (diff, box) =>
  directionOf(diff, changeOf(box.panel.walk, box.span), box.span.frame, isSelfBox(box));

/**
 * @type {(diff: Diff, box: Target) => number}
 * its position in `diff.levels`
 */
export function levelOfBox(diff, box) {
  const { panel, span } = box;
  const direction = directionOfBox(diff, box);
  if (isSelfBox(box)) return UNCHANGED + 2 * direction;

  const { origin } = diff.verdictOf(span.frame);
  const change = changeOf(panel.walk, span);
  const ownChange = selfChangeOf(panel.walk, span);
  if (!ownChange) return UNCHANGED + direction * (direction === origin ? 2 : 1);
  const own = deltaOf(diff, ownChange);
  const ownDirection = directionOf(diff, ownChange, span.frame, true);
  const isHidden = !direction && Math.abs(own) >= HIDDEN_PART * comparableWeight(diff, change, 1);
  if (ownDirection && (ownDirection === origin || isHidden)) return UNCHANGED + 2 * ownDirection;
  const aroseHere =
    direction === origin || direction * own >= OWN_PART * Math.abs(deltaOf(diff, change));
  return UNCHANGED + direction * (aroseHere ? 2 : 1);
}

/** @type {(ratio: number, isSelf?: boolean) => string} */
export function formatChange(ratio, isSelf) {
  if (ratio === -1) return isSelf ? '-100%' : 'removed';
  if (100 * ratio === Infinity) return isSelf ? 'from 0' : 'new';
  const percent = ratio < 0 ? Math.min(-100 * ratio, 99) : 100 * ratio;
  const shown = percent < 9.95 ? Math.round(10 * percent) / 10 : Math.round(percent);
  return shown > 0 ? `${ratio < 0 ? '-' : '+'}${formatCount(shown)}%` : '0%';
}

/** @type {(diff: Scaling, change: Change, metric: Metric) => string} "+2 KiB" */
export function formatDelta(diff, change, metric) {
  const delta = deltaOf(diff, change);
  return (delta > 0 ? '+' : delta < 0 ? '-' : '') + formatValue(Math.abs(delta), metric);
}

/** @type {(diff: Diff, change: Change, metric: Metric, isSelf?: boolean) => string} */
export const figureOfChange = (diff, change, metric, isSelf) =>
  diff.isDifference
    ? formatDelta(diff, change, metric)
    : formatChange(ratioOf(diff, change), isSelf || diff.isOfRange);

/** @type {(diff: PackedDiff, change: Change, metric: Metric) => string} */
export function describeSides(diff, change, metric) {
  const [before, after] = change;
  if (diff.isNormalized)
    return [0, 1]
      .map((side) =>
        formatShare(
          comparableWeight(diff, change, side),
          comparableWeight(diff, diff.whole, side),
          2,
        ),
      )
      .join(' to ');
  if (!diff.isDifference)
    return `${formatValue(before, metric)} to ${describeValue(after, metric)}`;
  const grew = after ? [`grew by ${describeValue(after, metric)}`] : [];
  const shrank = before ? [`shrank by ${describeValue(before, metric)}`] : [];
  return [...grew, ...shrank].join(', ') || 'no change';
}
