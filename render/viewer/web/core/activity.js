// What the strip shows: weight over time, as rows of stacked bars.

/** @import { Colour, State } from './types.js' */
/** @import { Model } from './model.js' */
/** @import { Timeline } from './timeline.js' */
/** @typedef {{name: string, layers: {colour: Colour, bins: Float64Array}[]}} Band */

const MOST_THREADS = 6;
// Fewer than this in a bar would show only chance.
const SAMPLES_PER_BAR = 3;
const FEWEST_BARS = 24;

/** @type {(model: Model, state: State) => boolean} */
export const showsThreads = (model, { strip }) =>
  model.store.threads.length > 1 &&
  (strip ? strip === 'threads' : !model.store.paletteOf(0).groups.at(-1)?.name);

/** @param {Model} model each limb's position in `threads`, or their number if it has none */
function threadsOfLimbs({ store: { whole, threads }, frames }) {
  const positions = new Map(threads.map((name, at) => [name, at]));
  const { count, end, last } = whole.limbs;
  const found = new Int32Array(count).fill(threads.length);
  for (let at = 1; at < count; at = end[at]) {
    const { name, kind } = frames[whole.frame[last[at - 1] + 1]];
    if (kind === 'thread') found.fill(positions.get(name) ?? threads.length, at, end[at]);
  }
  return found;
}

/** @type {(model: Model, state: State) => {names: string[], bandOf: Int32Array}} the busiest threads */
function rankThreads(model, state) {
  const { store } = model;
  const { total } = store.treeOf({
    ...model.choiceFor(state),
    thread: '',
    isHidden: null,
    range: null,
    role: 'strip',
  });
  const bandOf = threadsOfLimbs(model);
  const weights = new Float64Array(store.threads.length + 1);
  const { count, end } = store.whole.limbs;
  for (let at = 1; at < count; at = end[at]) weights[bandOf[at]] += total[at];
  const ranked = [...weights.keys()]
    .filter((at) => weights[at] > 0 && (!state.thread || store.threads[at] === state.thread))
    .sort((a, b) => weights[b] - weights[a]);
  const names = ranked.map((at) => store.threads[at] ?? 'no thread');
  if (names.length > MOST_THREADS)
    names.splice(MOST_THREADS - 1, Infinity, `${names.length - MOST_THREADS + 1} other threads`);
  const ranks = new Int32Array(weights.length);
  ranked.forEach((at, rank) => (ranks[at] = Math.min(rank, MOST_THREADS - 1)));
  return { names, bandOf: bandOf.map((at) => ranks[at]) };
}

/**
 * One band for all stacks, or one for each thread. A stack has the colour of the frame it ends in.
 * @type {(model: Model, state: State, timeline: Timeline, mostBars: number) => Band[]}
 */
export function activityOf(model, state, timeline, mostBars) {
  const choice = model.choiceFor(state);
  const { places, frame, limbs } = model.store.shapeOf(choice);
  const [{ groups }, slots] = [model.paletteFor(state), model.slotsFor(state)];
  const { names, bandOf } = showsThreads(model, state)
    ? rankThreads(model, state)
    : { names: [''], bandOf: null };
  const { samples, longest } = timeline.seriesOf(choice.metric);
  const bars =
    longest > 0
      ? mostBars
      : Math.min(mostBars, Math.max(Math.ceil(samples / SAMPLES_PER_BAR), FEWEST_BARS));

  const bins = timeline.histogram(choice.metric, bars, names.length * groups.length, (at) =>
    places[at] < 0 ? -1 : (bandOf?.[at] ?? 0) * groups.length + slots[frame[limbs.last[at]]],
  );
  // Without groups, all has the first colour.
  const hasGroups = groups.at(-1)?.name;
  return names.map((name, band) => ({
    name,
    layers: groups.map(({ colour }, slot) => ({
      colour: hasGroups ? colour : groups[0].colour,
      bins: bins[band * groups.length + slot],
    })),
  }));
}
