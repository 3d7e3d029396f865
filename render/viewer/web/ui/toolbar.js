// The controls that SVG and HTML share: search, reset, and the line of details.
import { fillElement, htmlElement, makeButton } from './dom.js';

/** @import { State } from '../core/types.js' */
/** @import { Explorer } from './explorer.js' */

const HINT = 'Hover for details. Click to zoom, Ctrl-F to search, Esc to reset.';

export class Toolbar {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    const { address } = explorer;
    const about = {
      type: 'search',
      placeholder: 'Search',
      spellcheck: 'false',
      autocomplete: 'off',
    };
    this.input = htmlElement('input', {
      id: 'search',
      'aria-label': 'Search by regular expression',
      ...about,
    });
    this.input.addEventListener('input', () => {
      explorer.changeSearch({ search: this.input.value }, address.state.search !== '');
    });
    this.input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') explorer.stepMatch(event.shiftKey ? -1 : 1);
    });

    /** @type {(id: string, title: string, text: string, action: () => void) => HTMLButtonElement} */
    const button = (id, title, text, action) =>
      makeButton({ id, title, 'aria-label': title }, text, action);
    this.caseToggle = button('ignorecase', 'Ignore case', 'Aa', () => explorer.toggleCase());
    this.steppers = [
      button('previous', 'Previous match', '‹', () => explorer.stepMatch(-1)),
      button('next', 'Next match', '›', () => explorer.stepMatch(1)),
    ];
    this.reset = button('unzoom', 'Reset zoom and search', 'Reset', () => explorer.reset());
    this.matched = htmlElement('span', { id: 'matched', role: 'status' });
    this.place = htmlElement('span', { class: 'fw-muted' });
    this.details = htmlElement('div', { id: 'details' });
    this.row = htmlElement(
      'div',
      { class: 'fw-row' },
      this.input,
      this.caseToggle,
      ...this.steppers,
    );
    this.row.append(this.reset, this.matched, this.place);
    this.element = htmlElement('div', { class: 'fw-toolbar' }, this.row, this.details);
    this.hint = HINT;
  }

  /**
   * @param {State} state
   * @param {string} matched
   * @param {string} place of the current match
   * @param {boolean} canReset
   */
  show({ search, ignorecase }, matched, place, canReset) {
    if (this.input.value !== search) this.input.value = search;
    fillElement(this.caseToggle, { 'aria-pressed': String(ignorecase !== '') });
    for (const stepper of this.steppers) stepper.disabled = !matched;
    this.reset.disabled = !canReset;
    this.matched.textContent = matched;
    this.place.textContent = place;
  }

  /**
   * @param {[name: string, facts: string] | null} details
   * @param {boolean} [aloud] for a screen reader, which should not hear every hover
   */
  showDetails(details, aloud = false) {
    fillElement(this.details, { 'aria-live': aloud ? 'polite' : 'off' });
    const facts = htmlElement(
      'span',
      { class: 'fw-muted' },
      details ? ` · ${details[1]}` : this.hint,
    );
    this.details.replaceChildren(htmlElement('b', {}, details?.[0] ?? ''), facts);
  }
}
