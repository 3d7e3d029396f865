// A change and how it is shown, as in transform/comparison.c and layout/diff.c.
import { countingScore } from './noise.js';
import { describeValue, formatCount, formatValue } from './text.js';

/** @import { Bar, Box, Change, Frame, Metric, PackedDiff, Span, Walk } from './types.js' */
/** @typedef {Pick<PackedDiff, 'scales' | 'sampleScales'>} Scaling */

const LEANING_SCORE = 1;
export const UNCHANGED = 3;

/** @type {(walk: Walk, span: Span) => Change} */
export function changeOf({ figures = [] }, span) {
  return (span.change ??= figures.map((each) =>
    span.origins.reduce((sum, at) => sum + each[at], 0),
  ));
}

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
  const comparable = change.map((figure, at) =>
    at < 2 ? comparableWeight(diff, change, at) : figure,
  );
  const score = sign * countingScore(diff.counting, comparable);
  return 100 * score >= hundredths || (sign === direction && score >= LEANING_SCORE);
}

/**
 * @type {(diff: PackedDiff, change: Change, frame: Frame, isSelf: boolean) => number}
 * its position in `diff.levels`
 */
export function levelOf(diff, change, { bars = [] }, isSelf) {
  const ratio = ratioOf(diff, change);
  if (diff.isDifference) return UNCHANGED * (1 + Math.sign(ratio));
  if (!clearsBar(diff, change, bars[Number(isSelf)])) return UNCHANGED;
  const size = Math.abs(ratio) + 1e-9;
  return UNCHANGED + Math.sign(ratio) * (1 + Number(size >= 0.15) + Number(size >= 0.5));
}

/** @type {(diff: PackedDiff, frames: Frame[], box: Pick<Box, 'panel' | 'span'>) => number} */
export function levelOfBox(diff, frames, { panel, span }) {
  const isSelf = panel.type === 'reversed' && span.depth === 1;
  return levelOf(diff, changeOf(panel.walk, span), frames[span.frame], isSelf);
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
