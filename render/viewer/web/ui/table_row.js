// One row of the page's table.
import { DiffModel } from '../core/diff_model.js';
import { htmlElement } from './dom.js';
import { linkTo } from './hot_lines.js';
import { makeSwatch } from './legend.js';
import { isSplit } from '../core/state.js';
import { formatCount, formatShare, formatValue } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model, Rows } from '../core/model.js' */

// As page.css has them, in pixels
const TEXT_SIZE = 12;
const CELL_PADDING = 16;

/** @type {(model: Model, explorer: Explorer, id: number) => HTMLElement[]} "~" marks noise, as in the command's table */
function changeCells(model, { address, painter }, id) {
  if (!(model instanceof DiffModel)) return [];
  return [true, false].map((isSelf) => {
    const { amount, ratio, level, isNoise } = model.cellFor(address.state, id, isSelf);
    const muted = htmlElement('span', { class: 'fw-muted' }, isNoise ? `~${ratio}` : ratio);
    const style = {
      class: `figure change${isNoise ? ' noise fw-muted' : ''}`,
      title: level?.name ?? '',
    };
    return htmlElement(
      'td',
      style,
      `${amount} `,
      muted,
      makeSwatch(level ? painter.pick(level.colour) : ''),
    );
  });
}

/** @type {(model: Model, explorer: Explorer, rows: Rows, id: number, nameWidth: number) => HTMLElement} */
export function makeRow(model, explorer, { self, total, calls }, id, nameWidth) {
  const { address, kit } = explorer;
  const metric = model.packed.metrics[model.metricIndex(address.state)];
  const whole = model.totalFor(address.state);
  const { name, forms, state, kind, place, line, location } = model.frames[id];
  /** @param {number} value */
  const figure = (value) => {
    const share = htmlElement('span', { class: 'fw-muted' }, formatShare(value, whole, 2));
    const cell = htmlElement('td', { class: 'figure' }, `${formatValue(value, metric)} `, share);
    cell.style.backgroundSize = `${formatShare(value, whole, 1)} 18px`;
    return cell;
  };
  const mark = isSplit(address.state) && state ? ` [${state}]` : '';
  const room = nameWidth - CELL_PADDING - kit.ruler.width(mark, TEXT_SIZE);
  const shown = kit.ruler.fit([name, ...forms], room, TEXT_SIZE) || name;
  const button = htmlElement(
    'button',
    { type: 'button', title: `Callers and callees of ${name}` },
    shown + mark,
  );
  const link = htmlElement('bdi', {}, linkTo(model.packed.source, place, line, location));
  return htmlElement(
    'tr',
    {},
    ...changeCells(model, explorer, id),
    figure(self[id]),
    figure(total[id]),
    htmlElement('td', { class: 'calls' }, calls ? formatCount(calls[id]) : ''),
    htmlElement('td', { class: 'name' }, button),
    htmlElement('td', { class: 'kind' }, kind),
    htmlElement('td', { class: 'place', title: location }, link),
  );
}
