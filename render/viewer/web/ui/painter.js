// Draws a scene into the picture's own groups, with the markup that backend/markup.c writes.
import { unpackPalette } from '../core/data.js';
import { fillElement, findElement, svgElement } from './dom.js';
import { tooltipOf } from '../core/layout.js';

/** @import { Box, Colour, Frame, Mark, Packed, Pin, Scene, Text } from '../core/types.js' */

// Past this many boxes, those without a label share one path for each colour: the cost of a redraw
// follows the number of elements.
const MOST_ELEMENTS = 1500;

/** @param {number} number */
const hundredths = (number) => Math.round(number * 100) / 100;

/** @type {(text: Text, attributes?: Record<string, string | number>) => SVGTextElement} */
const textElement = ({ text, x, y }, attributes = {}) =>
  svgElement('text', { x: hundredths(x), y, ...attributes }, text);

export class Painter {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   * @param {Frame[]} frames
   */
  constructor(svg, packed, frames) {
    this.frameLayer = findElement(svg, '#frames');
    this.shareLayer = findElement(svg, '.fw-shares');
    this.remarkLayer = findElement(svg, '.fw-remarks');
    this.pinLayer = findElement(svg, '.fw-pins');
    /** @type {Map<Element, number>} the function that each part of a pin stands for */
    this.pinned = new Map();
    this.background = findElement(svg, ':scope > rect');
    this.sliverLayer = svgElement('g');
    this.ring = svgElement('rect', {
      fill: 'none',
      'stroke-width': 2,
      rx: 2,
      'pointer-events': 'none',
    });
    this.frameLayer.after(this.sliverLayer);
    this.shareLayer.after(this.ring);
    this.colours = packed.colours;
    this.packed = packed;
    this.palette = unpackPalette(packed, 0);
    this.frames = frames;
    const lit = packed.frames.lit && new Set(packed.frames.lit);
    /** What is highlighted while nothing is searched for. */
    this.lit = lit ? Uint8Array.from(frames, (_, id) => Number(lit.has(id))) : null;
    /** @type {Map<Box, (Element | null)[]>} the label and share of each box */
    this.texts = new Map();
    this.isDark = false;
    /** @type {Map<Element, Box>} each box's rect */
    this.drawn = new Map();
    /** @type {Box[]} */
    this.slivers = [];
  }

  /** @param {Colour} colour */
  pick(colour) {
    return colour[Number(this.isDark)];
  }

  /** @type {(scene: Scene, box: Box, shares: DocumentFragment) => Element} */
  makeBox({ graph }, box, shares) {
    const isBar = box.role === 'bar';
    const x = hundredths(box.x);
    const width = hundredths(hundredths(box.x + box.width) - x);
    const rx = isBar ? 3 : Math.min(box.width, box.height) >= 3 ? 1.5 : 0;
    const rect = svgElement('rect', { x, y: box.y, width, height: box.height, rx });
    this.drawn.set(rect, box);

    /** @type {(text: Text, weight: number) => Record<string, string | number>} */
    const style = ({ size }, weight) =>
      isBar
        ? { 'font-size': size, 'font-weight': weight, fill: this.pick(this.colours.background) }
        : {};
    const label = box.label ? textElement(box.label, style(box.label, 700)) : svgElement('text');
    const share = box.share && shares.appendChild(textElement(box.share, style(box.share, 400)));
    if (!isBar) this.texts.set(box, [label, share]);
    const { outline } = this.colours;
    if (outline) fillElement(rect, { stroke: outline[0], 'stroke-width': 0.5 });
    const opacity = box.role === 'parent' ? 0.45 : box.opacity;
    if (opacity && !isBar) fillElement(rect, { 'fill-opacity': opacity });

    const { tooltip, link, attributes } = this.packed.frames.extras[box.span.frame] ?? {};
    const title = svgElement(
      'title',
      {},
      tooltip ?? tooltipOf(graph, box, this.packed.look.rounds),
    );
    const holder = svgElement(link ? 'a' : 'g', attributes, title, rect, label);
    if (link) holder.setAttribute('href', link);
    if (box.role === 'parent') holder.classList.add('parent');
    return holder;
  }

  /** @param {Mark} mark */
  makeMark({ x, y, width, height, ink, radius = 0, isDisc, dash, isUpright }) {
    const fill = this.pick(this.colours[ink]);
    const [cx, cy] = [x + width / 2, y + height / 2];
    if (isDisc) return svgElement('circle', { cx, cy, r: width / 2, fill });
    if (!dash) return svgElement('rect', { x, y, width, height, rx: radius, fill });
    const line = isUpright
      ? { x1: cx, x2: cx, y1: y, y2: y + height, 'stroke-width': width }
      : { x1: x, x2: x + width, y1: cy, y2: cy, 'stroke-width': height };
    return svgElement('line', { ...line, stroke: fill, 'stroke-dasharray': dash });
  }

  /** @param {Scene} scene */
  drawPins({ marks, words }) {
    const layer = new DocumentFragment();
    /** @type {(element: SVGElement, pin?: Pin) => void} */
    const add = (element, pin) => {
      layer.append(element);
      if (!pin?.frame) return;
      this.pinned.set(
        fillElement(element, { 'pointer-events': 'all', cursor: 'pointer' }),
        pin.frame,
      );
    };
    this.pinned.clear();
    for (const mark of marks) add(this.makeMark(mark), mark.pin);
    for (const word of words) {
      const style = { 'font-size': word.size, 'font-weight': word.isBold ? 700 : 400 };
      add(textElement(word, { ...style, fill: this.pick(this.colours[word.ink]) }), word.pin);
    }
    this.pinLayer.replaceChildren(layer);
  }

  /**
   * Leaves the boxes without colour, for light() to give.
   * @param {Scene} scene
   */
  draw(scene) {
    const { ink, share, muted, rule } = this.colours;
    const [boxes, shares] = [new DocumentFragment(), new DocumentFragment()];
    this.palette = scene.graph.palette ?? this.palette;
    this.drawn.clear();
    this.texts.clear();
    this.slivers = [];
    for (const box of scene.boxes) {
      if (scene.boxes.length > MOST_ELEMENTS && !box.label) this.slivers.push(box);
      else boxes.append(this.makeBox(scene, box, shares));
    }
    fillElement(this.frameLayer, { fill: this.pick(ink) }).replaceChildren(boxes);
    fillElement(this.shareLayer, { fill: this.pick(share) }).replaceChildren(shares);
    fillElement(this.ring, { stroke: this.pick(ink) });

    this.drawPins(scene);

    const grid = scene.rules.map(({ x, y, height }) => `M${x + 0.5} ${y}v${height}`).join('');
    fillElement(this.remarkLayer, { fill: this.pick(muted) }).replaceChildren(
      ...scene.remarks.map((remark) => textElement(remark, { 'font-size': remark.size })),
      svgElement('path', { d: scene.hatch, stroke: this.pick(this.packed.diff?.hatch ?? rule) }),
      svgElement('path', { d: grid, stroke: this.pick(rule) }),
      ...scene.cuts.map((cut) => this.makeMark(cut)),
    );
  }

  /**
   * Matches keep their colour, or get one if they had none, and the rest turns grey.
   * @param {Uint8Array | null} found per frame; null if nothing is searched for
   */
  light(found) {
    const flags = found ?? this.lit;
    const { groups, fills, slots } = this.palette;
    const { match, matched, unmatched, bar, ink, share } = this.colours;
    const { inks } = this.packed.frames;
    /** @param {Box} box */
    const colourOf = (box) => {
      if (box.role === 'bar') return bar;
      const { frame, chain } = box.span;
      const [{ kind }, group] = [this.frames[frame], slots[frame]];
      const fill = box.fill ?? fills[frame];
      if (!flags) return fill;
      if (!flags[frame] && !chain?.some((id) => flags[id])) return unmatched;
      const isOther = kind === 'thread' || (group === groups.length - 1 && groups[group].name);
      return match ?? ((box.isGrey ?? isOther) ? matched : fill);
    };
    /** @param {Box} box */
    const fillOf = (box) => this.pick(colourOf(box));
    for (const [rect, box] of this.drawn) {
      const fill = fillOf(box);
      if (rect.getAttribute('fill') !== fill) rect.setAttribute('fill', fill);
    }
    for (const [box, texts] of Object.keys(inks).length ? this.texts : [])
      (inks[colourOf(box)[0]] ?? [ink, share]).forEach((colour, i) =>
        texts[i]?.setAttribute('fill', this.pick(colour)),
      );

    /** @type {Record<string, string>} */
    const paths = {};
    for (const box of this.slivers) {
      const [fill, width] = [fillOf(box), hundredths(box.width)];
      paths[fill] =
        `${paths[fill] ?? ''}M${hundredths(box.x)} ${box.y}h${width}v${box.height}h-${width}z`;
    }
    this.sliverLayer.replaceChildren(
      ...Object.entries(paths).map(([fill, d]) => svgElement('path', { fill, d })),
    );
  }

  /** @param {Box | undefined} box the one that has the keyboard's focus */
  mark(box) {
    const { x = 0, y = 0, width = 0, height = 0 } = box ?? {};
    fillElement(this.ring, { x, y, width, height });
  }

  /**
   * @param {MouseEvent} event
   * @param {SVGSVGElement} svg
   * @returns {Box | undefined}
   */
  boxAt({ target, clientX, clientY }, svg) {
    if (!(target instanceof SVGElement)) return undefined;
    const group = target.closest('#frames > *');
    if (group) return this.drawn.get(group.children[1]);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    /** @param {number} slack */
    const within = (slack) =>
      this.slivers.find(
        (b) => y >= b.y && y <= b.y + b.height && x >= b.x - slack && x <= b.x + b.width + slack,
      );
    return within(0) ?? within(1.5);
  }
}
