// The page's switches. Each shows one key of the address and changes it.
import { fillElement, findElement, htmlElement } from './dom.js';
import { isSplit } from '../core/model.js';

/** @import { State } from '../core/types.js' */
/** @import { Address } from './address.js' */
/** @import { Model } from '../core/model.js' */

/**
 * A disabled control cannot take the focus, so the reason is also written out beside the switches.
 * @param {HTMLElement} control
 * @param {string} reason
 */
export function disableControl(control, reason) {
  const reasons = findElement(document, '#reasons');
  const known = [...reasons.children].find((item) => item.textContent === reason);
  const note = known ?? htmlElement('span', { id: `reason-${reasons.children.length}` }, reason);
  reasons.append(note);
  fillElement(control, { disabled: '', title: reason, 'aria-describedby': note.id });
}

export class Controls {
  /**
   * @param {Model} model
   * @param {Address} address
   */
  constructor(model, address) {
    this.address = address;
    this.model = model;
    /** @type {HTMLButtonElement[]} */
    this.buttons = [...document.querySelectorAll(/** @type {'button'} */ ('button[name]'))];
    /** @type {HTMLSelectElement[]} */
    this.selects = [...document.querySelectorAll(/** @type {'select'} */ ('select[name]'))];
    for (const button of this.buttons)
      button.addEventListener('click', () => this.press(button.name, button.value));
    for (const select of this.selects)
      select.addEventListener('change', () => this.change(select.name, select.value));
    this.offer(model);
  }

  /** @param {Model} model */
  offer({ packed, threads, states }) {
    /** @param {string} selector */
    const find = (selector) => findElement(document, selector);
    /** @param {string} name */
    const option = (name) => htmlElement('option', { value: name }, name);
    for (const { name } of packed.metrics) find('#metric').append(option(name));
    for (const name of threads) find('#thread').append(option(name));

    if (!packed.diff) find('#sides').remove();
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
  change(key, value) {
    // A zoom is a path from the root, which only a flame and an icicle share.
    const isForward = [value, this.address.state.view].every(
      (view) => view === 'flame' || view === 'icicle',
    );
    const losesZoom = key === 'view' && !isForward && value !== this.address.state.view;
    this.address.update({ [key]: value, ...(losesZoom && { zoom: '', callers: '', absent: '' }) });
  }

  /** @type {(key: string, value: string) => void} */
  press(key, value) {
    const { state } = this.address;
    if (key === 'split') this.address.update({ split: isSplit(state) ? '' : value, highlight: '' });
    else this.change(key, key === 'highlight' && state[key] === value ? '' : value);
  }

  /** @param {State} state */
  show(state) {
    for (const button of this.buttons) {
      const isOn = button.name === 'split' ? isSplit(state) : state[button.name] === button.value;
      fillElement(button, { 'aria-pressed': String(isOn) });
    }
    for (const select of this.selects) {
      select.value = state[select.name];
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    }
    // A chart's order is time, and its metric the first. A diff has only one.
    const isChart = this.model.showsChart(state);
    /** @type {Record<string, boolean>} */
    const isHidden = { order: isChart, metric: isChart || 'diff' in this.model.packed };
    for (const { name, parentElement } of [...this.buttons, ...this.selects])
      if (parentElement && name in isHidden) parentElement.hidden = isHidden[name];
  }
}
