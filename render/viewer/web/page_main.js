// The script of the HTML page: puts the still picture into the viewer, and joins up its parts.
import { attempt, frameActions, onDoubleClick, showStatus } from './ui/actions.js';
import { captionOf, noticeOf } from './core/captions.js';
import { Controls } from './ui/controls.js';
import { DiffModel } from './core/diff_model.js';
import { fillElement, findElement } from './ui/dom.js';
import { Explorer } from './ui/explorer.js';
import { listenToGestures } from './ui/gestures.js';
import { keepGuidesInSight } from './ui/guides.js';
import { showHotLines } from './ui/hot_lines.js';
import { isInControl } from './ui/keyboard.js';
import { Legend } from './ui/legend.js';
import { Model } from './core/model.js';
import { RangeModel } from './core/range_model.js';
import { saveView } from './ui/save.js';
import { Sight } from './ui/sight.js';
import { NO_ZOOM, changeView, isSplit } from './core/state.js';
import { Strip } from './ui/strip.js';
import { FunctionTable } from './ui/table.js';

/** @import { Packed, State } from './core/types.js' */

/** @param {string} id */
const byId = (id) => findElement(document, `#${id}`);

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isInControl(event)) return;
  const controls = [...document.querySelectorAll('[data-shortcut]')];
  const control = controls.find((each) => each.getAttribute('data-shortcut') === event.key);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control[control instanceof HTMLButtonElement ? 'click' : 'focus']();
}

class Page {
  /**
   * @param {SVGSVGElement} svg
   * @param {Packed} packed
   */
  constructor(svg, packed) {
    const model = (this.model = packed.diff ? new DiffModel(packed) : new Model(packed));
    this.svg = svg;
    this.rangeModel = new RangeModel(packed, model.store);
    const explorer = (this.explorer = new Explorer(svg, packed, model.frames, {
      defaults: model.defaults,
      ownsWindow: true,
      sight: new Sight(svg, byId('graph'), () => 0),
      graphFor: (state) => this.modelFor(state).graphFor(state),
      // The lines take some of the graph's room.
      onGraph: (graph, state) => showHotLines(model, graph, state),
      room: () => ({ width: byId('graph').clientWidth, top: 4 }),
      onLayout: (scene, width) => this.fit(Math.ceil(scene.bottom) + 4, width),
      onState: (state) => this.show(state),
    }));
    const { address } = explorer;
    const { timeline } = model.store;
    this.strip = timeline && new Strip(model, explorer, timeline);
    this.controls = new Controls(model, address, () => this.openChosen());
    this.legend = new Legend(explorer, (name) =>
      address.update(model.toggleGroup(address.state, name)),
    );
    this.table = new FunctionTable(model, explorer, (frame) => this.openSandwich(frame));
    /** How much taller the graph has become since it was last scrolled. */
    this.growth = 0;
  }

  /** @type {(state: State) => Model} */
  modelFor(state) {
    return state.compare && this.model.rangeFor(state) ? this.rangeModel : this.model;
  }

  start() {
    const { explorer } = this;
    const { words, diff } = this.model.packed;
    byId('heading').textContent = words.title;
    byId('subheading').textContent = [words.subtitle, diff?.finding].filter(Boolean).join(' · ');
    byId('toolbar').replaceWith(explorer.toolbar.element);
    explorer.toolbar.row.append(byId('actions'));
    listenToGestures(explorer);
    keepGuidesInSight(explorer);

    for (const [id, action] of Object.entries(this.actions()))
      byId(id).addEventListener('click', action);
    onDoubleClick(explorer, (frame) => this.openSandwich(frame));
    document.addEventListener('keydown', pressShortcut);
    explorer.afterRender.push(() => this.table.drawInSight());
    explorer.start();
  }

  /** @returns {Record<string, () => void>} what each button does, by its id */
  actions() {
    const { explorer } = this;
    /** @param {'svg' | 'png'} format */
    const save = (format) =>
      attempt(`Saved flamegraph.${format}`, () =>
        saveView(this.modelFor(explorer.address.state), explorer, this.headerLines(), format),
      );
    return {
      ...frameActions(explorer, (frame) => this.openSandwich(frame)),
      'save-svg': () => save('svg'),
      'save-png': () => save('png'),
      'show-help': () => /** @type {HTMLDialogElement} */ (byId('help')).showModal(),
    };
  }

  /** The sandwich of the frame that is chosen or zoomed to; or else of the heaviest function. */
  openChosen() {
    const { address } = this.explorer;
    const span = this.explorer.chosenBox()?.span;
    if (span?.parent && this.model.frames[span.frame].kind !== 'thread')
      this.openSandwich(span.frame);
    else address.update(changeView(address.state, address.defaults, 'sandwich'));
  }

  /** @param {number} frame if states are apart, it stands for its own */
  openSandwich(frame) {
    const { address } = this.explorer;
    const { kind, state } = this.model.frames[frame];
    if (kind === 'thread') return showStatus('That is a thread, not a function.');
    address.update({
      ...changeView(address.state, address.defaults, 'sandwich'),
      ...this.model.naming(frame),
      state: isSplit(address.state) ? state : '',
      ...NO_ZOOM,
    });
    this.svg.focus({ preventScroll: true });
    byId('graph').scrollIntoView({ block: 'nearest' });
  }

  /** @type {(height: number, width: number) => void} */
  fit(height, width) {
    const { scene, painter, toolbar } = this.explorer;
    this.growth = height - Number(this.svg.getAttribute('height'));
    fillElement(this.svg, { width, height, viewBox: `0 0 ${width} ${height}` });
    const { ground, background } = this.model.packed.colours;
    fillElement(painter.background, { width, height, fill: painter.pick(ground ?? background) });
    toolbar.hint = scene.graph.chart
      ? 'Click a call, or use the wheel, to zoom. Drag to pan.'
      : 'Click to zoom. Double-click for callers and callees.';
  }

  /** A flame is read from its root, which is at the bottom, and a sandwich from its middle. */
  scrollToStart() {
    const [{ scene, memory }, pane] = [this.explorer, byId('graph')];
    const { panels, chart } = scene.graph;
    const growsUp = (chart ? chart.shownLanes.length : panels.length) === 1 && panels[0].growsUp;
    if (growsUp && this.growth > 0) pane.scrollTop += this.growth;
    this.growth = 0;
    memory.keep('start', [scene.graph], () => {
      const bar = scene.boxes.find((box) => box.role === 'bar');
      const base = chart && !growsUp ? scene.boxes[0] : null;
      if (bar) pane.scrollTop = bar.y + (bar.height - pane.clientHeight) / 2;
      else if (base) pane.scrollTop = base.y + 2 * base.height - pane.clientHeight;
      else pane.scrollTop = growsUp ? scene.bottom : 0;
    });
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
  show(state) {
    const { painter, toolbar, scene } = this.explorer;
    const model = this.modelFor(state);
    document.documentElement.dataset.theme = toolbar.element.dataset.theme = painter.isDark
      ? 'dark'
      : 'light';
    byId('summary').textContent = captionOf(model, state);
    byId('notice').textContent = noticeOf(model, state, scene);
    byId('status').textContent = '';
    this.controls.show(scene.graph, state);
    this.strip?.show(state);
    this.legend.show(model);
    this.table.show(model);
    // Scrolling forces a layout, so it comes last.
    this.scrollToStart();
  }
}

/** @param {Element} answer a report's, whose links and old addresses lead past it to the viewer */
function standBelow(answer) {
  const showViewer = () => {
    findElement(document, 'header').scrollIntoView();
    findElement(document, '#graph').scrollIntoView({ block: 'nearest' });
  };
  answer.classList.add('fw-viewing');
  for (const link of answer.querySelectorAll('.fw-ways a'))
    link.addEventListener('click', showViewer);
  if (location.hash.includes('=') || location.search.includes('s=')) showViewer();
}

function openViewer() {
  const svg = /** @type {SVGSVGElement} */ (document.querySelector('#still svg'));
  const packed = JSON.parse(findElement(document, '.fw-data').textContent ?? '');
  const template = /** @type {HTMLTemplateElement} */ (byId('viewer'));
  byId('still').replaceWith(template.content);
  for (const part of svg.querySelectorAll('.fw-header, .fw-footer')) part.remove();
  findElement(svg, '#frames').replaceChildren();
  svg.removeAttribute('class');
  byId('graph').append(svg);
  new Page(svg, packed).start();
  const answer = document.querySelector('#answer');
  if (answer) standBelow(answer);
}

openViewer();
