// The order of the table's rows, and its filter.
import { DiffModel } from './diff_model.js';
import { compileSearch } from './search.js';

/** @import { Frame, State } from './types.js' */
/** @import { Model, Row } from './model.js' */

const PLAIN_KEYS = ['self', 'total', 'calls', 'id'];
const DIFF_KEYS = ['self', 'total', 'selfChange', 'totalChange', 'id'];

/**
 * The state has a key, with "-" before it for the reverse order. Without one, a diff starts with
 * its largest real changes, up or down.
 * @type {(model: Model, state: State) => {key: string, isReversed: boolean}}
 */
export function sortOf(model, { sort }) {
  const [key, isDiff] = [sort.replace(/^-/, ''), model instanceof DiffModel];
  if ((isDiff ? DIFF_KEYS : PLAIN_KEYS).includes(key)) return { key, isReversed: key !== sort };
  return { key: isDiff ? '' : 'self', isReversed: false };
}

/** @type {(model: Model, state: State, rows: Row[]) => Float64Array} per frame; figures fall, names rise */
export function rankRows(model, state, rows) {
  const { key, isReversed } = sortOf(model, state);
  const sign = (key === 'id') === isReversed ? 1 : -1;
  const isReal = !key && model instanceof DiffModel ? model.realnessFor(state) : null;
  const ranks = new Float64Array(model.frames.length);
  for (const row of rows) {
    const size = Math.abs(row.selfChange ?? 0);
    if (!isReal) ranks[row.id] = sign * Number(row[/** @type {'self'} */ (key)]) || 0;
    else ranks[row.id] = size && isReal(row.id) ? size : -1 / (1 + size);
  }
  return ranks;
}

/** @type {(rows: Row[], ranks: Float64Array, count: number) => Row[]} without sorting all the others */
export function firstRows(rows, ranks, count) {
  /** @type {(a: Row, b: Row) => number} */
  const order = (a, b) =>
    ranks[b.id] - ranks[a.id] || b.self - a.self || b.total - a.total || a.id - b.id;
  /** @type {Row[]} cut back to `count` whenever it has doubled */
  let best = [];
  let last;
  for (const row of rows) {
    if (last && order(row, last) > 0) continue;
    if (best.push(row) < 2 * count) continue;
    best = best.sort(order).slice(0, count);
    last = best[count - 1];
  }
  return best.sort(order).slice(0, count);
}

/** @type {(frames: Frame[], rows: Row[], text: string) => Row[]} by name or location */
export function filterRows(frames, rows, text) {
  if (!text) return rows;
  const { pattern } = compileSearch(frames, text, true);
  return rows.filter(
    ({ id }) => pattern.test(frames[id].name) || pattern.test(frames[id].location),
  );
}
