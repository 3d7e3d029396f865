// The hot spots of a zoom, and where each pin belongs, as in layout/pins.c and places.c.
import { pathTo, sumAt } from './spans.js';
import { formatShare } from './text.js';

/** @import { Frame, Graph, Item, Panel, Part, Pin, Place, Span } from './types.js' */

const LEAST_HOT_SHARE = 0.02;

/**
 * @param {{id: number, self: number, total: number}[]} costs
 * @param {number} most
 * @param {number} whole what shares are of
 * @param {number} [unknown] further weight, which ends in frames that the file leaves out
 * @returns {Pin[]}
 */
export function rankHotSpots(costs, most, whole, unknown = 0) {
  const all = costs.reduce((sum, { self }) => sum + self, unknown);
  return costs
    .filter(({ self }) => self > 0 && self / all + 1e-12 >= LEAST_HOT_SHARE)
    .sort((a, b) => b.self - a.self || b.total - a.total || a.id - b.id)
    .slice(0, most)
    .map(({ id, self }, i) => {
      const text = (unknown ? 'at least ' : '') + formatShare(self, whole, 1);
      return { type: 'hot', number: i + 1, frame: id, text };
    });
}

/** @type {(frames: Frame[], graph: Graph, part: Pick<Part, 'panel' | 'zoom'>, most: number) => Pin[]} */
export function numberedPins(frames, graph, { panel, zoom }, most) {
  if (graph.chart || !most) return [];
  if (graph.wholePins && (graph.diff || !zoom.parent)) return graph.wholePins();
  if (panel.type === 'reversed') {
    const id = frames[pathTo(zoom)[1].frame].function;
    return rankHotSpots([{ id, self: zoom.value, total: 0 }], most, graph.total);
  }
  const { frame, end, self, rest, total } = panel.walk.tree;
  const [selves, totals, openUntil] = [0, 0, 0].map(() => new Float64Array(frames.length));
  const keys = Int32Array.from(frames, (each) => each.function);
  let unknown = 0;
  for (const first of zoom.nodes)
    for (let node = first; node < end[first]; node++) {
      const key = keys[frame[node]];
      selves[key] += self[node];
      unknown += rest.length && rest[node];
      if (node < openUntil[key]) continue;
      totals[key] += total[node];
      openUntil[key] = end[node];
    }
  const costs = [];
  for (let id = 1; id < frames.length; id++)
    if (selves[id]) costs.push({ id, self: selves[id], total: totals[id] });
  return rankHotSpots(costs, most, graph.total, unknown);
}

/** @type {(frames: Frame[], pin: Pin) => (frame: number) => boolean} */
function matcherOf(frames, pin) {
  const matches = pin.matches && new Set(pin.matches);
  return (frame) => matches?.has(frame) ?? (frame > 0 && frames[frame].function === pin.frame);
}

/**
 * @type {(frames: Frame[], panel: Panel, pin: Pin) => (span: Span) => number}
 * the part of a span that the pin is about, which is at its right end
 */
export function pinnedWeight(frames, { type, walk }, pin) {
  const isFor = matcherOf(frames, pin);
  return ({ frame, depth, value, nodes }) => {
    if (!isFor(frame)) return 0;
    if (type === 'callers') return depth > 0 && !pin.number ? value : 0;
    if (pin.type !== 'hot') return value;
    if (type === 'reversed') return depth === 1 ? value : 0;
    return sumAt(walk.tree.self, nodes);
  };
}

/** @type {(frames: Frame[], pin: Pin, part: Part, items: Item[]) => Place | null} */
export function widestPlace(frames, pin, part, items) {
  const weigh = pinnedWeight(frames, part.panel, pin);
  const { zoom } = part;
  /** @type {Place | null} */
  let best = null;
  for (const item of items) {
    if (item.span.isBundle) continue;
    // A reversed graph's self weight is in the first row, which a zoom leaves behind.
    const isBehind = item.span.depth === zoom.depth && part.panel.type === 'reversed' && pin.number;
    const span = isBehind ? (pathTo(zoom)[1] ?? zoom) : item.span;
    const value = Math.min(weigh(span), item.span.value);
    if (value > (best?.value ?? 0))
      best = { pin, part, item, span, start: item.span.start + item.span.value - value, value };
  }
  return best;
}

/** @type {(frames: Frame[], pin: Pin, part: Part) => number[]} from its heaviest node to the zoom */
function traceHeaviest(frames, pin, { panel: { walk, type }, zoom }) {
  const { frame, end, parent, self, total } = walk.tree;
  const isFor = matcherOf(frames, pin);
  const isFlagged = Uint8Array.from(frames, (_, id) => Number(isFor(id)));
  const weights =
    walk.way === 'leaves' || (pin.type === 'hot' && type !== 'reversed') ? self : total;
  let [best, from, most] = [0, 0, 0];
  for (const first of type === 'reversed' && zoom.parent ? [] : zoom.nodes)
    for (let node = first + 1; node < end[first]; node++) {
      const counts = type !== 'reversed' || walk.way === 'leaves' || parent[node] === first;
      if (counts && isFlagged[frame[node]] && weights[node] > most)
        [best, from, most] = [node, first, weights[node]];
    }
  const path = [];
  for (; best !== from; best = type === 'reversed' ? from : parent[best])
    path.push(walk.keyOf(frame[best]));
  return path;
}

/**
 * For a frame too thin to draw: the gap where it would be.
 * @type {(frames: Frame[], pin: Pin, part: Part, items: Item[]) => Place | null}
 */
export function sliverPlace(frames, pin, part, items) {
  const path = traceHeaviest(frames, pin, part);
  if (path.length === 0) return null;
  let [at, start] = [0, part.zoom.start];
  for (let i = 1; path.length > 0 && i < items.length; i++) {
    const { span, parent } = items[i];
    const left = path.length - (span.chain?.length ?? 1);
    if (parent !== at) continue;
    if (span.frame === path[left]) [at, start, path.length] = [i, span.start, left];
    else if (part.panel.walk.byWeight || span.frame < path[path.length - 1])
      start = span.start + span.value;
  }
  return { pin, part, item: items[at], span: items[at].span, start, value: 0 };
}
