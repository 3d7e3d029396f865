// The page's legend, whose entries hide and show their group.
import { fillElement, findElement, htmlElement, makeButton } from './dom.js';
import { formatShare } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model } from '../core/model.js' */

/** @type {(self: number, total: number) => string} */
export const legendShare = (self, total) =>
  !self ? '' : self <= total / 200 ? '<1%' : formatShare(self, total, 0);

/** @param {string} colour */
export function makeSwatch(colour) {
  const swatch = htmlElement('i');
  swatch.style.background = colour;
  return swatch;
}

export class Legend {
  /**
   * @param {Explorer} explorer
   * @param {(name: string) => void} toggle
   */
  constructor(explorer, toggle) {
    this.explorer = explorer;
    this.toggle = toggle;
    this.element = findElement(document, '#legend');
    /** @type {Map<string, HTMLButtonElement>} each made once, so that it keeps the focus when pressed */
    this.buttons = new Map();
  }

  /** @param {string} name */
  buttonFor(name) {
    const button = this.buttons.get(name) ?? makeButton({}, '', () => this.toggle(name));
    this.buttons.set(name, button);
    return button;
  }

  /** @param {Model} model */
  show(model) {
    const {
      painter,
      address: { state },
    } = this.explorer;
    const key = model.keyFor(state);
    this.element.hidden = key !== null;
    findElement(document, '#key').replaceChildren(
      ...(key ?? []).map(({ name, colour }) =>
        htmlElement('span', {}, makeSwatch(painter.pick(colour)), name),
      ),
    );
    const shown = (key ? [] : model.legendFor(state)).map(({ name, colour, self }) => {
      const isShown = !model.hiddenFor(state).includes(name);
      const share = htmlElement(
        'span',
        { class: 'fw-muted' },
        legendShare(self, model.totalFor(state)),
      );
      const title = `${isShown ? 'Hide' : 'Show'} ${name}. The figure is its self share.`;
      const button = fillElement(this.buttonFor(name), { 'aria-pressed': String(isShown), title });
      button.replaceChildren(makeSwatch(painter.pick(colour)), `${name} `, share);
      return button;
    });
    const { children } = this.element;
    if (shown.length !== children.length || shown.some((button, i) => button !== children[i]))
      this.element.replaceChildren(...shown);
  }
}
