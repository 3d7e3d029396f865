// Spans become boxes, as in layout/panel.c, box.c and views/, at any zoom and width.
import { childrenOf, pathTo } from './spans.js';
import { describeValue, formatShare, formatValue } from './text.js';

/** @import { Box, Frame, Graph, Look, Panel, Part, Scene, Span } from './types.js' */
/** @import { Ruler } from './text.js' */

const CUT_ROOM = 5;
const SMALLEST_TEXT = 3.5;

/** @type {(graph: Graph, box: Box, rounds?: boolean) => string} */
export function tooltipOf({ metric, total }, { name, span, tooltip }, rounds) {
  if (tooltip) return tooltip;
  const value = formatValue(rounds ? Math.round(span.value) : span.value, metric);
  const share = formatShare(
    span.value,
    total,
    span.frame || (span.name && span.value !== total) ? 2 : 0,
  );
  return `${name} (${`${value} ${metric.label}`.trimEnd()}, ${share})`;
}

export class Layout {
  /**
   * @param {{look: Look, frames: Frame[], ruler: Ruler}} kit
   * @param {Graph} graph
   * @param {number} width of the whole picture
   * @param {number} top
   */
  constructor({ look, frames, ruler }, graph, width, top) {
    this.look = look;
    this.frames = frames;
    this.ruler = ruler;
    this.width = width - 2 * look.margin;
    /** @type {Scene} */
    this.scene = { graph, boxes: [], remarks: [], cuts: [], rules: [], hatch: '', bottom: top };
  }

  /**
   * @param {Span[]} zooms one for each panel
   * @param {number[]} rows how many each panel that grows up is to have at least; updated
   */
  run(zooms, rows) {
    const { scene, look } = this;
    const { panels } = scene.graph;
    if (panels.length === 1) {
      rows[0] = this.addPanel(panels[0], zooms[0], rows[0]);
      return scene;
    }
    const has = panels.map((each) =>
      this.partsOf(each, each.root).some(({ panel, zoom }) => childrenOf(panel.walk, zoom).length),
    );
    const gap = Math.round(look.em / 3);
    this.addRemark(has[0] ? 'Callers' : 'No callers to show');
    rows[0] = this.addPanel(panels[0], zooms[0], rows[0]);
    scene.bottom = this.addBar(panels[1], scene.bottom + gap - 1) + gap;
    this.addPanel(panels[1], zooms[1], 0);
    this.addRemark(has[1] ? 'Callees' : 'No callees to show');
    return scene;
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
   */
  visibleSpans({ panel: { walk, maxDepth }, zoom }, least) {
    const visible = [];
    const pending = [{ span: zoom, parent: 0, isCut: false, x: 0, edge: 0 }];
    for (let item = pending.pop(); item; item = pending.pop()) {
      const children = childrenOf(walk, item.span);
      const isLast = item.span.depth - zoom.depth >= maxDepth;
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
    const { zoom, left, width: room } = part;
    const visible = this.visibleSpans(part, least);
    /** @param {number} weight */
    const xOf = (weight) =>
      left + room * Math.min(Math.max((weight - zoom.start) / zoom.value || 0, 0), 1);
    for (let i = visible.length - 1; i >= 0; i--) {
      const item = visible[i];
      const right = xOf(item.span.start + item.span.value);
      const width = right - (item.x = xOf(item.span.start));
      const hasNoGap = right > left + room - 1e-6 || width < 2;
      item.edge = Math.max(item.edge, right - (hasNoGap ? 0 : width < 4 ? 0.5 : 1));
      visible[item.parent].edge = Math.max(visible[item.parent].edge, item.edge);
    }
    return visible;
  }

  /**
   * @param {Panel} panel
   * @param {Span} zoom
   * @param {number} fewestRows so that a zoom does not move the root from under the pointer
   * @returns {number} the rows that it took
   */
  addPanel(panel, zoom, fewestRows) {
    const { scene, look } = this;
    const parts = this.partsOf(panel, zoom);
    const least = this.leastValue(parts.reduce((sum, part) => sum + part.zoom.value, 0));
    const placed = parts.map((part) => this.placeSpans(part, least));
    const first = scene.graph.panels.length - 1;
    const counts = placed.map((items) =>
      items.reduce((most, { span }) => Math.max(most, span.depth + 1 - first), 0),
    );
    const rows = Math.max(...counts, panel.growsUp && zoom.parent ? fewestRows : 0);
    const cutRoom = placed.flat().some((item) => item.isCut) ? CUT_ROOM : 0;
    const top = scene.bottom + (panel.growsUp ? cutRoom : 0);
    /** @param {Span} span */
    const yOf = ({ depth }) =>
      top + (panel.growsUp ? rows - 1 - depth + first : depth - first) * look.rowHeight;

    parts.forEach((part, i) => {
      const above = panel.growsUp ? rows - counts[i] : 0;
      this.addBackdrop(part, top + above * look.rowHeight, counts[i] * look.rowHeight - 1);
      for (const span of pathTo(part.zoom).slice(first, -1))
        this.addBox(part.panel, span, 'parent', part.left, yOf(span), part.width);
      for (const { span, x, edge, isCut } of placed[i]) {
        if (span.depth < first) continue;
        const [y, width] = [yOf(span), edge - x];
        this.addBox(part.panel, span, 'frame', x, y, width);
        if (isCut) scene.cuts.push({ x, y: panel.growsUp ? y - 3 : y + look.rowHeight + 2, width });
      }
    });
    scene.bottom += rows * look.rowHeight + cutRoom;
    return rows;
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
    if (!state || !this.scene.graph.split) return [name, forms];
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
    const { name, forms } = this.frames[span.frame];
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
