// A change and how it is shown, as in transform/comparison.c and layout/diff.c.
import { countingScore } from './noise.js';
import { changeFrom, changeOf, sumAt } from './spans.js';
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

/** @type {(scaling: Scaling, change: Change) => number} after less before, made comparable */
export function deltaOf(scaling, change) {
  const delta = comparableWeight(scaling, change, 1) - comparableWeight(scaling, change, 0);
  return Math.abs(delta) <= 1e-9 * comparableWeight(scaling, change, 0) ? 0 : delta;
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
  const { bars = [] } = diff.verdicts[frame];
  const isReal = diff.isDifference || clearsBar(diff, change, bars[Number(isSelf)]);
  return isReal ? Math.sign(ratioOf(diff, change)) : 0;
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

  const { origin } = diff.verdicts[span.frame];
  const change = changeOf(panel.walk, span);
  const sides = span.frame && panel.walk.way === 'down' ? panel.walk.sides : undefined;
  const ownChange = changeFrom(
    panel.walk,
    change.map((_, i) => (sides ? sumAt(sides[i].self, span.nodes) : 0)),
  );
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
