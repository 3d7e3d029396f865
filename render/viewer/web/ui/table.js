// The page's table of functions. Choosing one opens its sandwich.
import { DiffModel } from '../core/diff_model.js';
import { fillElement, findElement } from './dom.js';
import { Memory } from '../core/memory.js';
import { filterRows, firstRows, rankRows, sortOf } from '../core/rows.js';
import { makeRow } from './table_row.js';
import { formatCount } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model, Row } from '../core/model.js' */

const FIRST_ROWS = 50;
const MORE_ROWS = 100;
// A browser lays out all rows again when any are added, so the earliest make way.
const MOST_ROWS = 350;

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
    /** @type {Row[]} all that pass the filter */
    this.rows = [];
    /** @type {Float64Array} */
    this.ranks = new Float64Array();
    this.shown = { from: 0, to: 0 };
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

    const columns = { change: model instanceof DiffModel, calls: all[0]?.calls >= 0 };
    for (const [name, isFilled] of Object.entries(columns))
      element.classList.toggle(`has-${name}`, isFilled);
    this.nameWidth = memory.keep(
      `width ${columns.change} ${columns.calls}`,
      [innerWidth],
      () => findElement(element, 'th.name').clientWidth,
    );
    for (const heading of this.headings) {
      const order = (sort.key === 'id') === sort.isReversed ? 'descending' : 'ascending';
      fillElement(heading, {
        'aria-sort': heading.getAttribute('data-key') === sort.key ? order : 'none',
      });
    }
    memory.keep('drawn', [this.rows, this.ranks, explorer.painter.isDark, this.nameWidth], () => {
      this.body.replaceChildren(...this.makeRows(this.shown.from, this.shown.to));
      this.showCount();
    });
  }

  /** @type {(from: number, to: number) => HTMLElement[]} */
  makeRows(from, to) {
    return firstRows(this.rows, this.ranks, to)
      .slice(from)
      .map((figures) => {
        const row = makeRow(this.model, this.explorer, figures, this.nameWidth);
        row.addEventListener('click', ({ target }) => {
          if (!(target instanceof Element && target.closest('a'))) this.onChoose(figures.id);
        });
        return row;
      });
  }

  /** @param {1 | -1} side the end, or the start. The focus goes to the nearest new row */
  extend(side) {
    const { body, shown } = this;
    const [from, to] =
      side > 0
        ? [shown.to, shown.to + MORE_ROWS]
        : [Math.max(shown.from - MORE_ROWS, 0), shown.from];
    const added = this.makeRows(from, to);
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
    const [{ from, to }, { length }] = [this.shown, this.rows];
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
