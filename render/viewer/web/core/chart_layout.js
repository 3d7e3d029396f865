// Lanes of boxes over an axis, as in layout/chart.c, axis.c and views/.
import { ticksOf } from './axis.js';
import { Layout } from './layout.js';
import { childrenOf } from './spans.js';
import { formatCount, formatValue } from './text.js';

/** @import { Scene, Span, Text } from './types.js' */
/** @import { Chart } from './chart.js' */

/** @typedef {NonNullable<Scene['guides']>} Guides */

const THINNEST_CALL = 0.5;

/**
 * The calls that lie in the zoom. Short ones that follow closely share a span.
 * @param {Span[]} calls
 * @param {Span} zoom
 * @param {number} least
 */
function joinShort(calls, zoom, least) {
  /** @type {{span: Span, longest: number}[]} `longest` is 0 unless the span is of short calls */
  const shown = [];
  for (const span of calls) {
    const end = span.start + span.value;
    if (end <= zoom.start || span.start >= zoom.start + zoom.value) continue;
    const isShort = span.value < least || Boolean(span.joined);
    const last = shown.at(-1);
    if (!isShort || !last?.longest || span.start - (last.span.start + last.span.value) >= least) {
      shown.push({ span, longest: isShort ? span.value : 0 });
      continue;
    }
    last.span = {
      ...(span.value > last.longest ? span : last.span),
      start: last.span.start,
      value: end - last.span.start,
      joined: (last.span.joined ?? 0) + (span.joined ?? 0) + 1,
    };
    last.longest = Math.max(last.longest, span.value);
  }
  return shown;
}

export class ChartLayout extends Layout {
  /** @param {Span[]} zooms */
  run([zoom]) {
    const { scene, look } = this;
    const [panel] = scene.graph.panels;
    const { data, shownLanes: lanes } = /** @type {Chart} */ (scene.graph.chart);
    const from = data.start + zoom.start;
    const ticks = ticksOf(data.clock, from, zoom.value, (8 * look.em) / this.width).map(
      ({ time, text }) => ({ x: look.margin + (this.width * (time - from)) / zoom.value, text }),
    );

    /** @type {Guides} */
    const guides = (scene.guides = { ticks: this.labelTicks(ticks), axes: [], lanes: [] });
    if (lanes.length > 1 || !panel.growsUp) this.addAxis(guides);
    const y = scene.bottom;
    const { start, value } = zoom;
    this.views = lanes.map((lane) => ({ panel, zoom: { ...lane, start, value, lane } }));
    for (const view of this.views) {
      if (view !== this.views[0]) scene.bottom += Math.round((look.em * 2) / 3);
      const [top, first] = [scene.bottom, scene.boxes.length];
      this.addPanel(panel, view.zoom, 0);
      guides.lanes.push({
        name: view.zoom.name ?? '',
        top,
        bottom: scene.bottom,
        base: scene.boxes[first].y,
      });
    }
    const [right, height] = [look.margin + this.width - 1, scene.bottom + 2 - y];
    scene.rules = ticks.map(({ x }) => ({ x: Math.min(x, right), y, height }));
    if (lanes.length > 1 || panel.growsUp) this.addAxis(guides);
    return scene;
  }

  /** @type {(ticks: {x: number, text: string}[]) => Text[]} from the top of their row */
  labelTicks(ticks) {
    const { margin, em } = this.look;
    const size = (em * 11) / 12;
    const y = this.baseline(0, Math.round(1.5 * size), size);
    let taken = -Infinity;
    return ticks.flatMap(({ x: middle, text }) => {
      const width = this.ruler.width(text, size);
      const x = Math.max(margin, Math.min(middle - width / 2, margin + this.width - width));
      if (x < taken) return [];
      taken = x + width + size;
      return { text, x, y, size };
    });
  }

  /** @param {Guides} guides */
  addAxis({ ticks, axes }) {
    const { scene, look } = this;
    axes.push(scene.bottom);
    scene.remarks.push(...ticks.map((tick) => ({ ...tick, y: scene.bottom + tick.y })));
    scene.bottom += Math.round((1.5 * look.em * 11) / 12);
  }

  /** @type {Layout['visibleSpans']} */
  visibleSpans({ panel: { walk, maxDepth }, zoom }, least) {
    const visible = [];
    const pending = [{ span: zoom, parent: 0, isCut: false, x: 0, edge: 0, longest: 0 }];
    for (let item = pending.pop(); item; item = pending.pop()) {
      const calls = item.longest ? [] : childrenOf(walk, item.span.lane ?? item.span);
      for (const call of joinShort(calls, zoom, least).reverse()) {
        if (item.span.depth >= maxDepth) item.isCut ||= !call.longest;
        else pending.push({ ...call, parent: visible.length, isCut: false, x: 0, edge: 0 });
      }
      visible.push(item);
    }
    return visible;
  }

  /** @type {Layout['addBox']} */
  addBox(panel, span, role, x, y, width) {
    const left = Math.min(x, this.look.margin + this.width - THINNEST_CALL);
    super.addBox(panel, span.lane ?? span, role, left, y, Math.max(width, THINNEST_CALL));
  }

  /** @type {Layout['wordsOf']} */
  wordsOf(span) {
    if (span.name) return [span.name, [span.name]];
    if (!span.joined) return super.wordsOf(span);
    const label = `${formatCount(span.joined + 1)} short calls`;
    return [`${label}, such as ${this.frames[span.frame].name}`, [label]];
  }

  /** @type {Layout['figureOf']} */
  figureOf({ span }) {
    return formatValue(span.value, this.scene.graph.metric);
  }
}
