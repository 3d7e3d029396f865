// The viewer inside an SVG: one view, with the toolbar set between the header and the graph.
import { unpackFrames } from '../core/data.js';
import { fillElement, findElement, htmlElement, svgElement } from './dom.js';
import { Explorer } from './explorer.js';
import { shareLeftOut } from '../core/graph.js';
import { reflowOf } from './reflow.js';
import { Sight } from './sight.js';
import { formatShare } from '../core/text.js';

/** @import { Frame, Graph, Packed, Scene } from '../core/types.js' */

// In pixels. Under the first width, the toolbar has a line for the matches and two for details.
const NARROW = 640;
const TOOLBAR_HEIGHT = 58;
const NARROW_TOOLBAR_HEIGHT = 98;

class Picture {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   * @param {Frame[]} frames
   * @param {Graph} graph
   */
  constructor(svg, packed, frames, graph) {
    this.svg = svg;
    this.packed = packed;
    this.ownsWindow = svg.parentNode === document;
    // An <object> takes its size from the picture, so only a window of its own is filled.
    this.fillsWindow = this.ownsWindow && parent === window;
    this.holder = svgElement('foreignObject', { overflow: 'visible' });
    this.toolbar = { top: 0, height: 0 };
    this.explorer = new Explorer(svg, packed, frames, {
      defaults: {},
      ownsWindow: this.ownsWindow,
      sight: new Sight(svg, null, () => (this.ownsWindow ? this.toolbar.height : 0)),
      graphFor: () => graph,
      room: () => this.room(),
      onLayout: (scene, width) => this.fit(scene, width),
      onState: () => this.showTheme(),
    });
    this.footer = findElement(svg, '.fw-footer');
    this.reflowHeader = reflowOf(findElement(svg, '.fw-header'), this.explorer.kit);
    this.reflowFooter = reflowOf(this.footer, this.explorer.kit);
  }

  room() {
    const { look } = this.packed;
    const width = this.fillsWindow ? this.svg.getBoundingClientRect().width : look.width;
    const { memory, toolbar } = this.explorer;
    this.toolbar = memory.keep('toolbar', [width], () => ({
      top: look.graphTop + this.reflowHeader(width),
      height: toolbar.element.classList.toggle('fw-narrow', width < NARROW)
        ? NARROW_TOOLBAR_HEIGHT
        : TOOLBAR_HEIGHT,
    }));
    return { width, top: this.toolbar.top + this.toolbar.height };
  }

  /** @type {(scene: Scene, width: number) => void} */
  fit({ bottom }, width) {
    const { look } = this.packed;
    const shift = bottom - look.graphBottom;
    const height = Math.ceil(look.height + shift + this.reflowFooter(width));
    fillElement(this.svg, { height, viewBox: `0 0 ${width} ${height}` });
    fillElement(this.explorer.painter.background, { width, height });
    fillElement(this.footer, { transform: `translate(0 ${shift})` });
    fillElement(this.holder, { width, height: this.toolbar.height });
    this.follow();
  }

  follow() {
    fillElement(this.holder, { y: Math.max(this.toolbar.top, this.ownsWindow ? scrollY : 0) });
  }

  showTheme() {
    const { painter, toolbar } = this.explorer;
    toolbar.element.dataset.theme = painter.isDark ? 'dark' : 'light';
    const { ground } = this.packed.colours;
    if (this.ownsWindow && ground) this.svg.style.background = painter.pick(ground);
  }

  start() {
    const { svg, explorer, holder } = this;
    const { toolbar, whole } = explorer;
    // The header's colours are fixed, or follow the reader by themselves.
    explorer.address.state.theme = this.packed.start.theme;
    const leftOut = shareLeftOut(whole);
    if (leftOut > 0)
      toolbar.hint = `Click to zoom. ${formatShare(leftOut, 1, 1)} of the weight ends in frames left out; --detail all keeps them.`;
    if (whole.chart)
      toolbar.hint = `Click a call, or use ${this.ownsWindow ? '' : 'Ctrl and '}the wheel, to zoom. Drag to pan.`;
    // The page around it may have a #search of its own.
    for (const control of this.ownsWindow ? [] : toolbar.row.querySelectorAll('input, button'))
      control.removeAttribute('id');
    holder.append(toolbar.element);
    svg.append(holder);
    if (this.fillsWindow) {
      // Without this, a phone lays the picture out for a desk and shrinks it.
      svg.append(
        htmlElement('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
      );
      fillElement(svg, { width: '100%' });
    }
    addEventListener('scroll', () => this.follow());
    explorer.start();
    // Once more, since a scroll bar may just have taken some of the width.
    explorer.render();
    this.follow();
  }
}

/**
 * Brings to life the picture that the running script is in.
 * @param {(packed: Packed, frames: Frame[]) => Graph} makeGraph
 * @param {((explorer: Explorer) => void)[]} [additions]
 */
export function animate(makeGraph, additions = []) {
  const svg = document.currentScript?.closest('svg');
  if (!svg) return;
  /** @type {Packed} */
  const packed = JSON.parse(findElement(svg, '.fw-data').textContent ?? '');
  const frames = unpackFrames(packed);
  const picture = new Picture(svg, packed, frames, makeGraph(packed, frames));
  for (const add of additions) add(picture.explorer);
  picture.start();
}
