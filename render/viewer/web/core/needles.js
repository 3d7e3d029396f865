// Towers too thin for a label end in dots, as in layout/shape.c.

/** @import { Item } from './types.js' */

const NEEDLE_ROWS = 3;
const DENSE_SHARE = 0.25;

/**
 * Marks the items that dots stand for, and leaves out their descendants.
 * @param {Item[]} items
 * @param {(item: Item) => boolean} matters it has a label or a pin
 */
export function trimNeedles(items, matters) {
  const first = items[0].span.depth;
  /** @type {number[]} */
  const covered = [];
  let rest = first;
  for (const item of items) {
    const { depth, value } = item.span;
    covered[depth - first] = (covered[depth - first] ?? 0) + (item.span.isBundle ? 0 : value);
    if (depth > rest && matters(item)) rest = depth;
  }
  while (covered[rest + 1 - first] > DENSE_SHARE * covered[0]) rest++;
  const last = rest + NEEDLE_ROWS;
  if (first + covered.length - 1 <= last + 1) return items;
  for (const item of items) item.rowsOver = Math.max(item.span.depth - last, 0);
  return items.filter(({ rowsOver = 0 }) => rowsOver <= 1);
}
