// Zoom, search and hover for one picture. Actions only change the state, and render() derives all
// that is shown from it. The host says what to show and where it goes.
import { Address } from './address.js';
import { browserMeasure, fillElement } from './dom.js';
import { detailsOf, shareLeftOut } from '../core/graph.js';
import { listenToKeys } from './keyboard.js';
import { Layout, emptyScene } from '../core/layout.js';
import { Memory } from '../core/memory.js';
import { Painter } from './painter.js';
import { Search, escapePattern, queryOf } from '../core/search.js';
import { pathTo } from '../core/spans.js';
import { NO_ZOOM, reset } from '../core/state.js';
import { Ruler } from '../core/text.js';
import { Toolbar } from './toolbar.js';
import { encodePath, encodeTarget, findTarget, findZooms } from '../core/zoom.js';

/** @import { Box, Frame, Graph, Packed, Panel, Scene, Span, State, Target } from '../core/types.js' */

/**
 * @typedef {object} Host
 * @property {State} defaults of the keys that it adds to the address
 * @property {boolean} ownsWindow so the address and all keys are the picture's
 * @property {import('./sight.js').Sight} sight
 * @property {(state: State) => Graph} graphFor must give the same object while nothing changes
 * @property {(graph: Graph, state: State) => void} [onGraph] before the room is asked for
 * @property {() => {width: number, top: number}} room
 * @property {(scene: Scene, width: number) => void} onLayout
 * @property {(state: State) => void} onState
 */

const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');
// In pixels. A match that is narrower is zoomed to.
const THINNEST_MATCH = 2;
const THINNEST_MATCHED_CALL = 40;

export class Explorer {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   * @param {Frame[]} frames
   * @param {Host} host
   */
  constructor(svg, packed, frames, host) {
    const ruler = new Ruler(packed, browserMeasure(svg.getAttribute('font-family') ?? ''));
    const { theme } = packed.start;
    const defaults = {
      ...NO_ZOOM,
      search: '',
      ignorecase: '',
      highlight: '',
      theme,
      ...host.defaults,
    };
    this.svg = svg;
    this.host = host;
    this.nameType = packed.words.nameType;
    this.kit = { look: packed.look, frames, ruler, pins: packed.pins };
    this.address = new Address(defaults, host.ownsWindow, () => this.render());
    this.painter = new Painter(svg, packed, frames);
    this.toolbar = new Toolbar(this);
    this.memory = new Memory();
    /** @type {(() => void)[]} */
    this.afterRender = [];

    // What render() has derived.
    this.whole = host.graphFor(this.address.state);
    this.scene = emptyScene(this.whole, 0);
    /** @type {Span[]} */
    this.zooms = [];
    /** @type {Target | null} */
    this.chosen = null;
    /** @type {Search | null} */
    this.search = null;

    /** @type {{focus?: Target, hover?: Box}} where keys or a click have gone, and the pointer */
    this.pointing = {};
  }

  start() {
    const { svg, host } = this;
    const label = 'Flame graph. Arrow keys move, Enter zooms in, Backspace zooms out.';
    fillElement(svg, { tabindex: 0, role: 'application', 'aria-label': label });
    svg.classList.add('fw-live');
    svg.addEventListener('mousemove', (event) => this.hover(this.painter.boxAt(event, svg)));
    svg.addEventListener('mouseleave', () => this.hover(undefined));
    svg.addEventListener('click', (event) => {
      const pinned = this.painter.pinned.get(/** @type {Element} */ (event.target));
      if (pinned) return this.searchFor(pinned);
      const box = this.painter.boxAt(event, svg);
      const isLink = /** @type {Element} */ (event.target).closest('#frames > a');
      if (isLink && !event.ctrlKey && !event.metaKey) return;
      if (isLink) event.preventDefault();
      if (box) this.zoomTo(box);
    });
    listenToKeys(this, host.ownsWindow ? document : svg);
    addEventListener('resize', () => this.render());
    PREFERS_DARK.addEventListener('change', () => this.render());
    // The browser's idea of where to scroll would undo ours.
    if (host.ownsWindow) history.scrollRestoration = 'manual';
    this.render();
    // Text that the browser measured may have been set before the font arrived.
    if (document.fonts.status === 'loading')
      document.fonts.ready.then(() => {
        if (this.scene.boxes.some((box) => /[^ -~]/.test(box.name)))
          this.memory.entries.delete('scene');
        this.render();
      });
  }

  render() {
    const {
      host,
      memory,
      painter,
      address: { state },
      kit: { frames },
    } = this;
    const whole = (this.whole = host.graphFor(state));
    const { graph, zooms } = memory.keep(
      'zooms',
      [whole, state.zoom, state.callers, state.absent],
      () => findZooms(frames, whole, state),
    );
    const isNew = graph !== this.scene.graph || this.zooms.length === 0;
    if (isNew) this.pointing.focus = undefined;
    this.zooms = zooms;
    this.chosen = memory.keep('chosen', [whole, state.chosen], () =>
      findTarget(frames, whole, state.chosen),
    );
    const query = memory.keep('query', [state.search, state.ignorecase, state.highlight], () =>
      queryOf(frames, state),
    );
    this.search = memory.keep(
      'search',
      [whole, query],
      () => query && new Search(frames, whole, query),
    );
    painter.isDark = state.theme === 'dark' || (state.theme !== 'light' && PREFERS_DARK.matches);

    host.onGraph?.(graph, state);
    const { width, top } = host.room();
    memory.keep('scene', [zooms, width, top, painter.isDark], () => {
      this.scene = this.layOut(
        graph,
        width,
        top,
        memory.keep('heights', [graph], () => [0]),
      );
      painter.draw(this.scene);
      this.pointing.hover = undefined;
      host.onLayout(this.scene, width);
    });
    memory.keep('light', [this.scene, this.search], () =>
      painter.light(this.search?.flags ?? null),
    );
    const matched = memory.keep('matched', [zooms, this.search], () => this.describeMatches());
    this.toolbar.show(state, matched, this.search?.placeOf(this.chosen) ?? '', this.canReset());
    this.showPointing();
    host.onState(state);
    memory.keep('sight', [graph.chart ?? zooms, this.chosen], () => this.bringIntoSight(isNew));
    for (const action of this.afterRender) action();
  }

  /** @type {(graph: Graph, width: number, top: number, heights: number[]) => Scene} */
  layOut(graph, width, top, heights) {
    return new (graph.Layout ?? Layout)(this.kit, graph, width, top).run(this.zooms, heights);
  }

  /** @param {boolean} isForced the current match, or else the zoom with room for what follows it */
  bringIntoSight(isForced) {
    const match = this.boxOf(this.chosen);
    const box = match ?? this.zoomedBox();
    if (!box?.span.parent || !this.host.ownsWindow) return;
    const place = match ? 0.5 : Number(box.panel.growsUp);
    this.host.sight.reveal(box, place, { isForced, keepsWindow: this.address.isGliding });
  }

  describeMatches() {
    const { search, scene, zooms } = this;
    if (!search) return '';
    const lead = search.isLiteral ? 'Matched as plain text' : 'Matched';
    const bound = shareLeftOut(scene.graph) > 0 ? 'at least ' : '';
    return `${lead}: ${bound}${search.describe(scene.graph, zooms)}`;
  }

  /**
   * A zoom to all states of a function has copies of their spans, so those are known by their nodes.
   * @param {Target | null | undefined} target
   */
  boxOf(target) {
    if (!target) return undefined;
    const { panel, span } = target;
    const row = this.scene.boxes.filter((box) => box.span.depth === span.depth);
    return (
      row.find((box) => box.span === span) ??
      row.find(
        (box) =>
          box.panel === panel && !box.span.joined && box.span.origins.includes(span.origins[0]),
      )
    );
  }

  /** In a sandwich, that of the half that is zoomed. */
  zoomedBox() {
    const { panels, chart } = this.scene.graph;
    const at = this.zooms[0].parent && !this.zooms[1]?.parent ? 0 : panels.length - 1;
    return chart ? undefined : this.boxOf({ panel: panels[at], span: this.zooms[at] });
  }

  /** What the details are about while the pointer is elsewhere. A call stays though it is out of view. */
  markedBox() {
    const { chosen, scene } = this;
    const box = this.boxOf(this.pointing.focus) ?? this.boxOf(chosen);
    if (box || !chosen || !scene.graph.chart) return box;
    const { name } = this.kit.frames[chosen.span.frame];
    return { ...scene.boxes[0], ...chosen, name, width: 0 };
  }

  /** The box that keys and buttons act on. */
  chosenBox() {
    return this.markedBox() ?? this.zoomedBox() ?? this.scene.boxes.at(0);
  }

  showPointing(aloud = false) {
    const marked = this.markedBox();
    const box = this.pointing.hover ?? marked;
    this.painter.mark(marked);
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

  /** @param {Target | undefined} focus */
  point(focus) {
    this.pointing = { focus };
    this.showPointing(true);
    const box = this.markedBox();
    if (box && this.host.ownsWindow) this.host.sight.reveal(box, NaN);
    else if (box) this.painter.ring.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** @type {(target: Target) => State} */
  zoomOn({ panel, span }) {
    if (!span.parent) return NO_ZOOM;
    const path = this.scene.graph.chart?.encode(span) ?? encodePath(this.kit.frames, span);
    return { [panel.key]: path, absent: panel.isAbsent ? '1' : '', chosen: '' };
  }

  /** @param {Target} target in a chart, a call that is then kept */
  zoomTo({ panel, span }) {
    const { whole, kit } = this;
    const isKept = whole.chart && span.parent && !span.joined;
    const chosen = isKept ? encodeTarget(kit.frames, whole, { panel, span }) : '';
    this.address.update({ ...this.zoomOn({ panel, span }), chosen });
    this.pointing = { focus: { panel, span } };
    this.showPointing(true);
  }

  /** @param {Panel} panel */
  zoomOut(panel) {
    const { panels, chart } = this.scene.graph;
    if (chart) return this.address.update({ zoom: chart.scale(this.zooms[0], 4) });
    const at = panels.findIndex(({ key }) => key === panel.key);
    const span = pathTo(this.zooms[at])
      .reverse()
      .find((outer) => outer.depth < this.zooms[at].depth);
    if (span) this.zoomTo({ panel: panels[at], span });
  }

  canReset() {
    return Object.keys(reset(this.address.state, this.address.defaults)).length > 0;
  }

  reset() {
    this.pointing.focus = undefined;
    this.address.update(reset(this.address.state, this.address.defaults));
    this.showPointing();
  }

  /** @type {(changes: State, isRefinement?: boolean) => void} the current match goes; a kept call stays */
  changeSearch(changes, isRefinement) {
    this.address.update({ ...changes, ...(!this.whole.chart && { chosen: '' }) }, isRefinement);
  }

  /** @param {number} frame whose function is then searched for, unless it already is */
  searchFor(frame) {
    const search = `^${escapePattern(this.kit.frames[frame].name)}$`;
    this.changeSearch({ search: search === this.address.state.search ? '' : search });
  }

  toggleCase() {
    this.changeSearch({ ignorecase: this.address.state.ignorecase ? '' : '1' });
  }

  /** @type {(match: Target) => State} the zoom at which it is wide enough to read */
  zoomNear({ panel, span }) {
    const { chart } = this.whole;
    const width = this.boxOf({ panel, span })?.width ?? 0;
    if (width >= (chart ? THINNEST_MATCHED_CALL : THINNEST_MATCH)) return {};
    if (chart) return { zoom: chart.scale(span, 5) };
    const near = pathTo(span).find(
      (at) => at.value <= 20 * span.value && span.depth - at.depth < panel.maxDepth,
    );
    return this.zoomOn({ panel, span: near ?? span });
  }

  /** @param {1 | -1} step to the next match, or the previous */
  stepMatch(step) {
    const match = this.search?.step(this.chosen, step);
    if (!match) return;
    const [zoom, chosen] = [this.zoomNear(match), encodeTarget(this.kit.frames, this.whole, match)];
    this.pointing = {};
    this.address.update({ ...zoom, chosen }, Object.keys(zoom).length === 0);
    this.point(undefined);
  }
}
