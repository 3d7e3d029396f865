// The script of the HTML page: puts the still picture into the viewer, and joins up its parts.
import { attempt, frameActions, onDoubleClick, showStatus } from './ui/actions.js';
import { Controls } from './ui/controls.js';
import { DiffModel } from './core/diff_model.js';
import { fillElement, findElement } from './ui/dom.js';
import { listenToDrags } from './ui/drag.js';
import { Explorer } from './ui/explorer.js';
import { showHotLines } from './ui/hot_lines.js';
import { isInControl } from './ui/keyboard.js';
import { Legend } from './ui/legend.js';
import { Model, hiddenGroups } from './core/model.js';
import { saveView } from './ui/save.js';
import { FunctionTable } from './ui/table.js';
import { formatCount, formatShare } from './core/text.js';

/** @import { Packed, State } from './core/types.js' */

/** @param {string} id */
const byId = (id) => findElement(document, `#${id}`);

class Page {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   */
  constructor(svg, packed) {
    this.svg = svg;
    this.model = packed.diff ? new DiffModel(packed) : new Model(packed);
    this.explorer = new Explorer(svg, packed, this.model.frames, {
      defaults: this.model.defaults,
      ownsWindow: true,
      graphFor: (state) => this.model.graphFor(state),
      // The lines take some of the graph's room.
      onGraph: (graph, state) => showHotLines(this.model, graph, state),
      room: () => ({ width: byId('graph').clientWidth, top: 4 }),
      onLayout: (scene, width) => this.fit(Math.ceil(scene.bottom) + 4, width),
      onState: (state) => this.show(state),
    });
    this.controls = new Controls(this.model, this.explorer.address);
    this.legend = new Legend(this.model, this.explorer);
    this.table = new FunctionTable(this.model, this.explorer, (frame) => this.openSandwich(frame));
    /** @type {unknown} */
    this.scrolledFor = null;
  }

  start() {
    const { explorer } = this;
    const { words, diff } = this.model.packed;
    byId('heading').textContent = words.title;
    byId('subheading').textContent = [words.subtitle, diff?.finding].filter(Boolean).join(' · ');
    byId('toolbar').replaceWith(explorer.toolbar.element);
    explorer.toolbar.row.append(byId('actions'));
    listenToDrags(explorer);

    for (const [id, action] of Object.entries(this.actions()))
      byId(id).addEventListener('click', action);
    onDoubleClick(explorer, (frame) => this.openSandwich(frame));
    document.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isInControl(event)) return;
      const control = [...document.querySelectorAll('[data-shortcut]')].find(
        (e) => e.getAttribute('data-shortcut') === event.key,
      );
      if (!(control instanceof HTMLElement)) return;
      event.preventDefault();
      control[control instanceof HTMLButtonElement ? 'click' : 'focus']();
    });
    explorer.start();
  }

  /** @returns {Record<string, () => void>} what each button does, by its id */
  actions() {
    const { explorer, model } = this;
    /** @param {'svg' | 'png'} format */
    const save = (format) =>
      attempt(`Saved flamegraph.${format}`, () =>
        saveView(model, explorer, this.headerLines(), format),
      );
    return {
      ...frameActions(explorer, (frame) => this.openSandwich(frame)),
      'save-svg': () => save('svg'),
      'save-png': () => save('png'),
      'show-help': () => /** @type {HTMLDialogElement} */ (byId('help')).showModal(),
    };
  }

  /** @param {number} frame */
  openSandwich(frame) {
    if (this.model.frames[frame].kind === 'thread')
      return showStatus('That is a thread, not a function.');
    this.explorer.address.update({
      view: 'sandwich',
      ...this.model.naming(frame),
      zoom: '',
      callers: '',
      absent: '',
    });
    this.svg.focus({ preventScroll: true });
    byId('graph').scrollIntoView({ block: 'nearest' });
  }

  /** @type {(height: number, width: number) => void} */
  fit(height, width) {
    const { scene, painter } = this.explorer;
    const pane = byId('graph');
    const { panels, chart } = scene.graph;
    const isOnePile = chart ? chart.root.children?.length === 1 : panels.length === 1;
    const growsUp = isOnePile && panels[0].growsUp;
    const growth = height - Number(this.svg.getAttribute('height'));
    fillElement(this.svg, { width, height, viewBox: `0 0 ${width} ${height}` });
    const { ground, background } = this.model.packed.colours;
    fillElement(painter.background, { width, height, fill: painter.pick(ground ?? background) });
    this.explorer.toolbar.hint = `Click${scene.graph.chart ? ' or drag' : ''} to zoom. Double-click for callers and callees.`;
    const isNew = this.scrolledFor !== scene.graph;
    this.scrolledFor = scene.graph;

    // Scrolling forces a layout, so it waits until the rest of the page has changed too.
    queueMicrotask(() => {
      // A flame is read from its root, which is at the bottom, and a sandwich from its middle.
      const bar = scene.boxes.find((box) => box.role === 'bar');
      const base = chart && !growsUp ? scene.boxes[0] : null;
      if (isNew && bar) pane.scrollTop = bar.y + (bar.height - pane.clientHeight) / 2;
      else if (isNew && base) pane.scrollTop = base.y + 2 * base.height - pane.clientHeight;
      else if (isNew) pane.scrollTop = growsUp ? height : 0;
      else if (growsUp && growth > 0) pane.scrollTop += growth;
    });
  }

  /** @param {State} state */
  caption(state) {
    const { words } = this.model.packed;
    const hidden = state.hide && `hidden: ${hiddenGroups(state).join(', ')}`;
    const amounts = this.model.amountsFor(state);
    const parts = amounts.length
      ? [...amounts, words.isPartial && words.caption && `within ${words.caption}`]
      : [words.caption];
    return [...parts, hidden].filter(Boolean).join(' · ');
  }

  headerLines() {
    const { view, search, highlight } = this.explorer.address.state;
    const [title, subtitle, summary, matched] = ['heading', 'subheading', 'summary', 'matched'].map(
      (id) => byId(id).textContent ?? '',
    );
    return [
      title,
      subtitle,
      summary,
      view === 'reversed' ? 'Reversed: each function is followed by its callers.' : '',
      byId('notice').textContent ?? '',
      matched + (search && ` for ${search}`) + (highlight && ` in ${highlight} code`),
    ].filter(Boolean);
  }

  /** @param {State} state */
  notice(state) {
    const { leftOut, words } = this.model.packed;
    const share = formatShare(this.explorer.leftOut, 1, 1);
    const exactness = this.model.isWhole(state)
      ? 'The table is exact.'
      : 'With a thread or a group chosen, the table lacks them too.';
    const detail = `${formatCount(leftOut)} small frames, in which ${share} of the weight ends, are left out of the graphs; --detail all keeps them. ${exactness}`;
    const { graph, hatch } = this.explorer.scene;
    const empty = !graph.total && !hatch && 'Nothing to draw for this metric and thread.';
    const hatched = hatch && `Hatched: ${graph.diff?.absent} stacks, at the same scale.`;
    const bar = this.explorer.scene.boxes.find((box) => box.role === 'bar');
    const isOther = bar && state.function && bar.name !== state.function;
    const missing = isOther && `${state.function} is not here, so this is the heaviest function.`;
    const { chart } = graph;
    const lanes = chart?.root.children?.length ?? 0;
    const crowded =
      chart &&
      lanes > chart.data.mostLanes &&
      `These are the ${chart.data.mostLanes} busiest of ${lanes} threads.`;
    return [empty, hatched, missing, crowded, leftOut > 0 && detail, words.caveat]
      .filter(Boolean)
      .join(' ');
  }

  /** @param {State} state */
  show(state) {
    const theme = this.explorer.painter.isDark ? 'dark' : 'light';
    document.documentElement.dataset.theme = this.explorer.toolbar.element.dataset.theme = theme;
    byId('summary').textContent = this.caption(state);
    byId('notice').textContent = this.notice(state);
    byId('status').textContent = '';
    this.controls.show(state);
    this.legend.show();
    this.table.show();
  }
}

function openViewer() {
  const svg = /** @type {SVGSVGElement} */ (document.querySelector('svg'));
  const packed = JSON.parse(findElement(document, '.fw-data').textContent ?? '');
  const template = /** @type {HTMLTemplateElement} */ (byId('viewer'));
  byId('still').replaceWith(template.content);
  for (const part of svg.querySelectorAll('.fw-header, .fw-footer')) part.remove();
  findElement(svg, '#frames').replaceChildren();
  svg.removeAttribute('class');
  byId('graph').append(svg);
  new Page(svg, packed).start();
}

openViewer();
