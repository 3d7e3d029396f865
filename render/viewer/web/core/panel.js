// One panel's rows, with their edges and pins, as in layout/panel.c.
import { trimNeedles } from './needles.js';
import { pinnedWeight, sliverPlace, widestPlace } from './pins.js';
import { Sky } from './sky.js';
import { pathTo } from './spans.js';

/** @import { Item, Panel, Part, Pin, Place, Span } from './types.js' */
/** @import { Layout } from './layout.js' */

const THINNEST_PINNED = 4;

/** @type {(part: Part, weight: number) => number} */
export const xOfWeight = ({ zoom, left, width }, weight) =>
  left + width * Math.min(Math.max((weight - zoom.start) / zoom.value || 0, 0), 1);

/** Heights count from the outer side of the root. */
export class Stage {
  /**
   * @param {Layout} layout
   * @param {Panel} panel
   * @param {Span} zoom
   */
  constructor(layout, panel, zoom) {
    const { look, width, scene } = layout;
    this.layout = layout;
    this.look = look;
    this.growsUp = panel.growsUp;
    /** The depth of the first row: in a sandwich, one bar stands for both roots. */
    this.first = scene.graph.panels.length - 1;
    this.parts = layout.partsOf(panel, zoom);
    const least = layout.leastValue(this.parts.reduce((sum, part) => sum + part.zoom.value, 0));
    this.items = this.parts.map((part) => layout.placeSpans(part, least));
    this.sky = new Sky(look.margin, width, Math.round(look.em / 4));
    /** Beyond the root of a reversed graph, whose callers leave no sky. */
    this.rootSky = new Sky(look.margin, width, this.sky.gap);
    this.places = this.findPlaces();
    this.base = 0;
  }

  /** @param {Pin} pin */
  findPlace(pin) {
    const { frames, scene } = this.layout;
    const [own, absent] = this.parts.map((part, i) =>
      widestPlace(frames, pin, part, this.items[i]),
    );
    const widest = absent && absent.value > (own?.value ?? 0) ? absent : own;
    if (!pin.number && this.layout.widestAnywhere(pin) > (widest?.value ?? 0)) return null;
    const [part] = this.parts;
    if (!widest && !scene.graph.chart && part.panel.type !== 'callers' && !part.panel.isAbsent)
      return sliverPlace(frames, pin, part, this.items[0]);
    return widest && pin.type === 'match' && this.layout.hasLabel(widest.item) ? null : widest;
  }

  findPlaces() {
    const { pins, placed, mostPins } = this.layout;
    /** @type {Place[]} */
    const places = [];
    let matches = 0;
    for (const pin of pins) {
      const isDone =
        (!pin.number && placed.has(pin)) || (pin.type === 'match' && matches === mostPins);
      const place = !isDone && this.findPlace(pin);
      if (!place) continue;
      places.push(place);
      placed.add(pin);
      matches += Number(pin.type === 'match');
    }
    return places;
  }

  /** @type {(span: Span, rowsOver?: number) => number} of the outer side of its box */
  heightOf({ depth }, rowsOver = 0) {
    return Math.max((depth - rowsOver + 1 - this.first) * this.look.rowHeight - 1, 0);
  }

  /** @type {(height: number, thickness: number) => number} the top of what lies further out */
  topOf(height, thickness) {
    return this.growsUp ? this.base - height - thickness : this.base + height;
  }

  /** @param {Item} item what marks the rows that are missing beyond it, if any; `y` is a height */
  cutOf({ span, x, edge, isCut, rowsOver }) {
    if (!isCut && !rowsOver) return null;
    const [y, dot] = [this.heightOf(span, rowsOver) + 2, this.look.em / 8];
    return rowsOver && edge - x < 6 * this.look.em
      ? { x: (x + edge - dot) / 2, y, width: dot, height: 5 * dot, dash: dot, isUpright: true }
      : { x, y, width: edge - x, height: 2, dash: 3, isUpright: false };
  }

  /** @param {Item[]} all */
  fillSky(all) {
    const { layout, sky, places } = this;
    /** @param {Item} item */
    const matters = (item) =>
      layout.hasLabel(item) ||
      (item.edge - item.x >= THINNEST_PINNED && places.some((place) => place.item === item));
    const items =
      this.look.trimsNeedles && !layout.scene.graph.chart ? trimNeedles(all, matters) : all;
    for (const item of items) {
      if (!item.rowsOver) sky.raise(item.x, item.edge, this.heightOf(item.span));
      const cut = this.cutOf(item);
      if (cut) sky.raise(cut.x, cut.x + cut.width, cut.y + cut.height + 1);
    }
    return items;
  }

  /** @param {Place} place */
  addPin({ pin, part, item, span, start, value }) {
    const { pinLayer } = this.layout;
    const { em, rowHeight } = this.look;
    const [from, to] = [start, start + value].map((at) => Math.min(xOfWeight(part, at), item.edge));
    if (part.panel.type !== 'reversed' || span.depth > 1)
      return pinLayer.add(this.sky, pin, from, to, this.heightOf(span, item.rowsOver));
    const first = Math.max(from, part.left + (part.panel.isAbsent ? 6 : 2.5) * em);
    const last = Math.min(to, part.left + part.width - 6 * em);
    if (first <= last) pinLayer.add(this.rootSky, pin, first, last, -rowHeight);
    else pinLayer.add(this.rootSky, pin, from, to, 0);
  }

  /** @type {(part: Part, item: Item, weighers: ((span: Span) => number)[]) => void} */
  addEdges(part, { span, x: left, edge }, weighers) {
    const { layout, look } = this;
    const { panel } = part;
    const outer = this.heightOf(span);
    const inner = outer - look.rowHeight + 1;
    const weight = weighers.reduce((found, weigh) => found || weigh(span), 0);
    const x = xOfWeight(part, span.start + span.value - weight);
    if (weight > 0 && x < edge && layout.mayHaveEdge({ panel, span })) {
      const height = Math.min(Math.round(look.em / 5), look.rowHeight / 3);
      const facesRoot = panel.type === 'reversed' && span.depth <= 1;
      const y = this.topOf(facesRoot ? inner : Math.max(outer - height, 0), height);
      layout.scene.marks.push({ x, y, width: edge - x, height, ink: 'ink' });
    }
    const dot = look.em / 8;
    if ((span.chain?.length ?? 1) === 1 || edge - left < 4 * dot) return;
    const y = this.topOf(panel.walk.meetsCallers ? outer - dot : inner, dot);
    const width = edge - left - 2 * dot;
    layout.scene.marks.push({
      x: left + dot,
      y,
      width,
      height: dot,
      ink: 'background',
      dash: 2 * dot,
    });
  }

  /** @type {(part: Part, items: Item[]) => void} */
  addPart(part, items) {
    const { layout, look, first } = this;
    const size = look.rowHeight - 1;
    /** @param {Span} span */
    const yOf = (span) => this.topOf(this.heightOf(span) - size, size);
    const tallest = items.reduce(
      (most, { span, rowsOver }) => Math.max(most, this.heightOf(span, rowsOver)),
      0,
    );
    layout.addBackdrop(part, this.topOf(0, tallest), tallest);
    for (const span of pathTo(part.zoom).slice(first, -1))
      if (!span.isBundle)
        layout.addBox(part.panel, span, 'parent', part.left, yOf(span), part.width);

    const numbered = this.places.filter(({ pin }) => pin.number);
    const weighers = numbered.map(({ pin }) => pinnedWeight(layout.frames, part.panel, pin));
    let dotted = -Infinity;
    for (const item of items) {
      const { span, x, edge, rowsOver } = item;
      if (span.isBundle) continue;
      if (!rowsOver && span.depth >= first)
        layout.addBox(part.panel, span, 'frame', x, yOf(span), edge - x);
      if (!rowsOver) this.addEdges(part, item, weighers);
      const cut = this.cutOf(item);
      if (!cut || (cut.isUpright && cut.x < dotted + look.em)) continue;
      if (cut.isUpright) dotted = cut.x;
      layout.scene.cuts.push({ ...cut, y: this.topOf(cut.y, cut.height), ink: 'muted' });
    }
  }

  /**
   * @param {number} least height, so that a zoom does not move the root from under the pointer
   * @returns {number} the height that it took
   */
  run(least) {
    const { scene, pinLayer } = this.layout;
    const shown = this.items.map((items) => this.fillSky(items));
    for (const place of this.places) this.addPin(place);
    const [outer, inner] = [Math.max(this.sky.place(), least), this.rootSky.place()];
    this.base = scene.bottom + (this.growsUp ? outer : inner);
    this.parts.forEach((part, i) => this.addPart(part, shown[i]));
    pinLayer.draw(this.sky, this.base, this.growsUp);
    pinLayer.draw(this.rootSky, this.base, !this.growsUp);
    scene.bottom += outer + inner + Number(outer > 0);
    return outer;
  }
}
