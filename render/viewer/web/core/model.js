// The page's data: any view of the call tree, as the address asks for it.
import { Chart } from './chart.js';
import { unpackFrames, unpackTree } from './data.js';
import { foldingRule, makePanel } from './graph.js';
import { rankHotSpots } from './pins.js';
import { costsOf, selectTree } from './selection.js';
import { rootSpan } from './spans.js';
import { describeValue } from './text.js';

/** @import { Change, Colour, Graph, Packed, Panel, State, Tree, Walk } from './types.js' */
/**
 * The last three are a diff's: how far self and total weight moved, and their figures.
 * @typedef {{id: number, self: number, total: number, calls: number, selfChange?: number,
 *   totalChange?: number, changes?: Change[]}} Row
 */

/** @param {State} state */
export const isSplit = ({ split, highlight }) => split !== '' || highlight !== '';

/** @param {State} state */
export const hiddenGroups = ({ hide }) => (hide ? hide.split(';') : []);

export class Model {
  /** @param {Packed} packed */
  constructor(packed) {
    this.packed = packed;
    this.frames = unpackFrames(packed);
    /** @type {Map<string, {key: string, value: unknown}>} */
    this.memory = new Map();

    const { view, reverse, order, split } = packed.start;
    const first = packed.function ? this.naming(packed.function) : { function: '', at: '' };
    /** @type {State} */
    this.defaults = {
      view: reverse ? 'reversed' : view,
      ...first,
      order,
      metric: packed.metrics[0].name,
      thread: '',
      split: split ? '1' : '',
      hide: '',
    };
    this.threads = [...new Set(this.frames.filter((f) => f.kind === 'thread').map((f) => f.name))];
    this.states = new Set(this.frames.map((frame) => frame.state).filter(Boolean));
    this.functionKeys = Int32Array.from(this.frames, (frame) => frame.function);

    /** @type {Map<string, number>} */
    const firsts = new Map();
    this.stateKeys = Int32Array.from(this.frames, (frame, id) => {
      if (this.states.size === 0) return frame.function;
      const key = `${frame.function} ${frame.state}`;
      return firsts.get(key) ?? (firsts.set(key, id), id);
    });
  }

  /**
   * Keeps the last result under each name, for as long as its inputs stay the same.
   * @template T
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => T} make
   */
  remember(name, inputs, make) {
    const key = JSON.stringify(inputs);
    if (this.memory.get(name)?.key !== key) this.memory.set(name, { key, value: make() });
    return /** @type {T} */ (this.memory.get(name)?.value);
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

  /**
   * @param {State} state
   * @returns {Uint8Array} per frame
   */
  hiddenFrames(state) {
    const [names, { groups }] = [hiddenGroups(state), this.packed.colours];
    const isHidden = groups.map(({ name }) => name !== '' && names.includes(name));
    return Uint8Array.from(this.frames, (f, id) => {
      const { kind, group } = isSplit(state) ? f : this.frames[f.merged];
      return Number(id > 0 && kind !== 'thread' && isHidden[group]);
    });
  }

  /**
   * @param {State} state
   * @param {{metric?: number, hides?: boolean}} [unlike] what to take otherwise than `state` has it
   * @returns {Tree}
   */
  treeFor(state, { metric = this.metricIndex(state), hides = state.hide !== '' } = {}) {
    const { packed, frames } = this;
    // Memory holds only the trees that one view needs at a time.
    const slot = packed.diff ? `${metric}` : packed.metrics[metric].isCalls ? 'calls' : 'weight';
    const whole = this.remember(slot, [metric], () => unpackTree(packed, packed.trees[0], metric));
    const thread = this.threads.includes(state.thread) ? state.thread : '';
    if (!thread && !hides) return whole;

    const inputs = [metric, thread, hides && state.hide, hides && isSplit(state)];
    return this.remember(`${slot} ${hides}`, inputs, () => {
      const isHidden = hides ? this.hiddenFrames(state) : new Uint8Array(frames.length);
      return selectTree(
        whole,
        isHidden,
        (id) => !thread || (frames[id].kind === 'thread' && frames[id].name === thread),
      );
    });
  }

  /** @param {State} state */
  treeInputs(state) {
    return [this.metricIndex(state), state.thread, state.hide, isSplit(state)];
  }

  /**
   * Where the file leaves frames out, the figures that C worked out stand in for the tree's.
   * @param {State} state
   * @param {number} metric
   * @param {Int32Array} keys
   */
  costsFor(state, metric, keys) {
    const { costs, splitCosts } = this.packed;
    const { metrics } = this.packed;
    const isCalls = metrics[metric].isCalls && !metrics[this.metricIndex(state)].isCalls;
    const exact = keys === this.stateKeys ? (splitCosts ?? costs) : costs;
    if (!exact || !this.isWhole(state))
      return costsOf(this.treeFor(state, { metric, hides: !isCalls && state.hide !== '' }), keys);

    const sums = { self: new Float64Array(keys.length), total: new Float64Array(keys.length) };
    keys.forEach((key, id) => {
      sums.self[key] += exact[metric][2 * id];
      sums.total[key] += exact[metric][2 * id + 1];
    });
    return sums;
  }

  /** @param {State} state */
  isWhole(state) {
    return !this.threads.includes(state.thread) && state.hide === '';
  }

  /**
   * @param {State} state
   * @returns {Row[]} one for each function, or for each of its states; `calls` is NaN if unknown
   */
  rowsFor(state) {
    return this.remember(`rows ${isSplit(state)}`, this.treeInputs(state), () => {
      const keys = isSplit(state) ? this.stateKeys : this.functionKeys;
      const callsAt = this.packed.metrics.findIndex((metric) => metric.isCalls);
      const calls = callsAt < 0 ? null : this.costsFor(state, callsAt, keys).self;
      const { self, total } = this.costsFor(state, this.metricIndex(state), keys);
      const isHidden = this.hiddenFrames(state);
      return this.frames.flatMap(({ kind }, id) => {
        const isListed =
          kind === 'thread'
            ? self[id] > 0
            : total[id] > 0 || (calls && calls[id] > 0 && !isHidden[id]);
        return isListed
          ? [{ id, self: self[id], total: total[id], calls: calls ? calls[id] : NaN }]
          : [];
      });
    });
  }

  /**
   * The function that the address names; else, as on the command line, the one with most self weight.
   * @param {State} state
   */
  functionFor(state) {
    const { frames } = this;
    const byWeight = [...this.rowsFor({ ...state, split: '', highlight: '' })].sort(
      (a, b) => (b.selfChange ?? 0) - (a.selfChange ?? 0) || b.self - a.self || b.total - a.total,
    );
    const named = byWeight.filter(({ id }) => frames[id].name === state.function);
    const placed = named.find(({ id }) => (frames[id].location || frames[id].kind) === state.at);
    return (placed ?? named[0] ?? byWeight[0])?.id ?? 0;
  }

  /**
   * @param {State} state
   * @returns {Graph}
   */
  graphFor(state) {
    const { view, order } = state;
    const inputs = [
      ...this.treeInputs(state),
      view,
      order,
      view === 'sandwich' && [state.function, state.at],
    ];
    return this.remember('graph', inputs, () => this.makeGraph(state));
  }

  /**
   * @param {State} state
   * @param {Tree} [widths] in place of the metric's own tree
   * @returns {Graph}
   */
  makeGraph(state, widths) {
    const { packed, frames } = this;
    const split = isSplit(state);
    /** @param {number} id */
    const keyOf = (id) => (split ? id : frames[id].merged);
    if (this.showsChart(state)) {
      const choices = { keyOf, isHidden: this.hiddenFrames(state), thread: state.thread };
      return new Chart(packed, choices).graph(packed, split);
    }
    const tree = widths ?? this.treeFor(state);
    // A reversed graph hangs down, unless the command drew it as a flame.
    const isFlame =
      state.view === 'reversed'
        ? packed.start.reverse && packed.start.view === 'flame'
        : state.view !== 'icicle';
    /** @type {(type: Panel['type'], way: Walk['way'], frame: number, nodes: number[]) => Panel} */
    const panel = (type, way, frame, nodes) => {
      /** @type {Walk} */
      const walk = {
        tree,
        way,
        keyOf,
        byWeight: state.order === 'weight',
        mayFold: foldingRule(packed, frames),
      };
      return makePanel(packed.look, type, walk, rootSpan(walk, frame, nodes), isFlame);
    };
    const graph = {
      metric: packed.metrics[this.metricIndex(state)],
      total: tree.total[0],
      split,
      functionSelf: 0,
    };

    const id = state.view === 'sandwich' ? this.functionFor(state) : 0;
    if (id === 0) {
      const isReversed = state.view === 'reversed';
      return {
        ...graph,
        wholePins: () =>
          rankHotSpots(
            this.rowsFor({ ...state, split: '', highlight: '' }),
            packed.pins.most,
            graph.total,
          ),
        panels: [panel(isReversed ? 'reversed' : 'calls', isReversed ? 'leaves' : 'down', 0, [0])],
      };
    }
    const outermost = [];
    for (let node = 1, openUntil = 0; node < tree.count; node++) {
      if (this.functionKeys[tree.frame[node]] !== id) continue;
      graph.functionSelf += tree.self[node];
      if (node < openUntil) continue;
      outermost.push(node);
      openUntil = tree.end[node];
    }
    return {
      ...graph,
      panels: [panel('callers', 'up', id, outermost), panel('callees', 'down', id, outermost)],
    };
  }

  /** @param {State} state */
  totalFor(state) {
    return this.treeFor(state).total[0];
  }

  /** @param {State} state */
  threadFor({ thread }) {
    return this.threads.includes(thread) ? `thread ${thread}` : '';
  }

  /**
   * @param {State} state
   * @returns {string[]} what is shown, in words; none if the command's own caption says it
   */
  amountsFor(state) {
    const [metric, thread] = [this.packed.metrics[this.metricIndex(state)], this.threadFor(state)];
    if (metric === this.packed.metrics[0] && !thread) return [];
    const name = metric.name === metric.label ? '' : metric.name;
    return [describeValue(this.totalFor(state), metric), name, thread];
  }

  /** @type {(state: State) => {name: string, colour: Colour}[] | null} colours that are no groups */
  keyFor() {
    return null;
  }

  /**
   * Each group's self weight with nothing hidden, so that a hidden group keeps its figure.
   * @param {State} state
   * @returns {{name: string, group: number, self: number}[]} heaviest first, and "other" last
   */
  legendFor(state) {
    return this.remember('legend', [this.metricIndex(state), state.thread, isSplit(state)], () => {
      const { groups } = this.packed.colours;
      const { count, frame, self, total } = this.treeFor(state, { hides: false });
      const entries = groups.map(({ name }, group) => ({ name, group, self: 0, isUsed: false }));
      const entryOf = this.frames.map(
        (f) => entries[(isSplit(state) ? f : this.frames[f.merged]).group],
      );
      for (let node = 1; node < count; node++) {
        entryOf[frame[node]].self += self[node];
        entryOf[frame[node]].isUsed ||=
          total[node] > 0 && this.frames[frame[node]].kind !== 'thread';
      }
      const last = groups.length - 1;
      const used = entries.filter(({ name, isUsed }) => name && isUsed);
      return used.sort(
        (a, b) => Number(a.group === last) - Number(b.group === last) || b.self - a.self,
      );
    });
  }
}
