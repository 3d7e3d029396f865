// The page's table of functions. Choosing one opens its sandwich.
import { DiffModel } from '../core/diff_model.js';
import { fillElement, findElement } from './dom.js';
import { Memory } from '../core/memory.js';
import { filterRows, firstRows, rankRows, sortOf } from '../core/rows.js';
import { makeRow } from './table_row.js';
import { formatCount } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model, Rows } from '../core/model.js' */

const FIRST_ROWS = 50;
const MORE_ROWS = 100;
// A browser lays out all rows again when any are added, so the earliest make way.
const MOST_ROWS = 350;
const ROW_HEIGHT = 24; // as page.css has it
const DELAY = 60; // ms

export class FunctionTable {
  /**
   * @param {Model} model
   * @param {Explorer} explorer
   * @param {(frame: number) => void} onChoose
   */
  constructor(model, explorer, onChoose) {
    const { address } = explorer;
    this.model = model;
    this.explorer = explorer;
    this.onChoose = onChoose;
    this.memory = new Memory();
    this.element = findElement(document, '#functions');
    this.body = findElement(this.element, 'tbody');
    this.headings = [...this.element.querySelectorAll('th[data-key]')];
    this.filter = /** @type {HTMLInputElement} */ (findElement(document, '#filter'));
    /** @type {Rows} all that pass the filter */
    this.rows = { ids: new Int32Array(), self: new Float64Array(), total: new Float64Array() };
    /** @type {Float64Array} */
    this.ranks = new Float64Array();
    this.shown = { from: 0, to: 0 };
    /** @type {number[]} the frames of the rows that are still to be drawn */
    this.pending = [];
    this.timer = 0;
    this.nameWidth = 0;

    this.filter.addEventListener('input', () =>
      address.update({ filter: this.filter.value }, true),
    );
    this.filter.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || !this.filter.value) return;
      // The graph's reset waits for the next Esc.
      event.stopPropagation();
      address.update({ filter: '' }, true);
    });
    findElement(document, '#more').addEventListener('click', () => this.extend(1));
    findElement(document, '#earlier').addEventListener('click', () => this.extend(-1));
    for (const heading of this.headings)
      heading.addEventListener('click', () => {
        const key = heading.getAttribute('data-key') ?? '';
        const now = sortOf(this.model, address.state);
        address.update({ sort: now.key === key && !now.isReversed ? `-${key}` : key }, true);
      });
    this.element.classList.toggle(
      'has-kind',
      model.frames.some(({ kind }) => kind && kind !== 'thread'),
    );
    this.element.classList.toggle(
      'has-place',
      model.frames.some(({ location }) => location),
    );
  }

  /** @param {Model} model */
  show(model) {
    const { memory, explorer, element } = this;
    const { state } = explorer.address;
    const [all, sort] = [model.rowsFor(state), sortOf(model, state)];
    this.model = model;
    if (this.filter.value !== state.filter) this.filter.value = state.filter;
    this.ranks = memory.keep('ranks', [all, state.sort], () => rankRows(model, state, all));
    this.rows = memory.keep('found', [this.ranks, state.filter], () => {
      this.shown = { from: 0, to: FIRST_ROWS };
      return filterRows(model.frames, all, state.filter);
    });

    const columns = {
      change: model instanceof DiffModel,
      calls: Boolean(all.calls && all.ids.length),
    };
    for (const [name, isFilled] of Object.entries(columns))
      element.classList.toggle(`has-${name}`, isFilled);
    for (const heading of this.headings) {
      const order = (sort.key === 'id') === sort.isReversed ? 'descending' : 'ascending';
      fillElement(heading, {
        'aria-sort': heading.getAttribute('data-key') === sort.key ? order : 'none',
      });
    }
    memory.keep('drawn', [this.rows, this.ranks, explorer.painter.isDark, innerWidth], () => {
      this.pending = firstRows(this.rows, this.ranks, this.shown.to).slice(this.shown.from);
      this.body.replaceChildren();
      this.draw(0);
      this.showCount();
    });
  }

  /**
   * Draws the rows that are in the window or above it. The rest follow in a moment, so that neither
   * the graph nor the next step of a drag waits for them.
   */
  drawInSight() {
    if (this.pending.length === 0) return;
    this.nameWidth = findElement(this.element, 'th.name').clientWidth;
    const room = innerHeight - this.body.getBoundingClientRect().bottom;
    this.draw(Math.max(Math.ceil(room / ROW_HEIGHT), 0));
  }

  /** @param {number} count of the pending rows. A margin keeps the room for the others */
  draw(count) {
    const { body, pending } = this;
    body.append(...pending.splice(0, count).map((id) => this.makeRow(id)));
    fillElement(body, { 'aria-busy': String(pending.length > 0) });
    this.element.style.marginBottom = `${pending.length * ROW_HEIGHT}px`;
    clearTimeout(this.timer);
    if (pending.length > 0) this.timer = setTimeout(() => this.draw(Infinity), DELAY);
  }

  /** @param {number} id */
  makeRow(id) {
    const row = makeRow(this.model, this.explorer, this.rows, id, this.nameWidth);
    row.addEventListener('click', ({ target }) => {
      if (!(target instanceof Element && target.closest('a'))) this.onChoose(id);
    });
    return row;
  }

  /** @param {1 | -1} side the end, or the start. The focus goes to the nearest new row */
  extend(side) {
    const { body, shown } = this;
    const [from, to] =
      side > 0
        ? [shown.to, shown.to + MORE_ROWS]
        : [Math.max(shown.from - MORE_ROWS, 0), shown.from];
    this.draw(Infinity);
    const added = firstRows(this.rows, this.ranks, to)
      .slice(from)
      .map((id) => this.makeRow(id));
    body[side > 0 ? 'append' : 'prepend'](...added);
    while (body.children.length > MOST_ROWS) body[side > 0 ? 'firstChild' : 'lastChild']?.remove();
    shown.from = side > 0 ? from + added.length - body.children.length : from;
    shown.to = shown.from + body.children.length;
    this.showCount();
    added
      .at(side > 0 ? 0 : -1)
      ?.querySelector('button')
      ?.focus();
  }

  showCount() {
    const [{ from, to }, { length }] = [this.shown, this.rows.ids];
    const part =
      from > 0
        ? `${formatCount(from + 1)} to ${formatCount(to)} of `
        : to < length
          ? `${to} of `
          : '';
    findElement(document, '#count').textContent =
      `${part}${formatCount(length)} function${length === 1 ? '' : 's'}`;
    findElement(document, '#more').hidden = to >= length;
    findElement(document, '#earlier').hidden = from === 0;
  }
}
