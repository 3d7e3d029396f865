// A span's path in the address, as in "main;parse@1@optimized": percent-encoded names, each with
// its number among namesakes and its state where siblings need those to tell them apart.
import { childrenOf, pathTo } from './spans.js';

/** @import { Frame, Graph, Panel, Span, State, Target, Walk } from './types.js' */
/** @typedef {{isHidden?: Uint8Array, wasHidden?: Uint8Array}} Hiding per frame */

const STEP = /^(.*?)(?:@(\d+))?(?:@(none|interpreted|baseline|optimized|inlined))?$/s;

/** @param {string} text */
export function decodeSafely(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} step */
const nameIn = (step) => decodeSafely(step.replace(STEP, '$1'));

/** @type {(frames: Frame[], span: Span) => string} */
function stepOf(frames, { frame, parent, step }) {
  if (step) return step;
  const { name, merged, state } = frames[frame];
  const namesakes = (parent?.children ?? [])
    .map((s) => frames[s.frame])
    .filter((f) => f.name === name);
  const nth = new Set(namesakes.map((f) => f.merged).filter((id) => id < merged)).size;
  const start = parent?.isBundle ? parent.step : encodeURIComponent(name) + (nth ? `@${nth}` : '');
  const hasTwin = namesakes.filter((f) => f.merged === merged).length > 1;
  return start + (hasTwin ? `@${state || 'none'}` : '');
}

/** @type {(span: Span) => Span[]} one for each row, without the root */
const rowsTo = (span) => pathTo(span).filter((at) => at.parent && (at === span || !at.isBundle));

/** @type {(frames: Frame[], span: Span) => string} */
export const encodePath = (frames, span) =>
  rowsTo(span)
    .map((at) => stepOf(frames, at))
    .join(';');

/** @type {(frames: Frame[], states: Span[], isBundle: boolean) => Span} one span for them all */
function mergeStates(frames, states, isBundle) {
  const [first] = states;
  if (states.length === 1) return first;
  /** @type {Span} */
  const merged = {
    frame: frames[first.frame].merged,
    start: 0,
    value: 0,
    depth: first.depth,
    parent: first.parent,
    nodes: states.flatMap(({ nodes }) => nodes),
    origins: states.flatMap(({ origins }) => origins),
    children: null,
    step: stepOf(frames, first).replace(/@[a-z]+$/, ''),
    isBundle,
  };
  const parts = states.map((span) => {
    merged.value += span.value;
    return { ...span, start: merged.value - span.value, parent: merged, children: null };
  });
  merged.children = isBundle ? parts : null;
  return merged;
}

/** @type {(frames: Frame[], children: Span[], step: string) => Span[]} one, or a function's states */
function spansNamed(frames, children, step) {
  const [[, , nth, state], name] = [STEP.exec(step) ?? [], nameIn(step)];
  const named = children.filter((child) => frames[child.frame].name === name);
  const functions = [...new Set(named.map((child) => frames[child.frame].merged))].sort(
    (a, b) => a - b,
  );
  const states = named.filter(
    (child) => frames[child.frame].merged === (functions[Number(nth)] ?? functions[0]),
  );
  const exact = states.filter((child) => (frames[child.frame].state || 'none') === state);
  return exact.length > 0 ? exact.slice(0, 1) : states;
}

/** @type {(frames: Frame[], walk: Walk, span: Span, step: string, through?: Uint8Array) => Span[]} */
function follow(frames, walk, span, step, through) {
  for (let level = [span]; level.length > 0; ) {
    const found = level
      .map((at) => spansNamed(frames, childrenOf(walk, at), step))
      .filter(({ length }) => length);
    if (found.length > 0) return found.reduce((a, b) => (b[0].value > a[0].value ? b : a));
    level = level.flatMap((at) => childrenOf(walk, at).filter(({ frame }) => through?.[frame]));
  }
  return [];
}

/**
 * Follows the path for as far as it goes, since a link may come from another build's graph. It
 * skips the frames that are hidden, and may pass through those that were.
 * @type {(frames: Frame[], panel: Panel, path: string, hiding?: Hiding) => Span}
 */
export function findPath(frames, { walk, root }, path, { isHidden, wasHidden } = {}) {
  const steps = path ? path.split(';') : [];
  const hidden = new Set(
    isHidden && path ? frames.filter((_, id) => isHidden[id]).map(({ name }) => name) : [],
  );
  let states = [root];
  for (const step of steps) {
    const found = follow(frames, walk, mergeStates(frames, states, false), step, wasHidden);
    if (found.length > 0) states = found;
    else if (!hidden.has(nameIn(step))) break;
  }
  return mergeStates(frames, states, true);
}

/** @type {(frames: Frame[], other: Panel, span: Span) => Span | undefined} at the same path there */
export function twinOf(frames, other, span) {
  let states = [other.root];
  for (const { frame, step } of rowsTo(span)) {
    states = childrenOf(other.walk, mergeStates(frames, states, false)).filter(
      (child) => (step ? frames[child.frame].merged : child.frame) === frame,
    );
    if (states.length === 0) return undefined;
  }
  return mergeStates(frames, states, true);
}

/** @type {(graph: Graph) => Panel[]} */
export const panelsOf = ({ panels, beside }) => [...panels, ...(beside?.panels ?? [])];

/** @type {(frames: Frame[], graph: Graph, target: Target) => string} as `chosen` has it */
export const encodeTarget = (frames, graph, { panel, span }) =>
  graph.chart
    ? String(span.nodes[0])
    : `${panelsOf(graph).indexOf(panel)}:${encodePath(frames, span)}`;

/** @type {(frames: Frame[], graph: Graph, text: string) => Target | null} the reverse */
export function findTarget(frames, graph, text) {
  const call = text && graph.chart?.callAt(Number(text));
  if (call && call.parent) return { panel: graph.panels[0], span: call };
  const [, at, path] = /^(\d):(.+)$/.exec(text) ?? [];
  const panel = panelsOf(graph)[Number(at)];
  if (!panel || graph.chart) return null;
  const span = findPath(frames, panel, path, graph);
  return frames[span.frame].name === nameIn(path.slice(path.lastIndexOf(';') + 1))
    ? { panel, span }
    : null;
}

/** @type {(frames: Frame[], whole: Graph, state: State) => {graph: Graph, zooms: Span[]}} */
export function findZooms(frames, whole, state) {
  const { beside } = whole;
  const graph = state.absent && beside?.panels.some(({ root }) => root.value) ? beside : whole;
  const zooms = graph.panels.map(
    (panel) => graph.chart?.zoomFor(state.zoom) ?? findPath(frames, panel, state[panel.key], whole),
  );
  return { graph, zooms };
}
