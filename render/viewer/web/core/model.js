// Any view of the page's profile, as the state asks for it.
import { Chart } from './chart.js';
import { foldingRule, makePanel } from './graph.js';
import { Memory } from './memory.js';
import { hotFunctions, rankHotSpots } from './pins.js';
import { rootSpan } from './spans.js';
import { NO_RANGE, hiddenGroups, isSplit } from './state.js';
import { Store } from './store.js';
import { describeRange, describeValue, formatValue } from './text.js';
import { findOutermost } from './tree.js';
import { encodePath, findPath } from './zoom.js';

/** @import { Graph, Packed, Panel, State, Swatch, Tree, Walk } from './types.js' */
/** @import { Choice } from './store.js' */
/**
 * The table: `ids` are the frames that have a row, and each column is per frame. The last two are a
 * diff's: how far self and total weight moved.
 * @typedef {{ids: Int32Array, self: Float64Array, total: Float64Array, calls?: Float64Array,
 *   selfChange?: Float64Array, totalChange?: Float64Array}} Rows
 */

export class Model {
  /**
   * @param {Packed} packed
   * @param {Store} [store]
   */
  constructor(packed, store = new Store(packed)) {
    this.packed = packed;
    this.store = store;
    this.frames = store.frames;
    this.memory = new Memory();

    const { view, reverse, order, split } = packed.start;
    const first = reverse ? 'reversed' : view;
    /** @type {State} */
    this.defaults = {
      sort: '',
      filter: '',
      view: first,
      back: first === 'sandwich' ? 'flame' : first,
      ...(packed.function ? this.naming(packed.function) : { function: '', at: '' }),
      state: '',
      order,
      metric: packed.metrics[0].name,
      thread: '',
      split: split ? '1' : '',
      hide: '',
      ...NO_RANGE,
      strip: '',
    };
  }

  /**
   * How the address names a function: by its place too, if it has a namesake.
   * @param {number} id
   */
  naming(id) {
    const own = this.frames[this.frames[id].function];
    const hasNamesake = this.frames.some((f) => f.name === own.name && f.function !== own.function);
    return { function: own.name, at: hasNamesake ? own.location || own.kind : '' };
  }

  /** @param {State} state */
  showsChart({ view }) {
    return view === 'chart' && this.packed.chart !== undefined;
  }

  /**
   * The chart has the order of the first metric only.
   * @param {State} state
   */
  metricIndex(state) {
    const metric = this.showsChart(state) ? '' : state.metric;
    return Math.max(
      this.packed.metrics.findIndex(({ name }) => name === metric),
      0,
    );
  }

  /** @param {State} state null if the metric has no time */
  timelineFor(state) {
    return this.store.timeline?.has(this.metricIndex(state)) ? this.store.timeline : null;
  }

  /** @param {State} state */
  rangeFor(state) {
    return this.timelineFor(state)?.rangeOf(state) ?? null;
  }

  /** @param {State} state */
  paletteFor(state) {
    return this.store.paletteOf(this.metricIndex(state));
  }

  /** @param {State} state those that the metric has */
  hiddenFor(state) {
    const { groups } = this.paletteFor(state);
    return hiddenGroups(state).filter((name) => name && groups.some((g) => g.name === name));
  }

  /** @param {State} state each frame's position among the palette's groups */
  slotsFor(state) {
    const { slots } = this.paletteFor(state);
    return this.memory.keep('slots', [slots, isSplit(state)], () =>
      isSplit(state) ? slots : slots.map((_, id) => slots[this.frames[id].merged]),
    );
  }

  /** @type {(state: State) => Uint8Array | null} per frame */
  hiddenFrames(state) {
    const [names, slots] = [this.hiddenFor(state), this.slotsFor(state)];
    if (names.length === 0) return null;
    return this.memory.keep('hidden', [slots, ...names], () => {
      const isHidden = this.paletteFor(state).groups.map(({ name }) => names.includes(name));
      const { isThread } = this.store;
      return slots.map((slot, id) => Number(id > 0 && isHidden[slot] && !isThread[id]));
    });
  }

  /**
   * Hides a group, or shows it again. A zoom that was made without its frames then gains them.
   * @type {(state: State, name: string) => State}
   */
  toggleGroup(state, name) {
    const hidden = hiddenGroups(state);
    if (!hidden.includes(name)) return { hide: [...hidden, name].join(';') };
    const wasHidden = this.hiddenFrames(state) ?? undefined;
    /** @type {State} */
    const changes = { hide: hidden.filter((other) => other !== name).join(';') };
    const whole = this.graphFor({ ...state, ...changes });
    for (const panel of whole.chart ? [] : ((state.absent && whole.beside) || whole).panels) {
      const span = findPath(this.frames, panel, state[panel.key], { ...whole, wasHidden });
      changes[panel.key] = encodePath(this.frames, span);
    }
    return changes;
  }

  /** @type {(state: State) => Choice} the part of the profile that gives the widths */
  choiceFor(state) {
    return {
      role: 'weight',
      metric: this.metricIndex(state),
      thread: this.store.threads.includes(state.thread) ? state.thread : '',
      isHidden: this.hiddenFrames(state),
      range: this.rangeFor(state),
    };
  }

  /** @param {State} state */
  treeFor(state) {
    return this.store.treeOf(this.choiceFor(state));
  }

  /** @param {State} state */
  isWhole(state) {
    const { thread, isHidden, range } = this.choiceFor(state);
    return !thread && !isHidden && !range;
  }

  /**
   * A call belongs to its frame, and so does not pass to the caller of one that is hidden.
   * @param {State} state
   * @param {boolean} isByState
   */
  callsFor(state, isByState) {
    const choice = this.choiceFor(state);
    const metric = this.packed.metrics.findIndex(({ isCalls }) => isCalls);
    if (metric < 0 || (choice.range && !this.store.timeline?.has(metric))) return undefined;
    const own =
      metric === choice.metric ? choice : { ...choice, role: 'calls', metric, isHidden: null };
    return this.store.costsOf(own, isByState).self;
  }

  /**
   * @param {State} state
   * @param {boolean} [isByState]
   * @returns {Rows} one for each function, or for each of its states
   */
  rowsFor(state, isByState = isSplit(state)) {
    const choice = this.choiceFor(state);
    const { self, total } = this.store.costsOf(choice, isByState);
    return this.memory.keep(`rows ${isByState}`, [self], () => {
      const [calls, { isThread }] = [this.callsFor(state, isByState), this.store];
      const ids = this.store.framesWhere((id) =>
        isThread[id]
          ? self[id] > 0
          : total[id] > 0 || (calls !== undefined && calls[id] > 0 && !choice.isHidden?.[id]),
      );
      return { ids, self, total, calls };
    });
  }

  /**
   * The function that the address names; else, as on the command line, the one with most self weight.
   * @param {State} state
   */
  functionFor(state) {
    const { frames } = this;
    const { ids, self, total, selfChange } = this.rowsFor(state, false);
    const named = ids.filter((id) => frames[id].name === state.function);
    const placed = named.filter((id) => (frames[id].location || frames[id].kind) === state.at);
    /** @type {(a: number, b: number) => number} */
    const lead = (a, b) =>
      Math.abs(selfChange?.[a] ?? 0) - Math.abs(selfChange?.[b] ?? 0) ||
      self[a] - self[b] ||
      total[a] - total[b];
    const candidates = [placed, named, ids].find(({ length }) => length);
    return candidates?.reduce((best, id) => (lead(id, best) > 0 ? id : best)) ?? 0;
  }

  /** @type {(state: State) => unknown[]} all that a graph depends on */
  graphInputs(state) {
    const sandwich = state.view === 'sandwich' ? [state.function, state.at, state.state] : [];
    return [this.treeFor(state), isSplit(state), state.view, state.order, ...sandwich];
  }

  /** @type {(state: State) => Graph} */
  graphFor(state) {
    return this.memory.keep('graph', this.graphInputs(state), () => this.makeGraph(state));
  }

  /** @type {(state: State) => Graph} */
  makeGraph(state) {
    const tree = this.treeFor(state);
    if (!this.showsChart(state)) return this.graphOfTree(state, tree);
    const { thread, isHidden } = this.choiceFor(state);
    const choices = { keyOf: this.keyOf(state), isHidden, thread, range: this.rangeFor(state) };
    const graph = new Chart(this.packed, choices).graph(this.packed, isSplit(state));
    return {
      ...graph,
      palette: this.paletteFor(state),
      summed: () => this.graphOfTree({ ...state, view: 'flame', metric: '' }, tree),
    };
  }

  /** @type {(state: State) => Walk['keyOf']} */
  keyOf(state) {
    const { mergedKeys } = this.store;
    return isSplit(state) ? (id) => id : (id) => mergedKeys[id];
  }

  /** @type {(state: State, tree: Tree, type: Panel['type'], frame?: number, nodes?: number[]) => Panel} */
  makePanel(state, tree, type, frame = 0, nodes = [0]) {
    const { packed } = this;
    // A reversed graph hangs down, unless the command drew it as a flame.
    const isFlame =
      type === 'reversed'
        ? packed.start.reverse && packed.start.view === 'flame'
        : state.view !== 'icicle';
    /** @type {Walk} */
    const walk = {
      tree,
      way: type === 'reversed' ? 'leaves' : type === 'callers' ? 'up' : 'down',
      keyOf: this.keyOf(state),
      byWeight: state.order === 'weight',
      seats: this.store.seats,
      mayFold: foldingRule(packed, this.frames),
    };
    return makePanel(packed.look, type, walk, rootSpan(walk, frame, nodes), isFlame);
  }

  /** @type {(state: State, id: number) => number} the one state of function `id` that is asked for, or 0 */
  stateFor(state, id) {
    const { frames } = this;
    if (!state.state || !isSplit(state) || frames[id].name !== state.function) return 0;
    const { ids } = this.rowsFor(state);
    return ids.find((own) => frames[own].function === id && frames[own].state === state.state) ?? 0;
  }

  /** @param {State} state */
  hotSpotsFor(state) {
    const { self, total } = this.store.costsOf(this.choiceFor(state), false);
    const costs = hotFunctions(self).map((id) => ({ id, self: self[id], total: total[id] }));
    return rankHotSpots(costs, this.packed.pins.most, this.totalFor(state));
  }

  /** @type {(state: State, tree: Tree) => Graph} */
  graphOfTree(state, tree) {
    const metric = this.packed.metrics[this.metricIndex(state)];
    const graph = {
      metric,
      total: tree.total[0],
      split: isSplit(state),
      functionSelf: 0,
      palette: this.paletteFor(state),
      isHidden: this.hiddenFrames(state) ?? undefined,
    };
    const id = state.view === 'sandwich' ? this.functionFor(state) : 0;
    if (id === 0) {
      const panels = [
        this.makePanel(state, tree, state.view === 'reversed' ? 'reversed' : 'calls'),
      ];
      return { ...graph, wholePins: () => this.hotSpotsFor(state), panels };
    }
    const part = this.stateFor(state, id);
    const [keys, key] = part ? [this.store.stateKeys, part] : [this.store.functionKeys, id];
    const outermost = this.memory.keep('outermost', [tree.frame, keys, key], () =>
      findOutermost(tree, keys, key),
    );
    const functionSelf = this.store.sumCosts(this.choiceFor(state), part > 0).self[key];
    const types = /** @type {const} */ (['callers', 'callees']);
    const panels = types.map((type) => this.makePanel(state, tree, type, key, outermost));
    return { ...graph, panels, functionSelf, barState: part ? state.state : '' };
  }

  /** @param {State} state */
  totalFor(state) {
    return this.treeFor(state).total[0];
  }

  /** @type {(state: State) => string[]} the metric, the range and the thread, where they need saying */
  scopeFor(state) {
    const { name, label } = this.packed.metrics[this.metricIndex(state)];
    const [{ thread }, range, timeline] = [
      this.choiceFor(state),
      this.rangeFor(state),
      this.store.timeline,
    ];
    return [
      range && timeline ? describeRange(range, timeline.data.clock) : '',
      name === label || name === 'samples' ? '' : name,
      thread && `thread ${thread}`,
    ];
  }

  /** @type {(state: State) => string[]} what is shown; none if the command's own caption says it */
  amountsFor(state) {
    const choice = this.choiceFor(state);
    if (choice.metric === 0 && !choice.thread && !choice.range) return [];
    const metric = this.packed.metrics[choice.metric];
    const all = describeValue(this.store.treeOf({ ...choice, range: null }).total[0], metric);
    const amount = choice.range ? `${formatValue(this.totalFor(state), metric)} of ${all}` : all;
    return [amount, ...this.scopeFor(state)];
  }

  /** @type {(state: State) => Swatch[] | null} colours that are no groups */
  keyFor() {
    return null;
  }

  /**
   * Each group's self weight with nothing hidden, so that a hidden group keeps its figure.
   * @type {(state: State) => (Swatch & {slot: number, self: number})[]} heaviest first, "other" last
   */
  legendFor(state) {
    const { own, isUsed } = this.store.costsOf({ ...this.choiceFor(state), isHidden: null }, false);
    const slots = this.slotsFor(state);
    return this.memory.keep('legend', [own, slots], () => {
      const { groups } = this.paletteFor(state);
      const [selves, used] = [new Float64Array(groups.length), new Uint8Array(groups.length)];
      const { isThread } = this.store;
      for (let id = 1; id < own.length; id++) {
        selves[slots[id]] += own[id];
        if (own[id] > 0 || (isUsed[id] && !isThread[id])) used[slots[id]] = 1;
      }
      const entries = groups.map((group, slot) => ({ ...group, slot, self: selves[slot] }));
      const last = entries.at(-1);
      return entries
        .filter(({ name, slot }) => name && used[slot])
        .sort((a, b) => Number(a === last) - Number(b === last) || b.self - a.self);
    });
  }
}
