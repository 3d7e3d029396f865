// Spans become boxes, as in layout/box.c and views/, at any zoom and width.
import { Stage, xOfWeight } from './panel.js';
import { PinLayer } from './pin_layer.js';
import { numberedPins, widestPlace } from './pins.js';
import { childrenOf } from './spans.js';
import { describeValue, formatShare, formatValue } from './text.js';

/** @import { Box, Frame, Graph, Item, Look, PackedPins, Panel, Part, Pin, Scene, Span } from './types.js' */
/** @import { Ruler } from './text.js' */

const ALWAYS_LABELLED = 6;
const SMALLEST_TEXT = 3.5;

/** @type {(graph: Graph, box: Pick<Box, 'name' | 'span' | 'describe'>, rounds?: boolean) => string} */
export function tooltipOf({ metric, total }, { name, span, describe }, rounds) {
  if (describe) return describe();
  const value = formatValue(rounds ? Math.round(span.value) : span.value, metric);
  const share = formatShare(
    span.value,
    total,
    span.frame || (span.name && span.value !== total) ? 2 : 0,
  );
  return `${name} (${`${value} ${metric.label}`.trimEnd()}, ${share})`;
}

/** @type {(graph: Graph, bottom: number) => Scene} */
export function emptyScene(graph, bottom) {
  return {
    graph,
    boxes: [],
    remarks: [],
    cuts: [],
    rules: [],
    marks: [],
    words: [],
    hatch: '',
    bottom,
  };
}

export class Layout {
  /**
   * @param {{look: Look, frames: Frame[], ruler: Ruler, pins: PackedPins}} kit
   * @param {Graph} graph
   * @param {number} width of the whole picture
   * @param {number} top
   */
  constructor({ look, frames, ruler, pins }, graph, width, top) {
    this.look = look;
    this.frames = frames;
    this.ruler = ruler;
    this.width = width - 2 * look.margin;
    this.scene = emptyScene(graph, top);
    this.mostPins = pins.most;
    this.pins = pins.list.filter(
      ({ type }) => type === 'note' || (type === 'match' && !graph.chart),
    );
    /** @type {Set<Pin>} */
    this.placed = new Set();
    /** @type {Pick<Part, 'panel' | 'zoom'>[]} all that the picture shows */
    this.views = [];
    this.pinLayer = new PinLayer(this);
  }

  /**
   * @param {Span[]} zooms one for each panel
   * @param {number[]} heights that each panel that grows up is to have at least; updated
   */
  run(zooms, heights) {
    const { graph } = this.scene;
    this.views = graph.panels.map((panel, i) => ({ panel, zoom: zooms[i] }));
    const numbered = numberedPins(this.frames, graph, this.views[zooms.length - 1], this.mostPins);
    this.pins.unshift(...numbered);
    if (zooms.length === 1) heights[0] = this.addPanel(graph.panels[0], zooms[0], heights[0]);
    else this.addSandwich(zooms, heights);
    this.pinLayer.addList(numbered.filter((pin) => zooms.length === 1 || this.placed.has(pin)));
    return this.scene;
  }

  /** @type {(zooms: Span[], heights: number[]) => void} */
  addSandwich(zooms, heights) {
    const { scene, look } = this;
    const { panels } = scene.graph;
    const has = panels.map((each) =>
      this.partsOf(each, each.root).some(({ panel, zoom }) => childrenOf(panel.walk, zoom).length),
    );
    const gap = Math.round(look.em / 3);
    this.addRemark(has[0] ? 'Callers' : 'No callers to show');
    heights[0] = this.addPanel(panels[0], zooms[0], heights[0]);
    scene.bottom = this.addBar(panels[1], scene.bottom + gap - 1) + gap;
    this.addPanel(panels[1], zooms[1], 0);
    this.addRemark(has[1] ? 'Callees' : 'No callees to show');
  }

  /** @type {(top: number, height: number, size: number) => number} */
  baseline(top, height, size) {
    return top + Math.floor(height + size * this.ruler.capHeight) / 2;
  }

  /** @param {string} text */
  addRemark(text) {
    const size = (this.look.em * 11) / 12;
    const height = Math.round(1.5 * size);
    const y = this.baseline(this.scene.bottom, height, size);
    this.scene.remarks.push({ text, x: this.look.margin, y, size });
    this.scene.bottom += height;
  }

  /** @param {number} value that the whole width stands for */
  leastValue(value) {
    const { minWidth, minIsPercent } = this.look;
    return value * (minWidth / (minIsPercent ? 100 : this.width));
  }

  /**
   * The spans at or under the zoom that are wide enough, each before its descendants.
   * @param {Part} part
   * @param {number} least
   * @returns {Item[]}
   */
  visibleSpans({ panel: { walk, maxDepth }, zoom }, least) {
    const visible = [];
    const pending = [{ span: zoom, parent: 0, isCut: false, x: 0, edge: 0 }];
    for (let item = pending.pop(); item; item = pending.pop()) {
      const children = childrenOf(walk, item.span);
      const isLast = item.span.depth - zoom.depth >= maxDepth && !item.span.isBundle;
      for (let i = children.length - 1; i >= 0; i--) {
        if (children[i].value < least) continue;
        if (isLast) item.isCut = true;
        else
          pending.push({ span: children[i], parent: visible.length, isCut: false, x: 0, edge: 0 });
      }
      visible.push(item);
    }
    return visible;
  }

  /** @type {(panel: Panel, zoom: Span) => Part[]} what shares a panel's rows, from left to right */
  partsOf(panel, zoom) {
    return [{ panel, zoom, left: this.look.margin, width: this.width }];
  }

  /** @type {(part: Part, top: number, height: number) => void} */
  addBackdrop() {}

  /**
   * The part's visible spans, with both ends of each.
   * @param {Part} part
   * @param {number} least
   */
  placeSpans(part, least) {
    const { left, width: room } = part;
    const visible = this.visibleSpans(part, least);
    for (let i = visible.length - 1; i >= 0; i--) {
      const item = visible[i];
      const right = xOfWeight(part, item.span.start + item.span.value);
      const width = right - (item.x = xOfWeight(part, item.span.start));
      const hasNoGap = right > left + room - 1e-6 || width < 2;
      item.edge = Math.max(item.edge, right - (hasNoGap ? 0 : width < 4 ? 0.5 : 1));
      visible[item.parent].edge = Math.max(visible[item.parent].edge, item.edge);
    }
    return visible;
  }

  /** @type {(panel: Panel, zoom: Span, least: number) => number} see Stage.run() */
  addPanel(panel, zoom, least) {
    return new Stage(this, panel, zoom).run(panel.growsUp && zoom.parent ? least : 0);
  }

  /** @param {Pin} pin the weight of its widest place in any panel */
  widestAnywhere(pin) {
    const places = (this.views.length > 1 ? this.views : []).map((view) => {
      const part = { ...view, left: 0, width: 0 };
      return widestPlace(
        this.frames,
        pin,
        part,
        this.visibleSpans(part, this.leastValue(view.zoom.value)),
      );
    });
    return Math.max(0, ...places.map((place) => place?.value ?? 0));
  }

  /** @param {Item} item */
  hasLabel({ span, x, edge }) {
    const size = this.look.labelSize;
    const room = edge - x - (2 * size) / 3;
    if (edge - x >= ALWAYS_LABELLED * size) return true;
    return (
      size >= SMALLEST_TEXT &&
      room >= size / 2 &&
      this.ruler.fit(this.frames[span.frame].forms, room, size) !== ''
    );
  }

  /** @type {(box: Pick<Box, 'panel' | 'span'>) => boolean} */
  mayHaveEdge() {
    return true;
  }

  /**
   * `mark` follows the name wherever that leaves room for one.
   * @type {(box: Box, forms: string[], pad: number, room: number, size: number, mark?: string) => void}
   */
  setLabel(box, forms, pad, room, size, mark = '') {
    const marked = mark && this.ruler.fit(forms, room - this.ruler.width(mark, size), size);
    const text = marked ? marked + mark : this.ruler.fit(forms, room, size, box.role === 'bar');
    if (text) box.label = { text, x: box.x + pad, y: this.baseline(box.y, box.height, size), size };
  }

  /** @type {(box: Box, text: string, pad: number, size: number) => boolean} */
  setShare(box, text, pad, size) {
    if (!box.label || !text) return false;
    const taken = this.ruler.width(box.label.text, box.label.size, box.role === 'bar');
    if (this.ruler.width(text, size) > box.width - 2 * pad - taken - size) return false;
    box.share = { text, x: box.x + box.width - pad, y: box.label.y, size };
    return true;
  }

  /** @type {(span: Span) => [name: string, forms: string[]]} */
  wordsOf(span) {
    const { name, forms, state } = this.frames[span.frame];
    const { split, barState } = this.scene.graph;
    if (!state || span.step || !(span.parent ? split : barState)) return [name, forms];
    const stated = forms.map((form, i) => (i < forms.length - 1 ? `${form} [${state}]` : form));
    return [`${name} [${state}]`, stated];
  }

  /** @param {Box} box */
  figureOf({ span }) {
    return formatShare(span.value, this.scene.graph.total, 1);
  }

  /** @type {(panel: Panel, span: Span, role: Box['role'], x: number, y: number, w: number) => void} */
  addBox(panel, span, role, x, y, width) {
    const { labelSize, shareSize, rowHeight } = this.look;
    const [name, forms] = this.wordsOf(span);
    /** @type {Box} */
    const box = {
      span,
      panel,
      role,
      name,
      x,
      y,
      width,
      height: rowHeight - 1,
      label: null,
      share: null,
    };
    this.scene.boxes.push(box);

    const pad = labelSize / 3;
    if (labelSize < SMALLEST_TEXT || width - 2 * pad < labelSize / 2) return;
    const folded = (span.chain?.length ?? 1) - 1;
    this.setLabel(box, forms, pad, width - 2 * pad, labelSize, folded ? ` +${folded}` : '');
    if (box.label) this.setShare(box, this.figureOf(box), pad, shareSize);
  }

  /** @type {(box: Box) => string[][]} the amount and the share, of the total and of self weight */
  barFigures({ span }) {
    const { functionSelf, metric, total } = this.scene.graph;
    return [span.value, functionSelf].map((value) => [
      describeValue(value, metric),
      formatShare(value, total, 1),
    ]);
  }

  /**
   * @param {Panel} panel
   * @param {number} y
   * @returns {number} its bottom
   */
  addBar(panel, y) {
    const { em, margin: x } = this.look;
    const [span, width, height] = [panel.root, this.width, Math.round(2.25 * em)];
    const [name, forms] = this.wordsOf(span);
    /** @type {Box} */
    const box = { span, panel, role: 'bar', name, x, y, width, height, label: null, share: null };
    this.scene.boxes.push(box);

    const [total, self] = this.barFigures(box);
    const figures = `total ${total[0]} (${total[1]}) · self ${self[0]} (${self[1]})`;
    const pad = (em * 2) / 3;
    const room = width - 2 * pad;
    const taken = this.ruler.width(figures, em) + 2 * em;
    this.setLabel(box, forms, pad, room - (taken < 0.7 * room ? taken : 0), (em * 13) / 12);
    if (!this.setShare(box, figures, pad, em)) this.setShare(box, total[1], pad, em);
    return y + height;
  }
}
