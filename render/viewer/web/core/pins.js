// The hot spots of a zoom, and where each pin belongs, as in layout/pins.c and places.c.
import { pathTo } from './spans.js';
import { formatShare } from './text.js';
import { selfAt, sumSelfAt } from './tree.js';

/** @import { Frame, Graph, Item, Panel, Part, Pin, Place, Span, Tree } from './types.js' */
/** @typedef {{id: number, self: number, total: number}} Cost */

const LEAST_HOT_SHARE = 0.02;

/**
 * @param {Float64Array} selves per function
 * @param {number} [unknown] further weight, which ends in frames that the file leaves out
 */
export function hotFunctions(selves, unknown = 0) {
  let all = unknown;
  for (let id = 1; id < selves.length; id++) all += selves[id];
  const ids = [];
  for (let id = 1; id < selves.length; id++)
    if (selves[id] > 0 && selves[id] / all + 1e-12 >= LEAST_HOT_SHARE) ids.push(id);
  return ids;
}

/** @type {(costs: Cost[], most: number, whole: number, isPartial?: boolean) => Pin[]} with shares of `whole` */
export function rankHotSpots(costs, most, whole, isPartial) {
  return costs
    .sort((a, b) => b.self - a.self || b.total - a.total || a.id - b.id)
    .slice(0, most)
    .map(({ id, self }, i) => {
      const text = (isPartial ? 'at least ' : '') + formatShare(self, whole, 1);
      return { type: 'hot', number: i + 1, frame: id, text };
    });
}

/** @type {(tree: Tree, keys: Int32Array, nodes: number[]) => {selves: Float64Array, unknown: number}} */
function selvesUnder({ frame, limb, limbs, self, rest }, keys, nodes) {
  const selves = new Float64Array(keys.length);
  let unknown = 0;
  for (const first of nodes)
    for (let at = limb[first], stop = limbs.end[at]; at < stop; at++) {
      if (self[at]) selves[keys[frame[limbs.last[at]]]] += self[at];
      unknown += rest.length && rest[at];
    }
  return { selves, unknown };
}

/** @type {(tree: Tree, keys: Int32Array, nodes: number[]) => Float64Array} in which recursion counts once */
function totalsUnder({ frame, end, limb, total }, keys, nodes) {
  const [totals, openUntil] = [new Float64Array(keys.length), new Int32Array(keys.length)];
  for (const first of nodes)
    for (let node = first; node < end[first]; node++) {
      const key = keys[frame[node]];
      if (node < openUntil[key]) continue;
      totals[key] += total[limb[node]];
      openUntil[key] = end[node];
    }
  return totals;
}

/** @type {(frames: Frame[], graph: Graph, part: Pick<Part, 'panel' | 'zoom'>, most: number) => Pin[]} */
export function numberedPins(frames, graph, { panel, zoom }, most) {
  if (graph.chart || !most) return [];
  if (graph.wholePins && (graph.diff || !zoom.parent)) return graph.wholePins();
  if (panel.type === 'reversed') {
    const id = frames[pathTo(zoom)[1].frame].function;
    return rankHotSpots([{ id, self: zoom.value, total: 0 }], most, graph.total);
  }
  const { tree } = panel.walk;
  const keys = new Int32Array(frames.length);
  for (let id = 0; id < frames.length; id++) keys[id] = frames[id].function;
  const { selves, unknown } = selvesUnder(tree, keys, zoom.nodes);
  const ids = hotFunctions(selves, unknown);
  // Totals only break a tie, and take a pass over all nodes.
  const isTied = new Set(ids.map((id) => selves[id])).size < ids.length;
  const totals = isTied ? totalsUnder(tree, keys, zoom.nodes) : selves;
  const costs = ids.map((id) => ({ id, self: selves[id], total: totals[id] }));
  return rankHotSpots(costs, most, graph.total, unknown > 0);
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
    return sumSelfAt(walk.tree, walk.tree.self, nodes);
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
  const { frame, end, parent, limb, self, total } = walk.tree;
  const isFor = matcherOf(frames, pin);
  const isFlagged = Uint8Array.from(frames, (_, id) => Number(isFor(id)));
  const isBySelf = walk.way === 'leaves' || (pin.type === 'hot' && type !== 'reversed');
  let [best, from, most] = [0, 0, 0];
  for (const first of type === 'reversed' && zoom.parent ? [] : zoom.nodes)
    for (let node = first + 1; node < end[first]; node++) {
      const counts = type !== 'reversed' || walk.way === 'leaves' || parent[node] === first;
      if (!counts || !isFlagged[frame[node]]) continue;
      const weight = isBySelf ? selfAt(walk.tree, self, node) : total[limb[node]];
      if (weight > most) [best, from, most] = [node, first, weight];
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
