// The page's table of functions. Choosing one opens its sandwich.
import { DiffModel } from '../core/diff_model.js';
import { fillElement, findElement, htmlElement } from './dom.js';
import { linkTo } from './hot_lines.js';
import { makeSwatch } from './legend.js';
import { isSplit } from '../core/model.js';
import { compileSearch } from '../core/search.js';
import { formatCount, formatShare, formatValue } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model, Row } from '../core/model.js' */
/** @typedef {Exclude<keyof Row, 'changes'>} SortKey */

const PAGE = 50;

export class FunctionTable {
  /**
   * @param {Model} model
   * @param {Explorer} explorer
   * @param {(frame: number) => void} onChoose
   */
  constructor(model, explorer, onChoose) {
    this.model = model;
    this.explorer = explorer;
    this.onChoose = onChoose;
    this.element = findElement(document, '#functions');
    this.filter = /** @type {HTMLInputElement} */ (findElement(document, '#filter'));
    this.more = findElement(document, '#more');
    this.view = {
      key: /** @type {SortKey} */ (model.packed.diff ? 'selfChange' : 'self'),
      sign: -1,
      limit: PAGE,
    };
    /** @type {Row[]} */
    this.rows = [];
    /** @type {Row[]} */
    this.sorted = [];
    this.isDark = false;

    this.filter.addEventListener('input', () => this.draw({ limit: PAGE }));
    this.filter.addEventListener('keydown', (event) => {
      // The browser clears the field; the graph's reset waits for the next Esc.
      if (event.key === 'Escape' && this.filter.value) event.stopPropagation();
    });
    this.more.addEventListener('click', () => {
      const { limit } = this.view;
      this.draw({ limit: limit * 4 });
      findElement(this.element, `tbody tr:nth-child(${limit + 1}) button`).focus();
    });
    for (const heading of this.element.querySelectorAll('th[data-key]')) {
      const key = /** @type {SortKey} */ (heading.getAttribute('data-key'));
      heading.addEventListener('click', () => {
        this.view.sign = this.view.key === key ? -this.view.sign : key === 'id' ? 1 : -1;
        this.view.key = key;
        this.sort();
      });
    }
    const columns = {
      change: 'diff' in model.packed,
      calls: !model.packed.diff && model.packed.metrics.some((metric) => metric.isCalls),
      kind: model.frames.some(({ kind }) => kind && kind !== 'thread'),
      place: model.frames.some(({ location }) => location),
    };
    for (const [name, isFilled] of Object.entries(columns))
      this.element.classList.toggle(`has-${name}`, isFilled);
  }

  show() {
    const rows = this.model.rowsFor(this.explorer.address.state);
    const { isDark } = this.explorer.painter;
    if (rows === this.rows && isDark === this.isDark) return;
    [this.rows, this.isDark] = [rows, isDark];
    this.sort();
  }

  sort() {
    const { key, sign } = this.view;
    this.sorted = [...this.rows].sort(
      (a, b) =>
        sign * (Number(a[key]) - Number(b[key])) ||
        b.self - a.self ||
        b.total - a.total ||
        a.id - b.id,
    );
    for (const heading of this.element.querySelectorAll('th[data-key]')) {
      const order = sign > 0 ? 'ascending' : 'descending';
      fillElement(heading, {
        'aria-sort': heading.getAttribute('data-key') === key ? order : 'none',
      });
    }
    this.draw({ limit: PAGE });
  }

  /** @param {{limit: number}} view */
  draw({ limit }) {
    const { frames } = this.model;
    const { pattern } = compileSearch({ search: this.filter.value, ignorecase: '1' });
    const found = this.sorted.filter(
      ({ id }) => pattern.test(frames[id].name) || pattern.test(frames[id].location),
    );
    this.view.limit = limit;
    const body = new DocumentFragment();
    for (const row of found.slice(0, limit)) body.append(this.makeRow(row));
    findElement(this.element, 'tbody').replaceChildren(body);

    const count = formatCount(found.length);
    const text =
      found.length > limit
        ? `${formatCount(limit)} of ${count} functions`
        : `${count} function${found.length === 1 ? '' : 's'}`;
    findElement(document, '#count').textContent = text;
    this.more.hidden = found.length <= limit;
  }

  /** @param {Row} row */
  changeCells({ id, changes = [] }) {
    const { model, explorer } = this;
    if (!(model instanceof DiffModel)) return [];
    return changes.map((change, i) => {
      const { amount, ratio, colour } = model.cellFor(change, id, i === 0);
      const swatch = makeSwatch(colour ? explorer.painter.pick(colour) : '');
      const muted = htmlElement('span', { class: 'fw-muted' }, ratio);
      return htmlElement('td', { class: 'figure change' }, `${amount} `, muted, swatch);
    });
  }

  /** @param {Row} figures */
  makeRow(figures) {
    const { id, self, total, calls } = figures;
    const view = this.explorer.address.state;
    const metric = this.model.packed.metrics[this.model.metricIndex(view)];
    const whole = this.model.totalFor(view);
    const { name, state, kind, place, line, location } = this.model.frames[id];
    /** @param {number} value */
    const figure = (value) => {
      const share = htmlElement('span', { class: 'fw-muted' }, formatShare(value, whole, 2));
      const cell = htmlElement('td', { class: 'figure' }, `${formatValue(value, metric)} `, share);
      cell.style.setProperty('--share', formatShare(value, whole, 1));
      return cell;
    };
    const shown = isSplit(this.explorer.address.state) && state ? `${name} [${state}]` : name;
    const row = htmlElement('tr', {}, ...this.changeCells(figures), figure(self), figure(total));
    row.append(
      htmlElement('td', { class: 'calls' }, isNaN(calls) ? '' : formatCount(calls)),
      htmlElement(
        'td',
        { class: 'name' },
        htmlElement('button', { type: 'button', title: `Callers and callees of ${name}` }, shown),
      ),
      htmlElement('td', { class: 'kind' }, kind),
      htmlElement(
        'td',
        { class: 'place', title: location },
        linkTo(this.model.packed.source, place, line, location),
      ),
    );
    row.addEventListener(
      'click',
      ({ target }) => target instanceof HTMLAnchorElement || this.onChoose(id),
    );
    return row;
  }
}
