// The page's switches. Each shows one key of the address and changes it.
import { showsThreads } from '../core/activity.js';
import { fillElement, findElement, htmlElement } from './dom.js';
import { Memory } from '../core/memory.js';
import { changeView, isSplit } from '../core/state.js';

/** @import { Graph, State } from '../core/types.js' */
/** @import { Address } from './address.js' */
/** @import { Model } from '../core/model.js' */

/**
 * A disabled control cannot take the focus, so the reason is also written out beside the switches.
 * @param {HTMLElement} control
 * @param {string} reason
 */
function disableControl(control, reason) {
  const reasons = findElement(document, '#reasons');
  const known = [...reasons.children].find((item) => item.textContent === reason);
  const note = known ?? htmlElement('span', { id: `reason-${reasons.children.length}` }, reason);
  reasons.append(note);
  fillElement(control, { disabled: '', title: reason, 'aria-describedby': note.id });
}

/** @param {string} name */
const makeOption = (name) => htmlElement('option', { value: name }, name);

export class Controls {
  /**
   * @param {Model} model
   * @param {Address} address
   * @param {() => void} openSandwich
   */
  constructor(model, address, openSandwich) {
    this.openSandwich = openSandwich;
    this.memory = new Memory();
    this.address = address;
    this.model = model;
    /** @type {HTMLButtonElement[]} */
    this.buttons = [...document.querySelectorAll(/** @type {'button'} */ ('button[name]'))];
    /** @type {HTMLSelectElement[]} */
    this.selects = [...document.querySelectorAll(/** @type {'select'} */ ('select[name]'))];
    for (const button of this.buttons)
      button.addEventListener('click', () => this.press(button.name, button.value));
    for (const select of this.selects)
      select.addEventListener('change', () => address.update({ [select.name]: select.value }));
    this.offer(model);
  }

  /** @param {Model} model */
  offer({ packed, store: { threads, states } }) {
    /** @param {string} selector */
    const find = (selector) => findElement(document, selector);
    for (const { name } of packed.metrics) find('#metric').append(makeOption(name));

    if (!packed.diff) find('#sides').remove();
    if (threads.length < 2) find('#bands').remove();
    if (!packed.timeline) find('#time').remove();
    if (packed.metrics.length < 2) disableControl(find('#metric'), 'The profile has one metric.');
    if (!packed.chart)
      disableControl(find('#chart'), `${packed.diff ? 'A diff' : 'It'} has no time for a chart.`);
    if (threads.length === 0 && (packed.chart?.lanes.length ?? 0) > 1)
      disableControl(find('#thread'), 'Threads are merged; --threads name parts them.');
    else if (threads.length < 2)
      disableControl(find('#thread'), `It has ${threads.length ? 'one thread' : 'no threads'}.`);
    if (states.size === 0) {
      for (const id of ['#split', '#optimized', '#unoptimized'])
        disableControl(find(id), 'It has no optimization states.');
      return;
    }
    if (!states.has('optimized') && !states.has('inlined'))
      disableControl(find('#optimized'), 'No code is marked as optimized.');
    if (!states.has('interpreted') && !states.has('baseline'))
      disableControl(find('#unoptimized'), 'No code is marked as unoptimized.');
  }

  /** @type {(key: string, value: string) => void} */
  press(key, value) {
    const { address } = this;
    const { state, defaults } = address;
    if (key === 'view' && value === 'sandwich') return this.openSandwich();
    const toggled = state[key] === value ? '' : value;
    const view = state.view === 'chart' ? changeView(state, defaults, 'flame') : {};
    /** @type {Record<string, State>} */
    const special = {
      view: changeView(state, defaults, value),
      split: { split: isSplit(state) ? '' : value, highlight: '' },
      highlight: { highlight: toggled, chosen: '' },
      compare: { compare: toggled, absent: '', chosen: '', sort: '', ...view },
    };
    address.update(special[key] ?? { [key]: value });
  }

  /** @type {(graph: Graph, state: State) => void} a chart lists only the threads that have calls */
  listThreads({ chart }, state) {
    const { threads } = this.model.store;
    const names = threads.filter(
      (name) => !chart || name === state.thread || chart.threads.has(name),
    );
    const select = findElement(document, '#thread');
    this.memory.keep('threads', names, () =>
      select.replaceChildren(select.children[0], ...names.map(makeOption)),
    );
  }

  /** @type {(graph: Graph, state: State) => void} */
  show(graph, state) {
    const { model } = this;
    /** @type {State} */
    const shown = {
      ...state,
      view: state.view === 'chart' && !graph.chart ? 'flame' : state.view,
      split: isSplit(state) ? '1' : '',
      compare: graph.diff ? '1' : '',
      strip: showsThreads(model, state) ? 'threads' : 'groups',
    };
    for (const button of this.buttons)
      fillElement(button, { 'aria-pressed': String(shown[button.name] === button.value) });
    this.listThreads(graph, state);
    for (const select of this.selects) {
      select.value = state[select.name];
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    }
    // A chart's order is time, and its metric the first. A diff has only one.
    const isChart = graph.chart !== undefined;
    /** @type {Record<string, boolean>} */
    const isHidden = { order: isChart, metric: isChart || 'diff' in model.packed };
    for (const { name, parentElement } of [...this.buttons, ...this.selects])
      if (parentElement && name in isHidden) parentElement.hidden = isHidden[name];
  }
}
