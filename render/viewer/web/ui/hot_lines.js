// The lines of a sandwich's function, beside it; and links to the source.
import { findElement, htmlElement } from './dom.js';
import { formatShare, formatValue } from '../core/text.js';

/** @import { Graph, ListedLine, Listing, PackedSource, State } from '../core/types.js' */
/** @import { Model } from '../core/model.js' */

/**
 * As source/link.c makes it. Plain text if the file has no link.
 * @type {(source: PackedSource, file: string, line: number, text: string) => Node | string}
 */
export function linkTo({ link, paths }, file, line, text) {
  const path = Object.hasOwn(paths, file) && paths[file];
  if (!path) return text;
  const pattern = line || /#.*\{file\}/.test(link) ? link : link.split('#')[0];
  const href = pattern.replaceAll('{line}', String(line || 1)).replaceAll('{file}', () => path);
  return htmlElement('a', { href, target: '_blank', rel: 'noopener noreferrer' }, text);
}

/** @type {(model: Model, graph: Graph, listing: Listing, line: ListedLine, before?: ListedLine) => Element} */
function makeLine(
  { packed },
  { metric },
  listing,
  [number, self, total, isHot, text, other],
  before,
) {
  const most = Math.max(...listing.lines.map((line) => line[2]));
  /** @param {number} weight */
  const figure = (weight) => htmlElement('td', {}, weight ? formatValue(weight, metric) : '');
  const place = other ? `${other.split('/').at(-1)}:${number}` : String(number);
  const row = htmlElement(
    'tr',
    {},
    figure(self),
    ...(listing.hasTotals ? [figure(total)] : []),
    htmlElement(
      'td',
      { class: 'fw-muted' },
      linkTo(packed.source, other ?? listing.file, number, place),
    ),
    htmlElement('td', { class: 'code', title: text }, text),
  );
  row.style.setProperty('--share', formatShare(total, most, 1));
  row.classList.toggle('hot', Boolean(isHot));
  row.classList.toggle('gap', Boolean(text && before && before[0] + 1 !== number));
  return row;
}

/** @type {(model: Model, graph: Graph, state: State) => void} */
export function showHotLines(model, graph, state) {
  const pane = findElement(document, '#lines');
  const { source } = model.packed;
  const id = graph.panels.length > 1 ? graph.panels[0].root.frame : 0;
  const listing = source.listings[model.metricIndex(state)]?.[model.frames[id].function];
  pane.hidden = !listing;
  if (!listing) return;

  const headings = ['Self', ...(listing.hasTotals ? ['Total'] : []), 'Line', ''];
  const rows = listing.lines.map((line, i) =>
    makeLine(model, graph, listing, line, listing.lines[i - 1]),
  );
  pane.classList.toggle(
    'has-text',
    listing.lines.some((line) => line[4]),
  );
  pane.replaceChildren(
    htmlElement('h2', {}, 'Hot lines'),
    htmlElement(
      'p',
      { class: 'fw-muted' },
      linkTo(source, listing.file, 0, listing.file),
      model.isWhole(state) && !graph.barState ? '' : ' · in the whole profile',
    ),
    htmlElement(
      'table',
      {},
      htmlElement('tr', {}, ...headings.map((text) => htmlElement('th', {}, text))),
      ...rows,
    ),
  );
}
