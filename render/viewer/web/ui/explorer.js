// Zoom, search and hover for one picture. Its host says what to show and where it goes.
import { Address, stepsOf } from './address.js';
import { browserMeasure, fillElement } from './dom.js';
import { detailsOf, encodeZoom, findZoom, shareLeftOut } from '../core/graph.js';
import { listenToKeys } from './keyboard.js';
import { Layout, emptyScene } from '../core/layout.js';
import { Painter } from './painter.js';
import { Search, escapePattern } from '../core/search.js';
import { pathTo } from '../core/spans.js';
import { Ruler } from '../core/text.js';
import { Toolbar } from './toolbar.js';

/** @import { Box, Frame, Graph, Packed, Panel, Scene, Span, State } from '../core/types.js' */

/**
 * @typedef {object} Host
 * @property {State} defaults of the keys that it adds to the address
 * @property {boolean} ownsWindow so the address and all keys are the picture's
 * @property {(state: State) => Graph} graphFor must give the same object while nothing changes
 * @property {(graph: Graph, state: State) => void} [onGraph] before the room is asked for
 * @property {() => {width: number, top: number}} room
 * @property {(scene: Scene, width: number) => void} onLayout
 * @property {(state: State) => void} [onState]
 */

const NO_ZOOM = { zoom: '', callers: '', absent: '' };
const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const sameItems = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

export class Explorer {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   * @param {Frame[]} frames
   * @param {Host} host
   */
  constructor(svg, packed, frames, host) {
    const ruler = new Ruler(packed, browserMeasure(svg.getAttribute('font-family') ?? ''));
    const defaults = {
      ...NO_ZOOM,
      search: '',
      ignorecase: '',
      highlight: '',
      theme: packed.start.theme,
    };
    this.svg = svg;
    this.host = host;
    this.nameType = packed.words.nameType;
    this.kit = { look: packed.look, frames, ruler, pins: packed.pins };
    this.address = new Address({ ...defaults, ...host.defaults }, host.ownsWindow, () =>
      this.render(),
    );
    this.painter = new Painter(svg, packed, frames);
    this.toolbar = new Toolbar(this);

    this.scene = emptyScene(host.graphFor(this.address.state), 0);
    /** @type {{layout: unknown[], search: unknown[]}} what the last of each was made from */
    this.inputs = { layout: [], search: [] };
    /** @type {Span[]} */
    this.zooms = [];
    this.heights = [0];
    this.leftOut = 0;
    /** @type {Search | null} */
    this.search = null;
    /** @type {{span: Span | null, hover: Box | undefined}} by a click or keys, and by the pointer */
    this.pointing = { span: null, hover: undefined };
  }

  start() {
    const { svg, host } = this;
    const label = 'Flame graph. Arrow keys move, Enter zooms in, Backspace zooms out.';
    fillElement(svg, { tabindex: 0, role: 'application', 'aria-label': label }).classList.add(
      'fw-live',
    );
    svg.addEventListener('mousemove', (event) => this.hover(this.painter.boxAt(event, svg)));
    svg.addEventListener('mouseleave', () => this.hover(undefined));
    svg.addEventListener('click', (event) => {
      const pinned = this.painter.pinned.get(/** @type {Element} */ (event.target));
      if (pinned) return this.searchFor(pinned);
      const box = this.painter.boxAt(event, svg);
      const isLink = /** @type {Element} */ (event.target).closest('#frames > a');
      if (isLink && !event.ctrlKey && !event.metaKey) return;
      if (isLink) event.preventDefault();
      if (box) this.zoomTo(box.panel, box.span);
    });
    listenToKeys(this, host.ownsWindow ? document : svg);
    addEventListener('resize', () => this.render());
    PREFERS_DARK.addEventListener('change', () => this.render());
    this.render();
    // Text that the browser measured may have been set before the font arrived.
    if (document.fonts.status === 'loading')
      document.fonts.ready.then(
        () => this.scene.boxes.some((box) => /[^ -~]/.test(box.name)) && this.redraw(),
      );
  }

  redraw() {
    this.inputs.layout = [];
    this.render();
  }

  render() {
    const { state } = this.address;
    const whole = this.host.graphFor(state);
    const graph = (state.absent && whole.beside) || whole;
    if (graph !== this.inputs.layout[0]) [this.heights, this.leftOut] = [[0], shareLeftOut(graph)];
    this.zooms = graph.panels.map(
      (panel) =>
        graph.chart?.zoomFor(state.zoom) ??
        findZoom(this.kit.frames, panel, stepsOf(state[panel.key])),
    );
    this.painter.isDark =
      state.theme === 'dark' || (state.theme !== 'light' && PREFERS_DARK.matches);

    this.host.onGraph?.(graph, state);
    const { width, top } = this.host.room();
    const layout = [graph, width, top, this.painter.isDark, ...this.zooms];
    if (!sameItems(layout, this.inputs.layout)) {
      const Kind = graph.Layout ?? Layout;
      this.scene = new Kind(this.kit, graph, width, top).run(this.zooms, this.heights);
      this.painter.draw(this.scene);
      this.pointing.hover = undefined;
      this.host.onLayout(this.scene, width);
    }
    const search = [graph, state.search, state.ignorecase, state.highlight];
    if (!sameItems(search, this.inputs.search))
      this.search =
        state.search || state.highlight ? new Search(this.kit.frames, graph, state) : null;
    this.inputs = { layout, search };

    this.painter.light(this.search?.flags ?? null);
    this.toolbar.show(state, this.describeMatches());
    this.showPointing();
    this.host.onState?.(state);
  }

  describeMatches() {
    if (!this.search) return '';
    const lead = this.search.isLiteral ? 'Matched as plain text' : 'Matched';
    const { chart } = this.scene.graph;
    return `${lead}: ${this.leftOut > 0 ? 'at least ' : ''}${this.search.describe(chart ? [chart.root] : this.zooms)}`;
  }

  /** The box that keys and buttons act on: the one last chosen, else the one zoomed to. */
  chosenBox() {
    /** @param {Span | null | undefined} span */
    const boxOf = (span) => this.scene.boxes.find((box) => box.span === span);
    return (
      boxOf(this.pointing.span) ??
      boxOf(this.zooms.at(-1)) ??
      (this.scene.graph.chart && this.scene.boxes[0])
    );
  }

  showPointing(aloud = false) {
    const { span, hover } = this.pointing;
    const chosen = this.scene.boxes.find((box) => box.span === span);
    const box = hover ?? chosen;
    this.painter.mark(chosen);
    const details = box ? detailsOf(this.kit.frames, this.scene.graph, box) : null;
    if (details && this.nameType) details[0] = `${this.nameType} ${details[0]}`;
    this.toolbar.showDetails(details, aloud);
  }

  /** @param {Box | undefined} box */
  hover(box) {
    if (box === this.pointing.hover) return;
    this.pointing.hover = box;
    this.showPointing();
  }

  /**
   * @param {{span: Span}} target
   * @param {boolean} [reveal]
   */
  choose({ span }, reveal = false) {
    this.pointing = { span, hover: undefined };
    this.showPointing(true);
    if (reveal) this.painter.ring.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** @param {Span} span */
  encode(span) {
    return this.scene.graph.chart?.encode(span) ?? encodeZoom(this.kit.frames, span);
  }

  /** @type {(panel: Panel, span: Span) => void} */
  zoomTo(panel, span) {
    this.choose({ span });
    const absent = panel.isAbsent ? '1' : '';
    this.address.update(span.parent ? { [panel.key]: this.encode(span), absent } : NO_ZOOM);
  }

  /** @param {Panel} panel */
  zoomOut(panel) {
    const { panels } = this.scene.graph;
    const at = panels.findIndex(({ key }) => key === panel.key);
    const { parent } = this.zooms[at];
    if (parent) this.zoomTo(panels[at], parent);
  }

  reset() {
    this.pointing.span = null;
    this.showPointing();
    this.address.update({ ...NO_ZOOM, search: '', highlight: '' });
  }

  /** @param {number} frame whose function is then searched for, unless it already is */
  searchFor(frame) {
    const search = `^${escapePattern(this.kit.frames[frame].name)}$`;
    this.address.update({ search: search === this.address.state.search ? '' : search });
  }

  toggleCase() {
    this.address.update({ ignorecase: this.address.state.ignorecase ? '' : '1' });
  }

  /**
   * Shows the next or previous match. If it is not drawn, zooms to where it is wide enough to read.
   * @param {1 | -1} step
   */
  stepMatch(step) {
    const match = this.search?.step(step);
    if (!match) return;
    const { panel, span, place } = match;
    if (!this.scene.boxes.some((box) => box.span === span && box.width >= 2)) {
      const near = pathTo(span).find(
        (at) => at.value <= 20 * span.value && span.depth - at.depth < panel.maxDepth,
      );
      this.address.update({ [panel.key]: this.encode(near ?? span) });
    }
    this.choose(match, true);
    this.toolbar.place.textContent = place;
  }
}
