// A flame chart's calls as spans, and its zoom, which is a stretch of time.
import { ChartLayout } from './chart_layout.js';
import { unpackTrees } from './data.js';
import { childrenOf, pathTo } from './spans.js';
import { describeRange } from './text.js';
import { finishTree } from './tree.js';

/** @import { Graph, Packed, PackedChart, Range, Span, Walk } from './types.js' */

export class Chart {
  /**
   * @param {Packed} packed
   * @param {object} [choices]
   * @param {(frame: number) => number} [choices.keyOf] frames with one key are one function
   * @param {Uint8Array | null} [choices.isHidden] per frame
   * @param {string} [choices.thread] the name of the lanes to keep
   * @param {Range | null} [choices.range]
   */
  constructor(packed, { keyOf = (frame) => frame, isHidden, thread, range } = {}) {
    const data = /** @type {PackedChart} */ (packed.chart);
    const [calls, starts, joined] = unpackTrees(packed, data.tree);
    const self = calls.self.slice();
    for (let node = 1; node < calls.count; node++) self[calls.parent[node]] -= calls.self[node];
    this.data = data;
    this.columns = { durations: calls.self, starts: starts.self, joined: joined.self, isHidden };
    /** @type {Walk} */
    this.walk = {
      tree: finishTree(
        calls,
        self.map((weight) => Math.max(weight, 0)),
        calls.rest,
      ),
      way: 'down',
      keyOf,
      byWeight: false,
      seats: new Int32Array(),
      expand: (span) => this.callsIn(span),
    };

    const [from, to] = range?.map((time) => time - data.start) ?? [0, data.length];
    /** @type {Span} the zoom that shows all there is */
    this.whole = { ...this.makeSpan(0, null), start: from, value: to - from };

    const lanes = this.makeLanes(Boolean(range)).filter((lane) =>
      childrenOf(this.walk, lane).some((call) => this.holds(call)),
    );
    this.threads = new Set(lanes.map(({ name }) => name));
    const children = lanes.filter(({ name }) => !thread || name === thread);
    const nodes = children.flatMap((lane) => lane.nodes);
    const value = children.reduce((sum, lane) => sum + lane.value, 0);
    /** @type {Span} stands above the lanes, for a search */
    this.root = { ...this.makeSpan(0, null), nodes, origins: nodes, value, children };
    this.shownLanes = children.slice(0, data.mostLanes);
  }

  /** @type {(isCut: boolean) => Span[]} each as heavy as it is busy */
  makeLanes(isCut) {
    const { end } = this.walk.tree;
    const { starts, durations } = this.columns;
    const { start, value } = this.whole;
    let node = 1;
    return this.data.lanes.map((name) => {
      const lane = { ...this.makeSpan(node, null), name };
      if (isCut) lane.value = 0;
      for (let call = node + 1; isCut && call < end[node]; call = end[call])
        lane.value += Math.max(
          Math.min(starts[call] + durations[call], start + value) - Math.max(starts[call], start),
          0,
        );
      node = end[node];
      return lane;
    });
  }

  /** @type {(call: Span, zoom?: Span) => boolean} whether some of it is in the zoom */
  holds(call, { start, value } = this.whole) {
    return call.start < start + value && call.start + call.value > start;
  }

  /** @param {number} node */
  callAt(node) {
    const { end } = this.walk.tree;
    /** @type {Span | undefined} */
    let span = this.root;
    do
      span = childrenOf(this.walk, span).find(({ nodes }) =>
        nodes.some((at) => at <= node && node < end[at]),
      );
    while (span && !span.nodes.includes(node));
    return span;
  }

  /** @param {Span} span "from 10 ms to 30 ms · thread main", or nothing for a lane */
  describe(span) {
    const [{ name }] = pathTo(span);
    const from = this.data.start + span.start;
    const thread = name === 'all' ? '' : ` · thread ${name}`;
    return span.parent ? describeRange([from, from + span.value], this.data.clock) + thread : '';
  }

  /** @type {(node: number, parent: Span | null) => Span} */
  makeSpan(node, parent) {
    const { starts, durations, joined } = this.columns;
    const nodes = [node];
    return {
      frame: this.walk.keyOf(this.walk.tree.frame[node]),
      start: starts[node],
      value: durations[node],
      joined: joined[node],
      depth: parent ? parent.depth + 1 : 0,
      parent,
      nodes,
      origins: nodes,
      children: null,
    };
  }

  /**
   * A hidden call's callees move up. A call that only changed its state goes on as one.
   * @param {Span} span
   */
  callsIn(span) {
    const { end, frame } = this.walk.tree;
    /** @type {Span[]} */
    const calls = [];
    for (const outer of span.nodes)
      for (let node = outer + 1; node < end[outer]; ) {
        if (this.columns.isHidden?.[frame[node]]) {
          node++;
          continue;
        }
        const [call, last] = [this.makeSpan(node, span), calls.at(-1)];
        const goesOn =
          last?.frame === call.frame &&
          Math.abs(last.start + last.value - call.start) < 1e-3 &&
          (frame[last.nodes[last.nodes.length - 1]] !== frame[node] || node === outer + 1);
        if (last && goesOn) {
          last.value += call.value;
          last.nodes.push(node);
        } else calls.push(call);
        node = end[node];
      }
    return calls;
  }

  /**
   * @param {Packed} packed
   * @param {boolean} split
   * @returns {Graph}
   */
  graph({ look }, split) {
    const { walk, root, data } = this;
    const panel = { walk, root, growsUp: data.growsUp, maxDepth: look.maxDepths[0] };
    return {
      panels: [{ key: 'zoom', type: 'calls', ...panel }],
      metric: data.clock,
      total: this.whole.value,
      functionSelf: 0,
      split,
      chart: this,
      Layout: ChartLayout,
    };
  }

  /**
   * The zoom to a stretch, which is moved or cut to lie within the whole. Its ends are rounded to
   * far less than a pixel.
   * @param {{start: number, value: number}} stretch
   */
  encode({ start, value }) {
    const { whole, data } = this;
    if (!(value < whole.value)) return '';
    const length = Math.max(value, whole.value * 1e-12, data.clock.unit === 'nanoseconds' ? 1 : 0);
    const from =
      data.start + Math.min(Math.max(start, whole.start), whole.start + whole.value - length);
    const grain = 10 ** (Math.floor(Math.log10(length)) - 4);
    return [from, from + length]
      .map((time) => Number((Math.round(time / grain) * grain).toPrecision(15)))
      .join('~');
  }

  /** @type {(zoom: Span, factor: number, at?: number) => string} about the point `at`, from 0 to 1 */
  scale({ start, value }, factor, at = 0.5) {
    return this.encode({ start: start + at * value * (1 - factor), value: value * factor });
  }

  /** @type {(text: string) => Span} from "FROM~TO", on the chart's clock */
  zoomFor(text) {
    const { whole, data } = this;
    const [start, end] = text
      .split('~')
      .map((time) =>
        Math.min(Math.max(Number(time) - data.start, whole.start), whole.start + whole.value),
      );
    return end > start ? { ...whole, start, value: end - start, parent: whole } : whole;
  }
}
