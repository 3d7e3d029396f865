// What the page says about its view, above the graph and below it.
import { shareLeftOut } from './graph.js';
import { formatCount, formatShare, formatValue } from './text.js';

/** @import { Scene, State } from './types.js' */
/** @import { Model } from './model.js' */

/** @type {(model: Model, state: State) => string} */
export function captionOf(model, state) {
  const { isPartial, caption } = model.packed.words;
  const [amounts, hidden] = [model.amountsFor(state), model.hiddenFor(state).join(', ')];
  const parts = amounts.length
    ? [...amounts, isPartial && caption && `within ${caption}`]
    : [caption];
  return [...parts, hidden && `hidden: ${hidden}`].filter(Boolean).join(' · ');
}

/** @type {(model: Model, state: State, scene: Scene) => string | false} */
function sayLeftOut(model, state, { graph }) {
  const { leftOut } = model.packed;
  const share = formatShare(shareLeftOut(graph), 1, 1);
  const exactness = model.isWhole(state)
    ? 'The table is exact.'
    : 'With a range, a thread or a group chosen, the table lacks them too.';
  return (
    leftOut > 0 &&
    `${formatCount(leftOut)} small frames, in which ${share} of the weight ends, are left out of the graphs; --detail all keeps them. ${exactness}`
  );
}

/** @type {(model: Model, state: State, scene: Scene) => string} */
export function noticeOf(model, state, scene) {
  const { graph, hatch } = scene;
  const { chart, diff, panels } = graph;
  const { timeline, words } = model.packed;
  const lanes = chart?.root.children?.length ?? 0;
  const where = model.rangeFor(state) ? 'range, metric and thread' : 'metric and thread';
  const absent = model.packed.diff
    ? `${diff?.absent} stacks`
    : 'stacks of the rest that the range lacks';
  const isOther =
    panels.length > 1 &&
    state.function &&
    model.frames[panels[0].root.frame].name !== state.function;
  return [
    (chart ? !lanes : !graph.total && !hatch) && `Nothing to draw for this ${where}.`,
    hatch && `Hatched: ${absent}, at the same scale.`,
    isOther && `${state.function} is not here, so this is the heaviest function.`,
    chart &&
      lanes > chart.data.mostLanes &&
      `These are the ${chart.data.mostLanes} busiest of ${lanes} threads.`,
    sayLeftOut(model, state, scene),
    timeline?.step &&
      `To keep the page small, samples are thinned: they are joined in steps of ${formatValue(timeline.step, timeline.clock)}, to which a range snaps; --detail all keeps them apart.`,
    words.caveat,
  ]
    .filter(Boolean)
    .join(' ');
}
