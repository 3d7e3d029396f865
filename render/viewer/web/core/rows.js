// The order of the table's rows, and its filter.
import { DiffModel } from './diff_model.js';
import { compileSearch } from './search.js';

/** @import { Frame, State } from './types.js' */
/** @import { Model, Rows } from './model.js' */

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

/** @type {(model: Model, state: State, rows: Rows) => Float64Array} per frame; figures fall, names rise */
export function rankRows(model, state, rows) {
  const { key, isReversed } = sortOf(model, state);
  const sign = (key === 'id') === isReversed ? 1 : -1;
  const isReal = !key && model instanceof DiffModel ? model.realnessFor(state) : null;
  const column = rows[/** @type {'self'} */ (key || 'selfChange')];
  const [{ ids }, ranks] = [rows, new Float64Array(model.frames.length)];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    const figure = column ? column[id] : key === 'id' ? id : 0;
    const size = Math.abs(figure);
    if (!isReal) ranks[id] = sign * figure;
    else ranks[id] = size && isReal(id) ? size : -1 / (1 + size);
  }
  return ranks;
}

/** @type {(rows: Rows, ranks: Float64Array, count: number) => number[]} without sorting all the others */
export function firstRows({ ids, self, total }, ranks, count) {
  /** @type {(a: number, b: number) => number} */
  const order = (a, b) => ranks[b] - ranks[a] || self[b] - self[a] || total[b] - total[a] || a - b;
  /** @type {number[]} cut back to `count` whenever it has doubled */
  let best = [];
  let least = -Infinity;
  for (let i = 0; i < ids.length; i++) {
    const rank = ranks[ids[i]];
    if (rank < least || (rank === least && order(ids[i], best[count - 1]) > 0)) continue;
    if (best.push(ids[i]) < 2 * count) continue;
    best = best.sort(order).slice(0, count);
    least = ranks[best[count - 1]];
  }
  return best.sort(order).slice(0, count);
}

/** @type {(frames: Frame[], rows: Rows, text: string) => Rows} by name or location */
export function filterRows(frames, rows, text) {
  if (!text) return rows;
  const { pattern } = compileSearch(frames, text, true);
  const ids = rows.ids.filter(
    (id) => pattern.test(frames[id].name) || pattern.test(frames[id].location),
  );
  return { ...rows, ids };
}
