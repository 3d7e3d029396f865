// A flame chart's calls as spans, and its zoom, which is a stretch of time.
import { ChartLayout } from './chart_layout.js';
import { unpackTree } from './data.js';
import { finishTree } from './tree.js';

/** @import { Graph, Packed, PackedChart, Span, Walk } from './types.js' */

export class Chart {
  /**
   * @param {Packed} packed
   * @param {object} [choices]
   * @param {(frame: number) => number} [choices.keyOf] frames with one key are one function
   * @param {Uint8Array} [choices.isHidden] per frame
   * @param {string} [choices.thread] the name of the lanes to keep
   */
  constructor(packed, { keyOf = (frame) => frame, isHidden, thread } = {}) {
    const data = /** @type {PackedChart} */ (packed.chart);
    const [calls, starts, joined] = [0, 1, 2].map((column) =>
      unpackTree(packed, data.tree, column),
    );
    const self = calls.self.slice();
    for (let node = 1; node < calls.count; node++) self[calls.parent[node]] -= calls.self[node];
    this.data = data;
    this.columns = { durations: calls.self, starts: starts.self, joined: joined.self, isHidden };
    /** @type {Walk} */
    this.walk = {
      tree: finishTree({ ...calls, self: self.map((weight) => Math.max(weight, 0)) }),
      way: 'down',
      keyOf,
      byWeight: false,
      expand: (span) => this.callsIn(span),
    };

    const lanes = this.callsIn(this.makeSpan(0, null)).map((lane, i) => ({
      ...lane,
      depth: 0,
      parent: null,
      name: data.lanes[i],
    }));
    const children = lanes.filter(({ name }) => !thread || name === thread);
    const nodes = children.flatMap((lane) => lane.nodes);
    const value = children.reduce((sum, lane) => sum + lane.value, 0);
    /** @type {Span} stands above the lanes, for a search */
    this.root = { ...this.makeSpan(0, null), nodes, origins: nodes, value, children };
    /** @type {Span} */
    this.whole = { ...this.root, value: data.length };
    this.last = { text: '', zoom: this.whole };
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
      total: data.length,
      functionSelf: 0,
      split,
      chart: this,
      Layout: ChartLayout,
    };
  }

  /** @param {{start: number, value: number, parent?: unknown}} span */
  encode({ start, value, parent }) {
    const from = this.data.start + start;
    return parent === null ? '' : `${from}~${from + value}`;
  }

  /**
   * Its parent, to which a zoom goes back, is four times as long.
   * @param {string} text "FROM~TO", on the chart's clock
   * @returns {Span} the same object for the same text
   */
  zoomFor(text) {
    if (text === this.last.text) return this.last.zoom;
    const { length } = this.data;
    const [start, end] = text
      .split('~')
      .map((time) => Math.min(Math.max(Number(time) - this.data.start, 0), length));
    const value = end - start;
    const wider = {
      ...this.whole,
      start: Math.max(Math.min(start - 1.5 * value, length - 4 * value), 0),
      value: 4 * value,
      parent: this.whole,
    };
    const parent = wider.value < length ? wider : this.whole;
    this.last = { text, zoom: value > 0 ? { ...this.whole, start, value, parent } : this.whole };
    return this.last.zoom;
  }
}
